/* Makes a Shader of a GLSL file that has been imported (lang/glsl/stored.h).
 *
 * In the window, the import may be of an older text than the sources have. So its places are only
 * used for messages, and each parameter's default is found again by its name. */
#include "lang/shader/imported.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/check/shaders.h"
#include "lang/glsl/formula.h"
#include "lang/shader/code.h"

static_assert((int)LIMIT_GLSL_ITEMS == LIMIT_SHADER_VALUES &&
                  (int)LIMIT_GLSL_IMAGES == LIMIT_SHADER_IMAGES &&
                  (int)LIMIT_GLSL_PASSES <= LIMIT_SHADER_PASSES + 1 &&
                  (int)LIMIT_GLSL_PICTURES == LIMIT_PASS_PICTURES,
              "whatever the importer takes fits in a Shader");

typedef struct {
  Program *program;
  Shader *shader;
  GlslFile file;
  ImportedShader *imported;
  GlslDeclarations declarations[LIMIT_GLSL_FILES];
} Loader;

/* A player has no text of these files. Comments in another encoding do no harm. */
static const Source *
read_source(Program *program, Files *files, const char *path)
{
  const Source *known = program_find_source(program, path);
  if (known)
    return known;
  size_t room = LIMIT_SOURCE_BYTES;
  EACH_ITEM (Source *, source, &program->sources)
    room -= (*source)->size;
  Buffer text = {0};
  if (files->import && !files_read(files, path, room, &text, NULL))
    buffer_free(&text);
  buffer_truncate(&text, strlen(buffer_text(&text)));
  for (size_t at = 0; (at += utf8_valid_size(buffer_text(&text) + at, text.size - at)) < text.size;)
    text.data[at] = '?';
  uint32_t size = (uint32_t)text.size;
  Source *source = source_new((uint32_t)program->sources.count, path, buffer_take(&text), size);
  source->is_glsl = true;
  ARRAY_PUSH(&program->sources, source);
  return source;
}

static uint32_t
clamp_offset(const Source *source, uint32_t offset)
{
  offset = offset < source->size ? offset : source->size;
  while (utf8_is_continuation(source->text[offset]))
    offset++;
  return offset;
}

static Span
span_in_program(const Loader *loader, Span stored)
{
  const Source *source = loader->imported->sources[stored.file];
  return (Span){source->file, clamp_offset(source, stored.start),
                clamp_offset(source, stored.end < stored.start ? stored.start : stored.end)};
}

static void
add_message(const Loader *loader, const GlslMessage *message)
{
  (message->severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warning)(
      &loader->program->diagnostics, span_in_program(loader, message->span), "%s", message->text);
}

/* Parameters */

/* A color of three numbers is an opaque one. */
static Constant
item_of(const GlslParameter *stored, size_t item)
{
  uint32_t width = stored->type.width;
  bool is_color = stored->is_color && !stored->type.length;
  Constant value = {kinds_of_width(is_color ? 4 : width), {0, 0, 0, is_color}};
  memcpy(value.parts, stored->numbers + item * width, width * sizeof *value.parts);
  return value;
}

static void
give_value(Program *program, const GlslParameter *stored, Parameter *parameter)
{
  GlslType type = stored->type;
  if (type.base == GLSL_IMAGE) {
    parameter->use = USE_IMAGE;
    parameter->value.kind = KINDS_STRING;
    parameter->value.string =
        names_add_exact(&program->names, stored->image, strlen(stored->image));
    return;
  }
  parameter->use = type.length        ? USE_LIST
                   : stored->is_color ? USE_COLOR
                   : type.width > 1   ? USE_VECTOR
                                      : USE_NUMBER;
  parameter->value = item_of(stored, 0);
  Constant *items = ARENA_NEW_MANY(&program->arena, Constant, type.length);
  for (size_t i = 0; i < type.length; i++)
    items[i] = item_of(stored, i);
  parameter->items = items;
  parameter->item_count = type.length;
}

