#include "import/fonts/bmfont.h"

#include <string.h>

#include "base/i18n.h"
#include "import/images/images.h"

static bool
check_list(const GlyphList *list, const char *name, Problem *problem)
{
  if (list->is_distance_field || list->is_packed)
    return problem_set(problem,
                       _("the font “%s” holds distance fields or packed channels. Export it as "
                         "plain pictures, or load the font that it was made from"),
                       name);
  /* Some programs count one glyph too many. */
  return (list->line_height > 0 && list->base >= 0 && list->glyphs.count > 0 &&
          (int)list->glyphs.count + 1 >= list->stated_glyphs) ||
         font_refuse_damaged(name, problem);
}

/* BMFont's 8-bit pages are white on black. */
static void
take_grey_as_alpha(Picture *page)
{
  uint8_t *end = page->pixels + picture_bytes(page);
  for (const uint8_t *pixel = page->pixels; pixel < end; pixel += 4)
    if (pixel[3] != 255 || pixel[0] != pixel[1] || pixel[0] != pixel[2])
      return;
  for (uint8_t *pixel = page->pixels; pixel < end; pixel += 4) {
    pixel[3] = pixel[0];
    memset(pixel, pixel[3] ? 255 : 0, 3);
  }
}

static Picture *
read_page(Files *files, const char *font, const char *file, Problem *problem)
{
  g_autofree char *folder = g_path_get_dirname(font);
  g_autofree char *written = g_build_filename(folder, file, NULL);
  Path path;
  Buffer stored = {0};
  Picture *page = NULL;
  if (files_find(files, written, &path, problem) &&
      image_import(files, path.text, &stored, problem))
    page = picture_decode(stored.data, stored.size, path.text, problem);
  buffer_free(&stored);
  if (page)
    take_grey_as_alpha(page);
  return page;
}

static bool
check_glyphs(const GlyphList *list, uint32_t index, const Picture *page, const char *name,
             Problem *problem)
{
  EACH_ITEM (BitmapGlyph, glyph, &list->glyphs)
    if (glyph->page == index && !bitmap_glyph_lies_on(glyph, page))
      return problem_set(problem,
                         _("the font “%s” has letters outside its picture “%s”. Export both again"),
                         name, list->pages[index]);
  return true;
}

static bool
store_pages(Files *files, const char *path, const GlyphList *list, Buffer *stored, Problem *problem)
{
  uint32_t last = 0;
  EACH_ITEM (BitmapGlyph, glyph, &list->glyphs)
    last = MAX(last, glyph->page);
  if (last >= LIMIT_FONT_PAGES)
    return problem_set(problem, _("the font “%s” has more than the limit of %d pictures"), path,
                       LIMIT_FONT_PAGES);
  buffer_add_u32(stored, last + 1);
  for (uint32_t i = 0; i <= last; i++) {
    if (!list->pages[i])
      return font_refuse_damaged(path, problem);
    Picture *page = read_page(files, path, list->pages[i], problem);
    bool is_fine = page && check_glyphs(list, i, page, path, problem);
    Buffer png = {0};
    if (is_fine)
      picture_encode_png(page, &png);
    buffer_add_u32(stored, (uint32_t)png.size);
    buffer_add(stored, buffer_text(&png), png.size);
    buffer_free(&png);
    picture_unref(page);
    if (!is_fine)
      return false;
  }
  return true;
}

static uint32_t
from_windows_1252(uint32_t code)
{
  char byte = (char)code;
  g_autofree char *text =
      code >= 0x80 && code < 0xA0 ? g_convert(&byte, 1, "UTF-8", "CP1252", NULL, NULL, NULL) : NULL;
  return text ? g_utf8_get_char(text) : code;
}

static void
store_rows(void *rows, size_t count, size_t size, GCompareFunc compare, Buffer *stored)
{
  buffer_add_u32(stored, (uint32_t)count);
  if (count == 0)
    return;
  qsort(rows, count, size, compare);
  buffer_add(stored, rows, count * size);
}

static bool
store(Files *files, const char *path, GlyphList *list, Buffer *stored, Problem *problem)
{
  buffer_add_text(stored, BITMAP_FONT_MAGIC);
  buffer_add_u32(stored, BITMAP_FONT_VERSION);
  /* A size below 0 is that of the letters, and not of their lines. */
  buffer_add_u32(stored, (uint32_t)(list->size ? abs(list->size) : list->line_height));
  buffer_add_u32(stored, (uint32_t)list->line_height);
  buffer_add_u32(stored, (uint32_t)list->base);
  if (!store_pages(files, path, list, stored, problem))
    return false;
  if (list->is_windows_1252) {
    EACH_ITEM (BitmapGlyph, glyph, &list->glyphs)
      glyph->code_point = from_windows_1252(glyph->code_point);
    EACH_ITEM (KerningPair, pair, &list->pairs)
      *pair = (KerningPair){from_windows_1252(pair->first), from_windows_1252(pair->second),
                            pair->amount};
  }
  store_rows(list->glyphs.items, list->glyphs.count, sizeof(BitmapGlyph), bitmap_glyph_compare,
             stored);
  store_rows(list->pairs.items, list->pairs.count, sizeof(KerningPair), kerning_pair_compare,
             stored);
  return true;
}

bool
bmfont_import(Files *files, const char *path, const Buffer *file, Buffer *stored, Problem *problem)
{
  GlyphList list = {0};
  bool is_fine = glyph_list_read(&list, file, path, problem) && check_list(&list, path, problem) &&
                 store(files, path, &list, stored, problem);
  glyph_list_free(&list);
  return is_fine;
}
