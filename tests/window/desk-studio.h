/* Working the editors of images, maps and songs, by their cells and notes. */
#pragma once

#include "tests/window/desk.h"

/* Goes through the main menu: "New Image". */
void desk_choose_in_game_menu(const char *item);

/* Drags over the board, from one cell to another. */
void desk_stroke(int x, int y, int to_x, int to_y);
void desk_dot(int x, int y);

/* Of the tray with that name. */
void desk_choose_items(const char *name, int first, int last);

void desk_choose_in_list(const char *name, const char *item);

/* Drags over the piano roll; with no length that is a click. */
void desk_drag_note(int step, int pitch, int to_step, int to_pitch);
