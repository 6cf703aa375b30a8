/* GLSL's texture functions, written out over Sheen's pictures, which lie in atlases and top first.
 * In the finished text, a sampler2D of the file's is the index of a channel. */
#pragma once

#include "lang/glsl/stored.h"
#include "lang/glsl/tokens.h"

typedef enum {
  CHANNEL_EMPTY,
  CHANNEL_PICTURE,
  CHANNEL_SAMPLER, /* a picture that may repeat or have mipmaps: see GlslSampler */
  CHANNEL_FRAME,   /* a picture that fills the frame, as the window shows it: enlarged, but sharp */
  CHANNEL_ATLAS,   /* the one that vUv points into */
  CHANNEL_KEYBOARD, /* Shadertoy's, from the list parameter in `picture` */
} ChannelKind;

enum { KEYBOARD_KEYS = 8 };

/* As the index of an image parameter that is only to be made if the channel is read. */
#define NOT_YET_MADE UINT32_MAX

typedef struct {
  const char *name; /* of its sampler */
  ChannelKind kind;
  GlslPicture picture;
  bool is_flipped; /* v = 0 is at the bottom */
  bool repeats;
  GlslFilter filter;
  bool has_fallback; /* to show while its image parameter is not set */
  GlslPicture fallback;
} Channel;

/* Whether the finished text calls sheen_gl_WORD in the place of this built-in. */
bool sampling_replaces(const char *text, GlslRange word);

/* Writes those of the functions that `code` calls, and adds the pictures that they read to the
 * pass. False if those are too many. A level below -99 asks any channel for its nearest texel. */
bool sampling_write(const Channel *channels, size_t count, const char *code, GlslPass *pass,
                    Buffer *out);
