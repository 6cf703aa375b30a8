/* Puts shaders into the program's text. */
#pragma once

#include "ui/effects/catalog.h"
#include "ui/window.h"

/* Adds the effect's shader to the program as one undo step, and puts the cursor in it. */
void effect_insert(SheenWindow *window, const Effect *effect);

/* Has the program load a GLSL file of the project, unless it does already, and puts the cursor in
 * that file. */
void effect_insert_file(SheenWindow *window, const char *path);
