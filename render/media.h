/* What has been decoded from files, kept by their contents, so that a game that starts over on
 * every keystroke decodes nothing twice. Those used least recently make room for new ones. */
#pragma once

#include "base/files.h"
#include "render/font.h"
#include "render/picture.h"

typedef struct MediaCache MediaCache;

MediaCache *media_cache_new(void);
void media_cache_free(MediaCache *cache);

/* A kind of thing that is shared by reference. */
typedef struct {
  ImportKind imported_as;
  size_t most_bytes;
  /* May take over `stored`, and says how many bytes the result holds. NULL if it refuses. */
  void *(*decode)(Buffer *stored, const char *path, size_t *cost, Problem *problem);
  void *(*ref)(void *media);
  void (*unref)(void *media);
} MediaKind;

/* Gives a reference. The file at that exact path is not even read if its fingerprint is known.
 * `cache` may be NULL. */
void *media_cache_load(MediaCache *cache, const MediaKind *kind, Files *files, const char *path,
                       Problem *problem);

Picture *media_cache_load_picture(MediaCache *cache, Files *files, const char *path,
                                  Problem *problem);

/* If it is made of several files, their paths are added to `sources`, as in an Imported. */
Font *media_cache_load_font(MediaCache *cache, Files *files, const char *path, Buffer *sources,
                            Problem *problem);
