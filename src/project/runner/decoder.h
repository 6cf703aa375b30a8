/* Decodes a game's files in a runner that does nothing else. These wait for it, so the window calls
 * them on another thread. They take turns at one runner, which is started when it is first needed,
 * and again if a file has made it crash. */
#pragma once

#include <glib.h>

#include "base/files.h"
#include "render/picture.h"

enum { LIMIT_DECODING_SECONDS = 60 };

/* Starts the runner now, for a process that is about to give up the right to start programs. */
void decoder_start(void);

Importer decoder_import;

/* As picture_decode and picture_decode_exactly, for an image file of any kind. */
Picture *decoder_picture(const void *bytes, size_t size, const char *name, Problem *problem);
Picture *decoder_exact_picture(const void *bytes, size_t size, const char *name, Problem *problem);

/* As decoder_picture, but not the whole sheet of an animation. */
Picture *decoder_first_frame(const void *bytes, size_t size, const char *name, Problem *problem);

typedef struct {
  double seconds;
  uint32_t rate;
} SoundFacts;

/* `peaks` gets the loudness of each of `count` even stretches, from 0 to 1. */
bool decoder_measure_sound(const Buffer *file, const char *name, SoundFacts *facts, float *peaks,
                           size_t count, Problem *problem);

/* Of a layer of a Tiled map. False unless it has just that many. */
bool decoder_unpack_cells(const char *base64, const char *compression, uint32_t *cells,
                          size_t count);
