/* The declarations of a hand-written shader. Its output and its uniforms become plain globals, and
 * each uniform is a parameter. The defaults stay out of the text, so editing one is no new code. */
#include <string.h>

#include "base/number.h"
#include "lang/shader/loader.h"

static bool
is_one_of(const Loader *loader, const GlslToken *token, const char *const *words)
{
  while (*words && !loader_is(loader, token, *words))
    words++;
  return *words;
}

static bool
accept(const Loader *loader, const GlslToken **token, const char *text)
{
  bool is_there = loader_is(loader, *token, text);
  *token += is_there;
  return is_there;
}

static const GlslToken *
skip_past(const Loader *loader, const GlslToken *token, const char *mark)
{
  while (token->kind != GLSL_END && token->kind != GLSL_TAG)
    if (loader_is(loader, token++, mark))
      break;
  return token;
}

static const GlslToken *
skip_qualifiers(const Loader *loader, const GlslToken *token)
{
  static const char *const qualifiers[] = {"flat", "smooth", "highp", "mediump", "lowp", NULL};
  if (loader_is(loader, token, "layout"))
    token = skip_past(loader, token, ")");
  while (is_one_of(loader, token, qualifiers))
    token++;
  return token;
}

static void
add_parameter(Loader *loader, const Parameter *parameter, const char *variable, const char *type)
{
  ShaderParameter *slot = &loader->parameters[loader->shader->parameter_count];
  if (!shader_add_parameter(loader->shader, slot, parameter, &loader->program->diagnostics))
    return;
  buffer_format(&loader->start, "  %s = %s(", variable, type);
  glsl_write_parameter(slot, &loader->start);
  buffer_add_text(&loader->start, ");\n");
}

static Parameter *
new_parameter(const Loader *loader, const char *spelling, uint32_t width)
{
  Parameter *parameter = ARENA_NEW(&loader->program->arena, Parameter);
  *parameter =
      (Parameter){.name = names_add_folded(&loader->program->names, spelling, strlen(spelling)),
                  .spelling = spelling,
                  .use = width == 1 ? USE_NUMBER : USE_VECTOR,
                  .span.file = loader->source->file,
                  .default_span.file = loader->source->file,
                  .value.kind = kinds_of_width(width)};
  return parameter;
}

void
loader_add_params(Loader *loader)
{
  add_parameter(loader, new_parameter(loader, "params", 4), "vParams", "vec4");
}

static bool
take_number(const Loader *loader, const GlslToken **token, double *number)
{
  bool is_negative = accept(loader, token, "-");
  if ((*token)->kind != GLSL_NUMBER)
    return false;
  Span span = (*token)++->span;
  const char *text = loader->source->text + span.start;
  size_t size = span.end - span.start, used = number_parse(text, size, number);
  *number *= is_negative ? -1 : 1;
  return used + strspn(text + used, ".fF") == size;
}

/* The span of a vector's default is its brackets, which hold what a vector in BASIC would. */
static bool
take_default(const Loader *loader, const GlslToken **token, const char *type, Parameter *parameter)
{
  uint32_t width = width_of_kinds(parameter->value.kind), count = 0;
  double *parts = parameter->value.parts;
  if (width > 1 && !accept(loader, token, type))
    return false;
  Span first = (*token)->span;
  if (width > 1 && !accept(loader, token, "("))
    return false;
  do {
    if (!take_number(loader, token, &parts[count++]))
      return false;
  } while (count < width && accept(loader, token, ","));
  if (width > 1 && !accept(loader, token, ")"))
    return false;

  for (uint32_t i = count; i < width; i++)
    parts[i] = parts[0];
  parameter->default_span = span_join(first, (*token - 1)->span);
  return count == 1 || count == width;
}

static bool
read_bound(const char *comment, const char *word, double *bound)
{
  const char *at = strstr(comment, word);
  if (!at)
    return false;
  at += strlen(word) + strspn(at + strlen(word), " ");
  bool is_negative = *at == '-',
       is_number = number_parse(at + is_negative, strlen(at + is_negative), bound);
  *bound *= is_negative ? -1 : 1;
  return is_number;
}

