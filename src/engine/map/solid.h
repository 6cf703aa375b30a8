/* What is solid in a level. Hidden layers count, and those with parallax do not. */
#pragma once

#include "engine/map/level.h"

/* A box that is no further than this inside a block only touches it. */
#define TOUCHING 1e-6

/* A convex piece of something solid, in the world. */
typedef struct {
  Bounds bounds;
  const Point *corners;
  size_t count;
  double steepest; /* the slope up to which it can be walked on; 0 if it is just its bounds */
  bool is_platform;
} Block;

Block block_of(const Point *corners, size_t count);

/* The block lasts only for the call. */
typedef void BlockVisitor(void *context, const Block *block);

/* Visits the blocks in those bounds, and perhaps others near them. Gives the effort, as
 * native_charge counts it. */
size_t solid_search(const Level *level, Bounds bounds, BlockVisitor *visit, void *context);

/* Platforms count. */
bool solid_at(const Level *level, Point point);

/* Whether anything but a platform takes up a part of that cell. */
bool solid_in_cell(const Level *level, int column, int row);

/* Finds the first solid point on the way. Platforms count only from above. Adds to `effort`. */
bool solid_cast_ray(const Level *level, Point from, Point to, Point *hit, size_t *effort);

/* Whether the layer's cells lie where they seem to, whatever the camera does. */
bool solid_layer_counts(const MapLayer *layer);
