#include "engine/shaders.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/assignment.h"
#include "engine/graphics.h"
#include "engine/input/part.h"
#include "engine/materials.h"
#include "lang/shader/imported.h"

static bool
is_last_frame(const Name *image)
{
  return image && strcmp(image->text, LAST_FRAME_NAME) == 0;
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
  shaders_apply_defaults(engine, &slot);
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

static bool
find_last_frame(Node *node, void *is_found)
{
  *(bool *)is_found |=
      node->kind == NODE_STRING && ascii_equal_ignoring_case(node->string->text, LAST_FRAME_NAME);
  return !*(bool *)is_found;
}

/* The frame before the first that asks for it must have been kept, so the text is searched. */
static void
follow_program(Engine *engine, void *state)
{
  const Program *program = engine_program(engine);
  if (program->shaders.count)
    node_walk(program->statements, find_last_frame, &((Shaders *)state)->may_read_last_frame);
  shaders_follow_program(engine);
}

static void
release(void *state)
{
  Shaders *shaders = state;
  clear_slots(shaders);
  ARRAY_FREE(&shaders->defaults);
  ARRAY_FREE(&shaders->default_lists);
  ARRAY_FREE(&shaders->overrides);
  ARRAY_FREE(&shaders->list_overrides);
}

static void
save(const void *state, Buffer *out)
{
  buffer_add(out, &((const Shaders *)state)->owners, sizeof(uint64_t));
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  restore_bytes(&((Shaders *)state)->owners, sizeof(uint64_t), in);
}

const GamePart shaders_part = {
    .size = sizeof(Shaders),
    .release = release,
    .save = save,
    .restore = restore,
    .follow_program = follow_program,
};

static bool
same_pass(const Shader *a, const Shader *b, size_t pass)
{
  ShaderGlsl first = shader_generate_pass(a, pass, &(ShaderOptions){0}),
             second = shader_generate_pass(b, pass, &(ShaderOptions){0});
  bool is_same = first.shape == second.shape && a->passes[pass].scale == b->passes[pass].scale;
  shader_glsl_free(&first);
  shader_glsl_free(&second);
  return is_same;
}

static bool
same_text(const Shader *a, const Shader *b)
{
  bool is_same = a->pass_count == b->pass_count;
  for (size_t pass = 0; is_same && pass <= a->pass_count; pass++)
    is_same = same_pass(a, b, pass);
  for (size_t i = 0; i < COUNT_OF(a->defaults.at); i++)
    is_same &= a->defaults.at[i] == b->defaults.at[i];
  return is_same;
}

bool
shaders_check_canvases(const Engine *engine, const Program *program, Problem *why)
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
  if (parsed.parameter->use == USE_LIST) {
    ListSetting list = {setting.shader, setting.name, parsed.count, parsed.item_count};
    memcpy(list.items, parsed.items, sizeof list.items);
    list_settings_put(&shaders_of(engine)->default_lists, &list);
  } else {
    settings_put(&shaders_of(engine)->defaults, &setting);
  }
  shaders_follow_program(engine);
  return true;
}

ShaderUse
shaders_begin_use(Engine *engine, const ShaderSlot *slot)
{
  Shaders *shaders = shaders_of(engine);
  shaders->has_kept_passes |= shader_has_memory(slot->shader);
  return (ShaderUse){slot->name, ++shaders->owners, engine_frame_number(engine)};
}

/* Never 0, so that it can carry a sign. */
static float
share_of(int32_t pixel, int side)
{
  return (fminf(fmaxf((float)pixel, 0), (float)side - 1) + 0.5F) / (float)side;
}

Moment
shaders_moment(const Engine *engine)
{
  const Input *input = &game_input_of(engine)->now;
  Moment moment = {(float)engine_frame_number(engine),
                   {(float)input->mouse_x, (float)input->mouse_y}};
  const Drag *drag = &input->drag;
  if (drag->has_begun) {
    Box screen = scene_screen(engine_scene(engine));
    bool is_held = drag->is_new || input_is_held(input, control_of_mouse(1), 0);
    moment.drag[0] = share_of(drag->x, screen.width);
    moment.drag[1] = share_of(drag->y, screen.height);
    moment.drag[2] = share_of(drag->start_x, screen.width) * (is_held ? 1.0F : -1.0F);
    moment.drag[3] = share_of(drag->start_y, screen.height) * (drag->is_new ? 1.0F : -1.0F);
  }
  return moment;
}

const Shader *
engine_shader_of(const Engine *engine, const Material *material)
{
  EACH_ITEM (const ShaderSlot, slot, &shaders_of(engine)->slots)
    if (material && slot->material == material)
      return slot->shader;
  return NULL;
}