/* A comment such as "// FROM 0 TO 16 STEP 0.5" guides the slider. */
static void
read_range(const Loader *loader, const GlslToken *last, Parameter *parameter)
{
  enum { LONGEST_COMMENT = 200 };
  char comment[LONGEST_COMMENT + 1] = {0};
  size_t size = source_line(loader->source, last->line).end - last->span.end;
  memcpy(comment, loader->source->text + last->span.end,
         size < LONGEST_COMMENT ? size : LONGEST_COMMENT);
  parameter->has_range = read_bound(comment, "FROM ", &parameter->from) &&
                         read_bound(comment, " TO ", &parameter->to) &&
                         parameter->from < parameter->to;
  if (!parameter->has_range || !read_bound(comment, " STEP ", &parameter->step) ||
      parameter->step < 0)
    parameter->step = 0;
}

/* name [= default] */
static bool
take_uniform(Loader *loader, const GlslToken **token, const GlslToken *type, uint32_t width)
{
  const GlslToken *name = *token;
  if (name->kind != GLSL_WORD)
    return false;
  Parameter *parameter = new_parameter(loader, loader_spelling(loader, name), width);
  parameter->default_span = (Span){name->span.file, name->span.end, name->span.end};
  ++*token;
  if (accept(loader, token, "=") &&
      !take_default(loader, token, loader_spelling(loader, type), parameter))
    return false;
  parameter->span = span_join(name->span, (*token - 1)->span);
  read_range(loader, *token - 1, parameter);
  if (loader_is(loader, type, "int") && parameter->step == 0)
    parameter->step = 1;

  if (shader_find_parameter(loader->shader, parameter->spelling))
    loader_error(loader, name->span,
                 _("this shader already has a parameter “%s”. Give this one another name"),
                 parameter->spelling);
  else
    add_parameter(loader, parameter, parameter->spelling, loader_spelling(loader, type));
  loader_copy(loader, type);
  loader_copy(loader, name);
  buffer_add_char(&loader->text, ';');
  return true;
}

static bool
take_uniforms(Loader *loader, const GlslToken *type)
{
  static const char *const types[] = {"int", "float", "vec2", "vec3", "vec4"};
  for (uint32_t i = 0; i < COUNT_OF(types); i++) {
    if (!loader_is(loader, type, types[i]))
      continue;
    const GlslToken *token = type + 1;
    do {
      if (!take_uniform(loader, &token, type, i ? i : 1))
        return false;
    } while (accept(loader, &token, ","));
    return loader_is(loader, token, ";");
  }
  return false;
}

const GlslToken *
loader_take_declaration(Loader *loader, const GlslToken *token)
{
  static const char *const storages[] = {"uniform", "in", "out", NULL};
  static const char *const given[] = {
      "vUv",     "vLocalUv", "vSize", "vPosition", "vColor",          "vColorOverride",
      "vParams", "vBytes",   "uTex",  "uFontTex",  "uNearestSampler", "uLinearSampler",
      NULL};
  const GlslToken *storage = skip_qualifiers(loader, token);
  if (!is_one_of(loader, storage, storages))
    return token;
  const GlslToken *type = skip_qualifiers(loader, storage + 1), *end = skip_past(loader, type, ";");
  bool is_plain = end == type + 3 && type[1].kind == GLSL_WORD;
  if (is_plain && is_one_of(loader, type + 1, given))
    return end;

  if (loader_is(loader, storage, "uniform")) {
    if (!take_uniforms(loader, type))
      loader_error(
          loader, storage->span,
          _("a uniform is one float, int or vector with plain numbers as its default. Write it like uniform float amount = 1.0;"));
  } else if (loader_is(loader, storage, "in")) {
    loader_error(
        loader, storage->span,
        _("a shader has no inputs but those of shader_fs_core.glsl, such as vUv and vLocalUv. Make this a uniform"));
  } else if (!is_plain || loader->output || !loader_is(loader, type, "vec4")) {
    loader_error(loader, storage->span,
                 _("a shader has one output, its color. Write it like out vec4 oColor;"));
  } else {
    loader->output = type + 1;
    while (type < end)
      loader_copy(loader, type++);
  }
  return end;
}
