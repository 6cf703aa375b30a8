#include <math.h>

#include "engine/collide/shapes.h"
#include "engine/state.h"

enum { SMALLEST_CELL = 16, LAST_LEVEL = GRID_LEVELS - 1, FARTHEST_CELL = 1 << 30 };

void
grid_forget(Grid *grid)
{
  free(grid->entries);
  free(grid->buckets);
  ARRAY_FREE(&grid->stale);
  *grid = (Grid){.found = {grid->found.items, 0, grid->found.capacity}};
}

void
grid_free(Grid *grid)
{
  grid_forget(grid);
  ARRAY_FREE(&grid->found);
}

static int32_t
cell_of(double place, int level)
{
  return level == LAST_LEVEL
             ? 0
             : whole_within(place / (SMALLEST_CELL << level), -FARTHEST_CELL, FARTHEST_CELL);
}

static uint32_t *
bucket_of(const Grid *grid, int level, int32_t column, int32_t row)
{
  uint32_t mixed = ((uint32_t)row * 0x9E3779B1U + (uint32_t)level * 0x85EBCA6BU) >> 8;
  return &grid->buckets[(mixed + (uint32_t)column) & (grid->size - 1)];
}

static void
take_out(Grid *grid, GridEntry *entry)
{
  if (entry->previous)
    grid->entries[entry->previous - 1].next = entry->next;
  else
    *bucket_of(grid, entry->level, entry->column, entry->row) = entry->next;
  if (entry->next)
    grid->entries[entry->next - 1].previous = entry->previous;
  grid->counts[entry->level]--;
}

static void
refile(Engine *engine, uint32_t slot)
{
  Grid *grid = &engine->grid;
  GridEntry *entry = &grid->entries[slot];
  const Sprite *sprite = &engine->sprites.slots.items[slot];
  if (entry->is_filed)
    take_out(grid, entry);
  entry->is_filed = entry->is_stale = false;
  if (!sprite->visible)
    return;

  Shape shape = sprite_shape(engine, sprite);
  double side =
      fmax(shape.bounds.right - shape.bounds.left, shape.bounds.bottom - shape.bounds.top);
  int level = 0;
  while (level < LAST_LEVEL && side > SMALLEST_CELL << level)
    level++;
  int32_t column = cell_of(shape.x, level), row = cell_of(shape.y, level);
  uint32_t *bucket = bucket_of(grid, level, column, row);
  *entry = (GridEntry){shape.bounds,    column, row, .next = *bucket, .level = (uint8_t)level,
                       .is_filed = true};
  if (*bucket)
    grid->entries[*bucket - 1].previous = slot + 1;
  *bucket = slot + 1;
  grid->counts[level]++;
}

static size_t
catch_up(Engine *engine)
{
  Grid *grid = &engine->grid;
  size_t slots = engine->sprites.slots.count;
  if (slots >= grid->size) {
    grid_forget(grid);
    for (grid->size = 64; grid->size < slots * 2;)
      grid->size *= 2;
    grid->entries = NEW_MANY(GridEntry, grid->size);
    grid->buckets = NEW_MANY(uint32_t, grid->size);
    for (size_t slot = 0; slot < slots; slot++)
      grid_note_change(grid, slot);
  }
  size_t count = grid->stale.count;
  EACH_ITEM (const uint32_t, slot, &grid->stale)
    refile(engine, *slot);
  grid->stale.count = 0;
  return count * 5;
}

static void
consider(Grid *grid, uint32_t slot, const Bounds *wanted)
{
  const Bounds *own = &grid->entries[slot].bounds;
  if (own->left <= wanted->right && wanted->left <= own->right && own->top <= wanted->bottom &&
      wanted->top <= own->bottom)
    ARRAY_PUSH(&grid->found, slot);
}

static size_t
search_level(Engine *engine, int level, const Bounds *bounds)
{
  Grid *grid = &engine->grid;
  double margin = (SMALLEST_CELL << level) / 2.0;
  int32_t left = cell_of(bounds->left - margin, level),
          right = cell_of(bounds->right + margin, level);
  int32_t top = cell_of(bounds->top - margin, level),
          bottom = cell_of(bounds->bottom + margin, level);
  size_t slots = engine->sprites.slots.count, effort = 0;

  if (((double)right - left + 1) * ((double)bottom - top + 1) > (double)slots) {
    for (uint32_t slot = 0; slot < slots; slot++)
      if (grid->entries[slot].is_filed && grid->entries[slot].level == level)
        consider(grid, slot, bounds);
    return slots / 4;
  }

  for (int32_t row = top; row <= bottom; row++)
    for (int32_t column = left; column <= right; column++, effort++)
      for (uint32_t at = *bucket_of(grid, level, column, row); at;
           at = grid->entries[at - 1].next) {
        const GridEntry *entry = &grid->entries[at - 1];
        effort++;
        if (entry->level == level && entry->column == column && entry->row == row)
          consider(grid, at - 1, bounds);
      }
  return effort;
}

size_t
grid_search(Engine *engine, Bounds bounds)
{
  size_t effort = catch_up(engine);
  engine->grid.found.count = 0;
  for (int level = 0; level < GRID_LEVELS; level++)
    if (engine->grid.counts[level])
      effort += search_level(engine, level, &bounds);
  return effort;
}
