#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "engine/assignment.h"
#include "engine/collide/shapes.h"
#include "engine/map/map.h"
#include "engine/state.h"
#include "engine/world/behaviors.h"

Program *
engine_program(const Engine *engine)
{
  return engine->program;
}

Vm *
engine_vm(const Engine *engine)
{
  return engine->vm;
}

void
engine_note_edit(Engine *engine)
{
  engine->edits++;
}

bool
engine_reload_file(Engine *engine, const char *path)
{
  bool was_loaded = assets_reload_file(engine, path);
  for (size_t i = 0; i < engine->parts.count; i++) {
    Part part = engine->parts.items[i];
    was_loaded |= part.kind->reload_file && part.kind->reload_file(engine, part.state, path);
  }
  engine->solo_images.count = 0;
  grid_forget(&engine->grid);
  engine->edits += was_loaded;
  return was_loaded;
}

static bool
moves_by_itself(const Engine *engine, const ShaderSlot *slot)
{
  return slot->shader->reads_time ||
         (engine->shaders.may_read_last_frame && slot->shader->image_count);
}

/* A survey changes only what it has remembered. */
static Engine *
surveyed(const Engine *engine)
{
  shaders_survey((Engine *)engine);
  return (Engine *)engine;
}

bool
engine_is_still(const Engine *engine)
{
  EngineState state = engine_state(engine);
  if (state == ENGINE_ENDED || state == ENGINE_FAILED)
    return true;
  if (!engine_waits_for_input(engine) || behaviors_are_running(engine) ||
      screen_effects_are_moving(surveyed(engine)))
    return false;
  for (int i = 0; i < LAYER_COUNT; i++)
    if (engine->layers[i].map && maps_is_animated(surveyed(engine), engine->layers[i].map->text))
      return false;
  EACH_ITEM (const ShaderSlot, slot, &engine->shaders.slots)
    if ((engine->solo ? slot->name == engine->solo_shader : slot->is_shown) &&
        moves_by_itself(engine, slot))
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
  EACH_ITEM (const Setting, setting, &engine->shaders.overrides)
    state.is_overridden |= (shader ? slot && setting->shader == slot->name : !setting->shader) &&
                           ascii_equal_ignoring_case(setting->name->text, name);

  if (parameter) {
    state.is_driven = slot->shown.driven >> (parameter - slot->shader->parameters) & 1;
    state.value = parameter->parameter->value;
    if (!parameter->width)
      state.value.string = slot->shown.images[parameter->index];
    for (size_t i = 0; i < parameter->width; i++)
      if ((float)state.value.parts[i] != slot->shown.numbers.at[parameter->index + i])
        state.value.parts[i] = slot->shown.numbers.at[parameter->index + i];
  }
  EACH_ITEM (const Parameter *, tunable, &engine->program->tunables)
    if (!shader && ascii_equal_ignoring_case((*tunable)->name->text, name))
      state.value = shaders_tunable(engine, *tunable);
  return state;
}

void
engine_override(Engine *engine, const char *shader, const char *name, const Constant *value)
{
  Setting setting = {.shader = shader ? assets_name(&engine->assets, shader) : NULL,
                     .name = assets_name(&engine->assets, name)};
  if (value) {
    setting.width = constant_width(value);
    memcpy(setting.parts, value->parts, sizeof setting.parts);
    settings_put(&engine->shaders.overrides, &setting);
  } else {
    settings_remove(&engine->shaders.overrides, setting.shader, setting.name);
  }
  engine->revision++;
  if (!shader)
    shaders_follow_program(engine);
}

void
engine_guard_shaders(Engine *engine, ShaderGuard guard)
{
  engine->shaders.guard = guard;
}

void
engine_show_inside(Engine *engine, const char *shader, const Symbol *variable, const Node *node)
{
  Shaders *shaders = &engine->shaders;
  const ShaderSlot *opened = shader ? shaders_find_text(engine, shader, NULL) : NULL;
  EACH_ITEM (ShaderSlot, slot, &shaders->slots)
    if (slot->material && (slot == opened || slot == shaders->opened)) {
      material_unref(slot->material);
      slot->material = NULL;
    }
  shaders->opened = opened;
  shaders->inside = (ShaderOptions){.shown_variable = variable, .shown_node = node};
}

bool
engine_sprite_at(const Engine *engine, double x, double y, double *number)
{
  const Sprite *front = NULL;
  EACH_ITEM (const Sprite, sprite, &engine->sprites.slots) {
    const Layer *layer = &engine->layers[sprite->layer];
    if (!sprite->visible || !layer->visible ||
        (front && (front->layer != sprite->layer ? front->layer > sprite->layer
                                                 : sprite_is_behind(sprite, front))))
      continue;
    Sprite whole = *sprite;
    whole.shape = SHAPE_BOX;
    whole.hitbox[2] = 0;
    Shape shape = sprite_shape(engine, &whole);
    if (shape_holds(&shape, x + layer->camera[0], y + layer->camera[1]))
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
  EACH_ITEM (const Sprite, sprite, &engine->sprites.slots) {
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
  const Sprite *sprite = sprites_find(&engine->sprites, number);
  if (sprite)
    *span = sprite->set_at;
  return sprite && span->end;
}

bool
engine_describe_sprite(const Engine *engine, double number, PropertyVisitor *visit, void *context)
{
  Sprite *sprite = sprites_find(&engine->sprites, number);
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
                        .sprites = engine->sprites.count,
                        .memory = vm_memory(engine->vm)};
}
