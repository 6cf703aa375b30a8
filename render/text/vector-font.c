/* TrueType and OpenType fonts, through HarfBuzz. No other file of a player uses it. */
#include <hb.h>

#include "render/text/glyph-shape.h"

typedef struct {
  bool is_made;
  GlyphShape shape;
} KeptShape;

typedef struct {
  Font font;
  hb_font_t *face;
  hb_buffer_t *buffer;
  float unit; /* of the font's coordinates, in ems */
  unsigned glyph_count;
  KeptShape *shapes;
} VectorFont;

static bool
has(const Font *font, uint32_t code_point)
{
  hb_codepoint_t index;
  return hb_font_get_nominal_glyph(((const VectorFont *)font)->face, code_point, &index);
}

static bool
goes_with_any_script(hb_script_t script)
{
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

/* Gives the end of the stretch in one script that starts at `start`. */
static size_t
find_script(const TextRun *run, size_t start, hb_script_t *script)
{
  *script = HB_SCRIPT_COMMON;
  for (size_t i = start; i < run->end; i++) {
    hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), run->line[i]);
    if (goes_with_any_script(own))
      continue;
    if (*script != HB_SCRIPT_COMMON && own != *script)
      return i;
    *script = own;
  }
  /* Many fonts kern their digits and punctuation only as Latin. */
  if (*script == HB_SCRIPT_COMMON && !run->is_right_to_left)
    *script = HB_SCRIPT_LATIN;
  return run->end;
}

/* Adds the glyphs in the order of reading. No language is set, since the machine's own would make
 * frames differ. */
static void
shape_script(const VectorFont *self, const TextRun *run, hb_script_t script, Glyphs *glyphs)
{
  hb_buffer_t *buffer = self->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, script);
  hb_buffer_add_utf32(buffer, run->line, (int)run->line_length, (unsigned)run->start,
                      (int)(run->end - run->start));
  hb_shape(self->face, buffer, NULL, 0);
  if (run->is_right_to_left)
    hb_buffer_reverse(buffer);

  unsigned count;
  const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
  for (unsigned i = 0; places && i < count; i++)
    ARRAY_PUSH(glyphs, (Glyph){infos[i].codepoint < self->glyph_count ? (int)infos[i].codepoint : 0,
                               infos[i].cluster, (float)places[i].x_advance * self->unit,
                               (float)places[i].x_offset * self->unit,
                               -(float)places[i].y_offset * self->unit});
}

static void
shape(const Font *font, const TextRun *run, Glyphs *glyphs)
{
  size_t first = glyphs->count;
  for (TextRun part = *run; part.start < run->end; part.start = part.end) {
    hb_script_t script;
    part.end = find_script(run, part.start, &script);
    shape_script((const VectorFont *)font, &part, script, glyphs);
  }
  if (run->is_right_to_left)
    glyphs_reverse(glyphs, first);
}

typedef struct {
  Outline outline;
  double scale;
} Tracing;

static Point
traced(const Tracing *tracing, float x, float y)
{
  return (Point){x * tracing->scale, -y * tracing->scale};
}

static void
trace_line(hb_draw_funcs_t *functions, void *data, hb_draw_state_t *pen, float x, float y,
           void *unused)
{
  Tracing *tracing = data;
  outline_add_line(&tracing->outline, traced(tracing, pen->current_x, pen->current_y),
                   traced(tracing, x, y));
}

/* HarfBuzz gives quadratic curves this way too. */
static void
trace_curve(hb_draw_funcs_t *functions, void *data, hb_draw_state_t *pen, float first_x,
            float first_y, float second_x, float second_y, float x, float y, void *unused)
{
  Tracing *tracing = data;
  outline_add_curve(&tracing->outline, traced(tracing, pen->current_x, pen->current_y),
                    traced(tracing, first_x, first_y), traced(tracing, second_x, second_y),
                    traced(tracing, x, y));
}

static Outline
read_outline(const VectorFont *self, unsigned index)
{
  Tracing tracing = {.scale = self->unit * FIELD_TEXELS_PER_EM};
  hb_draw_funcs_t *functions = hb_draw_funcs_create();
  hb_draw_funcs_set_line_to_func(functions, trace_line, NULL, NULL);
  hb_draw_funcs_set_cubic_to_func(functions, trace_curve, NULL, NULL);
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(self->face, index, functions, &tracing);
#else
  hb_font_get_glyph_shape(self->face, index, functions, &tracing);
#endif
  hb_draw_funcs_destroy(functions);
  return tracing.outline;
}

/* A field takes time to make, so it is made when it is first asked for. */
static GlyphShape
draw(const Font *font, int index)
{
  const VectorFont *self = (const VectorFont *)font;
  KeptShape *kept = &self->shapes[index];
  if (!kept->is_made) {
    Outline outline = read_outline(self, (unsigned)index);
    *kept = (KeptShape){true, glyph_shape_of_outline(&outline)};
    ARRAY_FREE(&outline.segments);
  }
  return kept->shape;
}

static void
free_font(Font *font)
{
  VectorFont *self = (VectorFont *)font;
  for (unsigned i = 0; i < self->glyph_count; i++)
    picture_unref(self->shapes[i].shape.picture);
  free(self->shapes);
  hb_buffer_destroy(self->buffer);
  hb_font_destroy(self->face);
  free(self);
}

static void
read_metrics(VectorFont *self)
{
  hb_font_extents_t extents = {0};
  bool has_own = hb_font_get_h_extents(self->face, &extents) && extents.ascender > 0;
  int height = extents.ascender - extents.descender + (extents.line_gap > 0 ? extents.line_gap : 0);
  self->font.ascent = has_own ? (float)extents.ascender * self->unit : 1;
  self->font.line_height = has_own ? (float)height * self->unit : 1.25F;
}

Font *
vector_font_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  static const FontKind kind = {true, has, shape, draw, free_font};
  hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
  hb_face_t *face = hb_face_create(blob, 0);
  VectorFont *self = NEW(VectorFont);
  *self = (VectorFont){
      .font = {&kind, 1, VECTOR_FONT_SIZE},
      .face = hb_font_create(face),
      .buffer = hb_buffer_create(),
      .unit = 1.0F / (float)hb_face_get_upem(face),
      .glyph_count = hb_face_get_glyph_count(face),
      .shapes = NEW_MANY(KeptShape, hb_face_get_glyph_count(face) + 1),
  };
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  hb_buffer_set_flags(self->buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  read_metrics(self);
  if (self->glyph_count > 0)
    return &self->font;
  free_font(&self->font);
  font_refuse_damaged(name, problem);
  return NULL;
}
