#include "engine/world/properties.h"

#include <math.h>
#include <string.h>

#include "engine/collide/shapes.h"
#include "engine/state.h"
#include "engine/world/behaviors.h"
#include "engine/world/drawing.h"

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
    engine->sprites.is_in_order &= sprite->z == value.number;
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
    sprite->is_centered = false;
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

void
target_move(Engine *engine, Target target, PropertyId id, Value value)
{
  if (target.sprite)
    move_sprite(engine, target.sprite, id, value);
  else if (id == PROPERTY_CAMERA)
    memcpy(target.layer->camera, value.pair, sizeof target.layer->camera);
  else
    target.layer->alpha = value.number;
}

bool
text_of_value(Value value, Buffer *text, Problem *problem)
{
  return value_print(value, LIMIT_TEXT_BYTES, text) ||
         problem_set(problem, _("a text has at most %d bytes. Show a part of it"),
                     LIMIT_TEXT_BYTES);
}

static bool
set_chain(Engine *engine, Extras **extras, Value value, Problem *problem)
{
  const Name *chain[LIMIT_CHAIN_LENGTH];
  size_t given = value.kind == KINDS_LIST ? list_count(value.list) : 1, length = 0;
  if (given > LIMIT_CHAIN_LENGTH)
    return problem_set(problem, _("at most %d shaders run one after the other. Join some of them"),
                       LIMIT_CHAIN_LENGTH);
  for (size_t i = 0; i < given; i++) {
    Value name = value.kind == KINDS_LIST ? list_get(value.list, i) : value;
    if (name.kind != KINDS_STRING)
      return problem_set(problem,
                         _("a list of shaders holds their names, as in [\"bloom\", \"crt\"]"));
    if (!string_size(name.string))
      continue;
    const ShaderSlot *slot =
        shaders_find_text(engine, string_text(engine->vm, name.string), problem);
    if (!slot)
      return false;
    chain[length++] = slot->name;
  }
  if (length || *extras)
    extras_set_chain(extras_need(extras), chain, length);
  return true;
}

/* The parameter goes to each shader of the chain that has it, or just to `only`. A map under a
 * shader's name holds parameters for that one. */
static bool
set_parameters(Engine *engine, Extras *extras, const Map *map, const ShaderSlot *only,
               Problem *problem)
{
  Value key, item;
  for (size_t cursor = 0; map_next(map, &cursor, &key, &item);) {
    if (key.kind != KINDS_STRING)
      return problem_set(problem, _("parameters go by their names, as in {amount: 0.5}"));
    const char *name = string_text(engine->vm, key.string);
    const ShaderSlot *named =
        item.kind == KINDS_MAP && !only ? shaders_find_text(engine, name, NULL) : NULL;
    const ShaderSlot *last = NULL;
    bool is_taken = false;
    for (size_t i = 0; extras && i < extras->chain_length; i++) {
      const ShaderSlot *slot = shaders_find(engine, extras->chain[i]);
      if (!slot || (only && slot != only))
        continue;
      last = slot;
      const ShaderParameter *parameter = shader_find_parameter(slot->shader, name);
      Setting setting;
      if (slot == named) {
        if (!set_parameters(engine, extras, item.map, slot, problem))
          return false;
      } else if (parameter) {
        if (!shaders_make_setting(engine, slot, parameter, item, &setting, problem))
          return false;
        settings_put(&extras->settings, &setting);
      }
      is_taken |= slot == named || parameter;
    }
    if (!last)
      return problem_set(
          problem, _("there is no shader here to take “%s”. Give one with shader(\"name\")"), name);
    if (!is_taken)
      return shaders_refuse_parameter(last, name, problem);
  }
  return true;
}

static bool
set_text(Extras *extras, Value value, Problem *problem)
{
  buffer_truncate(&extras->text, 0);
  return text_of_value(value, &extras->text, problem);
}

static bool
set_hitbox(Sprite *sprite, Value box, Problem *problem)
{
  memcpy(sprite->hitbox, box.parts, sizeof sprite->hitbox);
  return (box.parts[2] >= 0 && box.parts[3] >= 0) ||
         problem_set(problem, _("a hitbox is (x, y, width, height), with no size below 0"));
}

static bool
set_group(Engine *engine, Sprite *sprite, const char *text, Problem *problem)
{
  sprite->group = *text ? assets_new_name(&engine->assets, text, problem) : NULL;
  return sprite->group || !*text;
}

static bool
set_layer(Sprite *sprite, double number, Problem *problem)
{
  if (!layers_check_number(number, problem))
    return false;
  sprite->layer = (uint8_t)number;
  return true;
}

