#include "base/i18n.h"
#include "render/text/field.h"
#include "render/text/glyph.h"
#include "render/text/kerning.h"
#include "render/text/stb-outlines.h"

enum {
  MARGIN = FIELD_RANGE / 2 + 1,
  LARGEST_FIELD = FIELD_TEXELS_PER_EM * 8,
  SYMBOL_PAGE = 0xF000, /* where fonts of pictures keep their characters */
  NO_BREAK_SPACE = 0xA0,
};

typedef struct {
  bool is_made;
  GlyphShape shape;
} KeptShape;

struct Font {
  unsigned references;
  Table file, characters, advances;
  unsigned glyph_count, advance_count;
  float unit; /* of the font's coordinates, in ems */
  Kerning kerning;
  stbtt_fontinfo outlines;
  KeptShape *shapes;
};

static bool
check_file(Table file, const char *name, Problem *problem)
{
  if (file.size > LIMIT_FONT_FILE_BYTES)
    return problem_set(problem, _("the font “%s” is larger than the limit of %d MiB"), name,
                       LIMIT_FONT_FILE_BYTES >> 20);
  switch (sfnt_check(file)) {
  case SFNT_UNKNOWN:
    return problem_set(problem, _("“%s” cannot be read as a font. Use a .ttf or .otf file"), name);
  case SFNT_WEB_FONT:
    return problem_set(problem, _("“%s” is a WOFF web font. Use its .ttf or .otf form"), name);
  case SFNT_NO_OUTLINES:
    return problem_set(problem,
                       _("the font “%s” has only bitmaps or variable CFF2 outlines. Use a font "
                         "with TrueType or CFF outlines"),
                       name);
  case SFNT_DAMAGED:
    return problem_set(problem, _("the font “%s” is damaged or cut off. Copy it again"), name);
  case SFNT_SOUND: break;
  }
  return true;
}

Font *
font_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  if (!check_file((Table){bytes, size}, name, problem))
    return NULL;
  Table file = {memory_copy(bytes, size), size};
  Font *font = NEW(Font);
  *font = (Font){
      .references = 1,
      .file = file,
      .characters = sfnt_character_map(file),
      .advances = sfnt_table(file, "hmtx"),
      .glyph_count = table_u16(sfnt_table(file, "maxp"), 4),
      .advance_count = table_u16(sfnt_table(file, "hhea"), 34),
      .unit = 1.0F / (float)table_u16(sfnt_table(file, "head"), 18),
      .kerning = kerning_find(file),
  };
  font->shapes = NEW_MANY(KeptShape, font->glyph_count + 1);
  stb_open_outlines(&font->outlines, file);
  return font;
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
  if (!font || --font->references > 0)
    return;
  for (unsigned i = 0; i <= font->glyph_count; i++)
    picture_unref(font->shapes[i].shape.field);
  free(font->shapes);
  kerning_free(&font->kerning);
  free((void *)font->file.bytes);
  free(font);
}

FontMetrics
vector_font_metrics(const Font *font)
{
  Table header = sfnt_table(font->file, "hhea");
  int ascent = table_s16(header, 4), height = ascent + abs(table_s16(header, 6));
  if (ascent <= 0)
    return (FontMetrics){1, 1.25F};
  int gap = table_s16(header, 8) > 0 ? table_s16(header, 8) : 0;
  return (FontMetrics){(float)ascent * font->unit, (float)(height + gap) * font->unit};
}

Glyph
vector_font_glyph(const Font *font, uint32_t code_point)
{
  unsigned index = sfnt_glyph_index(font->characters, code_point);
  if (index == 0 && code_point == NO_BREAK_SPACE)
    return vector_font_glyph(font, ' ');
  if (index == 0 && code_point < 0x100)
    index = sfnt_glyph_index(font->characters, SYMBOL_PAGE + code_point);
  if (index >= font->glyph_count)
    index = 0;
  size_t place = index < font->advance_count ? index : font->advance_count - 1;
  return (Glyph){(int)index, (float)table_u16(font->advances, place * 4) * font->unit};
}

