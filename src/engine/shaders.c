#include "engine/shaders.h"

#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/assignment.h"
#include "engine/graphics.h"
#include "engine/materials.h"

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
  EACH_ITEM (const Setting, setting, &shaders_of(engine)->overrides)
    apply_setting(slot, setting, pass, false);
}

ShaderSlot
shaders_make_slot(Engine *engine, const Shader *shader)
{
  Assets *assets = assets_of(engine);
  ShaderSlot slot = {.shader = shader, .name = assets_name(assets, shader->name->text)};
  slot.defaults.numbers = shader->defaults;
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const ShaderParameter *parameter = &shader->parameters[i];
    const Name *image = parameter->parameter->value.string;
    slot.parameter_names[i] = assets_name(assets, parameter->parameter->name->text);
    if (!parameter->width && image)
      slot.defaults.images[parameter->index] = assets_name(assets, image->text);
  }
  EACH_ITEM (const Setting, setting, &shaders_of(engine)->defaults)
    apply_setting(&slot, setting, &slot.defaults, false);
  for (size_t i = 0; i < shader->image_count; i++)
    shaders_of(engine)->may_read_last_frame |= is_last_frame(slot.defaults.images[i]);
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
  take_tunable(&shaders_of(engine)->defaults, tunable, &value);
  take_tunable(&shaders_of(engine)->overrides, tunable, &value);
  return value;
}

void
shaders_follow_program(Engine *engine)
{
  Shaders *shaders = shaders_of(engine);
  Shaders old = *shaders;
  shaders->slots.items = NULL;
  shaders->slots.count = shaders->slots.capacity = 0;
  shaders->opened = NULL;
  EACH_ITEM (Shader *, shader, &engine_program(engine)->shaders)
    ARRAY_PUSH(&shaders->slots, shaders_make_slot(engine, *shader));
  EACH_ITEM (const ShaderSlot, was, &old.slots) {
    ShaderSlot *slot = shaders_find(engine, was->name);
    if (slot)
      slot->has_marked_canvas = was->has_marked_canvas;
  }
  clear_slots(&old);

  EACH_ITEM (const Parameter *, tunable, &engine_program(engine)->tunables)
    vm_set_tunable(engine_vm(engine), *tunable, shaders_tunable(engine, *tunable));
}

static void
follow_program(Engine *engine, void *state)
{
  shaders_follow_program(engine);
}

static void
release(void *state)
{
  Shaders *shaders = state;
  clear_slots(shaders);
  ARRAY_FREE(&shaders->defaults);
  ARRAY_FREE(&shaders->overrides);
}

const GamePart shaders_part = {
    .size = sizeof(Shaders),
    .release = release,
    .follow_program = follow_program,
};

static bool
same_text(const Shader *a, const Shader *b)
{
  ShaderGlsl first = shader_generate(a, &(ShaderOptions){0}),
             second = shader_generate(b, &(ShaderOptions){0});
  bool is_same = first.shape == second.shape;
  for (size_t i = 0; i < LIMIT_SHADER_NUMBERS; i++)
    is_same &= a->defaults.at[i] == b->defaults.at[i];
  shader_glsl_free(&first);
  shader_glsl_free(&second);
  return is_same;
}

bool
shaders_keep_canvases_true(const Engine *engine, const Program *program, Problem *why)
{
  EACH_ITEM (const ShaderSlot, slot, &shaders_of(engine)->slots) {
    const Shader *edited =
        slot->has_marked_canvas ? program_find_shader(program, slot->name->text) : NULL;
    if (edited && !same_text(slot->shader, edited))
      return problem_set(why,
                         _("what the shader “%s” has already drawn on a canvas stays as it is"),
                         slot->name->text);
  }
  return true;
}

void
shaders_forget_canvases(Engine *engine)
{
  EACH_ITEM (ShaderSlot, slot, &shaders_of(engine)->slots)
    slot->has_marked_canvas = false;
}

bool
engine_set_default(Engine *engine, const char *assignment, Problem *problem)
{
  Assignment parsed;
  if (!assignment_parse(&parsed, assignment, engine_program(engine), NULL, problem))
    return false;

  Assets *assets = assets_of(engine);
  Setting setting = {.shader =
                         parsed.shader ? assets_name(assets, parsed.shader->name->text) : NULL,
                     .name = assets_name(assets, parsed.parameter->name->text),
                     .image = parsed.image ? assets_name(assets, parsed.image) : NULL,
                     .width = parsed.count};
  memcpy(setting.parts, parsed.parts, sizeof setting.parts);
  settings_put(&shaders_of(engine)->defaults, &setting);
  shaders_follow_program(engine);
  return true;
}