static void
give_control(Program *program, const GlslParameter *stored, Parameter *parameter)
{
  GlslBase base = stored->type.base;
  parameter->has_range = stored->has_range || base == GLSL_BOOL;
  parameter->from = base == GLSL_BOOL ? 0 : stored->from;
  parameter->to = base == GLSL_BOOL ? 1 : stored->to;
  parameter->step = base == GLSL_FLOAT ? stored->step : fmax(round(stored->step), 1);
  if (base == GLSL_FLOAT || base == GLSL_IMAGE)
    return;

  bool is_single = parameter->use == USE_NUMBER;
  parameter->control = is_single && stored->choice_count ? CONTROL_CHOICE
                       : is_single && base == GLSL_BOOL  ? CONTROL_SWITCH
                                                         : CONTROL_WHOLE;
  ParameterChoice *choices = ARENA_NEW_MANY(&program->arena, ParameterChoice, stored->choice_count);
  for (size_t i = 0; i < stored->choice_count; i++)
    choices[i] = (ParameterChoice){stored->choices[i].label, stored->choices[i].value};
  parameter->choices = choices;
  parameter->choice_count = stored->choice_count;
}

static void
add_parameter(Loader *loader, GlslParameter *stored, ShaderParameter *slot, GlslNotation *notation)
{
  Program *program = loader->program;
  const Source *source = loader->imported->sources[stored->file];
  Parameter *parameter = ARENA_NEW(&program->arena, Parameter);
  *parameter =
      (Parameter){names_add_folded(&program->names, stored->name, strlen(stored->name)),
                  stored->name, .span.file = source->file, .default_span.file = source->file};

  const GlslDeclaration *declaration =
      glsl_declarations_find_uniform(&loader->declarations[stored->file], stored->name);
  if (declaration) {
    glsl_parameter_follow(stored, source->text, declaration, &program->arena);
    *notation = declaration->notation;
    GlslRange name = declaration->name, value = declaration->value;
    parameter->default_span = (Span){source->file, value.start, value.end};
    parameter->span = (Span){source->file, name.start, value.end > name.end ? value.end : name.end};
  }
  give_value(program, stored, parameter);
  give_control(program, stored, parameter);
  shader_add_parameter(loader->shader, slot, parameter, &program->diagnostics);
}

/* Passes */

static void
define_parameter(const ShaderParameter *parameter, size_t number, Buffer *out)
{
  Buffer read = {0};
  glsl_write_parameter(parameter, &read);
  buffer_format(out, "#define sheen_parameter%zu(i) ", number);
  if (parameter->parameter->use == USE_LIST)
    buffer_format(out, "(sheen_item(min(int(%s.x) + i, %d)) * float(i < int(%s.y)))\n", read.data,
                  SHADER_SLOTS - 1, read.data);
  else
    buffer_format(out, "vec4(%s%.*s)\n", read.data, (int)(4 - parameter->width) * 3, ", 0, 0, 0");
  buffer_free(&read);
}

uint32_t
imported_picture_number(const Shader *shader, GlslPicture picture)
{
  return picture.kind == GLSL_PICTURE_PASS ? SHADER_PICTURE_FIRST_PASS + picture.index
                                           : shader->parameters[picture.index].index;
}

/* Gives the picture's bit, as in ShaderPass.pictures. */
static uint32_t
define_picture(const Shader *shader, GlslPicture picture, uint32_t number, Buffer *out)
{
  if (picture.kind == GLSL_PICTURE_OWN) {
    buffer_format(out,
                  "#define sheen_picture%u_size sheen_own_box.zw\n"
                  "#define sheen_picture%u_nearest sheen_own\n"
                  "#define sheen_picture%u_linear sheen_smooth_own\n",
                  number, number, number);
    return 0;
  }
  uint32_t index = imported_picture_number(shader, picture);
  buffer_format(out,
                "#define sheen_picture%u_size sheen_size%u\n"
                "#define sheen_picture%u_nearest sheen_input%u\n"
                "#define sheen_picture%u_linear sheen_smooth%u\n",
                number, index, number, index, number, index);
  return 1U << index;
}

