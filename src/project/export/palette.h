/* Chooses a few colors to stand for many, by median cut. Pixel art keeps its own. */
#pragma once

#include <stdint.h>

enum { PALETTE_COLORS = 255 /* a GIF has one more, for "as before" */ };

typedef struct Palette Palette;

Palette *palette_new(void);
void palette_free(Palette *palette);

/* First count every pixel, then choose once, then look the pixels up. */
void palette_count(Palette *palette, const uint8_t rgb[3]);
void palette_choose(Palette *palette, uint8_t colors[PALETTE_COLORS][3]);
uint8_t palette_index(const Palette *palette, const uint8_t rgb[3]);
