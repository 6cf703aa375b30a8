/* Draws a map as Tiled does. Only the cells near the screen are visited. */
#include <math.h>

#include "engine/map/level.h"
#include "engine/map/map.h"

enum { MOST_REPEATS = 100000 };

typedef struct {
  const Level *level;
  const Pen *pen;
  uint64_t milliseconds;
  Point screen;
  Bounds seen;
  Bounds overhang; /* how far a tile's picture may reach out of its cell on each side */
} Drawing;

static int
animate(const Drawing *drawing, const TileSet *set, int tile)
{
  const Tile *described = tile_set_tile(set, tile - set->first);
  if (!described || described->frames.count == 0)
    return tile;
  uint64_t round = 0;
  EACH_ITEM (const TileFrame, frame, &described->frames)
    round += (uint64_t)frame->milliseconds;
  const TileFrame *frame = described->frames.items;
  for (uint64_t left = round ? drawing->milliseconds % round : 0;
       round && left >= (uint64_t)frame->milliseconds; frame++)
    left -= (uint64_t)frame->milliseconds;
  return set->first + frame->id;
}

/* Gives the cell's tile set, and its picture as it is now; NULL if it has none. */
static const TileSet *
find_picture(const Drawing *drawing, Cell cell, ImageId *image, Box *part, Look *look)
{
  const TileSet *set = tile_map_set(&drawing->level->map, cell_tile(cell));
  if (!set || !level_tile_picture(drawing->level, drawing->pen->scene,
                                  animate(drawing, set, cell_tile(cell)), image, part))
    return NULL;
  look->flip_x = cell & CELL_FLIP_X;
  look->flip_y = cell & CELL_FLIP_Y;
  look->transpose = cell & CELL_TRANSPOSED;
  return set;
}

/* A tile of another size than its cell stands on the cell's bottom left corner. */
static void
draw_cell(const Drawing *drawing, Cell cell, int column, int row, Look look)
{
  const TileMap *map = &drawing->level->map;
  ImageId image;
  Box part;
  const TileSet *set = find_picture(drawing, cell, &image, &part, &look);
  if (!set)
    return;
  Bounds box = map_cell_box(map, column, row);
  Point size =
      set->scaling ? (Point){map->tile_width, map->tile_height} : (Point){part.width, part.height};
  Point scale = {size.x / part.width, size.y / part.height};
  if (set->scaling == TILES_FITTED)
    scale.x = scale.y = fmin(scale.x, scale.y);
  look.x += box.left + set->offset.x * scale.x;
  look.y += box.bottom + set->offset.y * scale.y;

  bool is_turned = map->orientation == MAP_HEXAGONAL && cell & (CELL_TRANSPOSED | CELL_TURNED_120);
  if (is_turned) {
    look.angle = (look.transpose ? 60.0F : 0) + (cell & CELL_TURNED_120 ? 120.0F : 0);
    look.transpose = false;
  }
  if (look.transpose) {
    size = (Point){size.y, size.x};
    scale = (Point){scale.y, scale.x};
  }
  look.y -= size.y;
  if (is_turned || set->scaling) {
    look.x += size.x / 2;
    look.y += size.y / 2;
    look.origin_x = (float)(look.transpose ? part.height : part.width) / 2;
    look.origin_y = (float)(look.transpose ? part.width : part.height) / 2;
    look.scale_x = (float)scale.x;
    look.scale_y = (float)scale.y;
  }
  draw_image(drawing->pen, image, &part, &look);
}

static void
draw_at(const Drawing *drawing, const MapLayer *layer, int column, int row, const Look *look)
{
  Cell cell = level_cell(drawing->level, layer, column, row);
  if (cell)
    draw_cell(drawing, cell, column, row, *look);
}

/* From the top of the screen down, so that what is in front is drawn last. */
static void
draw_diagonals(const Drawing *drawing, const MapLayer *layer, CellRange range, const Look *look)
{
  for (int sum = range.left + range.top; sum < range.right + range.bottom - 1; sum++)
    for (int column = sum - range.bottom < range.left ? range.left : sum - range.bottom + 1;
         column < range.right && sum - column >= range.top; column++)
      draw_at(drawing, layer, column, sum - column, look);
}

static void
draw_staggered_columns(const Drawing *drawing, const MapLayer *layer, CellRange range,
                       const Look *look)
{
  for (int half = 2 * range.top; half < 2 * range.bottom; half++)
    for (int column = range.left + (map_shifts(&drawing->level->map, range.left) != (half & 1));
         column < range.right; column += 2)
      draw_at(drawing, layer, column, (half - (half & 1)) / 2, look);
}

static void
draw_tiles(const Drawing *drawing, const MapLayer *layer, const Look *look)
{
  const TileMap *map = &drawing->level->map;
  Bounds seen = {drawing->seen.left - drawing->overhang.right - 1,
                 drawing->seen.top - drawing->overhang.bottom - 1,
                 drawing->seen.right + drawing->overhang.left + 1,
                 drawing->seen.bottom + drawing->overhang.top + 1};
  CellRange range = level_cells_under(drawing->level, (Point){look->x, look->y}, seen);
  if (map->orientation == MAP_ISOMETRIC)
    draw_diagonals(drawing, layer, range, look);
  else if (map->staggers_columns)
    draw_staggered_columns(drawing, layer, range, look);
  else
    for (int y = range.top; y < range.bottom; y++)
      for (int x = range.left; x < range.right; x++)
        draw_at(drawing, layer, map->draws_leftwards ? range.left + range.right - 1 - x : x,
                map->draws_upwards ? range.top + range.bottom - 1 - y : y, look);
}

