#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "engine/assignment.h"
#include "engine/materials.h"
#include "engine/state.h"

static bool
is_last_frame(const Name *image)
{
  return image && strcmp(image->text, "last frame") == 0;
}

/* A setting that no longer fits, after an edit, is passed over. */
static void
apply_setting(const ShaderSlot *slot, const Setting *setting, Pass *pass, bool is_driving)
{
  if (setting->shader != slot->name)
    return;
  for (size_t i = 0; i < slot->shader->parameter_count; i++) {
    const ShaderParameter *parameter = &slot->shader->parameters[i];
    if (slot->parameter_names[i] != setting->name || parameter->width != setting->width)
      continue;
    if (!parameter->width)
      pass->images[parameter->index] = setting->image;
    for (size_t part = 0; part < parameter->width; part++)
      pass->numbers.at[parameter->index + part] = (float)setting->parts[part];
    pass->driven |= (uint64_t)is_driving << i;
  }
}

void
shaders_fill_pass(const Engine *engine, const ShaderSlot *slot, const Extras *extras, Pass *pass)
{
  *pass = slot->defaults;
  if (extras) {
    EACH_ITEM (const Setting, setting, &extras->settings)
      apply_setting(slot, setting, pass, true);
    EACH_ITEM (const Track, track, &extras->tracks)
      if (track->kind == TRACK_SHADER && track->has_begun)
        apply_setting(slot, &track->now, pass, true);
  }
  EACH_ITEM (const Setting, setting, &engine->shaders.overrides)
    apply_setting(slot, setting, pass, false);
}

static ShaderSlot
make_slot(Engine *engine, const Shader *shader)
{
  Assets *assets = &engine->assets;
  ShaderSlot slot = {.shader = shader, .name = assets_name(assets, shader->name->text)};
  slot.defaults.numbers = shader->defaults;
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const ShaderParameter *parameter = &shader->parameters[i];
    const Name *image = parameter->parameter->value.string;
    slot.parameter_names[i] = assets_name(assets, parameter->parameter->name->text);
    if (!parameter->width && image)
      slot.defaults.images[parameter->index] = assets_name(assets, image->text);
  }
  EACH_ITEM (const Setting, setting, &engine->shaders.defaults)
    apply_setting(&slot, setting, &slot.defaults, false);
  for (size_t i = 0; i < shader->image_count; i++)
    engine->shaders.may_read_last_frame |= is_last_frame(slot.defaults.images[i]);
  return slot;
}

static void
clear_slots(Shaders *shaders)
{
  EACH_ITEM (ShaderSlot, slot, &shaders->slots)
    if (slot->material)
      material_unref(slot->material);
  ARRAY_FREE(&shaders->slots);
  shaders->opened = NULL;
}

static void
take_tunable(const Settings *settings, const Parameter *tunable, Constant *value)
{
  EACH_ITEM (const Setting, setting, settings)
    if (!setting->shader && strcmp(setting->name->text, tunable->name->text) == 0 &&
        setting->width == constant_width(value)) {
      memcpy(value->parts, setting->parts, sizeof value->parts);
      value->string = setting->image;
    }
}

Constant
shaders_tunable(const Engine *engine, const Parameter *tunable)
{
  Constant value = tunable->value;
  take_tunable(&engine->shaders.defaults, tunable, &value);
  take_tunable(&engine->shaders.overrides, tunable, &value);
  return value;
}

void
shaders_follow_program(Engine *engine)
{
  Shaders *shaders = &engine->shaders;
  Shaders old = *shaders;
  shaders->slots.items = NULL;
  shaders->slots.count = shaders->slots.capacity = 0;
  shaders->opened = NULL;
  EACH_ITEM (Shader *, shader, &engine->program->shaders)
    ARRAY_PUSH(&shaders->slots, make_slot(engine, *shader));
  EACH_ITEM (const ShaderSlot, was, &old.slots) {
    ShaderSlot *slot = shaders_find(engine, was->name);
    if (slot)
      slot->has_marked_canvas = was->has_marked_canvas;
  }
  clear_slots(&old);

  EACH_ITEM (const Parameter *, tunable, &engine->program->tunables)
    vm_set_tunable(engine->vm, *tunable, shaders_tunable(engine, *tunable));
}

void
shaders_free(Shaders *shaders)
{
  clear_slots(shaders);
  ARRAY_FREE(&shaders->defaults);
  ARRAY_FREE(&shaders->overrides);
}

bool
engine_set_default(Engine *engine, const char *assignment, Problem *problem)
{
  Assignment parsed;
  if (!assignment_parse(&parsed, assignment, engine->program, NULL, problem))
    return false;

  Assets *assets = &engine->assets;
  Setting setting = {.shader =
                         parsed.shader ? assets_name(assets, parsed.shader->name->text) : NULL,
                     .name = assets_name(assets, parsed.parameter->name->text),
                     .image = parsed.image ? assets_name(assets, parsed.image) : NULL,
                     .width = parsed.count};
  memcpy(setting.parts, parsed.parts, sizeof setting.parts);
  settings_put(&engine->shaders.defaults, &setting);
  shaders_follow_program(engine);
  return true;
}

