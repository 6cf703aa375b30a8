#include "engine/map/obstacles.h"

#include "base/array.h"

struct ObstacleTree {
  Bounds bounds;
  const Obstacle *obstacle; /* of a leaf */
  const ObstacleTree *halves[2];
};

static int
order_of(double first, double second, const ObstacleTree *a, const ObstacleTree *b)
{
  return first != second ? (first > second) - (first < second)
                         : (a->obstacle > b->obstacle) - (a->obstacle < b->obstacle);
}

static int
compare_across(const void *a, const void *b)
{
  const ObstacleTree *first = a, *second = b;
  return order_of(first->bounds.left, second->bounds.left, first, second);
}

static int
compare_down(const void *a, const void *b)
{
  const ObstacleTree *first = a, *second = b;
  return order_of(first->bounds.top, second->bounds.top, first, second);
}

static ObstacleTree *
build(Arena *arena, ObstacleTree *leaves, size_t count)
{
  if (count == 1)
    return leaves;
  ObstacleTree *tree = ARENA_NEW_MANY(arena, ObstacleTree, 1);
  Bounds *all = &tree->bounds;
  *all = leaves->bounds;
  for (size_t i = 1; i < count; i++)
    *all = bounds_join(*all, leaves[i].bounds);
  qsort(leaves, count, sizeof *leaves,
        all->right - all->left > all->bottom - all->top ? compare_across : compare_down);
  tree->halves[0] = build(arena, leaves, count / 2);
  tree->halves[1] = build(arena, leaves + count / 2, count - count / 2);
  return tree;
}

ObstacleTree *
obstacles_index(TileMap *map)
{
  size_t count = map->obstacles.count;
  if (count == 0)
    return NULL;
  ObstacleTree *leaves = ARENA_NEW_MANY(&map->arena, ObstacleTree, count);
  for (size_t i = 0; i < count; i++) {
    const Obstacle *obstacle = &map->obstacles.items[i];
    leaves[i] =
        (ObstacleTree){polygon_bounds(obstacle->piece.items, obstacle->piece.count), obstacle};
  }
  return build(&map->arena, leaves, count);
}

Bounds
obstacles_bounds(const ObstacleTree *tree)
{
  return tree->bounds;
}

size_t
obstacles_search(const ObstacleTree *tree, const Bounds *bounds, ObstacleVisitor *visit,
                 void *context)
{
  if (!tree || !bounds_meet(&tree->bounds, bounds))
    return tree != NULL;
  if (tree->obstacle)
    visit(context, tree->obstacle);
  size_t effort = 1 + obstacles_search(tree->halves[0], bounds, visit, context);
  return effort + obstacles_search(tree->halves[1], bounds, visit, context);
}