float
vector_font_kerning(Font *font, int first, int second)
{
  return (float)kerning_between(&font->kerning, (unsigned)first, (unsigned)second) * font->unit;
}

/* In texels from the glyph's origin. */
static Outline
read_outline(const Font *font, int index)
{
  Outline outline = {0};
  stbtt_vertex *vertices = NULL;
  int count = sfnt_check_glyph(font->file, (unsigned)index)
                  ? stbtt_GetGlyphShape(&font->outlines, index, &vertices)
                  : 0;
  double scale = font->unit * FIELD_TEXELS_PER_EM;
  Point from = {0};
  for (int i = 0; i < count; i++) {
    const stbtt_vertex *vertex = &vertices[i];
    Point to = {vertex->x * scale, -vertex->y * scale};
    Point pull = {vertex->cx * scale, -vertex->cy * scale};
    if (vertex->type == STBTT_vline)
      outline_add_line(&outline, from, to);
    else if (vertex->type == STBTT_vcurve)
      outline_add_curve(&outline, from, point_mix(from, pull, 2 / 3.0),
                        point_mix(to, pull, 2 / 3.0), to);
    else if (vertex->type == STBTT_vcubic)
      outline_add_curve(&outline, from, pull, (Point){vertex->cx1 * scale, -vertex->cy1 * scale},
                        to);
    from = to;
  }
  stbtt_FreeShape(&font->outlines, vertices);
  return outline;
}

static Patch
in_ems(Point corner, double width, double height, double fineness)
{
  double texel = 1 / (FIELD_TEXELS_PER_EM * fineness);
  return (Patch){(float)(corner.x * texel), (float)(corner.y * texel), (float)(width * texel),
                 (float)(height * texel)};
}

/* A stroke must be about two texels wide to keep its shape, so a hairline gets a finer field. Twice
 * the area over the length of the edge is roughly the width of the strokes. */
static double
choose_fineness(const Outline *outline)
{
  double double_area = 0, length = 0;
  EACH_ITEM (Segment, segment, &outline->segments) {
    Point step = segment_step(segment);
    double_area += point_cross(segment->from, segment->to);
    length += sqrt(point_dot(step, step));
  }
  return fabs(double_area) < 2 * length ? 2 : 1;
}

static Point
scaled(Point point, double factor)
{
  return (Point){point.x * factor, point.y * factor};
}

static GlyphShape
make_shape(Outline *outline)
{
  double fineness = choose_fineness(outline);
  Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  EACH_ITEM (Segment, segment, &outline->segments) {
    *segment = (Segment){scaled(segment->from, fineness), scaled(segment->to, fineness)};
    low = (Point){fmin(low.x, segment->to.x), fmin(low.y, segment->to.y)};
    high = (Point){fmax(high.x, segment->to.x), fmax(high.y, segment->to.y)};
  }
  Point size = point_minus(high, low);
  if (!(size.x > 0 && size.x < LARGEST_FIELD && size.y < LARGEST_FIELD))
    return (GlyphShape){0};

  Point corner = {floor(low.x) - MARGIN, floor(low.y) - MARGIN};
  Box source = {0, 0, (int)ceil(high.x - corner.x) + MARGIN, (int)ceil(high.y - corner.y) + MARGIN};
  EACH_ITEM (Segment, segment, &outline->segments)
    *segment = (Segment){point_minus(segment->from, corner), point_minus(segment->to, corner)};
  return (GlyphShape){field_from_outline(outline, source.width, source.height), source,
                      in_ems(corner, source.width, source.height, fineness),
                      in_ems(low, size.x, size.y, fineness)};
}

GlyphShape
vector_font_shape(Font *font, int index)
{
  KeptShape *kept = &font->shapes[index];
  if (!kept->is_made) {
    Outline outline = read_outline(font, index);
    *kept = (KeptShape){true, make_shape(&outline)};
    ARRAY_FREE(&outline.segments);
  }
  return kept->shape;
}
