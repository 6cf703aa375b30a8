/* Decoded images and fonts, kept by the contents of their files, so that a game that starts over on
 * every keystroke decodes nothing twice. Those used least recently make room for new ones. */
#pragma once

#include "base/files.h"
#include "render/font.h"
#include "render/picture.h"

typedef struct MediaCache MediaCache;

MediaCache *media_cache_new(void);
void media_cache_free(MediaCache *cache);

/* As picture_decode and font_decode: the caller gets a reference. `cache` may be NULL. */
Picture *media_cache_picture(MediaCache *cache, const void *bytes, size_t size, const char *name,
                             Problem *problem);
Font *media_cache_font(MediaCache *cache, const void *bytes, size_t size, const char *name,
                       Problem *problem);

/* Likewise for the file at that exact path, which is not even read if its fingerprint is known. */
Picture *media_cache_load_picture(MediaCache *cache, Files *files, const char *path,
                                  Problem *problem);
Font *media_cache_load_font(MediaCache *cache, Files *files, const char *path, Problem *problem);
