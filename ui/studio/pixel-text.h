/* A PNG file as the text of its document, which gives it the undo, drafts and saving of any text.
 *
 * The first line is "pixels 1 WIDTH HEIGHT", where 1 is the version. Each further line is a row: a
 * run of one color is RRGGBBAA, with *COUNT after it if it is longer than a pixel. */
#pragma once

#include "render/picture.h"
#include "ui/studio/grid.h"

enum { LIMIT_EDITED_SIDE = 2048 };

/* Colors are 0xRRGGBBAA. */
Grid colors_of_picture(const Picture *picture);
Picture *picture_of_colors(const Grid *colors);

char *pixel_text_write(const Grid *colors);

/* A grid with no cells if the text is anything else. */
Grid pixel_text_read(const char *text);

/* What the colors read as in the place of their file, until they are saved. */
GBytes *colors_store(const Grid *colors);
