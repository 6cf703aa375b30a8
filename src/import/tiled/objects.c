#include <math.h>

#include "base/elementary.h"
#include "base/i18n.h"
#include "import/tiled/reading.h"

/* An object takes from its template whatever it does not say itself. */
typedef struct {
  const xmlNode *own, *shared;
} Sources;

static const xmlNode *
source_of(Sources sources, const char *name)
{
  return node_text(sources.own, name, NULL) ? sources.own : sources.shared;
}

static double
number_of(Reading *reading, Sources sources, const char *name)
{
  return node_number(reading, source_of(sources, name), name, 0);
}

static const xmlNode *
shape_of(const xmlNode *object)
{
  EACH_CHILD (child, object, NULL)
    if (!node_is(child, "properties"))
      return child;
  return NULL;
}

static GArray *
read_points(Reading *reading, const xmlNode *object)
{
  GArray *points = g_array_new(false, false, sizeof(Point));
  const xmlNode *shape = shape_of(object);
  for (const char *text = node_text(shape, "points", ""); *(text += strspn(text, " \t\r\n"));) {
    char *comma, *end = NULL;
    Point point = {g_ascii_strtod(text, &comma)};
    if (comma > text && *comma == ',')
      point.y = g_ascii_strtod(comma + 1, &end);
    if (!end || end == comma + 1 || !(fabs(point.x) + fabs(point.y) < G_MAXINT)) {
      reading_fail(reading, shape, _("the points must be pairs of numbers, such as “0,0 16,8”"));
      break;
    }
    g_array_append_val(points, point);
    text = end;
  }
  reading_count_items(reading, object, points->len);
  return points;
}

static Point
turned(Point point, double degrees)
{
  double cosine, sine;
  elementary_turn(degrees, &cosine, &sine);
  return (Point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/* A template counts tiles from its own reference to the tile set. */
static Cell
read_cell(Reading *reading, Sources sources)
{
  Cell cell = (Cell)(gint64)number_of(reading, sources, "gid");
  if (cell_tile(cell) < 0 || source_of(sources, "gid") == sources.own)
    return cell;
  const xmlNode *reference = node_child(sources.shared->parent, "tileset");
  int first = node_int(reading, reference, "firstgid", 1, 1, cell_tile(cell) + 1);
  return cell - (Cell)first + (Cell)find_tile_set(reading, reference) + 1;
}

/* Where in a tile object Tiled puts its position, from 0 to 1. */
static Point
anchor_of(const TileMap *map, const xmlNode *set)
{
  const char *place = node_text(set, "objectalignment", "unspecified");
  if (g_str_equal(place, "unspecified"))
    return (Point){map->orientation == MAP_ISOMETRIC ? 0.5 : 0, 1};
  return (Point){0.5 + (g_str_has_suffix(place, "right") - g_str_has_suffix(place, "left")) * 0.5,
                 0.5 + (g_str_has_prefix(place, "bottom") - g_str_has_prefix(place, "top")) * 0.5};
}

static void
take_from_tile(Reading *reading, MapObject *object)
{
  const TileSet *set = tile_map_set(&reading->map, cell_tile(object->cell));
  if (!set)
    return;
  const Tile *tile = tile_set_tile(set, cell_tile(object->cell) - set->first);
  bool has_own_size = tile && tile->part.width > 0;
  if (object->size.x == 0 || object->size.y == 0)
    object->size = has_own_size ? (Point){tile->part.width, tile->part.height}
                                : (Point){set->tile_width, set->tile_height};
  Point anchor = anchor_of(&reading->map, reading->set_nodes->pdata[set - reading->map.sets.items]);
  Point shift =
      turned((Point){anchor.x * object->size.x, anchor.y * object->size.y}, object->angle);
  object->position = (Point){object->position.x - shift.x, object->position.y - shift.y};
  object->shape = "tile";
  if (tile) {
    object->class_name = *object->class_name ? object->class_name : tile->class_name;
    object->properties = tile->properties;
  }
}

/* On an isometric map, a rectangle or an ellipse is slanted, and so becomes a polygon. */
static void
project_outline(const TileMap *map, MapObject *object, GArray *points)
{
  Point origin = map_project(map, (Point){0});

  if (add_outline(object, 0, points))
    object->shape = "polygon";
  for (guint i = 0; i < points->len; i++) {
    Point *point = &g_array_index(points, Point, i);
    *point = map_project(map, *point);
    point->x -= origin.x;
  }
}

MapObject
read_object(Reading *reading, const xmlNode *node, const MapLayer *layer)
{
  Sources sources = {node,
                     node_child(reading_follow(reading, node, "template", "template"), "object")};
  const xmlNode *shaped = shape_of(node) ? node : sources.shared, *shape = shape_of(shaped);
  /* A tile's collision shapes, which are of no layer, are drawn on its picture. */
  bool is_projected = reading->map.orientation == MAP_ISOMETRIC && layer->name;
  Point place = {node_number(reading, node, "x", 0), node_number(reading, node, "y", 0)};
  place = is_projected ? map_project(&reading->map, place) : place;
  MapObject object = {
      .id = node_int(reading, node, "id", 0, 0, G_MAXINT),
      .layer = (int)reading->layers->len,
      .name = node_text(source_of(sources, "name"), "name", ""),
      .class_name = node_class(node, node_class(sources.shared, "")),
      .shape = shape ? (const char *)shape->name : "rectangle",
      .text = shape && node_is(shape, "text") ? node_content(shape) : "",
      .position = {layer->offset.x + place.x, layer->offset.y + place.y},
      .transparency =
          1 - fmin(fmax(node_number(reading, source_of(sources, "opacity"), "opacity", 1), 0), 1),
      .size = {number_of(reading, sources, "width"), number_of(reading, sources, "height")},
      .angle = number_of(reading, sources, "rotation"),
      .is_visible = node_flag(source_of(sources, "visible"), "visible", true),
      .cell = read_cell(reading, sources),
  };
  take_from_tile(reading, &object);
  object.properties =
      join_properties(reading, object.properties, class_defaults(reading, object.class_name));
  object.properties =
      read_properties(reading, node, read_properties(reading, sources.shared, object.properties));

  g_autoptr(GArray) points = read_points(reading, shaped);
  if (is_projected)
    project_outline(&reading->map, &object, points);
  for (guint i = 0; i < points->len; i++)
    g_array_index(points, Point, i) = turned(g_array_index(points, Point, i), object.angle);
  KEEP_ITEMS(reading, &object.points, points);
  return object;
}

static int
compare_heights(const void *a, const void *b, void *reading)
{
  double first = node_number(reading, *(const xmlNode *const *)a, "y", 0);
  double second = node_number(reading, *(const xmlNode *const *)b, "y", 0);
  return (first > second) - (first < second);
}

void
read_objects(Reading *reading, const xmlNode *group, const MapLayer *layer)
{
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  EACH_CHILD (child, group, "object")
    g_ptr_array_add(nodes, (void *)child);
  if (layer->draws_objects && g_str_equal(node_text(group, "draworder", "topdown"), "topdown"))
    g_ptr_array_sort_with_data(nodes, compare_heights, reading);
  if (reading->objects->len + nodes->len > LIMIT_MAP_OBJECTS)
    reading_fail(reading, group, _("the map has more than the limit of %d objects"),
                 LIMIT_MAP_OBJECTS);
  for (guint i = 0; i < nodes->len && !reading->failed; i++) {
    MapObject object = read_object(reading, nodes->pdata[i], layer);
    g_array_append_val(reading->objects, object);
    add_obstacles(reading, &object, layer);
  }
}
