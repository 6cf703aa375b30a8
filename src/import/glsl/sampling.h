/* GLSL's texture functions, written out over Sheen's pictures. Those lie in atlases, top first and
 * with no mipmaps, so GL's own samplers cannot serve. A sampler is the index of a channel. */
#pragma once

#include "lang/glsl/stored.h"
#include "lang/glsl/tokens.h"

typedef enum {
  CHANNEL_EMPTY,
  CHANNEL_PICTURE,
  CHANNEL_FRAME, /* a picture that fills the frame, as the window shows it: enlarged, but sharp */
  CHANNEL_ATLAS, /* the one that vUv points into */
  CHANNEL_KEYBOARD, /* Shadertoy's, from the list parameter in `picture` */
} ChannelKind;

typedef enum { FILTER_LINEAR, FILTER_NEAREST, FILTER_MIPMAP } Filter;

/* What a channel shows while its image parameter is not set. */
typedef enum { FALLBACK_NONE, FALLBACK_NOISE, FALLBACK_PICTURE } Fallback;

enum { KEYBOARD_KEYS = 8 };

/* As the index of an image parameter that is only to be made if the channel is read. */
#define NOT_YET_MADE UINT32_MAX

typedef struct {
  const char *name; /* of its sampler */
  ChannelKind kind;
  GlslPicture picture;
  bool is_flipped; /* v = 0 is at the bottom */
  bool repeats;
  Filter filter;
  Fallback fallback;
  GlslPicture fallback_picture;
} Channel;

/* Whether the finished text calls sheen_gl_WORD in the place of this built-in. */
bool sampling_replaces(const char *text, GlslRange word);

/* Writes those of the functions that `code` calls, and adds the pictures that they read to the
 * pass. False if those are too many. A level below -99 asks any channel for its nearest texel. */
bool sampling_write(const Channel *channels, size_t count, const char *code, GlslPass *pass,
                    Buffer *out);
