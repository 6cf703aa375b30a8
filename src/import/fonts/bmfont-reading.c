/* The three forms of a BMFont's list. */
#include <string.h>

#include "base/i18n.h"
#include "base/reader.h"
#include "import/fonts/bmfont.h"

#define BINARY_START "BMF\3"

static bool
is_binary(const Buffer *file)
{
  return g_str_has_prefix(buffer_text(file), BINARY_START);
}

static const char *
skip_blanks(const Buffer *file)
{
  return buffer_text(file) + strspn(buffer_text(file), " \t\r\n\xEF\xBB\xBF");
}

bool
bmfont_recognizes(const Buffer *file)
{
  const char *text = skip_blanks(file);
  return is_binary(file) || g_str_has_prefix(text, "info ") || g_str_has_prefix(text, "common ") ||
         (*text == '<' && strstr(text, "<common "));
}

typedef struct {
  const char **names, **values;
} Attributes;

static const char *
text_of(Attributes attributes, const char *name)
{
  for (size_t i = 0; attributes.names[i]; i++)
    if (g_str_equal(attributes.names[i], name))
      return attributes.values[i];
  return "";
}

static int32_t
number_of(Attributes attributes, const char *name)
{
  gint64 number = g_ascii_strtoll(text_of(attributes, name), NULL, 10);
  return (int32_t)CLAMP(number, -(1 << 24), 1 << 24);
}

static void
set_page(GlyphList *list, size_t page, const char *file, size_t length)
{
  if (page < LIMIT_FONT_PAGES && !list->pages[page])
    list->pages[page] = g_utf8_make_valid(file, (gssize)length);
}

/* A line of the text form has the same name and attributes as an element of the XML. */
static void
take_element(GMarkupParseContext *context, const char *tag, const char **names, const char **values,
             void *data, GError **error)
{
  GlyphList *list = data;
  Attributes all = {names, values};
  if (g_str_equal(tag, "char")) {
    ARRAY_PUSH(&list->glyphs,
               (BitmapGlyph){(uint32_t)number_of(all, "id"), (uint32_t)number_of(all, "page"),
                             number_of(all, "x"), number_of(all, "y"), number_of(all, "width"),
                             number_of(all, "height"), number_of(all, "xoffset"),
                             number_of(all, "yoffset"), number_of(all, "xadvance")});
  } else if (g_str_equal(tag, "kerning")) {
    ARRAY_PUSH(&list->pairs,
               (KerningPair){(uint32_t)number_of(all, "first"), (uint32_t)number_of(all, "second"),
                             number_of(all, "amount")});
  } else if (g_str_equal(tag, "info")) {
    list->size = number_of(all, "size");
    list->is_windows_1252 =
        g_str_equal(text_of(all, "unicode"), "0") && g_str_equal(text_of(all, "charset"), "ANSI");
  } else if (g_str_equal(tag, "common")) {
    list->line_height = number_of(all, "lineHeight");
    list->base = number_of(all, "base");
    list->is_packed = number_of(all, "packed") != 0;
  } else if (g_str_equal(tag, "page")) {
    set_page(list, (size_t)number_of(all, "id"), text_of(all, "file"),
             strlen(text_of(all, "file")));
  } else if (g_str_equal(tag, "chars")) {
    list->stated_glyphs = number_of(all, "count");
  } else if (g_str_equal(tag, "distanceField")) {
    list->is_distance_field = true;
  }
}

/* Ends the word at `*next` with a zero byte, and moves past that. */
static const char *
cut_word(char **next, const char *ends)
{
  char *word = *next;
  *next += strcspn(word, ends);
  if (**next)
    *(*next)++ = 0;
  return word;
}

static void
read_line(GlyphList *list, char *line)
{
  enum { MOST_ATTRIBUTES = 32 };
  const char *names[MOST_ATTRIBUTES + 1] = {0}, *values[MOST_ATTRIBUTES + 1] = {0};
  line += strspn(line, " \t");
  const char *tag = cut_word(&line, " \t");
  for (size_t i = 0; i < MOST_ATTRIBUTES && *(line += strspn(line, " \t")); i++) {
    names[i] = cut_word(&line, "=");
    bool is_quoted = *line == '"';
    line += is_quoted;
    values[i] = cut_word(&line, is_quoted ? "\"" : " \t");
  }
  take_element(NULL, tag, names, values, list, NULL);
}

