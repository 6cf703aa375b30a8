#include "engine/collide/solids.h"

#include "engine/collide/grid.h"
#include "engine/world/shapes.h"

typedef struct {
  const Solids *solids;
  SolidVisitor *visit;
  void *context;
  size_t effort;
} Search;

static void
visit_block(void *context, const Block *block)
{
  const Search *search = context;
  search->visit(search->context, block, NULL);
}

static bool
visit_sprite(void *context, const Sprite *sprite)
{
  Search *search = context;
  const Solids *solids = search->solids;
  if (sprite == solids->mover || sprite == solids->pusher ||
      (solids->pusher && sprite_rides_on(sprite, solids->mover)))
    return true;
  Shape shape = sprite_shape(solids->engine, sprite);
  for (size_t i = 0; i < shape_piece_count(&shape); i++, search->effort += 5) {
    Point corners[SHAPE_PIECE_CORNERS];
    Block block = block_of(corners, shape_piece(&shape, i, corners));
    search->visit(search->context, &block, sprite);
  }
  return true;
}

size_t
solids_search(const Solids *solids, Bounds bounds, SolidVisitor *visit, void *context)
{
  Search search = {solids, visit, context};
  size_t effort = 0;
  if (solids->only)
    visit_sprite(&search, solids->only);
  for (const Name *const *name = solids->names; name && name < solids->names + solids->count;
       name++) {
    const Level *level = levels_find(solids->engine, (*name)->text, NULL);
    effort +=
        level ? solid_search(level, bounds, visit_block, &search)
              : grid_search(solids->engine, bounds, (Group){.name = *name}, visit_sprite, &search);
  }
  return effort + search.effort;
}

Point
solids_cell_size(const Solids *solids)
{
  for (size_t i = 0; i < solids->count; i++) {
    const Level *level = levels_find(solids->engine, solids->names[i]->text, NULL);
    if (level)
      return (Point){level->map.tile_width, level->map.tile_height};
  }
  return (Point){16, 16};
}