ShaderSlot *
shaders_find(const Engine *engine, const Name *name)
{
  EACH_ITEM (ShaderSlot, slot, &shaders_of(engine)->slots)
    if (slot->name == name)
      return slot;
  return NULL;
}

ShaderSlot *
shaders_find_text(const Engine *engine, const char *name, Problem *problem)
{
  ShaderSlot *found = shaders_find(engine, assets_find_name(assets_of(engine), name));
  if (!found && problem) {
    Suggestion near = suggestion_for(name);
    EACH_ITEM (const ShaderSlot, slot, &shaders_of(engine)->slots)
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
  int layer = layer_named(name);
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
  const char *image = string_text(engine_vm(engine), value.string);
  if (layer_of_image(image) < 0 && !ascii_equal_ignoring_case(image, "last frame") &&
      !assets_find_image(engine, image, problem))
    return false;
  setting->image = assets_name(assets_of(engine), image);
  shaders_of(engine)->may_read_last_frame |= is_last_frame(setting->image);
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
  EACH_ITEM (const ShaderSlot, slot, &shaders_of(engine)->slots)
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
      slot == shaders_of(engine)->opened ? shaders_of(engine)->inside : (ShaderOptions){0};
  options.literals_as_uniforms = engine_options(engine)->live;
  options.tunables = engine_tunables(engine);
  slot->material = material_for_shader(slot->shader, &options);

  const char *glsl = material_source(slot->material)->glsl;
  slot->shape = hash_bytes(HASH_START, glsl, strlen(glsl));
  slot->is_proven = slot->is_on_trial = false;
  EACH_ITEM (const uint64_t, shape, &engine_options(engine)->graphics->proven_shapes)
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
  const Image *loaded = assets_image(assets_of(engine), image);
  return loaded ? (ShadingInput){INPUT_IMAGE, loaded->id} : (ShadingInput){INPUT_NONE, 0};
}

Shading
shaders_shading(Engine *engine, ShaderSlot *slot, const Extras *extras, Pass *pass)
{
  Material *material = material_of(engine, slot);
  const ShaderGuard *guard = &shaders_of(engine)->guard;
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
    diagnostic_print(diagnostic, program_source(engine_program(engine), diagnostic->span),
                     engine_options(engine)->folder, &report);
  engine_fail(engine, engine_program(engine), found.list.items[0].span, found.list.items[0].message,
              buffer_text(&report));
  buffer_free(&report);
  diagnostics_free(&found);
}

void
shaders_conclude(Engine *engine, bool is_refused, const Problem *problem)
{
  enum { MOST_PROVEN_SHAPES = 4096 };
  Graphics *graphics = engine_options(engine)->graphics;
  const ShaderGuard *guard = &shaders_of(engine)->guard;
  Material *refused = is_refused ? gpu_refused_material(graphics->gpu) : NULL;

  EACH_ITEM (ShaderSlot, slot, &shaders_of(engine)->slots) {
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

/* The checker has read the file already, and made it one of the program's shaders. */
static bool
load_shader(NativeCall *call)
{
  return shaders_find_text(engine_of(call), native_text(call, 1), NULL) ||
         native_fail(call, _("a shader’s file and name must be known before the program runs. "
                             "Write both out, in quotes"));
}

#define FILE_NAME "file", KINDS_STRING, ROLE_FILE

static const Builtin builtins[] = {
    {"LOADSHADER", GAME_COMMAND,
     .arguments = {{FILE_NAME}, {"name", KINDS_STRING, ROLE_SHADER, .defines = true}},
     .call = load_shader,
     .help = N_("Gives a name to a shader that is written in GLSL. The file and the name must be "
                "written out in quotes."),
     .example =
         "LOADSHADER \"tint.glsl\", \"tint\"\nCLS #4080C0\nSET LAYER 0 !! shader(\"tint\")\n"},
};

const Topic shader_files_topic = {N_("Shader files"), builtins, COUNT_OF(builtins)};
