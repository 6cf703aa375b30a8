#include "lang/glsl/stored.h"

#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/reader.h"
#include "base/utf8.h"

static const char magic[] = "SHEENGLS";

const char *
glsl_type_name(GlslType type)
{
  static const char *const names[GLSL_IMAGE][4] = {
      [GLSL_FLOAT] = {"float", "vec2", "vec3", "vec4"},
      [GLSL_INT] = {"int", "ivec2", "ivec3", "ivec4"},
      [GLSL_UINT] = {"uint", "uvec2", "uvec3", "uvec4"},
      [GLSL_BOOL] = {"bool", "bvec2", "bvec3", "bvec4"},
  };
  return type.base == GLSL_IMAGE ? "sampler2D" : names[type.base][type.width - 1];
}

void
glsl_file_free(GlslFile *file)
{
  ARRAY_FREE(&file->paths);
  ARRAY_FREE(&file->parameters);
  ARRAY_FREE(&file->passes);
  ARRAY_FREE(&file->loops);
  ARRAY_FREE(&file->messages);
}

/* Writing */

static void
write_text(const char *text, Buffer *out)
{
  size_t size = text ? utf8_valid_size(text, strlen(text)) : 0;
  buffer_add_u32(out, (uint32_t)size);
  buffer_add(out, text ? text : "", size);
}

static void
write_span(Span span, Buffer *out)
{
  buffer_add_u32(out, span.file);
  buffer_add_u32(out, span.start);
  buffer_add_u32(out, span.end);
}

static void
write_parameter(const GlslParameter *parameter, Buffer *out)
{
  write_text(parameter->name, out);
  buffer_add_u32(out, parameter->type.base);
  buffer_add_u32(out, parameter->type.width);
  buffer_add_u32(out, parameter->type.length);
  buffer_add_u32(out, parameter->file);
  buffer_add_u32(out, parameter->is_color);
  for (uint32_t i = 0; i < glsl_item_count(parameter->type) * parameter->type.width; i++)
    buffer_add_double(out, parameter->numbers[i]);
  write_text(parameter->image, out);
  buffer_add_u32(out, parameter->is_image_file);
  buffer_add_u32(out, parameter->has_range);
  buffer_add_double(out, parameter->from);
  buffer_add_double(out, parameter->to);
  buffer_add_double(out, parameter->step);
  buffer_add_u32(out, parameter->choice_count);
  for (uint32_t i = 0; i < parameter->choice_count; i++) {
    write_text(parameter->choices[i].label, out);
    buffer_add_double(out, parameter->choices[i].value);
  }
}

static void
write_pass(const GlslPass *pass, Buffer *out)
{
  write_text(pass->name, out);
  write_text(pass->text, out);
  write_text(pass->width, out);
  write_text(pass->height, out);
  buffer_add_u32(out, pass->picture_count);
  for (uint32_t i = 0; i < pass->picture_count; i++) {
    buffer_add_u32(out, pass->pictures[i].kind);
    buffer_add_u32(out, pass->pictures[i].index);
  }
  buffer_add_u32(out, pass->sampler_count);
  for (uint32_t i = 0; i < pass->sampler_count; i++) {
    buffer_add_u32(out, pass->samplers[i].picture);
    buffer_add_u32(out, pass->samplers[i].filter);
    buffer_add_u32(out, pass->samplers[i].repeats);
    buffer_add_u32(out, pass->samplers[i].is_flipped);
  }
}

