/* What the parts of the LDtk reader share. The first fault is kept, and all goes on harmlessly. */
#pragma once

#include "base/array.h"
#include "base/i18n.h"
#include "engine/map/model.h"
#include "import/json.h"

typedef struct {
  Files *files;
  const char *path;
  JsonNode *definitions;
  Problem *problem;
  bool failed;

  /* Of the level being read. */
  TileMap map;
  ARRAY(MapImage) images;
  ARRAY(TileSet) sets;
  ARRAY(JsonNode *) set_sources; /* the definition that each of those is made of */
  ARRAY(MapLayer) layers;
  ARRAY(MapObject) objects;
  ARRAY(Obstacle) obstacles;
  int next_tile;
  size_t cells;
} LdtkReading;

/* ldtk.c */

G_GNUC_PRINTF(2, 3) void ldtk_fail(LdtkReading *reading, const char *format, ...);

/* The exact path of a file that the project names. */
bool ldtk_find(LdtkReading *reading, const char *written, Path *exact);

/* fields.c. What is missing, or of another type, is NULL, empty or 0. */

guint ldtk_count(JsonNode *array);
JsonNode *ldtk_item(JsonNode *array, guint index);
double ldtk_number(JsonNode *value);
const char *ldtk_text(JsonNode *object, const char *name);

/* Within the reach of a map. */
int ldtk_int(JsonNode *object, const char *name);

/* Of a member such as [8, 16]. */
Point ldtk_pair(JsonNode *object, const char *name);
Color ldtk_color(const char *text);

/* The fields of an entity or a level. */
MapProperties ldtk_read_fields(Arena *arena, JsonNode *owner);

/* layers.c */

void ldtk_read_layers(LdtkReading *reading, JsonNode *level);
