/* Runs a SHADER block for one pixel on the CPU, with the GPU's 32-bit arithmetic, and can tell of
 * every step that it takes. */
#pragma once

#include "lang/shader/shader.h"

/* Straight RGBA bytes, top row first; or for a pass, four numbers to a pixel. With neither it is
 * transparent. */
typedef struct {
  const uint8_t *pixels;
  int width, height;
  const float *numbers;
} ShaderPicture;

/* The pixels of a shader's passes, each worked out when it is first read. It serves for one set of
 * inputs, at any UV. A zeroed one is empty. */
typedef struct {
  struct CachedPixel *passes[LIMIT_SHADER_PASSES];
} ShaderPassCache;

void shader_pass_cache_free(ShaderPassCache *cache);

typedef struct {
  float uv[2];
  ShaderPicture own;
  float density;  /* its texels to one of its pixels, as fine text has more; 0 means 1 */
  bool is_sprite; /* outside its picture it is transparent, and PX counts in its own pixels */
  float screen_size[2], camera[2];
  float zoom, time;
  float frame, mouse[2];
  ShaderNumbers numbers;
  ShaderPicture images[LIMIT_SHADER_IMAGES], behind;
  Tunables tunables;

  /* On a sprite: SCREEN_UV and SHEET_UV, each as its value where UV is (0, 0), and how it grows
   * with UV.x and with UV.y. */
  float on_screen[3][2], on_sheet[3][2];

  /* The passes as of this frame and the last. This frame's that are not given come from `cache`,
   * and without that are zeros. */
  ShaderPicture passes[LIMIT_SHADER_PASSES], last_passes[LIMIT_SHADER_PASSES];
  ShaderPassCache *cache;
} ShaderInputs;

typedef enum {
  SHADER_EVENT_REACHED,  /* node: a statement, IF branch or CASE that is about to run */
  SHADER_EVENT_VALUE,    /* node: an expression (never a NODE_GROUP), and its value */
  SHADER_EVENT_ASSIGNED, /* node: an assignment, a FOR or a function's parameter; symbol, value */
  SHADER_EVENT_RESULT,   /* node: a SET COLOR or RETURN, and its value */
  SHADER_EVENT_PASS,     /* node: a pass that has run, and the value of its pixel */
  SHADER_EVENT_TESTED,   /* node: a branch, CASE or loop; its value is 1 if the body is run */
  /* Faults, at the node that made them. The run goes on. */
  SHADER_EVENT_DIVIDED_BY_ZERO,
  SHADER_EVENT_NOT_A_NUMBER,
  SHADER_EVENT_INFINITE,
  SHADER_EVENT_OUT_OF_PASSES,
} ShaderEventKind;

typedef struct {
  ShaderEventKind kind;
  const Node *node;
  const Symbol *symbol;
  ShaderValue value;
} ShaderEvent;

typedef void ShaderObserver(void *context, const ShaderEvent *event);

/* The inputs of a layer that shows just `own`, at zoom 1 and time 0, with the default numbers. */
ShaderInputs shader_inputs(const Shader *shader, ShaderPicture own);

/* UV, IMAGE, TIME or another value that comes from the inputs, at the pixel `uv`. */
ShaderValue shader_input_value(const ShaderInputs *inputs, Intrinsic intrinsic, const float uv[2]);

/* Gives the pixel's straight color, clamped. `observe` may be NULL; it is first told of each pass,
 * run for its pixel at that UV. */
ShaderValue shader_evaluate(const Shader *shader, const ShaderInputs *inputs,
                            ShaderObserver *observe, void *context);

/* The color that stands for a value: a number as grey, a pair as red and green. It is clamped. */
ShaderValue shader_value_as_color(ShaderValue value);

/* Writes "0.5" or "(1, 0.25)", with at most `digits` significant digits to a part. */
void shader_value_format(ShaderValue value, int digits, Buffer *out);