ShaderSlot *
shaders_find(const Engine *engine, const Name *name)
{
  EACH_ITEM (ShaderSlot, slot, &engine->shaders.slots)
    if (slot->name == name)
      return slot;
  return NULL;
}

ShaderSlot *
shaders_find_text(const Engine *engine, const char *name, Problem *problem)
{
  ShaderSlot *found = shaders_find(engine, assets_find_name(&engine->assets, name));
  if (!found && problem) {
    Suggestion near = suggestion_for(name);
    EACH_ITEM (const ShaderSlot, slot, &engine->shaders.slots)
      suggestion_consider(&near, slot->name->text);
    refuse_name(&near, _("no shader is named “%s”. Write a SHADER block with that name"),
                _("no shader is named “%s”. Did you mean “%s”?"), problem);
  }
  return found;
}

bool
shaders_refuse_parameter(const ShaderSlot *slot, const char *name, Problem *problem)
{
  Suggestion near = suggestion_for(name);
  for (size_t i = 0; i < slot->shader->parameter_count; i++)
    suggestion_consider(&near, slot->parameter_names[i]->text);
  if (near.best)
    return problem_set(problem, _("the shader “%s” has no parameter “%s”. Did you mean “%s”?"),
                       slot->name->text, name, near.best);
  return problem_set(problem,
                     _("the shader “%s” has no parameter “%s”. Give it one with a USE line"),
                     slot->name->text, name);
}

/* -1 unless the name is such as "layer 2". */
static int
layer_of_image(const char *name)
{
  int layer = layers_number_of(name);
  return layer < LAYER_COUNT ? layer : -1;
}

bool
shaders_make_setting(Engine *engine, const ShaderSlot *slot, const ShaderParameter *parameter,
                     Value value, Setting *setting, Problem *problem)
{
  *setting = (Setting){.shader = slot->name,
                       .name = slot->parameter_names[parameter - slot->shader->parameters],
                       .width = parameter->width,
                       .parts = {0, 0, 0, 1}};
  if (parameter->width) {
    size_t count = value_parts(value, setting->parts);
    if (!count)
      return problem_set(problem, _("“%s” takes a number or a vector, and this is neither"),
                         setting->name->text);
    return shader_set_parameter(parameter, setting->parts, count, &(ShaderNumbers){0}, problem);
  }

  if (value.kind != KINDS_STRING)
    return problem_set(problem, _("“%s” takes the name of an image, in quotes"),
                       setting->name->text);
  const char *image = string_text(engine->vm, value.string);
  if (layer_of_image(image) < 0 && !ascii_equal_ignoring_case(image, "last frame") &&
      !engine_find_image(engine, image, problem))
    return false;
  setting->image = assets_name(&engine->assets, image);
  engine->shaders.may_read_last_frame |= is_last_frame(setting->image);
  return true;
}

static Constant
read_tunable(void *context, const Parameter *tunable)
{
  return shaders_tunable(context, tunable);
}

Tunables
engine_tunables(Engine *engine)
{
  return (Tunables){read_tunable, engine};
}

const Shader *
engine_shader_of(const Engine *engine, const Material *material)
{
  EACH_ITEM (const ShaderSlot, slot, &engine->shaders.slots)
    if (material && slot->material == material)
      return slot->shader;
  return NULL;
}

static Material *
material_of(Engine *engine, ShaderSlot *slot)
{
  if (slot->material)
    return slot->material;

  ShaderOptions options =
      slot == engine->shaders.opened ? engine->shaders.inside : (ShaderOptions){0};
  options.literals_as_uniforms = engine->options.live;
  options.tunables = engine_tunables(engine);
  slot->material = material_for_shader(slot->shader, &options);

  const char *glsl = material_source(slot->material)->glsl;
  slot->shape = hash_bytes(HASH_START, glsl, strlen(glsl));
  slot->is_proven = slot->is_on_trial = false;
  EACH_ITEM (const uint64_t, shape, &engine->options.graphics->proven_shapes)
    slot->is_proven |= *shape == slot->shape;
  return slot->material;
}

static ShadingInput
input_of(const Engine *engine, const Name *image)
{
  if (is_last_frame(image))
    return (ShadingInput){INPUT_LAST_FRAME, 0};
  if (image && layer_of_image(image->text) >= 0)
    return (ShadingInput){INPUT_LAYER, (uint32_t)layer_of_image(image->text)};
  const Image *loaded = assets_image(&engine->assets, image);
  return loaded ? (ShadingInput){INPUT_IMAGE, loaded->id} : (ShadingInput){INPUT_NONE, 0};
}

