#include "engine/collide/grid.h"

#include <math.h>

#include "engine/assets.h"
#include "engine/world/shapes.h"

/* The last level has one cell, for what is too large or too far away. */
enum { LEVELS = 16, LAST_LEVEL = LEVELS - 1, SMALLEST_CELL = 16, FARTHEST_CELL = 1 << 30 };

typedef enum { AMONG_ALL, AMONG_GROUP, FILING_COUNT } Filing;

typedef struct {
  const Name *group; /* NULL among all sprites */
  int32_t column, row;
  int level;
} Place;

typedef struct {
  uint32_t next, previous; /* slots plus 1 */
} Link;

typedef struct {
  Bounds bounds;
  Place place;
  Link links[FILING_COUNT];
  bool is_filed;
} Entry;

/* A zeroed one is made at the first search. */
typedef struct {
  Entry *entries; /* by the sprite's slot */
  uint32_t *buckets[FILING_COUNT];
  size_t size; /* of each of those: a power of two */
  size_t counts[LEVELS];
  uint64_t assets_revision;
} Grid;

static void
forget(void *state)
{
  Grid *grid = state;
  free(grid->entries);
  for (Filing filing = 0; filing < FILING_COUNT; filing++)
    free(grid->buckets[filing]);
  *grid = (Grid){0};
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  forget(state);
}

const GamePart grid_part = {.size = sizeof(Grid), .release = forget, .restore = restore};

static int32_t
cell_of(double place, int level)
{
  return level == LAST_LEVEL
             ? 0
             : whole_within(place / (SMALLEST_CELL << level), -FARTHEST_CELL, FARTHEST_CELL);
}

static uint32_t *
bucket_of(const Grid *grid, Filing filing, const Place *place)
{
  uint32_t kind = (uint32_t)place->level + (filing == AMONG_GROUP ? place->group->id * LEVELS : 0);
  uint32_t mixed = ((uint32_t)place->row * 0x9E3779B1U + kind * 0x85EBCA6BU) >> 8;
  return &grid->buckets[filing][(mixed + (uint32_t)place->column) & (grid->size - 1)];
}

static Filing
last_filing(const Place *place)
{
  return place->group ? AMONG_GROUP : AMONG_ALL;
}

static void
take_out(Grid *grid, Entry *entry)
{
  for (Filing filing = 0; filing <= last_filing(&entry->place); filing++) {
    Link link = entry->links[filing];
    if (link.previous)
      grid->entries[link.previous - 1].links[filing].next = link.next;
    else
      *bucket_of(grid, filing, &entry->place) = link.next;
    if (link.next)
      grid->entries[link.next - 1].links[filing].previous = link.previous;
  }
  grid->counts[entry->place.level]--;
  entry->is_filed = false;
}

static void
put_in(Grid *grid, uint32_t slot)
{
  Entry *entry = &grid->entries[slot];
  for (Filing filing = 0; filing <= last_filing(&entry->place); filing++) {
    uint32_t *bucket = bucket_of(grid, filing, &entry->place);
    entry->links[filing] = (Link){.next = *bucket};
    if (*bucket)
      grid->entries[*bucket - 1].links[filing].previous = slot + 1;
    *bucket = slot + 1;
  }
  grid->counts[entry->place.level]++;
  entry->is_filed = true;
}

static void
refile(const Engine *engine, Grid *grid, uint32_t slot)
{
  Entry *entry = &grid->entries[slot];
  Sprite *sprite = &sprites_of(engine)->slots.items[slot];
  sprite->is_changed = false;
  if (entry->is_filed)
    take_out(grid, entry);
  if (!sprite->visible)
    return;

  Shape shape = sprite_shape(engine, sprite);
  const Bounds *bounds = &shape.bounds;
  double side = fmax(bounds->right - bounds->left, bounds->bottom - bounds->top);
  int level = 0;
  while (level < LAST_LEVEL && side > SMALLEST_CELL << level)
    level++;
  entry->bounds = *bounds;
  entry->place = (Place){sprite->group, cell_of((bounds->left + bounds->right) / 2, level),
                         cell_of((bounds->top + bounds->bottom) / 2, level), level};
  put_in(grid, slot);
}

