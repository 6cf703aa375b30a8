#include "lang/glsl/json.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/glsl/defaults.h"

enum { LIMIT_JSON_DEPTH = 32 };

static void
skip_space(const char *text, uint32_t *at)
{
  for (size_t size; (size = glsl_space_size(text + *at));)
    *at += (uint32_t)size;
}

static bool
accept(const char *text, uint32_t *at, char mark)
{
  skip_space(text, at);
  bool is_there = text[*at] == mark;
  *at += is_there;
  return is_there;
}

/* From after its opening quote. */
static bool
skip_string(const char *text, uint32_t *at)
{
  uint32_t end = *at;
  while (text[end] && text[end] != '"')
    end += text[end] == '\\' && text[end + 1] ? 2 : 1;
  *at = text[end] ? end + 1 : *at - 1;
  return text[end];
}

static GlslJson *parse(Arena *arena, const char *text, uint32_t *at, int depth);

static bool
parse_items(Arena *arena, GlslJson *json, uint32_t *at, int depth)
{
  const char *text = json->text;
  char closing = json->kind == GLSL_JSON_OBJECT ? '}' : ']';
  for (GlslJson **link = &json->first; !accept(text, at, closing); link = &(*link)->next) {
    GlslRange key = {*at + 1, *at + 1};
    if (json->kind == GLSL_JSON_OBJECT) {
      if (!accept(text, at, '"') || !skip_string(text, at))
        return false;
      key.end = *at - 1;
      if (!accept(text, at, ':'))
        return false;
    }
    *link = parse(arena, text, at, depth + 1);
    if (!*link)
      return false;
    (*link)->key = key;
    if (!accept(text, at, ','))
      return accept(text, at, closing);
  }
  return true;
}

static GlslJson *
parse(Arena *arena, const char *text, uint32_t *at, int depth)
{
  skip_space(text, at);
  GlslJson *json = ARENA_NEW(arena, GlslJson);
  *json = (GlslJson){GLSL_JSON_PLAIN, text, .range.start = *at};
  bool is_whole;
  if (accept(text, at, '"')) {
    json->kind = GLSL_JSON_STRING;
    is_whole = skip_string(text, at);
  } else if (accept(text, at, '{') || accept(text, at, '[')) {
    json->kind = text[*at - 1] == '{' ? GLSL_JSON_OBJECT : GLSL_JSON_ARRAY;
    is_whole = depth < LIMIT_JSON_DEPTH && parse_items(arena, json, at, depth);
  } else {
    *at += (uint32_t)strspn(text + *at, "+-.0123456789Eaeflnrstu");
    is_whole = *at > json->range.start;
  }
  json->range.end = *at;
  return is_whole ? json : NULL;
}

const GlslJson *
glsl_json_parse(Arena *arena, const char *text, uint32_t *offset)
{
  return parse(arena, text, offset, 0);
}

uint32_t
glsl_json_find_header(const char *text)
{
  for (size_t at = 0, size; (size = glsl_space_size(text + at)); at += size) {
    if (strncmp(text + at, "/*", 2) != 0)
      continue;
    size_t inside = at + 2 + strspn(text + at + 2, " \t\r\n");
    if (text[inside] == '{')
      return (uint32_t)inside;
  }
  return 0;
}

const GlslJson *
glsl_json_member(const GlslJson *object, const char *key)
{
  size_t size = strlen(key);
  EACH_JSON (member, object) {
    const char *name = member->text + member->key.start;
    size_t same = 0;
    while (same < size && ascii_lower(name[same]) == ascii_lower(key[same]))
      same++;
    if (same == size && member->key.end - member->key.start == size)
      return member;
  }
  return NULL;
}

static uint32_t
take_hex(const char *text, uint32_t *at)
{
  static const char digits[] = "0123456789abcdef";
  uint32_t unit = 0;
  for (int i = 0; i < 4 && text[*at] && strchr(digits, ascii_lower(text[*at])); i++)
    unit = unit * 16 + (uint32_t)(strchr(digits, ascii_lower(text[(*at)++])) - digits);
  return unit;
}

void
glsl_json_unescape(const char *text, uint32_t *offset, Buffer *out)
{
  static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
  bool is_escaped = text[*offset] == '\\';
  *offset += is_escaped;
  char byte = text[(*offset)++];
  if (is_escaped && byte == 'u') {
    uint32_t point = take_hex(text, offset);
    if (point >> 10 == 0xD800 >> 10 && strncmp(text + *offset, "\\u", 2) == 0) {
      *offset += 2;
      point = 0x10000 + (point % 1024 << 10) + take_hex(text, offset) % 1024;
    }
    char bytes[UTF8_MAX_BYTES];
    buffer_add(out, bytes, utf8_encode(point ? point : UTF8_REPLACEMENT, bytes));
  } else if (is_escaped && strchr(letters, byte)) {
    buffer_add_char(out, meanings[strchr(letters, byte) - letters]);
  } else {
    buffer_add_char(out, byte);
  }
}

const char *
glsl_json_text(Arena *arena, const GlslJson *json)
{
  if (!json || json->kind < GLSL_JSON_STRING || glsl_range_is(json->text, json->range, "null"))
    return "";
  uint32_t quotes = json->kind == GLSL_JSON_STRING;
  Buffer plain = {0};
  for (uint32_t at = json->range.start + quotes; at < json->range.end - quotes;)
    glsl_json_unescape(json->text, &at, &plain);
  const char *text = buffer_text(&plain);
  text = arena_copy(arena, text, utf8_valid_size(text, plain.size));
  buffer_free(&plain);
  return text;
}

bool
glsl_json_number(const GlslJson *json, double *number)
{
  return json && glsl_scan_number(json->text + json->range.start + (json->kind == GLSL_JSON_STRING),
                                  number) > 0;
}

bool
glsl_json_is_true(const GlslJson *json)
{
  double number;
  return glsl_json_number(json, &number) && number != 0;
}
