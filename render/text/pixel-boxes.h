/* The built-in font's box drawing and blocks. They fill the whole height of a line and leave no
 * gap, so that they join. Each is as wide as a digit with its gap. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BOX_FIRST = 0x2500, BOX_COUNT = 0xA0, BOX_WIDTH = 6, BOX_HEIGHT = 10 };

/* `box` counts from BOX_FIRST. */
bool box_has_pixel(int box, int x, int y);