static size_t
catch_up(const Engine *engine, Grid *grid)
{
  Sprites *sprites = sprites_of(engine);
  size_t slots = sprites->slots.count;
  if (slots >= grid->size || grid->assets_revision != assets_of(engine)->revision) {
    forget(grid);
    grid->assets_revision = assets_of(engine)->revision;
    for (grid->size = 64; grid->size < slots * 2;)
      grid->size *= 2;
    grid->entries = NEW_MANY(Entry, grid->size);
    for (Filing filing = 0; filing < FILING_COUNT; filing++)
      grid->buckets[filing] = NEW_MANY(uint32_t, grid->size);
    EACH_ITEM (Sprite, sprite, &sprites->slots)
      sprites_note_change(sprites, sprite);
  }
  size_t count = sprites->changed.count;
  EACH_ITEM (const uint32_t, slot, &sprites->changed)
    refile(engine, grid, *slot);
  sprites->changed.count = 0;
  return count * 5;
}

typedef struct {
  const Grid *grid;
  const Sprites *sprites;
  Bounds bounds;
  Group group;
  SpriteVisitor *visit;
  void *context;
  size_t effort;
} Search;

/* These give false once the visitor has. */

static bool
consider(Search *search, uint32_t slot)
{
  return !bounds_meet(&search->grid->entries[slot].bounds, &search->bounds) ||
         search->visit(search->context, &search->sprites->slots.items[slot]);
}

static bool
search_cell(Search *search, const Place *wanted)
{
  const Entry *entries = search->grid->entries;
  Filing filing = last_filing(wanted);
  for (uint32_t at = *bucket_of(search->grid, filing, wanted); at;
       at = entries[at - 1].links[filing].next) {
    const Place *own = &entries[at - 1].place;
    search->effort++;
    if (own->level == wanted->level && own->column == wanted->column && own->row == wanted->row &&
        (!wanted->group || own->group == wanted->group) && !consider(search, at - 1))
      return false;
  }
  return true;
}

/* For when the group has fewer sprites than there are cells to look in. */
static bool
search_members(Search *search, int level)
{
  Slots members = {0};
  sprites_list_group(search->sprites, search->group, &members);
  search->effort += members.count;
  bool goes_on = true;
  for (size_t i = 0; goes_on && i < members.count; i++) {
    const Entry *entry = &search->grid->entries[members.items[i]];
    goes_on = !entry->is_filed || entry->place.level != level || consider(search, members.items[i]);
  }
  ARRAY_FREE(&members);
  return goes_on;
}

static bool
search_level(Search *search, int level)
{
  const Bounds *bounds = &search->bounds;
  double margin = (SMALLEST_CELL << level) / 2.0;
  int32_t left = cell_of(bounds->left - margin, level),
          right = cell_of(bounds->right + margin, level);
  int32_t top = cell_of(bounds->top - margin, level),
          bottom = cell_of(bounds->bottom + margin, level);
  if (((double)right - left + 1) * ((double)bottom - top + 1) >
      (double)sprites_count_group(search->sprites, search->group) + 16)
    return search_members(search, level);

  for (int32_t row = top; row <= bottom; row++)
    for (int32_t column = left; column <= right; column++, search->effort++)
      if (!search_cell(search, &(Place){search->group.name, column, row, level}))
        return false;
  return true;
}

size_t
grid_search(Engine *engine, Bounds bounds, Group group, SpriteVisitor *visit, void *context)
{
  Grid *grid = engine_part(engine, PART_GRID);
  if (!sprites_count_group(sprites_of(engine), group))
    return 0;
  Search search = {grid, sprites_of(engine), bounds, group, visit, context, catch_up(engine, grid)};
  for (int level = 0; level < LEVELS; level++)
    if (grid->counts[level] && !search_level(&search, level))
      break;
  return search.effort;
}
