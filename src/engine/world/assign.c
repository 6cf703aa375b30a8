#include "engine/world/assign.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "engine/assets.h"
#include "engine/shaders.h"
#include "engine/world/behaviors.h"
#include "engine/world/camera.h"
#include "engine/world/shapes.h"

static bool
set_chain(Engine *engine, Extras **extras, Value value, Problem *problem)
{
  ShaderUse chain[LIMIT_CHAIN_LENGTH];
  size_t given = listed_count(value), length = 0;
  if (given > LIMIT_CHAIN_LENGTH)
    return problem_set(problem, _("at most %d shaders run one after the other. Join some of them"),
                       LIMIT_CHAIN_LENGTH);
  for (size_t i = 0; i < given; i++) {
    Value name = listed_item(value, i);
    if (name.kind != KINDS_STRING)
      return problem_set(problem,
                         _("a list of shaders holds their names, as in [\"bloom\", \"crt\"]"));
    if (!string_size(name.string))
      continue;
    const ShaderSlot *slot =
        shaders_find_text(engine, string_text(engine_vm(engine), name.string), problem);
    if (!slot)
      return false;
    chain[length++] = shaders_begin_use(engine, slot);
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
    const char *name = string_text(engine_vm(engine), key.string);
    const ShaderSlot *named =
        item.kind == KINDS_MAP && !only ? shaders_find_text(engine, name, NULL) : NULL;
    const ShaderSlot *last = NULL;
    bool is_taken = false;
    for (size_t i = 0; extras && i < extras->chain_length; i++) {
      const ShaderSlot *slot = shaders_find(engine, extras->chain[i].shader);
      if (!slot || (only && slot != only))
        continue;
      last = slot;
      const ShaderParameter *parameter = shader_find_parameter(slot->shader, name);
      if (slot == named) {
        if (!set_parameters(engine, extras, item.map, slot, problem))
          return false;
      } else if (parameter &&
                 !shaders_set_parameter(engine, slot, parameter, item, extras, problem)) {
        return false;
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
set_outline(Sprite *sprite, const List *points, Problem *problem)
{
  Spots outline = {0};
  bool is_fine = spots_of_list(points, LIMIT_SHAPE_CORNERS, &outline, problem);
  outline.count = polygon_drop_repeats(outline.items, outline.count);
  double area = polygon_double_area(outline.items, outline.count);
  if (is_fine && !(isfinite(area) && area != 0 && polygon_is_simple(outline.items, outline.count)))
    is_fine = problem_set(
        problem,
        _("a shape needs 3 or more points in order round its edge, which may not cross itself"));
  if (!is_fine) {
    ARRAY_FREE(&outline);
    return false;
  }
  Extras *extras = extras_need(&sprite->extras);
  ARRAY_FREE(&extras->outline);
  extras->outline = outline;
  ARRAY_RESERVE(&extras->triangles, outline.count);
  extras->triangles.count =
      polygon_triangulate(outline.items, outline.count, extras->triangles.items);
  sprite->shape = SHAPE_POLYGON;
  return true;
}

static bool
set_followed(Engine *engine, Layer *layer, Value number, Problem *problem)
{
  layer_stop_following(engine, layer);
  if (number.kind == KINDS_NOTHING)
    return true;
  const Sprite *sprite = sprites_find(sprites_of(engine), number.number);
  if (!sprite)
    return problem_set(
        problem,
        _("sprite %s is not enabled, so it cannot be followed. To stop following, write follow(NOTHING)"),
        number_format(number.number).text);
  layer->followed = sprite->number + 1;
  return true;
}

static bool
set_limits(Layer *layer, Value box, Problem *problem)
{
  memcpy(layer->limits, box.parts, sizeof layer->limits);
  return (box.parts[2] >= 0 && box.parts[3] >= 0) ||
         problem_set(problem, _("limits are (x, y, width, height), with no size below 0"));
}

static void
set_text_color(Extras *extras, PropertyId id, Value value)
{
  Color color = value.kind == KINDS_NOTHING ? (Color){0} : color_of(value);
  if (id == PROPERTY_TEXT_OUTLINE) {
    extras->text_outline = color;
  } else {
    extras->text_color = color;
    extras->has_text_color = value.kind != KINDS_NOTHING;
  }
}

static bool
set_group(Engine *engine, Sprite *sprite, const char *text, Problem *problem)
{
  const Name *group = *text ? assets_new_name(assets_of(engine), text, problem) : NULL;
  sprites_set_group(sprites_of(engine), sprite, group);
  return group || !*text;
}

static bool
set_layer(Sprite *sprite, double number, Problem *problem)
{
  if (!layers_check_number(number, problem))
    return false;
  sprite->layer = (uint8_t)number;
  return true;
}

/* A game that asks for the same in every frame must not keep its player from changing it. */
static void
ask_for_fullscreen(Engine *engine, bool wish)
{
  Screen *screen = screen_of(engine);
  uint64_t frame = engine_frame_number(engine);
  if (wish != screen->fullscreen || frame >= screen->fullscreen_repeats_until)
    screen->fullscreen_requests++;
  screen->fullscreen = wish;
  screen->fullscreen_repeats_until = frame + 2;
}

/* `choice` is the place of a string among the property's choices. */
static bool
set_other(Engine *engine, Target target, PropertyId id, Value value, size_t choice,
          Problem *problem)
{
  Sprite *sprite = target.sprite;
  Extras **extras = target_extras(target);
  const char *text = value.kind == KINDS_STRING ? string_text(engine_vm(engine), value.string) : "";
  bool is_on = value.kind == KINDS_NUMBER && value.number != 0;

  switch (id) {
  case PROPERTY_VISIBLE: *(sprite ? &sprite->visible : &target.layer->visible) = is_on; return true;
  case PROPERTY_BLEND:
    *(sprite ? &sprite->blend : &target.layer->blend) = (uint8_t)choice;
    return true;
  case PROPERTY_ALIGN: extras_need(extras)->align = choice; return true;
  case PROPERTY_WRAP: extras_need(extras)->wrap = fmin(fmax(value.number, 0), 1e9); return true;
  case PROPERTY_FULLSCREEN: ask_for_fullscreen(engine, is_on); return true;
  case PROPERTY_WHOLE_PIXELS: screen_of(engine)->has_whole_pixels = is_on; return true;
  case PROPERTY_POINTER: screen_of(engine)->hides_pointer = !is_on; return true;
  case PROPERTY_STOP:
    behaviors_stop(*extras, assets_find_name(assets_of(engine), text));
    return true;
  case PROPERTY_TEXT:
  case PROPERTY_TITLE: return set_text(extras_need(extras), value, problem);
  case PROPERTY_FONT:
    return assets_check_font(assets_of(engine), text, &extras_need(extras)->font, problem);
  case PROPERTY_TEXT_COLOR:
  case PROPERTY_TEXT_OUTLINE: set_text_color(extras_need(extras), id, value); return true;
  case PROPERTY_FOLLOW: return set_followed(engine, target.layer, value, problem);
  case PROPERTY_LIMITS: return set_limits(target.layer, value, problem);
  case PROPERTY_PAUSED: target.layer->is_paused = is_on; return true;
  case PROPERTY_MAP: return layer_set_map(engine, target.layer, text, problem);
  case PROPERTY_DETAIL: return layer_set_detail(engine, target.layer, value.number, problem);
  case PROPERTY_SHADER:
  case PROPERTY_CHAIN: return set_chain(engine, extras, value, problem);
  case PROPERTY_SHADER_PARAMS:
    return set_parameters(engine, *extras, value.map, NULL, problem) &&
           shaders_check_values(engine, *extras, problem);
  default: break;
  }

  switch (sprite ? id : PROPERTY_COUNT) {
  case PROPERTY_ORIGIN: sprite->origin_kind = ORIGIN_CENTER; return true;
  case PROPERTY_FLIP_X: sprite->flip_x = is_on; return true;
  case PROPERTY_FLIP_Y: sprite->flip_y = is_on; return true;
  case PROPERTY_SHAPE:
    if (value.kind == KINDS_LIST)
      return set_outline(sprite, value.list, problem);
    sprite->shape = (uint32_t)choice;
    return true;
  case PROPERTY_IMAGE: return assets_check_image(assets_of(engine), text, &sprite->image, problem);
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
  if (property->value.choices && value.kind == KINDS_STRING &&
      !native_choice(call, &property->value, value, &choice))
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
    behaviors_reapply(engine, target);
  return true;
}
