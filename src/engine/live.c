#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/core.h"
#include "engine/graphics.h"
#include "engine/shaders.h"
#include "engine/view.h"
#include "engine/world/behaviors.h"
#include "engine/world/camera.h"
#include "engine/world/shapes.h"
#include "engine/world/transition.h"

void
engine_note_edit(Engine *engine)
{
  engine->edits++;
}

bool
engine_reload_file(Engine *engine, const char *path)
{
  bool was_loaded = false;
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->reload_file)
      was_loaded |= game_parts[id]->reload_file(engine, engine_part(engine, id), path);
  engine->edits += was_loaded;
  return was_loaded;
}

static bool
moves_by_itself(const Engine *engine, const ShaderSlot *slot)
{
  return slot->shader->reads_time || shader_has_memory(slot->shader) ||
         (shaders_of(engine)->may_read_last_frame && slot->shader->image_count);
}

static bool
drives_any(const ShaderSlot *slot)
{
  uint64_t driven = 0;
  for (size_t i = 0; i < COUNT_OF(slot->shown.driven); i++)
    driven |= slot->shown.driven[i];
  return driven;
}

static void
survey_extras(Engine *engine, const Extras *extras)
{
  ShaderUse chain[LIMIT_CHAIN_LENGTH];
  for (size_t count = extras_chain(extras, chain), i = 0; i < count; i++) {
    ShaderSlot *slot = shaders_find(engine, chain[i].shader);
    if (slot && !drives_any(slot)) {
      slot->is_shown = true;
      shaders_fill_values(engine, slot, extras, &slot->shown);
    }
  }
}

/* Brings each slot's `is_shown` and `shown` up to date. */
static void
survey_shaders(Engine *engine)
{
  if (shaders_of(engine)->surveyed == engine->revision)
    return;
  shaders_of(engine)->surveyed = engine->revision;
  EACH_ITEM (ShaderSlot, slot, &shaders_of(engine)->slots) {
    slot->is_shown = slot->has_marked_canvas;
    shaders_fill_values(engine, slot, NULL, &slot->shown);
  }
  for (int i = 0; i <= LAYER_COUNT; i++)
    if (screen_of(engine)->layers[i].visible)
      survey_extras(engine, screen_of(engine)->layers[i].extras);
  survey_extras(engine, transition_extras(engine));
  EACH_ITEM (const Sprite, sprite, &sprites_of(engine)->slots)
    if (sprite->extras && sprite->visible && screen_of(engine)->layers[sprite->layer].visible)
      survey_extras(engine, sprite->extras);
}

/* A survey changes only what it has remembered. */
static Engine *
surveyed(const Engine *engine)
{
  survey_shaders((Engine *)engine);
  return (Engine *)engine;
}

/* `slot` has been surveyed. */
static bool
is_in_picture(const Engine *engine, const ShaderSlot *slot)
{
  return view_of(engine)->solo ? slot->name == view_of(engine)->solo_shader : slot->is_shown;
}

bool
engine_is_still(const Engine *engine)
{
  EngineState state = engine_state(engine);
  if (state == ENGINE_ENDED || state == ENGINE_FAILED)
    return true;
  if (!engine_waits_for_input(engine))
    return false;
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->is_moving && game_parts[id]->is_moving(engine, engine_part(engine, id)))
      return false;
  EACH_ITEM (const ShaderSlot, slot, &shaders_of(surveyed(engine))->slots)
    if (is_in_picture(engine, slot) && moves_by_itself(engine, slot))
      return false;
  return true;
}

bool
engine_shows_shader(const Engine *engine, const char *shader)
{
  const ShaderSlot *slot = shaders_find_text(surveyed(engine), shader, NULL);
  return slot && slot->is_shown;
}

ParameterState
engine_parameter(const Engine *engine, const char *shader, const char *name)
{
  const ShaderSlot *slot = shader ? shaders_find_text(surveyed(engine), shader, NULL) : NULL;
  const ShaderParameter *parameter = slot ? shader_find_parameter(slot->shader, name) : NULL;
  ParameterState state = {0};
  EACH_ITEM (const Setting, setting, &shaders_of(engine)->overrides)
    state.is_overridden |= (shader ? slot && setting->shader == slot->name : !setting->shader) &&
                           ascii_equal_ignoring_case(setting->name->text, name);

  if (parameter) {
    state.is_driven =
        shader_values_drive(&slot->shown, (size_t)(parameter - slot->shader->parameters));
    state.value = parameter->parameter->value;
    if (!parameter->width)
      state.value.string = slot->shown.images[parameter->index];
    for (size_t i = 0; i < parameter->width && parameter->parameter->use != USE_LIST; i++)
      if ((float)state.value.parts[i] != slot->shown.numbers.at[parameter->index + i])
        state.value.parts[i] = slot->shown.numbers.at[parameter->index + i];
  }
  EACH_ITEM (const Parameter *, tunable, &engine->program->tunables)
    if (!shader && ascii_equal_ignoring_case((*tunable)->name->text, name))
      state.value = shaders_tunable(engine, *tunable);
  return state;
}

size_t
engine_list_parameter(const Engine *engine, const char *shader, const char *name,
                      Constant items[LIMIT_SHADER_VALUES])
{
  const ShaderSlot *slot = shaders_find_text(surveyed(engine), shader, NULL);
  const ShaderParameter *list = slot ? shader_find_parameter(slot->shader, name) : NULL;
  size_t count =
      list && list->parameter->use == USE_LIST ? shader_list_length(list, &slot->shown.numbers) : 0;
  for (size_t i = 0; i < count; i++) {
    ShaderValue item = shader_list_item(list, &slot->shown.numbers, i);
    items[i] = (Constant){list->parameter->value.kind};
    for (size_t part = 0; part < item.width; part++)
      items[i].parts[part] = item.parts[part];
  }
  return count;
}