static void
draw_object(const Drawing *drawing, const MapObject *object, Look look)
{
  ImageId image;
  Box part;
  const TileSet *set = find_picture(drawing, object->cell, &image, &part, &look);
  if (!set)
    return;
  const Point *counted = &drawing->level->map.layers.items[object->layer].offset;
  look.x += object->position.x - counted->x;
  look.y += object->position.y - counted->y;
  look.scale_x = (float)(object->size.x / part.width);
  look.scale_y = (float)(object->size.y / part.height);
  look.origin_x = (float)-set->offset.x;
  look.origin_y = (float)-set->offset.y;
  look.angle = (float)object->angle;
  look.color.a *= (float)(1 - object->transparency);
  draw_image(drawing->pen, image, &part, &look);
}

/* Moves `start` to the first copy that is on the screen, and gives how many are. */
static int
count_repeats(double *start, int step, double low, double high)
{
  *start += floor((low - 1 - *start) / step) * step;
  return whole_within((high - low) / step + 3, 0, LIMIT_PICTURE_SIDE + 3);
}

static void
draw_backdrop(const Drawing *drawing, const MapLayer *layer, Look look)
{
  const Pen *pen = drawing->pen;
  ImageId image = drawing->level->images[layer->image].shown;
  const Picture *picture = scene_image(pen->scene, image);
  Point start = {look.x, look.y};
  int across = layer->repeats_x ? count_repeats(&start.x, picture->width, drawing->seen.left,
                                                drawing->seen.right)
                                : 1;
  int down = layer->repeats_y
                 ? count_repeats(&start.y, picture->height, drawing->seen.top, drawing->seen.bottom)
                 : 1;
  for (int i = 0; i < across * down && i < MOST_REPEATS; i++) {
    int column = i % across, row = i / across;
    look.x = start.x + column * picture->width;
    look.y = start.y + row * picture->height;
    draw_image(pen, image, NULL, &look);
  }
}

/* Parallax is about the middle of the screen, as in Tiled's own view. The camera is rounded first,
 * as it is for everything else, so that a distant layer does not tremble. */
static double
parallax_shift(double factor, double camera, double screen, double origin, int detail)
{
  return (floor(camera * detail + 0.5) / detail + floor(screen / 2) - origin) * (1 - factor);
}

static void
draw_layer(const Drawing *drawing, size_t index)
{
  const TileMap *map = &drawing->level->map;
  const MapLayer *layer = &map->layers.items[index];
  const Pen *pen = drawing->pen;
  int detail = pen->detail > 0 ? pen->detail : 1;
  Look look = LOOK_PLAIN;
  look.color = layer->color;
  look.blend = (Blend)layer->blend;
  look.color.a = drawing->level->layers[index].alpha;
  look.x = layer->offset.x + parallax_shift(layer->parallax.x, pen->camera_x, drawing->screen.x,
                                            map->parallax_origin.x, detail);
  look.y = layer->offset.y + parallax_shift(layer->parallax.y, pen->camera_y, drawing->screen.y,
                                            map->parallax_origin.y, detail);

  if (layer->kind == LAYER_OF_TILES)
    draw_tiles(drawing, layer, &look);
  else if (layer->image >= 0)
    draw_backdrop(drawing, layer, look);
  else if (layer->draws_objects)
    EACH_ITEM (const MapObject, object, &map->objects)
      if ((size_t)object->layer == index && object->is_visible)
        draw_object(drawing, object, look);
}

static Bounds
find_overhang(const TileMap *map)
{
  Bounds most = {0};
  EACH_ITEM (const TileSet, set, &map->sets) {
    double side = fmax(set->tile_width, set->tile_height);
    most = (Bounds){
        fmax(most.left, -set->offset.x), fmax(most.top, side - map->tile_height - set->offset.y),
        fmax(most.right, side - map->tile_width + set->offset.x), fmax(most.bottom, set->offset.y)};
  }
  return most;
}

void
maps_draw(Engine *engine, const char *name, const Pen *pen, uint64_t frame)
{
  const Level *level = levels_find(engine, name, NULL);
  if (!level)
    return;
  Box screen = scene_screen(pen->scene);
  Drawing drawing = {level,
                     pen,
                     frame * 1000 / FRAMES_PER_SECOND,
                     {screen.width, screen.height},
                     pen_seen(pen),
                     find_overhang(&level->map)};
  for (size_t i = 0; i < level->map.layers.count; i++)
    if (level->layers[i].is_visible && level->layers[i].alpha > 0)
      draw_layer(&drawing, i);
}

bool
maps_is_animated(const Engine *engine, const char *name)
{
  const Level *level = levels_find(engine, name, NULL);
  for (size_t i = 0; level && i < level->map.sets.count; i++)
    EACH_ITEM (const Tile, tile, &level->map.sets.items[i].tiles)
      if (tile->frames.count > 1)
        return true;
  return false;
}
