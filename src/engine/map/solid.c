#include "engine/map/solid.h"

#include <math.h>

/* Up 2 for each 1 along, which is 63 degrees. What is steeper is a wall. */
#define STEEPEST_WALK 2.0

enum { MOST_RAY_STRETCHES = 1 << 20 };

bool
solid_layer_counts(const MapLayer *layer)
{
  return layer->kind == LAYER_OF_TILES && layer->parallax.x == 1 && layer->parallax.y == 1;
}

Block
block_of(const Point *corners, size_t count)
{
  Block block = {polygon_bounds(corners, count), corners, count};
  for (size_t a = count - 1, b = 0; b < count; a = b++)
    if (corners[a].x != corners[b].x && corners[a].y != corners[b].y)
      block.steepest = STEEPEST_WALK;
  return block;
}

typedef struct {
  const Level *level;
  BlockVisitor *visit;
  void *context;
} Search;

static Solidity
solidity_of_cell(const Level *level, const MapLayer *layer, Cell cell)
{
  if (cell_tile(cell) < 0)
    return SOLIDITY_NONE;
  Solidity own = level_solidity(level, cell_tile(cell));
  return own != SOLIDITY_NONE ? own : (Solidity)layer->solidity;
}

/* Where a point of a picture of that size is, from its top left, once it is turned as the cell
 * says. */
static Point
turned_as(Cell cell, Point point, Point size)
{
  if (cell & CELL_TRANSPOSED) {
    point = (Point){point.y, point.x};
    size = (Point){size.y, size.x};
  }
  return (Point){cell & CELL_FLIP_X ? size.x - point.x : point.x,
                 cell & CELL_FLIP_Y ? size.y - point.y : point.y};
}

static void
visit_slope(const Search *search, Cell cell, Bounds box, bool goes_up)
{
  Point corners[] = {{0, 1}, {goes_up, 0}, {1, 1}};
  for (Point *corner = corners; corner < corners + COUNT_OF(corners); corner++) {
    Point unit = turned_as(cell, *corner, (Point){1, 1});
    *corner = (Point){unit.x ? box.right : box.left, unit.y ? box.bottom : box.top};
  }
  const TileMap *map = &search->level->map;
  double steepest = fmax((double)map->tile_height / map->tile_width, STEEPEST_WALK);
  search->visit(search->context, &(Block){box, corners, COUNT_OF(corners), steepest});
}

static void
visit_shape(const Search *search, Cell cell, Bounds box, const TileShape *shape, bool is_platform)
{
  Point start = {box.left + shape->offset.x,
                 box.bottom + shape->offset.y -
                     (cell & CELL_TRANSPOSED ? shape->size.x : shape->size.y)};
  EACH_ITEM (const Piece, piece, &shape->pieces) {
    Point corners[LIMIT_PIECE_CORNERS];
    for (size_t i = 0; i < piece->count; i++) {
      Point corner = turned_as(cell, piece->items[i], shape->size);
      corners[i] = (Point){start.x + corner.x, start.y + corner.y};
    }
    Block block = block_of(corners, piece->count);
    block.is_platform = is_platform;
    search->visit(search->context, &block);
  }
}

static void
visit_cell(const Search *search, const MapLayer *layer, int column, int row)
{
  const TileMap *map = &search->level->map;
  Cell cell = level_cell(search->level, layer, column, row);
  Solidity solidity = solidity_of_cell(search->level, layer, cell);
  if (solidity == SOLIDITY_NONE)
    return;
  Bounds box = map_cell_box(map, column, row);
  box = (Bounds){box.left + layer->offset.x, box.top + layer->offset.y, box.right + layer->offset.x,
                 box.bottom + layer->offset.y};
  const Tile *tile = tile_map_tile(map, cell_tile(cell));
  if (solidity > SOLIDITY_SOLID) {
    visit_slope(search, cell, box, solidity == SOLIDITY_SLOPE_UP);
  } else if (tile && tile->shape.pieces.count > 0) {
    visit_shape(search, cell, box, &tile->shape, solidity == SOLIDITY_PLATFORM);
  } else {
    Point corners[MOST_CELL_CORNERS];
    size_t count = map_cell_outline(map, column, row, corners);
    for (size_t i = 0; i < count; i++)
      corners[i] = (Point){corners[i].x + layer->offset.x, corners[i].y + layer->offset.y};
    search->visit(search->context, &(Block){box, corners, count,
                                            map->orientation == MAP_ORTHOGONAL ? 0 : STEEPEST_WALK,
                                            .is_platform = solidity == SOLIDITY_PLATFORM});
  }
}

