#include "lang/glsl/tokens.h"

#include <string.h>

#include "base/utf8.h"

static bool
starts_with(const char *text, const char *start)
{
  return strncmp(text, start, strlen(start)) == 0;
}

size_t
glsl_space_size(const char *text)
{
  /* Code that is copied from a web page has no-break spaces. */
  static const char *const spaces[] = {"\\\r\n", "\\\n", "\\\r", "\u00A0", "\uFEFF", "\u200B"};
  if (starts_with(text, "//"))
    return strcspn(text, "\r\n");
  if (starts_with(text, "/*")) {
    const char *end = strstr(text + 2, "*/");
    return end ? (size_t)(end + 2 - text) : strlen(text);
  }
  for (size_t i = 0; i < COUNT_OF(spaces); i++)
    if (*text == *spaces[i] && starts_with(text, spaces[i]))
      return strlen(spaces[i]);
  return *text && strchr(" \t\r\n\f\v", *text);
}

size_t
glsl_word_size(const char *text)
{
  size_t size = 0;
  for (char c; (c = ascii_lower(text[size])) == '_' || ascii_is_digit(c) || (c >= 'a' && c <= 'z');)
    size++;
  return size;
}

static size_t
number_size(const char *text)
{
  for (size_t size = 0;; size++) {
    size += glsl_word_size(text + size);
    bool is_sign = (text[size] == '+' || text[size] == '-') && ascii_lower(text[size - 1]) == 'e';
    if (text[size] != '.' && !is_sign)
      return size;
  }
}

static GlslTokenKind
scan(const char *text, size_t *size)
{
  if (ascii_is_digit(text[*text == '.'])) {
    *size = number_size(text);
    return GLSL_NUMBER;
  }
  *size = glsl_word_size(text);
  if (*size > 0)
    return GLSL_WORD;
  if (!*text)
    return GLSL_END;
  do
    ++*size;
  while (utf8_is_continuation(text[*size]));
  return GLSL_MARK;
}

GlslToken *
glsl_tokenize(const char *text)
{
  ARRAY(GlslToken) tokens = {0};
  bool is_in_directive = false;
  for (uint32_t at = 0;;) {
    GlslToken token = {.starts_line = at == 0};
    size_t size;
    for (; (size = glsl_space_size(text + at)); at += (uint32_t)size)
      token.starts_line |= text[at] == '\n' || text[at] == '\r';
    if (token.starts_line)
      is_in_directive = text[at] == '#' || text[at] == '@';

    token.kind = scan(text + at, &size);
    token.range = (GlslRange){at, at + (uint32_t)size};
    token.is_in_directive = is_in_directive;
    ARRAY_PUSH(&tokens, token);
    if (token.kind == GLSL_END)
      return tokens.items;
    at = token.range.end;
  }
}

bool
glsl_range_is(const char *text, GlslRange range, const char *word)
{
  size_t size = range.end - range.start;
  return size == strlen(word) && memcmp(text + range.start, word, size) == 0;
}

bool
glsl_range_is_one_of(const char *text, GlslRange range, const char *words)
{
  size_t size = range.end - range.start;
  for (const char *word = words + 1; *word; word += strcspn(word, " ") + 1)
    if (strcspn(word, " ") == size && memcmp(word, text + range.start, size) == 0)
      return true;
  return false;
}

const GlslToken *
glsl_next_line(const GlslToken *token)
{
  while (token->kind != GLSL_END && !(++token)->starts_line)
    continue;
  return token;
}