static ShaderPass
make_pass(Program *program, const Shader *shader, const GlslPass *stored)
{
  ShaderPass pass = {.scale = 1};
  Buffer text = {0};
  for (size_t i = 0; i < shader->parameter_count; i++)
    if (shader->parameters[i].width)
      define_parameter(&shader->parameters[i], i, &text);
  for (uint32_t i = 0; i < stored->picture_count; i++)
    pass.pictures |= define_picture(shader, stored->pictures[i], i, &text);
  pass.glsl = arena_format(&program->arena, "%s%s", buffer_text(&text), stored->text);
  if (*stored->name)
    pass.name = names_add_folded(&program->names, stored->name, strlen(stored->name));
  buffer_free(&text);
  return pass;
}

static void
fill_shader(Loader *loader)
{
  Arena *arena = &loader->program->arena;
  Shader *shader = loader->shader;
  const GlslFile *file = &loader->file;
  size_t count = file->parameters.count;
  ShaderParameter *slots = ARENA_NEW_MANY(arena, ShaderParameter, count);
  GlslNotation *notations = ARENA_NEW_MANY(arena, GlslNotation, count);
  GlslParameter *parameters = ARENA_NEW_MANY(arena, GlslParameter, count);
  GlslPass *passes = ARENA_NEW_MANY(arena, GlslPass, file->passes.count);
  Node *loops = ARENA_NEW_MANY(arena, Node, file->loops.count);
  for (size_t i = 0; i < file->loops.count; i++)
    loops[i].span = span_in_program(loader, file->loops.items[i]);
  ImportedShader *imported = loader->imported;
  imported->kind = file->kind;
  imported->parameters = parameters;
  imported->notations = notations;
  imported->passes = passes;
  imported->loops = loops;
  imported->loop_count = file->loops.count;
  shader->parameters = slots;
  shader->is_broken = file->passes.count == 0;
  for (size_t i = 0; i < count && !shader->is_broken; i++) {
    parameters[i] = file->parameters.items[i];
    add_parameter(loader, &parameters[i], &slots[i], &notations[i]);
  }
  if (shader->is_broken)
    return;

  shader->reads_time = file->is_moving;
  shader->has_open_loops = file->loops.count > 0;
  shader->pass_count = file->passes.count - 1;
  /* With buffers, the last pass works on the own picture's pixels too. */
  shader->fine_reads = shader->pass_count == 0;
  for (size_t i = 0; i < file->passes.count; i++) {
    passes[i] = file->passes.items[i];
    shader->passes[i] = make_pass(loader->program, shader, &passes[i]);
  }
}

static void
load(Loader *loader, Files *files)
{
  const GlslFile *file = &loader->file;
  for (size_t i = 0; i < file->paths.count; i++) {
    loader->imported->sources[i] =
        i == 0 ? loader->shader->source : read_source(loader->program, files, file->paths.items[i]);
    const char *text =
        file->kind == GLSL_SHADERTOY_EXPORT ? "" : loader->imported->sources[i]->text;
    loader->declarations[i] = glsl_declarations_scan(text, file->kind == GLSL_TRANSITION);
  }
  EACH_ITEM (const GlslMessage, message, &file->messages)
    add_message(loader, message);
  fill_shader(loader);
  for (size_t i = 0; i < file->paths.count; i++)
    glsl_declarations_free(&loader->declarations[i]);
}

