#include "engine/world/properties.h"

#include <math.h>
#include <string.h>

#include "engine/assets.h"
#include "engine/world/camera.h"
#include "engine/world/looks.h"
#include "engine/world/shapes.h"

static void
move_sprite(Engine *engine, Sprite *sprite, PropertyId id, Value value)
{
  switch (id) {
  case PROPERTY_X: sprite->x = value.number; break;
  case PROPERTY_Y: sprite->y = value.number; break;
  case PROPERTY_POSITION:
    sprite->x = value.pair[0];
    sprite->y = value.pair[1];
    break;
  case PROPERTY_Z:
    sprites_of(engine)->is_in_order &= sprite->z == value.number;
    sprite->z = isnan(value.number) ? 0 : value.number;
    break;
  case PROPERTY_FRAME: sprite->frame = floor(value.number); break;
  case PROPERTY_SCALE:
    sprite->has_two_scales = value.kind == KINDS_PAIR;
    sprite->scale[0] = value.pair[0];
    sprite->scale[1] = value.pair[sprite->has_two_scales];
    break;
  case PROPERTY_ANGLE: sprite->angle = value.number; break;
  case PROPERTY_ORIGIN:
    sprite->origin_kind = ORIGIN_GIVEN;
    memcpy(sprite->origin, value.pair, sizeof sprite->origin);
    break;
  case PROPERTY_COLOR: sprite->color = color_of(value); break;
  case PROPERTY_ALPHA: sprite->alpha = value.number; break;
  case PROPERTY_OVERLAY: sprite->overlay = color_of(value); break;
  case PROPERTY_PADDING:
    sprite->padding = (float)fmin(fmax(value.number, 0), LIMIT_PICTURE_SIDE);
    break;
  default: extras_need(&sprite->extras)->size = fmin(fmax(value.number, 1e-6), 1e6); break;
  }
}

static void
move_layer(Layer *layer, PropertyId id, Value value)
{
  switch (id) {
  case PROPERTY_CAMERA:
    memcpy(layer->camera, value.pair, sizeof layer->camera);
    layer->followed = 0;
    break;
  case PROPERTY_ZOOM: layer->zoom = fmin(fmax(value.number, LEAST_ZOOM), MOST_ZOOM); break;
  case PROPERTY_ANGLE: layer->angle = isfinite(value.number) ? value.number : 0; break;
  default: layer->alpha = value.number; break;
  }
}

void
target_move(Engine *engine, Target target, PropertyId id, Value value)
{
  if (target.sprite)
    move_sprite(engine, target.sprite, id, value);
  else
    move_layer(target.layer, id, value);
}

bool
spots_of_list(const List *list, size_t most, Spots *spots, Problem *problem)
{
  size_t count = list_count(list);
  if (count > most)
    return problem_set(problem, _("there can be at most %zu points here. Use fewer"), most);
  ARRAY_RESERVE(spots, spots->count + count + 1);
  for (size_t i = 0; i < count; i++) {
    Value item = list_get(list, i);
    if (item.kind != KINDS_PAIR)
      return problem_set(
          problem,
          _("item %zu of the list is not a point. Write each as a pair, as in [(0, 0), (8, 0), (4, 6)]"),
          i);
    spots->items[spots->count++] = point_of(item);
  }
  return true;
}

bool
text_of_value(Value value, Buffer *text, Problem *problem)
{
  return value_print(value, LIMIT_TEXT_BYTES, text) ||
         problem_set(problem, _("a text has at most %d bytes. Show a part of it"),
                     LIMIT_TEXT_BYTES);
}

static Value
text_value(Engine *engine, const char *text)
{
  return value_string(engine_vm(engine), text, strlen(text));
}

static Value
name_value(Engine *engine, const Name *name)
{
  return text_value(engine, name ? name->text : "");
}

static Value
color_value(Color color)
{
  return value_color(color.r, color.g, color.b, color.a);
}

static Value
get_chain(Engine *engine, const Extras *extras)
{
  if (extras->chain_length < 2)
    return name_value(engine, extras->chain[0].shader);
  Value list = value_list(engine_vm(engine));
  for (size_t i = 0; i < extras->chain_length; i++)
    list_push(engine_vm(engine), list.list, name_value(engine, extras->chain[i].shader));
  return list;
}

static Value
get_list(Engine *engine, const ListSetting *setting)
{
  Value list = value_list(engine_vm(engine));
  for (size_t i = 0; i < setting->count; i++) {
    const float *item = setting->items[i];
    list_push(engine_vm(engine), list.list,
              value_from_parts((double[]){item[0], item[1], item[2], item[3]}, setting->width));
  }
  return list;
}

static Value
get_parameters(Engine *engine, const Extras *extras)
{
  Value map = value_map(engine_vm(engine));
  EACH_ITEM (const Setting, setting, &extras->settings)
    map_set(engine_vm(engine), map.map, name_value(engine, setting->name),
            setting->width ? value_from_parts(setting->parts, setting->width)
                           : name_value(engine, setting->image));
  EACH_ITEM (const ListSetting, list, &extras->lists)
    map_set(engine_vm(engine), map.map, name_value(engine, list->name), get_list(engine, list));
  return map;
}

