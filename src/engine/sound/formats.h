/* The readers of sound files, for clip.c and for the importer. Each gives a clip whose `kind`,
 * `rate` and `length` are set, and which will find `contents` in its `data`. */
#pragma once

#include "engine/sound/clip.h"

Clip *wav_parse(const char *path, const Buffer *contents, Problem *problem);
Clip *ogg_parse(const char *path, const Buffer *contents, Problem *problem);

/* Whether it starts as a WAV file, and ends before its samples do. */
bool wav_is_cut_off(const Buffer *contents);

/* Refuses what no format may hold. */
bool format_check(const char *path, uint32_t channels, uint32_t rate, uint32_t length,
                  Problem *problem);

/* Gives false. */
bool format_refuse_damaged(const char *path, Problem *problem);