Shader *
shader_load_glsl(Program *program, Files *files, const Name *name, const char *path, Span asked_at)
{
  Shader *shader = ARENA_NEW(&program->arena, Shader);
  Loader loader = {program, shader, .imported = ARENA_NEW(&program->arena, ImportedShader)};
  *shader = (Shader){name, .source = read_source(program, files, path), .is_broken = true,
                     .imported = loader.imported, .code = ARENA_NEW(&program->arena, ShaderCode)};
  Imported imported;
  Problem problem;
  if (files_import(files, IMPORT_GLSL, path, LIMIT_GLSL_STORED_BYTES, &imported, &problem) &&
      glsl_file_read(&loader.file, imported.stored.data, imported.stored.size, &program->arena,
                     &problem)) {
    loader.imported->stored =
        arena_copy(&program->arena, imported.stored.data, imported.stored.size);
    loader.imported->stored_size = imported.stored.size;
    load(&loader, files);
  } else {
    diagnostics_error(&program->diagnostics, asked_at, "%s", problem.message);
  }
  glsl_file_free(&loader.file);
  imported_free(&imported);
  return shader;
}

/* Questions */

bool
imported_has_file(const Shader *shader, uint32_t file)
{
  const Source *const *sources = shader->imported->sources;
  for (size_t i = 1; i < LIMIT_GLSL_FILES && sources[i]; i++)
    if (sources[i]->file == file)
      return true;
  return shader->source->file == file;
}

const char *
shader_image_file(const Shader *shader, const char *image)
{
  for (size_t i = 0; shader->imported && i < shader->parameter_count; i++) {
    const GlslParameter *stored = &shader->imported->parameters[i];
    if (stored->is_image_file && ascii_equal_ignoring_case(stored->image, image))
      return stored->image;
  }
  return NULL;
}

typedef struct {
  const Shader *shader;
  const float *numbers, *own;
} Sizes;

static bool
look_up(const void *context, const char *formula, GlslRange name, double *value)
{
  const Sizes *sizes = context;
  if (glsl_range_is_one_of(formula, name, " WIDTH HEIGHT ")) {
    *value = sizes->own[formula[name.start] == 'H'];
    return true;
  }
  for (size_t i = 0; i < sizes->shader->parameter_count; i++) {
    const ShaderParameter *parameter = &sizes->shader->parameters[i];
    if (parameter->width && glsl_range_is(formula, name, parameter->parameter->spelling)) {
      *value = sizes->numbers[parameter->index];
      return true;
    }
  }
  return false;
}

double
imported_pass_side(const Shader *shader, size_t pass, int axis, const float *numbers,
                   const float own[2])
{
  const GlslPass *stored = &shader->imported->passes[pass];
  double side;
  bool has_formula = glsl_formula_evaluate(axis == 0 ? stored->width : stored->height, look_up,
                                           &(Sizes){shader, numbers, own}, &side);
  return has_formula ? floor(side) : ceilf(own[axis]);
}

/* Edits */

static size_t
index_of(const Shader *shader, const Parameter *parameter)
{
  return (size_t)(shader_find_parameter(shader, parameter->spelling) - shader->parameters);
}

static void
write_default(const Shader *shader, const Parameter *parameter, const GlslParameter *changed,
              Buffer *out)
{
  glsl_default_write(changed, shader->imported->notations[index_of(shader, parameter)],
                     parameter->default_span.start == parameter->default_span.end, out);
}

void
imported_write_numbers(const Shader *shader, const Parameter *parameter, const Constant *values,
                       size_t count, Buffer *out)
{
  GlslParameter changed = shader->imported->parameters[index_of(shader, parameter)];
  double numbers[LIMIT_GLSL_ITEMS * 4] = {0};
  uint32_t width = changed.type.width;
  for (size_t i = 0; i < count && i < glsl_item_count(changed.type); i++)
    memcpy(numbers + i * width, values[i].parts, width * sizeof *numbers);
  changed.numbers = numbers;
  write_default(shader, parameter, &changed, out);
}

void
imported_write_image(const Shader *shader, const Parameter *parameter, const char *image,
                     Buffer *out)
{
  write_default(shader, parameter, &(GlslParameter){.type.base = GLSL_IMAGE, .image = image}, out);
}