static void
visit_obstacle(void *context, const Obstacle *obstacle)
{
  const Search *search = context;
  Block block = block_of(obstacle->piece.items, obstacle->piece.count);
  block.is_platform = obstacle->solidity == SOLIDITY_PLATFORM;
  search->visit(search->context, &block);
}

static Bounds
grown(Bounds bounds, Point by)
{
  return (Bounds){bounds.left - by.x, bounds.top - by.y, bounds.right + by.x, bounds.bottom + by.y};
}

size_t
solid_search(const Level *level, Bounds bounds, BlockVisitor *visit, void *context)
{
  Search search = {level, visit, context};
  size_t effort = obstacles_search(level->obstacles, &bounds, visit_obstacle, &search);
  bounds = grown(bounds, (Point){level->overhang.x + TOUCHING, level->overhang.y + TOUCHING});
  EACH_ITEM (const MapLayer, layer, &level->map.layers) {
    if (!solid_layer_counts(layer))
      continue;
    CellRange range = level_cells_under(level, layer->offset, bounds);
    for (int row = range.top; row < range.bottom; row++)
      for (int column = range.left; column < range.right; column++, effort++)
        visit_cell(&search, layer, column, row);
  }
  return effort;
}

typedef struct {
  Bounds place;
  bool is_found;
} Question;

static void
look_at_point(void *context, const Block *block)
{
  Question *question = context;
  question->is_found |= polygon_holds(block->corners, block->count,
                                      (Point){question->place.left, question->place.top});
}

bool
solid_at(const Level *level, Point point)
{
  Question question = {{point.x, point.y, point.x, point.y}};
  solid_search(level, question.place, look_at_point, &question);
  return question.is_found;
}

static void
look_at_box(void *context, const Block *block)
{
  Question *question = context;
  const Bounds *box = &question->place;
  const Point corners[] = {{box->left, box->top},
                           {box->right, box->top},
                           {box->right, box->bottom},
                           {box->left, box->bottom}};
  question->is_found |= !block->is_platform && bounds_meet(box, &block->bounds) &&
                        (!block->steepest ||
                         convex_overlap(corners, COUNT_OF(corners), block->corners, block->count));
}

bool
solid_in_cell(const Level *level, int column, int row)
{
  const TileMap *map = &level->map;
  if (level->is_aligned) {
    EACH_ITEM (const MapLayer, layer, &map->layers)
      if (solid_layer_counts(layer) &&
          solidity_of_cell(level, layer, level_cell(level, layer, column, row)) >= SOLIDITY_SOLID)
        return true;
    return false;
  }
  /* The middle half of a diamond's box, or of a hexagon's, lies inside it. */
  Bounds cell = map_cell_box(map, column, row);
  double inset = map->orientation == MAP_ORTHOGONAL ? 0 : 0.25;
  Question question = {grown(cell, (Point){-2 * TOUCHING - map->tile_width * inset,
                                           -2 * TOUCHING - map->tile_height * inset})};
  solid_search(level, question.place, look_at_box, &question);
  return question.is_found;
}

typedef struct {
  Point from, way;
  Point just_after; /* the start, so that a ray may leave a surface that it starts on */
  double share;     /* of the way, up to the nearest hit so far */
  Point hit;
} Ray;

