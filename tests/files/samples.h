/* Small files of the kinds that we read ourselves, for tests and as seeds for fuzzing. */
#pragma once

#include "base/buffer.h"

/* 2 × 1, three frames of 50, 100 and 50 ms, of which the last two have the tag "walk". The lowest
 * layer's left pixel is red, green, and by a link red again; its right one is #808080. Over that
 * lies #FF8000, multiplied, and over all a hidden layer. */
Buffer sample_aseprite(void);

/* 1 × 1, in grayscale: #C0C0C0 in the mode "hue", over #404040. */
Buffer sample_gray_aseprite(void);

/* 2 × 2, in runs of 8-bit indexes after a gap: green and red over red and red. */
Buffer sample_bmp(void);

/* 1 × 1: red for 50 ms, and then green for 100. */
Buffer sample_gif(void);

/* On "sheet.png": A is its first cell of 2 × 2, and V the second. Each advances by 3, and V comes a
 * pixel nearer to an A. The size and the lines are 4. */
extern const char sample_bmfont_text[], sample_bmfont_xml[];
Buffer sample_bmfont_binary(void);

/* The levels "One" and, in the file "two.ldtkl", "Two", of 3 × 2 cells from "sheet.png". */
extern const char sample_ldtk[], sample_ldtk_level[];
