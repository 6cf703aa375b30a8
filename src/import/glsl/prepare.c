#include "import/glsl/prepare.h"

#include <string.h>

#include "lang/glsl/defaults.h"

static bool
is_provided(const Stage *stage, const GlslDeclaration *declaration)
{
  EACH_ITEM (const char *const, name, &stage->provided)
    if (glsl_range_is(stage->declarations.text, declaration->name, *name))
      return !declaration->is_qualified;
  return false;
}

/* Whether the importer reads the initializer itself. It is then kept from glslang, so that editing
 * it leaves the finished text as it is. */
static bool
has_plain_initializer(const char *text, const GlslDeclaration *declaration)
{
  if (!declaration->is_uniform || !declaration->equals)
    return false;
  double numbers[LIMIT_GLSL_ITEMS * 4];
  for (GlslType type = {0, 0, declaration->length}; type.base < GLSL_IMAGE; type.base++)
    for (type.width = 1; type.width <= 4; type.width++)
      if (glsl_range_is(text, declaration->type, glsl_type_name(type)))
        return glsl_default_read(text, declaration, type, numbers);
  return glsl_range_is(text, declaration->type, "number") &&
         glsl_default_read(text, declaration, (GlslType){GLSL_FLOAT, 1, declaration->length},
                           numbers);
}

/* The token after those that glslang must not see. Sheen lays everything out itself. */
static const GlslToken *
skip_unwanted(const char *text, const GlslToken *token)
{
  if (token->starts_line && glsl_range_is(text, token->range, "#") &&
      glsl_range_is_one_of(text, token[1].range, " version extension line pragma "))
    return glsl_next_line(token);
  if (!glsl_range_is(text, token->range, "layout") || !glsl_range_is(text, token[1].range, "("))
    return token;
  while (token->kind != GLSL_END && !glsl_range_is(text, token++->range, ")"))
    continue;
  return token;
}

/* Words that GLSL 1.20 and GLSL ES 1.00 leave free, and 3.30 does not. Gives those that this code
 * has no use for but as names. */
static const char *
find_free_words(Arena *arena, const char *text, const GlslToken *tokens)
{
  static const char interpolations[] = " flat smooth noperspective ";
  static const char storages[] = " in out varying centroid ";
  bool has_switch = false, has_interpolation = false;
  for (const GlslToken *token = tokens; token->kind != GLSL_END; token++) {
    has_switch |= glsl_range_is(text, token->range, "switch");
    has_interpolation |=
        glsl_range_is_one_of(text, token->range, interpolations) &&
        (glsl_range_is_one_of(text, token[1].range, storages) ||
         (token > tokens && glsl_range_is_one_of(text, token[-1].range, storages)));
  }
  return arena_format(arena, " active common filter partition %s%s", has_switch ? "" : "case ",
                      has_interpolation ? "" : interpolations);
}

static void
copy_token(const Stage *stage, const GlslToken *token, Code *out)
{
  const Code *code = &stage->code;
  code_add_part(out, code, token->range);
  uint8_t first = (uint8_t)code->text.data[token->range.start];
  if (first < ' ' || first > '~')
    job_error(
        stage->job, code_span(code, token->range),
        _("outside comments, GLSL has only the letters and signs of ASCII. Remove this, or use another name"));
}

Code
prepare_code(const Stage *stage)
{
  const char *text = stage->declarations.text;
  const GlslDeclaration *declaration = stage->declarations.list.items;
  const GlslDeclaration *end = declaration ? declaration + stage->declarations.list.count : NULL;
  GlslToken *tokens = glsl_tokenize(text);
  const char *free_words = find_free_words(&stage->job->arena, text, tokens);
  Code out = {0};
  int brackets = 0;

  for (const GlslToken *token = tokens, *next; token->kind != GLSL_END; token = next) {
    if (token->starts_line || token->range.start > token[-1].range.end)
      code_add_ours(&out, token->starts_line ? "\n" : " ");
    next = skip_unwanted(text, token);
    if (next != token)
      continue;
    next++;
    /* glslang would drop what follows a loop with no condition, which the limit can leave. */
    brackets += glsl_range_is(text, token->range, "(") -
                (brackets > 0 && glsl_range_is(text, token->range, ")"));
    if (brackets > 0 && glsl_range_is(text, token->range, ";") &&
        glsl_range_is(text, token[-1].range, ";"))
      code_add_ours(&out, "true");
    while (declaration != end && declaration->name.start < token->range.start)
      declaration++;
    bool is_declared = declaration != end && declaration->name.start == token->range.start &&
                       token->range.start >= stage->file_start;
    if (glsl_range_is_one_of(text, token->range, free_words))
      code_add_for(&out, stage->code.origins.items[token->range.start], FREED_WORD_PREFIX);
    if (is_declared && is_provided(stage, declaration))
      code_add_ours(
          &out, arena_format(&stage->job->arena, "sheen_unused%zu", (size_t)(end - declaration)));
    else
      copy_token(stage, token, &out);

    if (is_declared && has_plain_initializer(text, declaration)) {
      for (; next->range.start < declaration->value.end; next++)
        if (next->range.start < declaration->equals)
          copy_token(stage, next, &out);
    }
  }
  code_add_ours(&out, "\n");
  free(tokens);
  return out;
}

bool
prepare_loosen_constant(Code *code, unsigned long line)
{
  const char *text = code->text.data;
  GlslRange place = code_line(code, line), found = {0};
  GlslToken *tokens = glsl_tokenize(text);
  for (const GlslToken *token = tokens; token->kind != GLSL_END && token->range.start < place.end;
       token++) {
    if (glsl_range_is(text, token->range, "const"))
      found = token->range;
    else if (token->range.start < place.start && glsl_range_is(text, token->range, ";"))
      found = (GlslRange){0};
  }
  free(tokens);
  memset(code->text.data + found.start, ' ', found.end - found.start);
  return found.end > 0;
}
