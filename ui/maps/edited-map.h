/* A map as its editor sees it, whether it is a MAKEMAP statement or a Tiled file. It is read from
 * the text, changes that through its format, and is then read again. */
#pragma once

#include "engine/map/model.h"
#include "ui/maps/markup.h"
#include "ui/studio/letters.h"
#include "ui/window.h"

typedef struct {
  cairo_surface_t *sheet; /* NULL while it is not there */
  GdkRectangle part;
} TilePicture;

typedef struct {
  Cell cell; /* that shows it */
  TilePicture picture;
  Solidity mark;
} EditedTile;

typedef struct {
  const char *name;
  GArray *tiles; /* of EditedTile, by their cells */
  int columns;   /* 0 unless it is a sheet */
  graphene_point_t offset;
  Markup *markup;
  const Element *element;
  Cell first; /* of a file's set: the cell of its tile 0 */
} EditedSet;

typedef struct {
  const char *class_name;
  const char *properties; /* "name = value", with semicolons between */
  graphene_rect_t box;    /* in pixels, from the first cell */
  Cell cell;
  const Element *element;
} EditedObject;

typedef struct {
  const char *name;
  gboolean is_visible;
  Grid cells;      /* none in a layer of objects */
  GArray *objects; /* of EditedObject; NULL in a layer of tiles */
  double opacity;
  graphene_point_t offset;
  const Element *element;
} EditedLayer;

typedef enum {
  LAYER_ADD_TILES,
  LAYER_ADD_OBJECTS,
  LAYER_RENAME,
  LAYER_TOGGLE,
  LAYER_RAISE,
  LAYER_LOWER,
  LAYER_REMOVE
} LayerEdit;

typedef struct EditedMap EditedMap;

typedef struct {
  void (*set_cells)(EditedMap *map, const EditedLayer *layer, const Grid *cells);
  void (*resize)(EditedMap *map, int columns, int rows);
  void (*mark)(EditedMap *map, const EditedSet *set, const Grid *cells, Solidity mark);

  /* Adds an object if `old` is NULL, and removes it if `object` is. */
  void (*put_object)(EditedMap *map, const EditedLayer *layer, const EditedObject *old,
                     const EditedObject *object);

  /* NULL if the format has no layers of the user's own, and no properties. `layer` may be NULL when
   * adding. */
  void (*edit_layer)(EditedMap *map, const EditedLayer *layer, LayerEdit edit, const char *name);

  /* NULL if its tiles cannot be flipped or turned. */
  Cell (*transform_cell)(Cell cell, GridTransform transform);
} MapFormat;

struct EditedMap {
  const MapFormat *format;
  SheenWindow *window;
  GdkRectangle area; /* in cells */
  int tile_width, tile_height;
  GArray *sets, *layers; /* of EditedSet and EditedLayer; the lowest layer first */
  GPtrArray *sheets;     /* those that its tiles use */
  Arena arena;

  GPtrArray *markups;    /* of a file: the map's, and then its tile sets' and templates' */
  GHashTable *templates; /* as an object names one → its Markup, or NULL if that cannot be read */

  Program *program; /* of a statement */
  const Node *call;
  Lettering lettering;
  GPtrArray *classes;
};

EditedMap *edited_map_new(SheenWindow *window, const MapFormat *format);
void edited_map_free(EditedMap *map);

/* These give NULL if it cannot be edited. */
EditedMap *string_map_read(SheenWindow *window, const Program *program, const Node *call,
                           Problem *problem);
EditedMap *tiled_map_read(SheenWindow *window, const char *path, Problem *problem);

/* A .json file is one only by its text, and may be one if that is NULL. */
gboolean tiled_is_map_file(const char *path, const char *text);

/* Adds an empty set, or layer. The pointer holds until the next is added. */
EditedSet *edited_map_add_set(EditedMap *map, const char *name);
EditedLayer *edited_map_add_layer(EditedMap *map, const char *name, gboolean has_objects);

/* The map keeps its sheet, which may be NULL. */
TilePicture edited_map_keep_picture(EditedMap *map, cairo_surface_t *sheet, GdkRectangle part);

/* NULL if there is none. `set` may be NULL. */
const EditedTile *edited_map_find_tile(const EditedMap *map, Cell cell, const EditedSet **set);

/* A cell is one unit. Layers above `current` are faint. With `shows_marks`, what is solid shows. */
void edited_map_draw(const EditedMap *map, cairo_t *cr, int current, const Grid *current_cells,
                     gboolean shows_marks);

/* Faintly, with its first cell at (x, y). */
void edited_map_draw_stamp(const EditedMap *map, cairo_t *cr, const Grid *stamp, int x, int y);

/* Into a square of one unit. */
void edited_tile_draw(const EditedTile *tile, cairo_t *cr);

/* In cells, and never smaller than half of one. */
graphene_rect_t edited_object_get_box(const EditedMap *map, const EditedObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EditedMap, edited_map_free)
