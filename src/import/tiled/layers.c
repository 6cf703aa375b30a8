#include <math.h>

#include "base/i18n.h"
#include "import/tiled/reading.h"

static CellRange
survey_group(Reading *reading, const xmlNode *group)
{
  CellRange all = NO_CELLS;
  EACH_CHILD (child, group, NULL)
    all = cell_range_join(all, node_is(child, "group") ? survey_group(reading, child)
                                                       : survey_cells(reading, child));
  return all;
}

/* An infinite map reaches as far as its chunks do. */
static Box
find_area(Reading *reading, const xmlNode *map)
{
  if (!node_flag(map, "infinite", false))
    return (Box){0, 0, node_int(reading, map, "width", -1, 0, LIMIT_MAP_REACH),
                 node_int(reading, map, "height", -1, 0, LIMIT_MAP_REACH)};
  CellRange all = survey_group(reading, map);
  return all.left < all.right ? (Box){all.left, all.top, all.right - all.left, all.bottom - all.top}
                              : (Box){0};
}

static int
read_blend(Reading *reading, const xmlNode *node, int otherwise)
{
  static const char *const modes[] = {[BLEND_NORMAL] = "normal",
                                      [BLEND_ADD] = "add",
                                      [BLEND_MULTIPLY] = "multiply",
                                      [BLEND_SCREEN] = "screen"};
  const char *mode = node_text(node, "mode", modes[BLEND_NORMAL]);

  for (int blend = 0; blend < (int)G_N_ELEMENTS(modes); blend++)
    if (g_str_equal(mode, modes[blend]))
      return blend == BLEND_NORMAL ? otherwise : blend;
  reading_fail(
      reading, node,
      _("Sheen does not support the blend mode “%s” in maps. Choose Normal, Add, Multiply or Screen"),
      mode);
  return otherwise;
}

/* Tiled ignores one that lacks its #. */
static Color
read_tint(Reading *reading, const xmlNode *node)
{
  Color white = {1, 1, 1, 1};
  return *node_text(node, "tintcolor", "") == '#' ? node_color(reading, node, "tintcolor", white)
                                                  : white;
}

/* What any layer or group has, with what the groups around it add. */
static MapLayer
read_common(Reading *reading, const xmlNode *node, const MapLayer *group)
{
  Color tint = read_tint(reading, node), outer = group->color;
  float opacity = (float)fmin(fmax(node_number(reading, node, "opacity", 1), 0), 1);
  MapLayer layer = {
      .name = node_text(node, "name", ""),
      .is_visible = group->is_visible && node_flag(node, "visible", true),
      .color = {outer.r * tint.r, outer.g * tint.g, outer.b * tint.b, outer.a * tint.a * opacity},
      .offset = {group->offset.x + node_number(reading, node, "offsetx", 0),
                 group->offset.y + node_number(reading, node, "offsety", 0)},
      .parallax = {group->parallax.x * node_number(reading, node, "parallaxx", 1),
                   group->parallax.y * node_number(reading, node, "parallaxy", 1)},
      .properties = read_properties(
          reading, node,
          join_properties(reading, class_defaults(reading, node_text(node, "class", "")),
                          group->properties)),
      .image = -1,
      .blend = read_blend(reading, node, group->blend),
  };
  Solidity own = solidity_of(node_text(node, "class", ""), layer.properties);
  layer.solidity = own != SOLIDITY_NONE ? (int)own : group->solidity;
  return layer;
}

static void
add_layer(Reading *reading, const xmlNode *node, const MapLayer *group)
{
  MapLayer layer = read_common(reading, node, group);
  if (reading->layers->len == LIMIT_MAP_LAYERS) {
    reading_fail(reading, node, _("the map has more than the limit of %d layers"),
                 LIMIT_MAP_LAYERS);
  } else if (node_is(node, "layer")) {
    layer.kind = LAYER_OF_TILES;
    read_cells(reading, node, &layer);
  } else if (node_is(node, "objectgroup")) {
    layer.kind = LAYER_OF_OBJECTS;
    layer.draws_objects = map_is_marked(node_text(node, "class", ""), layer.properties, "scenery");
    read_objects(reading, node, &layer);
  } else {
    layer.kind = LAYER_OF_IMAGE;
    layer.image = read_image(reading, node);
    layer.repeats_x = node_flag(node, "repeatx", false);
    layer.repeats_y = node_flag(node, "repeaty", false);
  }
  g_array_append_val(reading->layers, layer);
}

static void
read_group(Reading *reading, const xmlNode *node, const MapLayer *group, int depth)
{
  if (depth > LIMIT_MAP_NESTING)
    reading_fail(reading, node, _("groups lie more than %d deep within each other"),
                 LIMIT_MAP_NESTING);
  EACH_CHILD (child, node, NULL) {
    if (reading->failed)
      return;
    if (node_is(child, "group")) {
      MapLayer inner = read_common(reading, child, group);
      read_group(reading, child, &inner, depth + 1);
    } else if (node_is(child, "layer") || node_is(child, "objectgroup") ||
               node_is(child, "imagelayer")) {
      add_layer(reading, child, group);
    }
  }
}

void
read_layers(Reading *reading, const xmlNode *map)
{
  reading->map.area = find_area(reading, map);
  read_group(reading, map,
             &(MapLayer){.is_visible = true, .color = {1, 1, 1, 1}, .parallax = {1, 1}}, 0);
}
