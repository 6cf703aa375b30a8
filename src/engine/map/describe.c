#include "engine/map/describe.h"

#include <string.h>

typedef struct {
  const char *key;
  Value value;
} Field;

static Value
text_value(Vm *vm, const char *text)
{
  return value_string(vm, text, strlen(text));
}

static bool
describe_value(Vm *vm, const MapProperty *property, Value *value)
{
  const Color *color = &property->color;
  switch ((MapValueKind)property->kind) {
  case MAP_TEXT: *value = text_value(vm, property->text); return true;
  case MAP_NUMBER: *value = value_number(property->number); return true;
  case MAP_COLOR: *value = value_color(color->r, color->g, color->b, color->a); return true;
  case MAP_GROUP: return describe_properties(vm, property->members, value);
  case MAP_LIST: break;
  }
  *value = value_list(vm);
  EACH_ITEM (const MapProperty, member, &property->members) {
    Value item;
    if (!describe_value(vm, member, &item) || !list_push(vm, value->list, item))
      return false;
  }
  return true;
}

static bool
add_properties(Vm *vm, Map *map, MapProperties properties)
{
  EACH_ITEM (const MapProperty, property, &properties) {
    Value value;
    if (!describe_value(vm, property, &value) ||
        !map_set(vm, map, text_value(vm, property->name), value))
      return false;
  }
  return true;
}

bool
describe_properties(Vm *vm, MapProperties properties, Value *result)
{
  *result = value_map(vm);
  return add_properties(vm, result->map, properties);
}

/* Custom properties stand beside the fields, and win over them: so a field that a later release
 * adds changes nothing for a map that has such a property already. Fields that are NOTHING are left
 * out. */
static bool
describe(Vm *vm, const Field *fields, size_t count, MapProperties properties, Value *result)
{
  *result = value_map(vm);
  for (size_t i = 0; i < count; i++)
    if (fields[i].value.kind != KINDS_NOTHING &&
        !map_set(vm, result->map, text_value(vm, fields[i].key), fields[i].value))
      return false;
  return add_properties(vm, result->map, properties);
}

bool
describe_object(Vm *vm, const Level *level, const MapObject *object, Value *result)
{
  Value none = value_nothing(), points = object->points.count > 0 ? value_list(vm) : none;
  EACH_ITEM (const Point, point, &object->points)
    if (!list_push(vm, points.list,
                   value_pair(object->position.x + point->x, object->position.y + point->y)))
      return false;

  bool has_tile = cell_tile(object->cell) >= 0;
  const Field fields[] = {
      {"id", value_number(object->id)},
      {"name", text_value(vm, object->name)},
      {"class", text_value(vm, object->class_name)},
      {"layer", text_value(vm, level->map.layers.items[object->layer].name)},
      {"shape", text_value(vm, object->shape)},
      {"x", value_number(object->position.x)},
      {"y", value_number(object->position.y)},
      {"position", value_pair(object->position.x, object->position.y)},
      {"width", value_number(object->size.x)},
      {"height", value_number(object->size.y)},
      {"angle", value_number(object->angle)},
      {"visible", value_number(object->is_visible)},
      {"tile", has_tile ? value_number(cell_tile(object->cell)) : none},
      {"flip_x", has_tile ? value_number((object->cell & CELL_FLIP_X) != 0) : none},
      {"flip_y", has_tile ? value_number((object->cell & CELL_FLIP_Y) != 0) : none},
      {"points", points},
      {"text", *object->text ? text_value(vm, object->text) : none},
  };
  return describe(vm, fields, COUNT_OF(fields), object->properties, result);
}

bool
describe_tile(Vm *vm, const Level *level, int tile, Value *result)
{
  const Tile *described = tile_map_tile(&level->map, tile);
  Solidity solidity = level_solidity(level, tile);
  const Field fields[] = {{"class", text_value(vm, described ? described->class_name : "")}};
  /* SETSOLID may have overruled the properties of those two names. */
  return describe(vm, fields, 1, described ? described->properties : (MapProperties){0}, result) &&
         map_set(vm, result->map, text_value(vm, "solid"),
                 value_number(solidity >= SOLIDITY_SOLID)) &&
         map_set(vm, result->map, text_value(vm, "platform"),
                 value_number(solidity == SOLIDITY_PLATFORM));
}

bool
describe_layers(Vm *vm, const Level *level, Value *result)
{
  static const char *const kinds[] = {
      [LAYER_OF_TILES] = "tiles", [LAYER_OF_OBJECTS] = "objects", [LAYER_OF_IMAGE] = "image"};
  *result = value_list(vm);
  for (size_t i = 0; i < level->map.layers.count; i++) {
    const MapLayer *layer = &level->map.layers.items[i];
    const Field fields[] = {
        {"name", text_value(vm, layer->name)},
        {"kind", text_value(vm, kinds[layer->kind])},
        {"visible", value_number(level->layers[i].is_visible)},
        {"alpha", value_number(level->layers[i].alpha)},
    };
    Value described;
    if (!describe(vm, fields, COUNT_OF(fields), layer->properties, &described) ||
        !list_push(vm, result->list, described))
      return false;
  }
  return true;
}
