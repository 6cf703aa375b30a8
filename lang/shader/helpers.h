/* GLSL functions that give the language's results where GLSL's own are undefined or inexact. A
 * shader gets only those that it uses. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Each comes after those that it calls. */
typedef enum {
  HELPER_NONE,
  HELPER_DIVIDE,
  HELPER_FLOOR_DIVIDE,
  HELPER_MOD,
  HELPER_POWER,
  HELPER_ROUND,
  HELPER_SQRT,
  HELPER_LOG,
  HELPER_LOG2,
  HELPER_TANH,
  HELPER_ASIN,
  HELPER_ACOS,
  HELPER_ATAN2,
  HELPER_CLAMP,
  HELPER_SMOOTHSTEP,
  HELPER_BITS,
  HELPER_BITAND,
  HELPER_BITOR,
  HELPER_BITXOR,
  HELPER_NORMALIZE,
  HELPER_HASH,
  HELPER_RND,
  HELPER_NOISE,
  HELPER_FRACTAL,
  HELPER_CELLS,
  HELPER_SHARE,
  HELPER_REMAP,
  HELPER_ROTATE,
  HELPER_HSV,
  HELPER_TOHSV,
  HELPER_SHOW,
  HELPER_COUNT,
} Helper;

/* For each helper, a bit for each width that it is called with. A zeroed one is empty. */
typedef struct {
  uint8_t widths[HELPER_COUNT];
} Helpers;

/* Notes a call with arguments of `width`, and gives the function's name. */
const char *helpers_use(Helpers *helpers, Helper helper, uint32_t width);

void helpers_write(const Helpers *helpers, Buffer *out);

/* "float", "vec2"… */
const char *glsl_type(uint32_t width);
