#include "engine/map/geometry.h"

#include <math.h>

/* The measures of a staggered cell, along the axis that is staggered (`ahead`) and across it. Tiled
 * rounds them so that every cell lies on whole pixels. */
typedef struct {
  int width, slant, side, step;
} Stagger;

static Stagger
stagger_of(const TileMap *map)
{
  int ahead = map->staggers_columns ? map->tile_width : map->tile_height;
  int across = map->staggers_columns ? map->tile_height : map->tile_width;
  int side = map->orientation == MAP_HEXAGONAL ? map->hexagon_side : 0, slant = (ahead - side) / 2;
  return (Stagger){across < 2 ? 2 : across / 2 * 2, slant, side,
                   slant + side < 1 ? 1 : slant + side};
}

/* Between the world, and a view in which it is rows that are staggered. */
static Point
as_rows(const TileMap *map, Point point)
{
  return map->staggers_columns ? (Point){point.y, point.x} : point;
}

Point
map_project(const TileMap *map, Point point)
{
  Point cell = {point.x / map->tile_height, point.y / map->tile_height};
  return (Point){(cell.x - cell.y) * map->tile_width / 2 +
                     floor(map->origin_rows * (map->tile_width / 2.0)),
                 (cell.x + cell.y) * map->tile_height / 2};
}

Bounds
map_cell_box(const TileMap *map, int column, int row)
{
  Point size = {map->tile_width, map->tile_height}, corner = {column * size.x, row * size.y};

  if (map->orientation == MAP_ISOMETRIC) {
    corner = map_project(map, (Point){column * size.y, row * size.y});
    corner.x -= floor(size.x / 2);
  } else if (map_is_staggered(map)) {
    Stagger stagger = stagger_of(map);
    Point cell = as_rows(map, (Point){column, row});
    corner = as_rows(map, (Point){(cell.x + map_shifts(map, (int)cell.y) / 2.0) * stagger.width,
                                  cell.y * stagger.step});
    size = as_rows(map, (Point){stagger.width, stagger.step + stagger.slant});
  }
  return (Bounds){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

size_t
map_cell_outline(const TileMap *map, int column, int row, Point corners[MOST_CELL_CORNERS])
{
  Bounds box = map_cell_box(map, column, row);
  Point middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
  double half = map->orientation == MAP_HEXAGONAL ? map->hexagon_side / 2.0 : 0;
  Point reach = as_rows(map, (Point){0, half});
  size_t count = 0;

  if (map->orientation == MAP_ORTHOGONAL) {
    corners[count++] = (Point){box.left, box.top};
    corners[count++] = (Point){box.right, box.top};
    corners[count++] = (Point){box.right, box.bottom};
    corners[count++] = (Point){box.left, box.bottom};
    return count;
  }
  /* A diamond, two of whose tips a hexagon has drawn out into sides. */
  const Point tips[] = {
      {middle.x, box.top}, {box.right, middle.y}, {middle.x, box.bottom}, {box.left, middle.y}};
  for (int i = 0; i < 4; i++) {
    double along = (i % 2 ? reach.y : reach.x) * (i < 2 ? 1 : -1);
    Point way = i % 2 ? (Point){0, along} : (Point){along, 0};
    corners[count++] = (Point){tips[i].x - way.x, tips[i].y - way.y};
    if (along != 0)
      corners[count++] = (Point){tips[i].x + way.x, tips[i].y + way.y};
  }
  return count;
}

/* A point between two rows belongs to the lower one, unless it is above that one's slanted edge. */
static Point
staggered_cell_at(const TileMap *map, Point point)
{
  Stagger stagger = stagger_of(map);
  Point at = as_rows(map, point);
  double row = floor(at.y / stagger.step), down = at.y - row * stagger.step;
  double across = at.x / stagger.width - map_shifts(map, fmod(row, 2) != 0) / 2.0;

  if (down < fabs(2 * (across - floor(across)) - 1) * stagger.slant) {
    row--;
    across = at.x / stagger.width - map_shifts(map, fmod(row, 2) != 0) / 2.0;
  }
  return as_rows(map, (Point){floor(across), row});
}

Point
map_cell_at(const TileMap *map, Point point)
{
  if (map_is_staggered(map))
    return staggered_cell_at(map, point);
  if (map->orientation == MAP_ORTHOGONAL)
    return (Point){floor(point.x / map->tile_width), floor(point.y / map->tile_height)};
  double across = (point.x - map_project(map, (Point){0}).x) / map->tile_width,
         down = point.y / map->tile_height;
  return (Point){floor(down + across), floor(down - across)};
}

/* What is not a number gives `first`. */
static int
clamp_cell(double cell, int first, int count)
{
  return (int)fmin(fmax(cell, first), first + count);
}

CellRange
map_cells_under(const TileMap *map, Bounds box)
{
  const Box *area = &map->area;
  Bounds cells = {floor(box.left / map->tile_width), floor(box.top / map->tile_height),
                  ceil(box.right / map->tile_width), ceil(box.bottom / map->tile_height)};

  if (map->orientation != MAP_ORTHOGONAL && isfinite(box.right - box.left + box.bottom - box.top)) {
    const Point corners[] = {map_cell_at(map, (Point){box.left, box.top}),
                             map_cell_at(map, (Point){box.right, box.top}),
                             map_cell_at(map, (Point){box.left, box.bottom}),
                             map_cell_at(map, (Point){box.right, box.bottom})};
    cells = polygon_bounds(corners, COUNT_OF(corners));
    cells = (Bounds){cells.left - 1, cells.top - 1, cells.right + 2, cells.bottom + 2};
  }
  return (CellRange){clamp_cell(cells.left, area->x, area->width),
                     clamp_cell(cells.top, area->y, area->height),
                     clamp_cell(cells.right, area->x, area->width),
                     clamp_cell(cells.bottom, area->y, area->height)};
}

Bounds
map_bounds(const TileMap *map)
{
  const Box *area = &map->area;
  if (area->width < 1 || area->height < 1)
    return (Bounds){0};

  /* The outermost cells are in the first and the last two rows and columns. */
  const int columns[] = {0, area->width > 1, area->width - 1},
            rows[] = {0, area->height > 1, area->height - 1};
  Bounds all = map_cell_box(map, area->x, area->y);
  for (size_t i = 0; i < COUNT_OF(columns) * COUNT_OF(rows); i++)
    all = bounds_join(all, map_cell_box(map, area->x + columns[i % 3], area->y + rows[i / 3]));
  return all;
}