/* `choice` is the place of a string among the property's choices. */
static bool
set_other(Engine *engine, Target target, PropertyId id, Value value, size_t choice,
          Problem *problem)
{
  Sprite *sprite = target.sprite;
  Extras **extras = target_extras(target);
  const char *text = value.kind == KINDS_STRING ? string_text(engine->vm, value.string) : "";
  bool is_on = value.kind == KINDS_NUMBER && value.number != 0;

  switch (id) {
  case PROPERTY_VISIBLE: *(sprite ? &sprite->visible : &target.layer->visible) = is_on; return true;
  case PROPERTY_BLEND:
    *(sprite ? &sprite->blend : &target.layer->blend) = (uint8_t)choice;
    return true;
  case PROPERTY_ALIGN: extras_need(extras)->align = choice; return true;
  case PROPERTY_WRAP: extras_need(extras)->wrap = fmin(fmax(value.number, 0), 1e9); return true;
  case PROPERTY_FULLSCREEN: engine->world.fullscreen = is_on; return true;
  case PROPERTY_POINTER: engine->world.hides_pointer = !is_on; return true;
  case PROPERTY_STOP: behaviors_stop(*extras, assets_find_name(&engine->assets, text)); return true;
  case PROPERTY_TEXT:
  case PROPERTY_TITLE: return set_text(extras_need(extras), value, problem);
  case PROPERTY_FONT:
    return assets_check_font(&engine->assets, text, &extras_need(extras)->font, problem);
  case PROPERTY_MAP: return layer_set_map(engine, target.layer, text, problem);
  case PROPERTY_DETAIL: return layer_set_detail(engine, target.layer, value.number, problem);
  case PROPERTY_SHADER:
  case PROPERTY_CHAIN: return set_chain(engine, extras, value, problem);
  case PROPERTY_SHADER_PARAMS: return set_parameters(engine, *extras, value.map, NULL, problem);
  default: break;
  }

  switch (sprite ? id : PROPERTY_COUNT) {
  case PROPERTY_ORIGIN: sprite->is_centered = true; return true;
  case PROPERTY_FLIP_X: sprite->flip_x = is_on; return true;
  case PROPERTY_FLIP_Y: sprite->flip_y = is_on; return true;
  case PROPERTY_SHAPE: sprite->shape = (uint32_t)choice; return true;
  case PROPERTY_IMAGE: return assets_check_image(&engine->assets, text, &sprite->image, problem);
  case PROPERTY_LAYER: return set_layer(sprite, value.number, problem);
  case PROPERTY_GROUP: return set_group(engine, sprite, text, problem);
  case PROPERTY_HITBOX: return set_hitbox(sprite, value, problem);
  default: return problem_set(problem, _("“%s” can only be read"), properties[id].value.name);
  }
}

static bool
take_other(NativeCall *call, Target target, size_t index)
{
  const Property *property = call->properties[index];
  Value value = call->property_values[index];
  size_t choice = 0;
  Problem problem;
  if (property->id == PROPERTY_BEHAVIOR)
    return behaviors_start(call, target, index);
  if (property->value.choices && !native_choice(call, &property->value, value, &choice))
    return false;
  return set_other(engine_of(call), target, (PropertyId)property->id, value, choice, &problem) ||
         native_fail_property(call, index, "%s", problem.message);
}

bool
target_take(NativeCall *call, Target target)
{
  Engine *engine = engine_of(call);
  bool has_late = false;
  for (size_t i = 0; i < call->property_count; i++) {
    PropertyId id = (PropertyId)call->properties[i]->id;
    if (id <= PROPERTY_CAMERA && call->property_values[i].kind != KINDS_STRING)
      target_move(engine, target, id, call->property_values[i]);
    else if (id == PROPERTY_SHADER_PARAMS || id == PROPERTY_BEHAVIOR)
      has_late = true;
    else if (!take_other(call, target, i))
      return false;
  }
  for (int late = PROPERTY_SHADER_PARAMS; has_late && late <= PROPERTY_BEHAVIOR; late++)
    for (size_t i = 0; i < call->property_count; i++)
      if (call->properties[i]->id == late && !take_other(call, target, i))
        return false;
  if (*target_extras(target))
    behaviors_insist(engine, target);
  return true;
}

static Value
text_value(Engine *engine, const char *text)
{
  return value_string(engine->vm, text, strlen(text));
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
    return name_value(engine, extras->chain[0]);
  Value list = value_list(engine->vm);
  for (size_t i = 0; i < extras->chain_length; i++)
    list_push(engine->vm, list.list, name_value(engine, extras->chain[i]));
  return list;
}

static Value
get_parameters(Engine *engine, const Extras *extras)
{
  Value map = value_map(engine->vm);
  EACH_ITEM (const Setting, setting, &extras->settings)
    map_set(engine->vm, map.map, name_value(engine, setting->name),
            setting->width ? value_from_parts(setting->parts, setting->width)
                           : name_value(engine, setting->image));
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
get_of_sprite(Engine *engine, const Sprite *sprite, PropertyId id)
{
  const float *hitbox = sprite->hitbox;
  switch (id) {
  case PROPERTY_X: return value_number(sprite->x);
  case PROPERTY_Y: return value_number(sprite->y);
  case PROPERTY_POSITION: return value_pair(sprite->x, sprite->y);
  case PROPERTY_Z: return value_number(sprite->z);
  case PROPERTY_FRAME: return value_number(sprite->frame);
  case PROPERTY_SCALE: return value_from_parts(sprite->scale, sprite->has_two_scales ? 2 : 1);
  case PROPERTY_ANGLE: return value_number(sprite->angle);
  case PROPERTY_ORIGIN: return value_from_parts(sprite_outline(engine, sprite).origin, 2);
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
  case PROPERTY_SHAPE: return text_value(engine, properties[id].value.choices[sprite->shape]);
  case PROPERTY_HITBOX: return value_color(hitbox[0], hitbox[1], hitbox[2], hitbox[3]);
  default: return get_measure(engine, sprite, id);
  }
}

static Value
get_of_layer(Engine *engine, const Layer *layer, PropertyId id)
{
  switch (id) {
  case PROPERTY_CAMERA: return value_from_parts(layer->camera, 2);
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
    return value_string(engine->vm, buffer_text(&extras->text), extras->text.size);
  case PROPERTY_FONT: return name_value(engine, extras->font);
  case PROPERTY_SIZE:
    return value_number(extras->size   ? extras->size
                        : extras->font ? VECTOR_FONT_SIZE
                                       : PIXEL_FONT_SIZE);
  case PROPERTY_ALIGN: return text_value(engine, properties[id].value.choices[extras->align]);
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