static bool
load_image_files(Engine *engine, ShaderSlot *slot, Problem *problem)
{
  for (size_t i = 0; i < slot->shader->image_count; i++) {
    const Name *image = slot->defaults.images[i];
    const char *path = image ? shader_image_file(slot->shader, image->text) : NULL;
    if (path && !(slot->image_files[i] = assets_load_image(engine, path, problem).id))
      return false;
  }
  return true;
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
  /* An edit makes the slot anew, and LOADSHADER does not run again. */
  load_image_files(engine, slot, &(Problem){0});
  return slot->material;
}

static ShadingInput
input_of(const Engine *engine, const Name *image)
{
  if (is_last_frame(image))
    return (ShadingInput){INPUT_LAST_FRAME, 0};
  int layer = image ? layer_named(image->text) : -1;
  if (layer >= 0 && layer < LAYER_COUNT)
    return (ShadingInput){INPUT_LAYER, (uint32_t)layer};
  const Image *loaded = assets_image(assets_of(engine), image);
  return loaded ? (ShadingInput){INPUT_IMAGE, loaded->id} : (ShadingInput){INPUT_NONE, 0};
}

Shading
shaders_shading(Engine *engine, ShaderUse use, const Extras *extras, ShaderValues *values)
{
  ShaderSlot *slot = shaders_find(engine, use.shader);
  if (!slot)
    return (Shading){0};
  Material *material = material_of(engine, slot);
  shaders_fill_values(engine, slot, extras, values);
  if (slot->shader->has_tuned_loops && !shaders_enforce_loop_limit(engine, slot, &values->numbers))
    return (Shading){0};
  for (size_t i = 0; i < slot->shader->image_count; i++) {
    bool is_own_file = slot->image_files[i] && values->images[i] == slot->defaults.images[i];
    values->inputs[i] = is_own_file ? (ShadingInput){INPUT_IMAGE, slot->image_files[i]}
                                    : input_of(engine, values->images[i]);
  }
  Shading shading = shading_for_shader(slot->shader, material, &values->numbers, values->inputs);
  shading.owner = use.owner;
  shading.age = (float)(engine_frame_number(engine) - use.began);
  return shading;
}

/* Without a log, it is the renderer that has refused. */
static void
fail_with_log(Engine *engine, const ShaderSlot *slot, const char *log, const Problem *problem)
{
  const Shader *shader = slot->shader;
  Diagnostics found = {0};
  if (log)
    shader_explain_log(shader, log, &found);
  if (!found.list.count)
    diagnostics_error(&found,
                      shader->node ? shader->node->value->span : source_line(shader->source, 1),
                      "%s", log ? log : problem->message);
  shaders_fail(engine, &found);
  diagnostics_free(&found);
}

void
shaders_report_refusal(Engine *engine, const Problem *problem)
{
  Graphics *graphics = engine_options(engine)->graphics;
  Material *refused = gpu_refused_material(graphics->gpu);

  EACH_ITEM (ShaderSlot, slot, &shaders_of(engine)->slots) {
    if (refused && slot->material == refused && !engine_error(engine)) {
      const char *log = gpu_check_material(graphics->gpu, refused, MATERIAL_ON_LAYER);
      if (!log)
        log = gpu_check_material(graphics->gpu, refused, MATERIAL_ON_SPRITE);
      fail_with_log(engine, slot, log, problem);
    }
  }
}

/* The checker has read the file already, and made it one of the program's shaders. */
static bool
load_shader(NativeCall *call)
{
  ShaderSlot *slot = shaders_find_text(engine_of(call), native_text(call, 1), NULL);
  Problem problem;
  if (!slot)
    return native_fail(call, _("a shader’s file and name must be known before the program runs. "
                               "Write both out, in quotes"));
  return load_image_files(engine_of(call), slot, &problem) ||
         native_fail_argument(call, 0, "%s", problem.message);
}

#define FILE_NAME "file", KINDS_STRING, ROLE_FILE

static const Builtin builtins[] = {
    {"LOADSHADER", GAME_COMMAND,
     .arguments = {{FILE_NAME}, {"name", KINDS_STRING, ROLE_SHADER, .defines = true}},
     .call = load_shader,
     .help = N_(
         "Gives a name to a shader from Shadertoy, gl-transitions, ISF, LÖVE or bonsai-2d. The file and the name must be written out in quotes."),
     .example =
         "LOADSHADER \"tint.glsl\", \"tint\"\nCLS #4080C0\nSET LAYER 0 !! shader(\"tint\")\n"},
};

const Topic shader_files_topic = {N_("Shader files"), builtins, COUNT_OF(builtins)};