static void
read_text(GlyphList *list, const char *text)
{
  g_autofree char *copy = g_strdup(text);
  for (char *next = copy; *next;)
    read_line(list, (char *)cut_word(&next, "\r\n"));
}

static bool
read_xml(GlyphList *list, const char *text, const char *name, Problem *problem)
{
  static const GMarkupParser parser = {take_element};
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, list, NULL);
  if (g_markup_parse_context_parse(context, valid, -1, NULL) &&
      g_markup_parse_context_end_parse(context, NULL))
    return true;
  int line;
  g_markup_parse_context_get_position(context, &line, NULL);
  return problem_set(problem, _("the font “%s” has faulty XML in line %d. Export it again"), name,
                     line);
}

static void
read_binary_glyph(GlyphList *list, Reader *in)
{
  BitmapGlyph glyph = {reader_u32(in)};
  glyph.x = reader_u16(in);
  glyph.y = reader_u16(in);
  glyph.width = reader_u16(in);
  glyph.height = reader_u16(in);
  glyph.left = (int16_t)reader_u16(in);
  glyph.top = (int16_t)reader_u16(in);
  glyph.advance = (int16_t)reader_u16(in);
  glyph.page = reader_u8(in);
  reader_u8(in);
  ARRAY_PUSH(&list->glyphs, glyph);
}

static void
read_block(GlyphList *list, uint8_t type, Reader *in)
{
  enum { INFO = 1, COMMON, PAGES, GLYPHS, PAIRS };
  if (type == INFO) {
    list->size = (int16_t)reader_u16(in);
    /* The format's manual and its program number the bits from opposite ends. */
    bool is_unicode = reader_u8(in) & 0x42;
    list->is_windows_1252 = !is_unicode && reader_u8(in) == 0;
  } else if (type == COMMON) {
    list->line_height = reader_u16(in);
    list->base = reader_u16(in);
    reader_bytes(in, 6);
    list->is_packed = reader_u8(in) & 0x81;
  }
  for (size_t page = 0; type == PAGES && in->left > 0 && !in->failed; page++) {
    size_t length = strnlen((const char *)in->next, in->left);
    set_page(list, page, (const char *)in->next, length);
    reader_bytes(in, length + 1);
  }
  while (type == GLYPHS && in->left > 0 && !in->failed)
    read_binary_glyph(list, in);
  while (type == PAIRS && in->left > 0 && !in->failed) {
    KerningPair pair = {reader_u32(in)};
    pair.second = reader_u32(in);
    pair.amount = (int16_t)reader_u16(in);
    ARRAY_PUSH(&list->pairs, pair);
  }
}

static bool
read_binary(GlyphList *list, const Buffer *file)
{
  Reader in = reader_of(file->data, file->size);
  reader_bytes(&in, strlen(BINARY_START));
  while (in.left > 0 && !in.failed) {
    uint8_t type = reader_u8(&in);
    size_t size = reader_u32(&in);
    const void *bytes = reader_bytes(&in, size);
    Reader block = reader_of(bytes, bytes ? size : 0);
    read_block(list, type, &block);
    in.failed |= block.failed;
  }
  return !in.failed;
}

bool
glyph_list_read(GlyphList *list, const Buffer *file, const char *name, Problem *problem)
{
  if (is_binary(file))
    return read_binary(list, file) || font_refuse_damaged(name, problem);
  if (*skip_blanks(file) == '<')
    return read_xml(list, skip_blanks(file), name, problem);
  read_text(list, skip_blanks(file));
  return true;
}

void
glyph_list_free(GlyphList *list)
{
  for (size_t i = 0; i < LIMIT_FONT_PAGES; i++)
    g_free(list->pages[i]);
  ARRAY_FREE(&list->glyphs);
  ARRAY_FREE(&list->pairs);
}
