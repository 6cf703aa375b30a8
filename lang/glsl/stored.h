/* A GLSL file once it is imported: finished passes, parameters and messages. This is all that a
 * player gets of it.
 *
 * Version 1 is these fields in order, after "SHEENGLS" and the version. Whole numbers are 32 bits
 * and numbers are doubles, both little-endian. A text or an array comes after its length.
 *
 * A pass's text is a material's (render/material.h), with these names for what lang lays out:
 *
 *   vec4 sheen_parameterN(item)         parameter N, or an item of it; zero past a list's end
 *   vec2 sheen_pictureN_size            picture N of the pass, in texels; zero if it is not set
 *   vec4 sheen_pictureN_nearest(uv), sheen_pictureN_linear(uv)        from its top left
 *   sampler2D sheen_samplerN            sampler N of the pass
 */
#pragma once

#include "base/problem.h"
#include "lang/diagnostic.h"
#include "lang/glsl/kind.h"

enum {
  GLSL_STORED_VERSION = 1,
  LIMIT_GLSL_BYTES = 4 << 20, /* of a file, with all that it includes */
  LIMIT_GLSL_STORED_BYTES = 32 << 20,
  LIMIT_GLSL_FILES = 64,
  LIMIT_GLSL_ITEMS = 128, /* numbers or vectors, in all the parameters */
  LIMIT_GLSL_CHOICES = 256,
  LIMIT_GLSL_IMAGES = 8,
  LIMIT_GLSL_PASSES = 16,
  LIMIT_GLSL_PICTURES = 15, /* that one pass reads, besides the own one */
  LIMIT_GLSL_SAMPLERS = 4,
  LIMIT_GLSL_LOOP_PASSES = 60000,  /* for one pixel; llvmpipe itself stops loops at 65,535 */
  LIMIT_GLSL_OPERATIONS = 1000000, /* with each call written out, as the driver will do */
};

typedef enum { GLSL_FLOAT, GLSL_INT, GLSL_UINT, GLSL_BOOL, GLSL_IMAGE, GLSL_BASE_COUNT } GlslBase;

typedef struct {
  GlslBase base;
  uint32_t width;  /* 1 to 4; 0 for an image */
  uint32_t length; /* of an array, or 0 */
} GlslType;

typedef struct {
  const char *label;
  double value;
} GlslChoice;

typedef struct {
  const char *name;
  GlslType type;
  uint32_t file; /* the one that declares it, in GlslFile.paths */
  bool is_color;
  double *numbers;    /* the default: `width` for each item */
  const char *image;  /* an image's default, or "" */
  bool is_image_file; /* `image` is a path, which LOADSHADER loads under that name */
  bool has_range;
  double from, to, step;
  GlslChoice *choices;
  uint32_t choice_count;
} GlslParameter;

typedef enum {
  GLSL_PICTURE_OWN,
  GLSL_PICTURE_PARAMETER,
  GLSL_PICTURE_PASS,
  GLSL_PICTURE_KIND_COUNT,
} GlslPictureKind;

typedef struct {
  GlslPictureKind kind;
  uint32_t index;
} GlslPicture;

typedef enum { GLSL_LINEAR, GLSL_NEAREST, GLSL_MIPMAP, GLSL_FILTER_COUNT } GlslFilter;

/* A picture that GL itself wraps and filters. While that is not set, it shows noise. */
typedef struct {
  uint32_t picture; /* in its pass's; never the own one */
  GlslFilter filter;
  bool repeats;
  bool is_flipped; /* v = 0 is at the bottom */
} GlslSampler;

typedef struct {
  const char *name; /* "" for the last */
  const char *text;
  const char *width, *height; /* see formula.h; "" for the own picture's */
  GlslPicture pictures[LIMIT_GLSL_PICTURES + 1];
  uint32_t picture_count;
  GlslSampler samplers[LIMIT_GLSL_SAMPLERS];
  uint32_t sampler_count;
} GlslPass;

typedef struct {
  Severity severity;
  Span span; /* its file is one of GlslFile.paths */
  const char *text;
} GlslMessage;

/* One with errors has no passes. */
typedef struct {
  GlslKind kind;
  bool is_moving;            /* it reads the clock or the mouse */
  ARRAY(const char *) paths; /* the file itself, and then the code that it includes */
  ARRAY(GlslParameter) parameters;
  ARRAY(GlslPass) passes;
  ARRAY(Span) loops; /* a pass sets sheen_stopped to the one, from 1, that reached the limit */
  ARRAY(GlslMessage) messages;
} GlslFile;

static inline uint32_t
glsl_item_count(GlslType type)
{
  return type.length ? type.length : type.width > 0;
}

/* Such as "float" or "ivec2", whatever its length. */
const char *glsl_type_name(GlslType type);

void glsl_file_write(const GlslFile *file, Buffer *out);

/* Trusts nothing: every index in the result is in range, and every count within its limit. Texts
 * and numbers go into `arena`. Free the file in either case. */
bool glsl_file_read(GlslFile *file, const void *bytes, size_t size, Arena *arena, Problem *problem);
void glsl_file_free(GlslFile *file);