void
glsl_file_write(const GlslFile *file, Buffer *out)
{
  buffer_add_text(out, magic);
  buffer_add_u32(out, GLSL_STORED_VERSION);
  buffer_add_u32(out, file->kind);
  buffer_add_u32(out, file->is_moving);
  buffer_add_u32(out, (uint32_t)file->paths.count);
  EACH_ITEM (const char *const, path, &file->paths)
    write_text(*path, out);
  buffer_add_u32(out, (uint32_t)file->parameters.count);
  EACH_ITEM (const GlslParameter, parameter, &file->parameters)
    write_parameter(parameter, out);
  buffer_add_u32(out, (uint32_t)file->passes.count);
  EACH_ITEM (const GlslPass, pass, &file->passes)
    write_pass(pass, out);
  buffer_add_u32(out, (uint32_t)file->loops.count);
  EACH_ITEM (const Span, loop, &file->loops)
    write_span(*loop, out);
  buffer_add_u32(out, (uint32_t)file->messages.count);
  EACH_ITEM (const GlslMessage, message, &file->messages) {
    buffer_add_u32(out, message->severity);
    write_span(message->span, out);
    write_text(message->text, out);
  }
}

/* Reading. What is out of range fails the reader, and gives a value that is safe to go on with. */

static uint32_t
read_below(Reader *reader, size_t end)
{
  uint32_t value = reader_u32(reader);
  reader->failed |= value >= end;
  return reader->failed ? 0 : value;
}

static double
read_number(Reader *reader)
{
  double number = reader_double(reader);
  return isfinite(number) ? number : 0;
}

static const char *
read_text(Reader *reader, Arena *arena)
{
  uint32_t size = reader_u32(reader);
  const char *text = reader_bytes(reader, size);
  reader->failed |= !text || memchr(text, 0, size) || utf8_valid_size(text, size) != size;
  return reader->failed ? "" : arena_copy(arena, text, size);
}

static GlslParameter
read_parameter(Reader *reader, const GlslFile *file, Arena *arena)
{
  GlslParameter parameter = {read_text(reader, arena)};
  GlslType *type = &parameter.type;
  type->base = read_below(reader, GLSL_BASE_COUNT);
  type->width = read_below(reader, 5);
  type->length = read_below(reader, type->width ? LIMIT_GLSL_ITEMS + 1 : 1);
  reader->failed |= (type->base == GLSL_IMAGE) != (type->width == 0) || !*parameter.name;
  parameter.file = read_below(reader, file->paths.count);
  parameter.is_color = read_below(reader, type->width >= 3 ? 2 : 1);

  uint32_t count = glsl_item_count(*type) * type->width;
  parameter.numbers = ARENA_NEW_MANY(arena, double, count);
  for (uint32_t i = 0; i < count; i++)
    parameter.numbers[i] = read_number(reader);
  parameter.image = read_text(reader, arena);
  parameter.is_image_file = read_below(reader, type->width ? 1 : 2);
  parameter.has_range = read_below(reader, 2);
  parameter.from = read_number(reader);
  parameter.to = read_number(reader);
  parameter.step = read_number(reader);
  reader->failed |= (parameter.has_range && parameter.from >= parameter.to) || parameter.step < 0;

  parameter.choice_count = read_below(reader, LIMIT_GLSL_CHOICES + 1);
  parameter.choices = ARENA_NEW_MANY(arena, GlslChoice, parameter.choice_count);
  for (uint32_t i = 0; i < parameter.choice_count; i++) {
    parameter.choices[i].label = read_text(reader, arena);
    parameter.choices[i].value = read_number(reader);
  }
  return parameter;
}

static GlslPicture
read_picture(Reader *reader, const GlslFile *file, uint32_t pass_count)
{
  GlslPicture picture = {read_below(reader, GLSL_PICTURE_KIND_COUNT)};
  size_t counts[] = {1, file->parameters.count, pass_count - 1};
  picture.index = read_below(reader, counts[picture.kind]);
  if (!reader->failed && picture.kind == GLSL_PICTURE_PARAMETER)
    reader->failed = file->parameters.items[picture.index].type.base != GLSL_IMAGE;
  return picture;
}

