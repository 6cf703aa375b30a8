/* What images, text and shapes share in becoming quads. */
#pragma once

#include <math.h>

#include "render/scene.h"

/* Where a picture's own pixels fall on the layer: its top left, and one pixel right and down. */
typedef struct {
  double x, y, right_x, right_y, down_x, down_y;
} Transform;

/* The transform of a picture that starts `left` of its position and has that size. */
Transform pen_transform(const Pen *pen, const Look *look, float left, float width, float height);

/* For a picture of that size in its own pixels. */
BatchState pen_state(const Pen *pen, const Look *look, int page, Patch size);

/* Whether the look is recorded even where it cannot be seen, for the sake of its passes. */
bool pen_keeps_passes(const Pen *pen, const Look *look);

QuadTraits pen_traits(const Look *look, TextureKind kind);

/* Where the pen's quads go. NULL if they are to be dropped. */
QuadList *pen_list(const Pen *pen);

/* Makes `state` show that placed picture, and gives where `part` of it lies for the quad. */
Box pen_source(const Pen *pen, const Placement *placement, Box part, BatchState *state);

/* From the layer's pixels as they would be with no view, to where they are. */
Point pen_view(const Pen *pen, Point place);

/* Whether any of the patch is on the layer. */
bool pen_sees(const Pen *pen, const Transform *transform, Patch patch, float padding);

/* Records a quad that shows `source` on the patch. */
void pen_add(QuadList *list, const BatchState *state, const QuadTraits *traits,
             const Transform *transform, Patch patch, Box source, const Look *look);

static inline int
pen_detail(const Pen *pen)
{
  return pen->detail > 0 ? pen->detail : 1;
}

static inline bool
pen_has_view(const Pen *pen)
{
  return pen->view.x != 0 || pen->view.y != 0;
}

static inline double
pen_zoom(const Pen *pen)
{
  return pen_has_view(pen) ? sqrt(pen->view.x * pen->view.x + pen->view.y * pen->view.y) : 1;
}

/* In the pixels of the layer, or of the image. */

static inline int
pen_width(const Pen *pen)
{
  return pen->image ? scene_image(pen->scene, pen->image)->width
                    : pen->scene->width * pen_detail(pen);
}

static inline int
pen_height(const Pen *pen)
{
  return pen->image ? scene_image(pen->scene, pen->image)->height
                    : pen->scene->height * pen_detail(pen);
}

/* A position and the camera each round to the nearest layer pixel. */
static inline double
pen_x(const Pen *pen, double x)
{
  return floor(x * pen_detail(pen) + 0.5) - floor(pen->camera_x * pen_detail(pen) + 0.5);
}

static inline double
pen_y(const Pen *pen, double y)
{
  return floor(y * pen_detail(pen) + 0.5) - floor(pen->camera_y * pen_detail(pen) + 0.5);
}
