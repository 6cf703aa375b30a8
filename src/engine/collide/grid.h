/* Finds the shown sprites near a place without looking at the rest. Each is filed under the one
 * cell that holds its middle, in a grid whose cells are at least as large as it is. A game that
 * never asks pays nothing, and one that does pays only for the sprites that have changed. */
#pragma once

#include "engine/part.h"

enum { GRID_LEVELS = 16 }; /* the last has one cell, for what is too large or too far away */

typedef struct {
  Bounds bounds;
  int32_t column, row;
  uint32_t next, previous; /* slots plus 1 */
  uint8_t level;
  bool is_filed, is_stale;
} GridEntry;

/* A zeroed one is made at the first search. */
typedef struct {
  GridEntry *entries; /* by the sprite's slot */
  uint32_t *buckets;
  size_t size; /* of both: a power of two */
  size_t counts[GRID_LEVELS];
  ARRAY(uint32_t) stale, found;
} Grid;

void grid_free(Grid *grid);

/* For when any sprite may have changed. */
void grid_forget(Grid *grid);

static inline void
grid_note_change(Grid *grid, size_t slot)
{
  if (slot < grid->size && !grid->entries[slot].is_stale) {
    grid->entries[slot].is_stale = true;
    ARRAY_PUSH(&grid->stale, (uint32_t)slot);
  }
}

/* Makes the grid's `found` the slots of the sprites whose bounds meet these, in no set order. Gives
 * the effort, as native_charge counts it. */
size_t grid_search(Engine *engine, Bounds bounds);