static GlslSampler
read_sampler(Reader *reader, const GlslPass *pass)
{
  GlslSampler sampler = {read_below(reader, pass->picture_count)};
  sampler.filter = read_below(reader, GLSL_FILTER_COUNT);
  sampler.repeats = read_below(reader, 2);
  sampler.is_flipped = read_below(reader, 2);
  reader->failed |= pass->pictures[sampler.picture].kind == GLSL_PICTURE_OWN;
  return sampler;
}

static GlslPass
read_pass(Reader *reader, const GlslFile *file, uint32_t pass_count, Arena *arena)
{
  GlslPass pass = {read_text(reader, arena)};
  pass.text = read_text(reader, arena);
  pass.width = read_text(reader, arena);
  pass.height = read_text(reader, arena);
  pass.picture_count = read_below(reader, COUNT_OF(pass.pictures) + 1);
  uint32_t others = 0;
  for (uint32_t i = 0; i < pass.picture_count; i++) {
    pass.pictures[i] = read_picture(reader, file, pass_count);
    others += pass.pictures[i].kind != GLSL_PICTURE_OWN;
  }
  pass.sampler_count = read_below(reader, LIMIT_GLSL_SAMPLERS + 1);
  for (uint32_t i = 0; i < pass.sampler_count; i++)
    pass.samplers[i] = read_sampler(reader, &pass);
  bool is_last = file->passes.count + 1 == pass_count;
  reader->failed |= others + pass.sampler_count > LIMIT_GLSL_PICTURES || is_last != !*pass.name;
  return pass;
}

static Span
read_span(Reader *reader, const GlslFile *file)
{
  Span span = {read_below(reader, file->paths.count)};
  span.start = reader_u32(reader);
  span.end = reader_u32(reader);
  return span;
}

static GlslMessage
read_message(Reader *reader, const GlslFile *file, Arena *arena)
{
  GlslMessage message = {read_below(reader, SEVERITY_WARNING + 1)};
  message.span = read_span(reader, file);
  message.text = read_text(reader, arena);
  return message;
}

bool
glsl_file_read(GlslFile *file, const void *bytes, size_t size, Arena *arena, Problem *problem)
{
  *file = (GlslFile){0};
  Reader reader = reader_of(bytes, size);
  const void *start = reader_bytes(&reader, strlen(magic));
  reader.failed |= !start || memcmp(start, magic, strlen(magic)) != 0;
  uint32_t version = reader_u32(&reader);
  if (!reader.failed && version > GLSL_STORED_VERSION)
    return problem_set(problem,
                       _("this shader was prepared by a later version of Sheen. Use that one"));

  file->kind = read_below(&reader, GLSL_KIND_COUNT);
  file->is_moving = read_below(&reader, 2);
  for (uint32_t left = read_below(&reader, LIMIT_GLSL_FILES + 1); left > 0; left--)
    ARRAY_PUSH(&file->paths, read_text(&reader, arena));
  for (uint32_t left = read_below(&reader, LIMIT_GLSL_ITEMS + LIMIT_GLSL_IMAGES + 1); left > 0;
       left--)
    ARRAY_PUSH(&file->parameters, read_parameter(&reader, file, arena));
  uint32_t pass_count = read_below(&reader, LIMIT_GLSL_PASSES + 1);
  while (file->passes.count < pass_count)
    ARRAY_PUSH(&file->passes, read_pass(&reader, file, pass_count, arena));
  for (uint32_t left = reader_u32(&reader); left > 0 && !reader.failed; left--)
    ARRAY_PUSH(&file->loops, read_span(&reader, file));
  bool has_error = false;
  for (uint32_t left = read_below(&reader, LIMIT_DIAGNOSTICS + 1); left > 0; left--) {
    ARRAY_PUSH(&file->messages, read_message(&reader, file, arena));
    has_error |= ARRAY_LAST(&file->messages).severity == SEVERITY_ERROR;
  }

  if (reader.failed || reader.left > 0 || !file->paths.count || has_error != (pass_count == 0))
    return problem_set(problem, _("this shader is damaged. Export the game again"));
  return true;
}
