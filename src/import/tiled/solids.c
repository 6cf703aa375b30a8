/* Cuts the shapes that are drawn in Tiled into convex pieces. */
#include <math.h>

#include "base/elementary.h"
#include "import/tiled/reading.h"

/* Of a polygon with more corners, as of one that crosses itself, only the edges are solid. */
enum { MOST_CUT_CORNERS = 512 };

bool
add_outline(const MapObject *object, double angle, GArray *corners)
{
  static const Point box[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  bool is_round = g_str_equal(object->shape, "ellipse");
  bool has_size = (is_round || g_str_equal(object->shape, "rectangle")) && object->size.x > 0 &&
                  object->size.y > 0;
  size_t count = !has_size ? 0 : is_round ? LIMIT_PIECE_CORNERS : G_N_ELEMENTS(box);
  Point way;
  elementary_turn(angle, &way.x, &way.y);
  for (size_t i = 0; i < count; i++) {
    Point at = box[i % 4];
    if (is_round) {
      elementary_turn(360.0 * (double)i / LIMIT_PIECE_CORNERS, &at.x, &at.y);
      at = (Point){(at.x + 1) / 2, (at.y + 1) / 2};
    }
    at = (Point){at.x * object->size.x, at.y * object->size.y};
    at = (Point){at.x * way.x - at.y * way.y, at.x * way.y + at.y * way.x};
    g_array_append_val(corners, at);
  }
  return count > 0;
}

/* In the place of the object, and turned as it is. */
static GArray *
outline_of(const MapObject *object)
{
  GArray *corners = g_array_new(false, false, sizeof(Point));
  add_outline(object, object->angle, corners);
  g_array_append_vals(corners, object->points.items, (guint)object->points.count);
  for (guint i = 0; i < corners->len; i++) {
    Point *corner = &g_array_index(corners, Point, i);
    *corner = (Point){object->position.x + corner->x, object->position.y + corner->y};
  }
  return corners;
}

static void
add_piece(Reading *reading, GArray *pieces, const Point *corners, size_t count)
{
  Piece piece = {ARENA_NEW_MANY(&reading->map.arena, Point, count), count};
  memcpy(piece.items, corners, count * sizeof *corners);
  g_array_append_val(pieces, piece);
}

static void
cut_up(Reading *reading, const MapObject *object, GArray *outline, GArray *pieces)
{
  Point *corners = (Point *)outline->data;
  bool is_open = g_str_equal(object->shape, "polyline");
  size_t count = is_open ? outline->len : polygon_drop_repeats(corners, outline->len);
  if (count < 2 || !reading_count_items(reading, NULL, count))
    return;
  bool is_filled = !is_open && count <= MOST_CUT_CORNERS &&
                   polygon_double_area(corners, count) != 0 && polygon_is_simple(corners, count);
  if (is_filled && count <= LIMIT_PIECE_CORNERS && polygon_is_convex(corners, count)) {
    add_piece(reading, pieces, corners, count);
  } else if (is_filled) {
    g_autofree Triangle *triangles = g_new(Triangle, count);
    for (size_t made = polygon_triangulate(corners, count, triangles), i = 0; i < made; i++) {
      const size_t *at = triangles[i].corners;
      add_piece(reading, pieces, (Point[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3);
    }
  } else {
    for (size_t i = 0; i + is_open < count; i++)
      add_piece(reading, pieces, (Point[]){corners[i], corners[(i + 1) % count]}, 2);
  }
}

/* The class "platform" on an object itself is how games mark where a moving one starts. */
void
add_obstacles(Reading *reading, const MapObject *object, const MapLayer *layer)
{
  int solidity = map_is_marked(object->class_name, object->properties, "solid") ? SOLIDITY_SOLID
                                                                                : layer->solidity;
  if (solidity == SOLIDITY_NONE || layer->parallax.x != 1 || layer->parallax.y != 1)
    return;
  g_autoptr(GArray) outline = outline_of(object);
  g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
  cut_up(reading, object, outline, pieces);
  for (guint i = 0; i < pieces->len; i++) {
    Obstacle obstacle = {g_array_index(pieces, Piece, i), solidity};
    g_array_append_val(reading->obstacles, obstacle);
  }
}

/* A shape that was drawn by hand seldom ends just on the tile's edge, and what sticks out would
 * be a step between two tiles. */
static double
trimmed(double place, double size)
{
  return place > -1 && place < size + 1 ? fmin(fmax(place, 0), size) : place;
}

void
read_tile_shape(Reading *reading, const xmlNode *tile, TileShape *shape)
{
  g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
  EACH_CHILD (node, node_child(tile, "objectgroup"), "object") {
    MapObject object = read_object(reading, node, &(MapLayer){0});
    g_autoptr(GArray) outline = outline_of(&object);
    for (guint i = 0; i < outline->len; i++) {
      Point *corner = &g_array_index(outline, Point, i);
      *corner = (Point){trimmed(corner->x, shape->size.x), trimmed(corner->y, shape->size.y)};
    }
    cut_up(reading, &object, outline, pieces);
  }
  KEEP_ITEMS(reading, &shape->pieces, pieces);
}
