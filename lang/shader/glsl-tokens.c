#include "lang/shader/glsl-tokens.h"

#include <string.h>

#include "base/utf8.h"

static bool
starts_with(const char *text, const char *start)
{
  return strncmp(text, start, strlen(start)) == 0;
}

/* How many bytes of space or comment stand at the start of `text`, taken one at a time. */
static size_t
space_size(const char *text)
{
  if (starts_with(text, "//"))
    return strcspn(text, "\r\n");
  const char *end = starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
  if (end)
    return end + 2 - text;
  if (starts_with(text, "/*"))
    return strlen(text);
  if (starts_with(text, "\u00A0") || starts_with(text, "\uFEFF"))
    return *text == '\xC2' ? 2 : 3;
  return *text && strchr(" \t\r\n\f\v", *text);
}

static size_t
word_size(const char *text)
{
  size_t size = 0;
  for (char c; (c = ascii_lower(text[size])) == '_' || ascii_is_digit(c) || (c >= 'a' && c <= 'z');)
    size++;
  return size;
}

static size_t
number_size(const char *text)
{
  size_t size = 0;
  for (;; size++) {
    size += word_size(text + size);
    bool is_sign = (text[size] == '+' || text[size] == '-') && ascii_lower(text[size - 1]) == 'e';
    if (text[size] != '.' && !is_sign)
      return size;
  }
}

static GlslTokenKind
scan(const char *text, size_t left, size_t *size)
{
  if (ascii_is_digit(text[*text == '.'])) {
    *size = number_size(text);
    return GLSL_NUMBER;
  }
  if (*text == '@' || *text == '#') {
    size_t word = 1 + (*text == '#' ? strspn(text + 1, " \t") : 0);
    *size = word + word_size(text + word);
    return *text == '@' ? GLSL_TAG : GLSL_DIRECTIVE;
  }
  *size = word_size(text);
  if (*size > 0)
    return GLSL_WORD;
  utf8_next(text, left, size);
  return GLSL_MARK;
}

GlslToken *
glsl_tokenize(const Source *source)
{
  ARRAY(GlslToken) tokens = {0};
  for (uint32_t at = 0;; at = ARRAY_LAST(&tokens).span.end) {
    uint32_t start = at;
    size_t size;
    while ((size = space_size(source->text + start)))
      start += (uint32_t)size;

    GlslToken token = {.line = tokens.count ? ARRAY_LAST(&tokens).line : 1,
                       .follows_space = start > at};
    while (token.line < source->line_starts.count && source->line_starts.items[token.line] <= start)
      token.line++;
    if (start < source->size)
      token.kind = scan(source->text + start, source->size - start, &size);
    token.span = (Span){source->file, start, start + (uint32_t)size};
    ARRAY_PUSH(&tokens, token);
    if (token.kind == GLSL_END)
      return tokens.items;
  }
}