static Value
get_measure(const Engine *engine, const Sprite *sprite, PropertyId id)
{
  Bounds box = sprite_shape(engine, sprite).bounds;
  switch (id) {
  case PROPERTY_WIDTH: return value_number(box.right - box.left);
  case PROPERTY_HEIGHT: return value_number(box.bottom - box.top);
  case PROPERTY_LEFT: return value_number(box.left);
  case PROPERTY_RIGHT: return value_number(box.right);
  case PROPERTY_TOP: return value_number(box.top);
  case PROPERTY_BOTTOM: return value_number(box.bottom);
  default: return value_pair((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  }
}

static Value
get_shape(Engine *engine, const Sprite *sprite)
{
  if (sprite->shape != SHAPE_POLYGON)
    return text_value(engine, properties[PROPERTY_SHAPE].value.choices[sprite->shape]);
  Value list = value_list(engine_vm(engine));
  EACH_ITEM (const Point, corner, &sprite->extras->outline)
    list_push(engine_vm(engine), list.list, value_pair(corner->x, corner->y));
  return list;
}

static Value
get_of_sprite(Engine *engine, const Sprite *sprite, PropertyId id)
{
  const float *hitbox = sprite_hitbox(engine, sprite);
  switch (id) {
  case PROPERTY_X: return value_number(sprite->x);
  case PROPERTY_Y: return value_number(sprite->y);
  case PROPERTY_POSITION: return value_pair(sprite->x, sprite->y);
  case PROPERTY_Z: return value_number(sprite->z);
  case PROPERTY_FRAME: return value_number(sprite->frame);
  case PROPERTY_SCALE: return value_from_parts(sprite->scale, sprite->has_two_scales ? 2 : 1);
  case PROPERTY_ANGLE: return value_number(sprite->angle);
  case PROPERTY_ORIGIN: return value_from_parts(sprite_layout(engine, sprite).origin, 2);
  case PROPERTY_COLOR: return color_value(sprite->color);
  case PROPERTY_ALPHA: return value_number(sprite->alpha);
  case PROPERTY_OVERLAY: return color_value(sprite->overlay);
  case PROPERTY_PADDING: return value_number(sprite->padding);
  case PROPERTY_IMAGE: return name_value(engine, sprite->image);
  case PROPERTY_FLIP_X: return value_number(sprite->flip_x);
  case PROPERTY_FLIP_Y: return value_number(sprite->flip_y);
  case PROPERTY_BLEND: return text_value(engine, blend_names[sprite->blend]);
  case PROPERTY_LAYER: return value_number(sprite->layer);
  case PROPERTY_VISIBLE: return value_number(sprite->visible);
  case PROPERTY_GROUP: return name_value(engine, sprite->group);
  case PROPERTY_SHAPE: return get_shape(engine, sprite);
  case PROPERTY_HITBOX: return value_color(hitbox[0], hitbox[1], hitbox[2], hitbox[3]);
  default: return get_measure(engine, sprite, id);
  }
}

static Value
get_of_layer(Engine *engine, const Layer *layer, PropertyId id)
{
  Point camera = layer_camera(engine, layer);
  const float *limits = layer->limits;
  switch (id) {
  case PROPERTY_CAMERA: return value_pair(camera.x, camera.y);
  case PROPERTY_ZOOM: return value_number(layer->zoom);
  case PROPERTY_ANGLE: return value_number(layer->angle);
  case PROPERTY_FOLLOW:
    return layer->followed ? value_number((double)(layer->followed - 1)) : value_nothing();
  case PROPERTY_LIMITS: return value_color(limits[0], limits[1], limits[2], limits[3]);
  case PROPERTY_PAUSED: return value_number(layer->is_paused);
  case PROPERTY_MAP: return name_value(engine, layer->map);
  case PROPERTY_VISIBLE: return value_number(layer->visible);
  case PROPERTY_ALPHA: return value_number(layer->alpha);
  case PROPERTY_BLEND: return text_value(engine, blend_names[layer->blend]);
  default: return value_number(layer->detail);
  }
}

Value
target_get(Engine *engine, Target target, PropertyId id)
{
  static const Extras none;
  const Extras *extras = *target_extras(target) ? *target_extras(target) : &none;
  switch (id) {
  case PROPERTY_TEXT:
    return value_string(engine_vm(engine), buffer_text(&extras->text), extras->text.size);
  case PROPERTY_FONT: return name_value(engine, extras->font);
  case PROPERTY_SIZE:
    return value_number(extras->size ? extras->size
                                     : font_own_size(assets_font(assets_of(engine), extras->font)));
  case PROPERTY_ALIGN: return text_value(engine, properties[id].value.choices[extras->align]);
  case PROPERTY_TEXT_COLOR:
    return extras->has_text_color ? color_value(extras->text_color) : value_nothing();
  case PROPERTY_TEXT_OUTLINE:
    return extras->text_outline.a > 0 ? color_value(extras->text_outline) : value_nothing();
  case PROPERTY_WRAP: return value_number(extras->wrap);
  case PROPERTY_SHADER:
  case PROPERTY_CHAIN: return get_chain(engine, extras);
  case PROPERTY_SHADER_PARAMS: return get_parameters(engine, extras);
  case PROPERTY_STOP: return name_value(engine, NULL);
  case PROPERTY_BEHAVIOR:
    return name_value(engine, extras->tracks.count ? ARRAY_LAST(&extras->tracks).behavior : NULL);
  default:
    return target.sprite ? get_of_sprite(engine, target.sprite, id)
                         : get_of_layer(engine, target.layer, id);
  }
}
