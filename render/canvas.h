/* A canvas is its history: a starting picture, and the quads drawn since. Its texture is only a
 * copy that can be made again, so drawing needs no GL, a lost context loses nothing, and a snapshot
 * is a reference and a count. A history that has grown long is folded into a new starting picture.
 */
#pragma once

#include "render/quads.h"
#include "render/target.h"

/* Only ever added to while it is shared. */
typedef struct {
  unsigned references;
  Picture *start; /* premultiplied; NULL if it starts as `color` */
  Color color;    /* premultiplied */
  QuadList list;
} History;

/* A zeroed Canvas is transparent. */
typedef struct {
  History *history;
  Target target;
  bool is_started; /* the target has the history's start, and `drawn` of its quads */
  size_t drawn;
  double drawn_area;
  size_t drawn_picture_bytes;
} Canvas;

/* A canvas as it once was. */
typedef struct {
  History *history;
  size_t count;
} CanvasMark;

/* Starts a new history. Takes over the reference to `start`, which may be NULL. */
void canvas_reset(Canvas *canvas, Picture *start, Color color);

QuadList *canvas_list(Canvas *canvas);
bool canvas_is_blank(const Canvas *canvas);

/* Whether what has not reached the target is as much as should be drawn in one go. */
bool canvas_is_swamped(const Canvas *canvas);

/* Whether a material on it reads other pictures, which will not be the same in a later frame. */
bool canvas_is_unrepeatable(const Canvas *canvas);

/* With the target up to date, folds the history if it has grown long. `is_lasting` says that it has
 * outlived a picture, unlike that of a canvas which is cleared in every frame. */
void canvas_fold(Canvas *canvas, bool is_lasting);

CanvasMark canvas_mark(const Canvas *canvas);
void canvas_return_to(Canvas *canvas, const CanvasMark *mark);
size_t canvas_mark_size(const CanvasMark *mark, const CanvasMark *earlier);

void history_unref(History *history);
