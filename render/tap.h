/* Reads back what a shader is given while a picture is made, so that it can be run again on the
 * CPU. This stalls the GPU, and is only for tools. */
#pragma once

#include "render/render.h"

enum { TAP_CLOSEUP_SIDE = 13 };

/* The picture of a pass, with four numbers to a pixel. */
typedef struct {
  int width, height;
  float *numbers; /* NULL if there is none */
} TappedPass;

/* One use of a material. Its pictures have straight colors. */
typedef struct {
  Material *material; /* NULL if none was found */
  bool is_sprite;
  float uv[2]; /* of the pixel at the tap's place */
  float screen_size[2], camera[2];
  float zoom, time;
  float density; /* texels to one of the own picture's pixels */
  Picture *own;
  Picture *inputs[LIMIT_MATERIAL_INPUTS]; /* NULL where none is set */
  Picture *behind;                        /* NULL unless it is read */
  TappedPass passes[LIMIT_MATERIAL_PASSES], last_passes[LIMIT_MATERIAL_PASSES];
  Moment moment;
  float on_screen[3][2], on_sheet[3][2]; /* on a sprite, where UV is (0, 0), then along its sides */
  float values[LIMIT_MATERIAL_SLOTS * 4];
} TappedUse;

typedef struct Tap {
  /* Of the uses with the highest rank above 0, the one that is drawn last is found. May be NULL. */
  int (*rank)(void *context, const Material *material);
  void *context;
  bool has_place; /* only uses that cover it count */
  double x, y;    /* in screen pixels */

  TappedUse use;
  int best_rank;
  Picture *closeup; /* the output's pixels around the place */
  struct Tap *next;
} Tap;

/* The pictures that are made between these two fill the tap. Adding it empties it first. */
void gpu_add_tap(Gpu *gpu, Tap *tap);
void gpu_remove_tap(Gpu *gpu, Tap *tap);

/* Releases what it has found. */
void tap_empty(Tap *tap);
