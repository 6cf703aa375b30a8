#include "import/fonts/fonts.h"

#include <hb.h>
#include <string.h>

#include "base/i18n.h"
#include "base/reader.h"
#include "import/fonts/bmfont.h"

enum { SAMPLED_CHARACTERS = 64 };

static bool
starts_with(const Buffer *file, const char tag[4])
{
  return file->size >= 4 && memcmp(file->data, tag, 4) == 0;
}

/* HarfBuzz takes a table that is cut off for a shorter one, and would draw letters as nothing. */
static bool
has_whole_tables(const Buffer *file)
{
  Reader in = reader_of(file->data, file->size);
  if (starts_with(file, "ttcf")) {
    reader_bytes(&in, 12);
    size_t first_font = reader_u32_big_endian(&in);
    in = reader_of(file->data, file->size);
    reader_bytes(&in, first_font);
  }
  reader_bytes(&in, 4);
  uint32_t count = reader_u32_big_endian(&in) >> 16;
  reader_bytes(&in, 4);
  for (uint32_t i = 0; i < count; i++) {
    reader_bytes(&in, 8);
    uint64_t start = reader_u32_big_endian(&in);
    if (start + reader_u32_big_endian(&in) > file->size)
      return false;
  }
  return !in.failed;
}

static bool
has_table(hb_face_t *face, const char *tag)
{
  hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tag, 4));
  bool is_there = hb_blob_get_length(table) > 0;
  hb_blob_destroy(table);
  return is_there;
}

static void
note_ink(hb_draw_funcs_t *functions, void *has_ink, hb_draw_state_t *pen, float x, float y,
         void *unused)
{
  *(bool *)has_ink = true;
}

/* A font of bitmaps often has a table of outlines too, in which they are all empty. */
static bool
most_have_outlines(hb_face_t *face, const hb_set_t *characters)
{
  hb_font_t *font = hb_font_create(face);
  hb_draw_funcs_t *functions = hb_draw_funcs_create();
  hb_draw_funcs_set_move_to_func(functions, note_ink, NULL, NULL);
  unsigned stride = hb_set_get_population(characters) / SAMPLED_CHARACTERS + 1, seen = 0;
  int balance = 0;
  for (hb_codepoint_t c = ' ', glyph; hb_set_next(characters, &c);)
    if (seen++ % stride == 0 && hb_font_get_nominal_glyph(font, c, &glyph)) {
      bool has_ink = false;
#if HB_VERSION_ATLEAST(7, 0, 0)
      hb_font_draw_glyph(font, glyph, functions, &has_ink);
#else
      hb_font_get_glyph_shape(font, glyph, functions, &has_ink);
#endif
      balance += has_ink ? 1 : -1;
    }
  hb_draw_funcs_destroy(functions);
  hb_font_destroy(font);
  return balance > 0;
}

static bool
check_face(hb_face_t *face, const char *name, Problem *problem)
{
  hb_set_t *characters = hb_set_create();
  hb_face_collect_unicodes(face, characters);
  bool has_outlines = has_table(face, "glyf") || has_table(face, "CFF ") || has_table(face, "CFF2");
  bool has_pictures = has_table(face, "EBDT") || has_table(face, "CBDT") ||
                      has_table(face, "bdat") || has_table(face, "sbix") ||
                      has_table(face, "COLR") || has_table(face, "SVG ");
  bool is_only_pictures = has_pictures && !most_have_outlines(face, characters);
  bool has_characters = !hb_set_is_empty(characters);
  hb_set_destroy(characters);

  if (is_only_pictures)
    return problem_set(problem,
                       _("the font “%s” has only bitmaps or colored pictures. Use a font with "
                         "outlines, or make a BMFont of it"),
                       name);
  if (!has_outlines || hb_face_get_glyph_count(face) == 0)
    return font_refuse_damaged(name, problem);
  return has_characters ||
         problem_set(problem,
                     _("the font “%s” does not say which Unicode characters it has. Generate it "
                       "again in a font editor"),
                     name);
}

static bool
check_vector_font(const Buffer *file, const char *name, Problem *problem)
{
  if (starts_with(file, "wOFF") || starts_with(file, "wOF2"))
    return problem_set(problem, _("“%s” is a WOFF web font. Use its .ttf or .otf form"), name);
  if (!starts_with(file, "\0\1\0\0") && !starts_with(file, "OTTO") && !starts_with(file, "true") &&
      !starts_with(file, "ttcf"))
    return problem_set(
        problem, _("“%s” cannot be read as a font. Use a TrueType, OpenType or BMFont file"), name);
  if (!has_whole_tables(file))
    return font_refuse_damaged(name, problem);

  hb_blob_t *blob =
      hb_blob_create(file->data, (unsigned)file->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *face = hb_face_create(blob, 0);
  bool is_fine = check_face(face, name, problem);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return is_fine;
}

bool
font_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  if (!files->read(files, path, LIMIT_FONT_FILE_BYTES, stored, problem))
    return false;
  if (!bmfont_recognizes(stored))
    return check_vector_font(stored, path, problem);

  Buffer file = *stored;
  *stored = (Buffer){0};
  bool is_fine = bmfont_import(files, path, &file, stored, problem);
  buffer_free(&file);
  return is_fine;
}
