#include <string.h>

#include "base/i18n.h"
#include "render/text/bitmap-font.h"
#include "render/text/glyph.h"

bool
font_is_vector(const void *bytes, size_t size)
{
  return size < strlen(BITMAP_FONT_MAGIC) ||
         memcmp(bytes, BITMAP_FONT_MAGIC, strlen(BITMAP_FONT_MAGIC)) != 0;
}

bool
font_refuse_damaged(const char *name, Problem *problem)
{
  return problem_set(problem, _("the font “%s” is damaged or cut off. Copy it again"), name);
}

Font *
font_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  return font_is_vector(bytes, size) ? vector_font_decode(bytes, size, name, problem)
                                     : bitmap_font_decode(bytes, size, name, problem);
}

Font *
font_ref(Font *font)
{
  if (font)
    font->references++;
  return font;
}

void
font_unref(Font *font)
{
  if (font && --font->references == 0)
    font->kind->free(font);
}

float
font_own_size(const Font *font)
{
  return font ? font->own_size : pixel_font.own_size;
}

void
glyphs_reverse(Glyphs *glyphs, size_t first)
{
  for (size_t end = glyphs->count; first + 1 < end; first++) {
    Glyph last = glyphs->items[--end];
    glyphs->items[end] = glyphs->items[first];
    glyphs->items[first] = last;
  }
}