static void
meet_edge(Ray *ray, Point a, Point b, double area, bool is_platform)
{
  Point edge = {b.x - a.x, b.y - a.y}, apart = {a.x - ray->from.x, a.y - ray->from.y};
  double across = ray->way.x * edge.y - ray->way.y * edge.x, sense = area < 0 ? -1 : 1;
  if (!(across * sense < 0) || (is_platform && !(edge.x * sense > 0)))
    return;
  double share = (apart.x * edge.y - apart.y * edge.x) / across;
  double along = (apart.x * ray->way.y - apart.y * ray->way.x) / across;
  bool only_brushes = share == 0 && (along == 0 || along == 1);
  if (share < 0 || share > 1 || along < 0 || along > 1 || share >= ray->share || only_brushes)
    return;
  ray->share = share;
  ray->hit = (Point){edge.x ? ray->from.x + ray->way.x * share : a.x,
                     edge.y ? ray->from.y + ray->way.y * share : a.y};
}

static void
meet_block(void *context, const Block *block)
{
  Ray *ray = context;
  /* As for a point, the bottom and the right edge are outside. */
  if ((ray->way.y == 0 && ray->from.y == block->bounds.bottom && ray->from.y > block->bounds.top) ||
      (ray->way.x == 0 && ray->from.x == block->bounds.right && ray->from.x > block->bounds.left))
    return;
  if (!block->is_platform && polygon_holds(block->corners, block->count, ray->just_after)) {
    ray->share = 0;
    ray->hit = ray->from;
  }
  double area = polygon_double_area(block->corners, block->count);
  for (size_t a = block->count - 1, b = 0; b < block->count; a = b++)
    meet_edge(ray, block->corners[a], block->corners[b], area, block->is_platform);
}

/* Round all that can be solid. */
static Bounds
reach_of(const Level *level)
{
  const TileMap *map = &level->map;
  Point margin = {0};
  EACH_ITEM (const MapLayer, layer, &map->layers)
    margin = (Point){fmax(margin.x, fabs(layer->offset.x)), fmax(margin.y, fabs(layer->offset.y))};
  Bounds tiles = grown(grown(map_bounds(map), margin), level->overhang);
  return grown(level->obstacles ? bounds_join(tiles, obstacles_bounds(level->obstacles)) : tiles,
               (Point){1, 1});
}

/* Narrows the shares of the way to those at which one coordinate is from `low` to `high`. */
static void
clip_ray(double from, double way, double low, double high, double shares[2])
{
  if (way != 0) {
    shares[0] = fmax(shares[0], ((way > 0 ? low : high) - from) / way);
    shares[1] = fmin(shares[1], ((way > 0 ? high : low) - from) / way);
  } else if (from < low || from > high) {
    shares[1] = -1;
  }
}

/* It goes in stretches of about a cell, so that it looks at nothing far from the line or past the
 * hit. */
bool
solid_cast_ray(const Level *level, Point from, Point to, Point *hit, size_t *effort)
{
  Point way = {to.x - from.x, to.y - from.y};
  double cells = fabs(way.x) / level->map.tile_width + fabs(way.y) / level->map.tile_height;
  double nudge = cells > 0 ? TOUCHING / cells : 0, shares[] = {0, 1};
  Ray ray = {from, way, {from.x + way.x * nudge, from.y + way.y * nudge}, .share = INFINITY};
  Bounds reach = reach_of(level);
  clip_ray(from.x, way.x, reach.left, reach.right, shares);
  clip_ray(from.y, way.y, reach.top, reach.bottom, shares);

  double length = shares[1] - shares[0];
  int count = length >= 0 ? whole_within(length * cells + 1, 1, MOST_RAY_STRETCHES) : 0;
  for (int i = 0; i < count && ray.share > shares[0] + length * (i - 1) / count; i++) {
    double start = shares[0] + length * i / count, end = start + length / count;
    const Point ends[] = {{from.x + way.x * start, from.y + way.y * start},
                          {from.x + way.x * end, from.y + way.y * end}};
    *effort += solid_search(level, grown(polygon_bounds(ends, 2), (Point){TOUCHING, TOUCHING}),
                            meet_block, &ray) *
               2;
  }
  *hit = ray.hit;
  return ray.share <= 1;
}