/* It is kept both as a value and as a list, since an edit may make the parameter either. */
static void
put_override(Shaders *shaders, Setting setting, const Constant *values, size_t count)
{
  setting.width = constant_width(values);
  memcpy(setting.parts, values->parts, sizeof setting.parts);
  settings_put(&shaders->overrides, &setting);

  ListSetting list = {setting.shader, setting.name, setting.width};
  for (; list.count < count && list.count < LIMIT_SHADER_VALUES; list.count++)
    for (size_t part = 0; part < list.width; part++)
      list.items[list.count][part] = (float)values[list.count].parts[part];
  list_settings_put(&shaders->list_overrides, &list);
}

void
engine_override(Engine *engine, const char *shader, const char *name, const Constant *values,
                size_t count)
{
  Setting setting = {.shader = shader ? assets_name(assets_of(engine), shader) : NULL,
                     .name = assets_name(assets_of(engine), name)};
  if (count) {
    put_override(shaders_of(engine), setting, values, count);
  } else {
    settings_remove(&shaders_of(engine)->overrides, setting.shader, setting.name);
    list_settings_remove(&shaders_of(engine)->list_overrides, setting.shader, setting.name);
  }
  engine->revision++;
  if (!shader)
    shaders_follow_program(engine);
}

const Node *
engine_find_stopped_loop(Engine *engine)
{
  bool may_stop = false;
  EACH_ITEM (const ShaderSlot, slot, &shaders_of(surveyed(engine))->slots)
    may_stop |= slot->shader->has_open_loops && is_in_picture(engine, slot);
  Gpu *gpu = may_stop ? graphics_gpu(engine->options.graphics, NULL) : NULL;
  if (!gpu)
    return NULL;
  StoppedLoop found = {0};
  gpu_watch_loops(gpu, &found);
  picture_unref(engine_trial_screenshot(engine, view_of(engine)->drawn_zoom, NULL));
  gpu_watch_loops(gpu, NULL);
  const Shader *shader = engine_shader_of(engine, found.material);
  return shader ? shader_stopped_loop(shader, found.number) : NULL;
}

void
engine_show_inside(Engine *engine, const char *shader, ShaderOptions inside)
{
  Shaders *shaders = shaders_of(engine);
  const ShaderSlot *opened = shader ? shaders_find_text(engine, shader, NULL) : NULL;
  EACH_ITEM (ShaderSlot, slot, &shaders->slots)
    if (slot->material && (slot == opened || slot == shaders->opened)) {
      material_unref(slot->material);
      slot->material = NULL;
    }
  shaders->opened = opened;
  shaders->inside = inside;
}

bool
engine_sprite_at(const Engine *engine, double x, double y, double *number)
{
  const Sprite *front = NULL;
  EACH_ITEM (const Sprite, sprite, &sprites_of(engine)->slots) {
    const Layer *layer = &screen_of(engine)->layers[sprite->layer];
    if (!sprite->visible || !layer->visible ||
        (front && (front->layer != sprite->layer ? front->layer > sprite->layer
                                                 : sprite_is_behind(sprite, front))))
      continue;
    Sprite whole = *sprite;
    whole.shape = SHAPE_BOX;
    whole.hitbox[2] = -1; /* nor its image's */
    Shape shape = sprite_shape(engine, &whole);
    Pen pen = layer_pen(engine, sprite->layer, true);
    Point place = pen_to_world(&pen, (Point){x, y});
    if (shape_holds(&shape, place.x, place.y))
      front = sprite;
  }
  if (front)
    *number = (double)front->number;
  return front;
}

bool
engine_next_sprite(const Engine *engine, double after, double *number)
{
  double lowest = INFINITY, next = INFINITY;
  EACH_ITEM (const Sprite, sprite, &sprites_of(engine)->slots) {
    double own = sprite->visible ? (double)sprite->number : INFINITY;
    lowest = fmin(lowest, own);
    next = own > after ? fmin(next, own) : next;
  }
  *number = isinf(next) ? lowest : next;
  return !isinf(lowest);
}

bool
engine_sprite_set_at(const Engine *engine, double number, Span *span)
{
  const Sprite *sprite = sprites_find(sprites_of(engine), number);
  if (sprite)
    *span = sprite->set_at;
  return sprite && span->end;
}

bool
engine_describe_sprite(const Engine *engine, double number, PropertyVisitor *visit, void *context)
{
  Sprite *sprite = sprites_find(sprites_of(engine), number);
  Buffer text = {0};
  for (const Property *const *property = sprite_properties; sprite && *property; property++) {
    PropertyId id = (PropertyId)(*property)->id;
    if (id == PROPERTY_STOP)
      continue;
    buffer_truncate(&text, 0);
    value_print(target_get((Engine *)engine, (Target){.sprite = sprite}, id), LIMIT_TEXT_BYTES,
                &text);
    visit(context, (*property)->value.name, buffer_text(&text));
  }
  buffer_free(&text);
  return sprite;
}

EngineCounts
engine_counts(const Engine *engine)
{
  const Gpu *gpu = engine->options.graphics->gpu;
  return (EngineCounts){.draw_calls = gpu ? (size_t)gpu_counts(gpu).draw_calls : 0,
                        .sprites = sprites_of(engine)->count,
                        .memory = vm_memory(engine->vm)};
}
