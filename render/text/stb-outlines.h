#pragma once

#include <stb_truetype.h>

#include "render/text/sfnt.h"

/* Readies `info` for stbtt_GetGlyphShape, and for nothing else. stbtt_InitFont will not do: it
 * takes every CFF table to be 512 MiB long, so a damaged one sends it far past the file's end. */
void stb_open_outlines(stbtt_fontinfo *info, Table file);