Shading
shaders_shading(Engine *engine, ShaderSlot *slot, const Extras *extras, Pass *pass)
{
  Material *material = material_of(engine, slot);
  const ShaderGuard *guard = &engine->shaders.guard;
  if (!slot->is_proven && !slot->is_on_trial) {
    slot->is_on_trial = !guard->may_compile || guard->may_compile(guard->context, slot->name->text);
    if (!slot->is_on_trial)
      return (Shading){0};
  }

  shaders_fill_pass(engine, slot, extras, pass);
  for (size_t i = 0; i < slot->shader->image_count; i++)
    pass->inputs[i] = input_of(engine, pass->images[i]);
  return (Shading){material, pass->numbers.at, pass->inputs};
}

static void
report_refusal(Engine *engine, const ShaderSlot *slot, const char *log)
{
  Diagnostics found = {0};
  Buffer report = {0};
  shader_explain_log(slot->shader, log, &found);
  if (!found.list.count)
    diagnostics_error(&found, (Span){.file = slot->shader->source->file}, "%s", log);
  EACH_ITEM (const Diagnostic, diagnostic, &found.list)
    diagnostic_print(diagnostic, program_source(engine->program, diagnostic->span),
                     engine->options.folder, &report);
  engine_fail(engine, engine->program, found.list.items[0].span, found.list.items[0].message,
              buffer_text(&report));
  buffer_free(&report);
  diagnostics_free(&found);
}

void
shaders_conclude(Engine *engine, bool is_refused, const Problem *problem)
{
  enum { MOST_PROVEN_SHAPES = 4096 };
  Graphics *graphics = engine->options.graphics;
  const ShaderGuard *guard = &engine->shaders.guard;
  Material *refused = is_refused ? gpu_refused_material(graphics->gpu) : NULL;

  EACH_ITEM (ShaderSlot, slot, &engine->shaders.slots) {
    if (refused && slot->material == refused && !engine_error(engine)) {
      const char *log = gpu_check_material(graphics->gpu, refused, MATERIAL_ON_LAYER);
      if (!log)
        log = gpu_check_material(graphics->gpu, refused, MATERIAL_ON_SPRITE);
      report_refusal(engine, slot, log ? log : problem->message);
    }
    if (!slot->is_on_trial)
      continue;
    slot->is_on_trial = false;
    slot->is_proven = true;
    if (graphics->proven_shapes.count == MOST_PROVEN_SHAPES)
      graphics->proven_shapes.count = 0;
    ARRAY_PUSH(&graphics->proven_shapes, slot->shape);
    if (guard->survived)
      guard->survived(guard->context, slot->name->text);
  }
}

Picture *
engine_screenshot_with(Engine *engine, const Shader *shader, int zoom, Problem *problem)
{
  ShaderSlot *slot = shaders_find_text(engine, shader->name->text, problem);
  if (!slot)
    return NULL;
  ShaderSlot own = *slot;
  Shaders shaders = engine->shaders;
  EngineError error = engine->error;
  int drawn_zoom = engine->drawn_zoom;

  *slot = make_slot(engine, shader);
  engine->shaders.opened = NULL;
  engine->error = (EngineError){.program = engine->program}; /* so that a refusal is not reported */
  Picture *picture = engine_screenshot(engine, zoom, problem);
  if (slot->material)
    material_unref(slot->material);

  *slot = own;
  engine->shaders = shaders;
  engine->error = error;
  engine->drawn_zoom = drawn_zoom;
  return picture;
}

static void
survey_extras(Engine *engine, const Extras *extras)
{
  const Name *chain[LIMIT_CHAIN_LENGTH];
  for (size_t count = extras_chain(extras, chain), i = 0; i < count; i++) {
    ShaderSlot *slot = shaders_find(engine, chain[i]);
    if (slot && !slot->shown.driven) {
      slot->is_shown = true;
      shaders_fill_pass(engine, slot, extras, &slot->shown);
    }
  }
}

void
shaders_survey(Engine *engine)
{
  if (engine->shaders.surveyed == engine->revision)
    return;
  engine->shaders.surveyed = engine->revision;
  EACH_ITEM (ShaderSlot, slot, &engine->shaders.slots) {
    slot->is_shown = slot->has_marked_canvas;
    shaders_fill_pass(engine, slot, NULL, &slot->shown);
  }
  for (int i = 0; i <= LAYER_COUNT; i++)
    if (engine->layers[i].visible)
      survey_extras(engine, engine->layers[i].extras);
  EACH_ITEM (const Sprite, sprite, &engine->sprites.slots)
    if (sprite->extras && sprite->visible && engine->layers[sprite->layer].visible)
      survey_extras(engine, sprite->extras);
}
