/* Reads a game's images and sounds for the window, without holding it up: see decoder.h. */
#pragma once

#include "project/folder.h"
#include "project/runner/decoder.h"

enum { SOUND_COLUMNS = 160 };

typedef struct {
  const char *path;
  const char *problem; /* NULL if all is well */
  Picture *picture;
  SoundFacts sound;
  float peaks[SOUND_COLUMNS];
} Decoded;

/* Called only if `asker` still lives. All that `decoded` holds is lent. */
typedef void DecodedHandler(gpointer asker, const Decoded *decoded);

void sheen_decode_picture(Folder *folder, const char *path, gpointer asker,
                          DecodedHandler *handler);
void sheen_decode_sound(Folder *folder, const char *path, gpointer asker, DecodedHandler *handler);
