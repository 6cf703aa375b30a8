/* What the parts of the Tiled reader share. Both of Tiled's formats are read as the XML one: JSON
 * is first put into a tree of the same shape.
 *
 * The first fault is kept, and after it every function here goes on harmlessly with defaults, so a
 * caller checks `failed` only to save time or memory. */
#pragma once

#include <gio/gio.h>
#include <libxml/tree.h>

#include "base/files.h"
#include "engine/map/geometry.h"

typedef struct {
  Files *files;
  Problem *problem;
  bool failed;
  const char *path;      /* of the map */
  GHashTable *documents; /* exact path → xmlDoc, whose URL is that path */
  size_t bytes_read, cells, cells_decoded, items; /* each against its limit */

  TileMap map;
  GArray *images, *sets, *layers, *objects, *obstacles;
  GPtrArray *set_nodes;      /* for each of `sets` */
  GHashTable *image_indexes; /* "color path" → its place in `images` */
  GHashTable *classes;       /* name → its node in Tiled's project file */
} Reading;

#define EACH_CHILD(child, node, tag) \
  for (const xmlNode *(child) = node_child(node, tag); child; (child) = node_next(child, tag))

/* Moves a GArray's items into the map's arena. */
#define KEEP_ITEMS(reading, slice, array) \
  ((slice)->items = reading_keep(reading, array), (slice)->count = (array)->len)

/* document.c. A NULL node has no children and no attributes; a NULL tag means any. */

/* Says which file, and which line if it is XML. Gives false. */
G_GNUC_PRINTF(3, 4)
bool reading_fail(Reading *reading, const xmlNode *node, const char *format, ...);

/* The top element of the file at that exact path, which must have that tag. */
const xmlNode *reading_open(Reading *reading, const char *path, const char *tag);

/* The exact path of a file that the node names. */
bool reading_find(Reading *reading, const xmlNode *node, const char *written, Path *exact);

/* Opens the file that the node's attribute names. */
const xmlNode *reading_follow(Reading *reading, const xmlNode *node, const char *name,
                              const char *tag);

/* Counts properties, points and the like against a limit, since templates multiply them. */
bool reading_count_items(Reading *reading, const xmlNode *node, size_t count);

void *reading_keep(Reading *reading, const GArray *array);

const xmlNode *node_child(const xmlNode *node, const char *tag);
const xmlNode *node_next(const xmlNode *node, const char *tag);
bool node_is(const xmlNode *node, const char *tag);
const char *node_content(const xmlNode *node);
const char *node_text(const xmlNode *node, const char *name, const char *otherwise);
const char *node_class(const xmlNode *node, const char *otherwise);
bool node_flag(const xmlNode *node, const char *name, bool otherwise);
double node_number(Reading *reading, const xmlNode *node, const char *name, double otherwise);
int node_int(Reading *reading, const xmlNode *node, const char *name, int otherwise, int least,
             int most);
Color node_color(Reading *reading, const xmlNode *node, const char *name, Color otherwise);

/* A path that the node gives, from the game's folder. Free it with g_free. */
char *node_path(const xmlNode *node, const char *written);

/* json.c. NULL on a fault. */
xmlDoc *json_read_as_xml(const char *text, size_t size, GError **error);

/* properties.c. The node's own properties, and those of `inherited` that it does not have. */
MapProperties read_properties(Reading *reading, const xmlNode *node, MapProperties inherited);

/* `own`, and those of `inherited` that it does not have. */
MapProperties join_properties(Reading *reading, MapProperties own, MapProperties inherited);

/* Reads the project file that is nearest above the map, if there is one. */
void find_classes(Reading *reading);
MapProperties class_defaults(Reading *reading, const char *name);
Solidity solidity_of(const char *class_name, MapProperties properties);

/* tile-sets.c */
void read_tile_sets(Reading *reading, const xmlNode *map);

/* The first tile of the set that a template refers to, which joins the map if need be. */
int find_tile_set(Reading *reading, const xmlNode *reference);

/* The place in the map's images of the node's <image>, or -1. */
int read_image(Reading *reading, const xmlNode *node);

/* layers.c */
void read_layers(Reading *reading, const xmlNode *map);

/* cells.c. The cells of all the map's layers must be surveyed before any are read. */
CellRange survey_cells(Reading *reading, const xmlNode *layer);
void read_cells(Reading *reading, const xmlNode *node, MapLayer *layer);

/* objects.c */
void read_objects(Reading *reading, const xmlNode *group, const MapLayer *layer);

/* An object of a tile's collision shapes, or of that layer. */
MapObject read_object(Reading *reading, const xmlNode *node, const MapLayer *layer);

/* solids.c */

/* Adds the corners of a rectangle or an ellipse, from its position. False for another shape. */
bool add_outline(const MapObject *object, double angle, GArray *corners);

/* Adds an obstacle for each piece of the object, if that is solid. */
void add_obstacles(Reading *reading, const MapObject *object, const MapLayer *layer);

/* What the Tile Collision Editor has made of the tile. `shape` has its size already. */
void read_tile_shape(Reading *reading, const xmlNode *tile, TileShape *shape);
