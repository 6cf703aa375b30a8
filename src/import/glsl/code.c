#include "import/glsl/code.h"

#include <string.h>

const char *
name_in_file(const char *name)
{
  size_t prefix = strlen(FREED_WORD_PREFIX);
  return strncmp(name, FREED_WORD_PREFIX, prefix) == 0 ? name + prefix : name;
}

void
code_add_for(Code *code, Origin origin, const char *text)
{
  buffer_add_text(&code->text, text);
  for (; code->origins.count < code->text.size; origin.offset++)
    ARRAY_PUSH(&code->origins, origin);
}

void
code_add_file(Code *code, uint32_t file, const char *text)
{
  code_add_for(code, (Origin){file, 0}, text);
}

void
code_add_ours(Code *code, const char *text)
{
  code_add_file(code, CODE_OURS, text);
}

void
code_add_part(Code *code, const Code *other, GlslRange range)
{
  buffer_add(&code->text, buffer_text(&other->text) + range.start, range.end - range.start);
  for (uint32_t at = range.start; at < range.end; at++)
    ARRAY_PUSH(&code->origins, other->origins.items[at]);
}

void
code_add_all(Code *code, const Code *other)
{
  code_add_part(code, other, (GlslRange){0, (uint32_t)other->text.size});
}

void
code_add_json_string(Code *code, const GlslJson *string)
{
  if (!string || string->kind != GLSL_JSON_STRING)
    return;
  for (uint32_t at = string->range.start + 1; at < string->range.end - 1;) {
    Origin origin = {0, at};
    glsl_json_unescape(string->text, &at, &code->text);
    while (code->origins.count < code->text.size)
      ARRAY_PUSH(&code->origins, origin);
  }
}

Span
code_span(const Code *code, GlslRange range)
{
  if (range.start >= range.end)
    return (Span){0};
  Origin first = code->origins.items[range.start], last = code->origins.items[range.end - 1];
  bool is_one_piece = last.file == first.file && last.offset >= first.offset;
  return (Span){first.file, first.offset, (is_one_piece ? last.offset : first.offset) + 1};
}

GlslRange
code_line(const Code *code, unsigned long line)
{
  const char *text = buffer_text(&code->text), *start = text;
  for (; line > 1 && strchr(start, '\n'); line--)
    start = strchr(start, '\n') + 1;
  return (GlslRange){(uint32_t)(start - text), (uint32_t)(start + strcspn(start, "\n") - text)};
}

GlslRange
code_find(const Code *code, const char *first, const char *second)
{
  const char *text = buffer_text(&code->text);
  if (!strstr(text, second ? second : first))
    return (GlslRange){0};
  GlslToken *tokens = glsl_tokenize(text), *token = tokens;
  while (token->kind != GLSL_END && !(glsl_range_is(text, token->range, first) &&
                                      (!second || glsl_range_is(text, token[1].range, second))))
    token++;
  GlslRange found = token->kind == GLSL_END ? (GlslRange){0} : token[second != NULL].range;
  free(tokens);
  return found;
}

bool
code_has(const Code *code, const char *first, const char *second)
{
  return code_find(code, first, second).end > 0;
}

void
code_free(Code *code)
{
  buffer_free(&code->text);
  ARRAY_FREE(&code->origins);
}
