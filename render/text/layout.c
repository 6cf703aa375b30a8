#include "render/text/layout.h"

#include "render/text/characters.h"
#include "render/text/shaping.h"

enum { TAB_SPACES = 4 };

/* Sums of advances are this exact, in pixels. */
#define SLACK 0.001F

/* What a character adds to a line. A ligature's or a syllable's first has it all. */
typedef struct {
  float advance;
  bool starts_cluster;
} Step;

typedef struct {
  const Text *text;
  Shaper shaper;
  ARRAY(Step) steps; /* of the paragraph, if it wraps */
  float tab_stop;    /* 0 until it is needed */
  bool places_glyphs;
  Layout layout;
} Setter;

typedef struct {
  size_t end, next; /* the spaces at which it wraps lie between the two */
} Break;

static bool
is_space(uint32_t c)
{
  return c == ' ' || c == '\t';
}

static float
pass_tab(Setter *setter, float x)
{
  if (setter->tab_stop == 0) {
    const Font *font = setter->shaper.fonts[0];
    Glyphs zero = {0};
    font->kind->shape(font, &(TextRun){U"0", 1, 0, 1}, &zero);
    float digit = zero.count ? zero.items[0].advance : 0.5F;
    setter->tab_stop = fmaxf(digit * setter->layout.size * TAB_SPACES, 1);
    ARRAY_FREE(&zero);
  }
  return (floorf(x / setter->tab_stop + SLACK) + 1) * setter->tab_stop;
}

static float
width_up_to(const Setter *setter, float x)
{
  return fmaxf(x - setter->shaper.fonts[0]->gap * setter->layout.size, 0);
}

static void
find_steps(Setter *setter)
{
  size_t count = setter->shaper.characters.count;
  setter->steps.count = 0;
  while (setter->steps.count < count)
    ARRAY_PUSH(&setter->steps, (Step){0});
  shaper_shape_line(&setter->shaper, 0, count);
  EACH_ITEM (Glyph, glyph, &setter->shaper.glyphs) {
    Step *step = &setter->steps.items[glyph->cluster];
    *step = (Step){step->advance + glyph->advance * setter->layout.size, true};
  }
}

static Break
find_break(Setter *setter, size_t start)
{
  const uint32_t *characters = setter->shaper.characters.items;
  size_t count = setter->shaper.characters.count;
  Break best = {0};
  float x = 0;
  for (size_t i = start; setter->text->wrap > 0 && i < count; i++) {
    Step step = setter->steps.items[i];
    bool follows_word = i > start && !is_space(characters[i - 1]);
    bool has_width = width_up_to(setter, x) > 0;
    x = characters[i] == '\t' ? pass_tab(setter, x) : x + step.advance;
    if (is_space(characters[i])) {
      best = (Break){follows_word || i == start ? i : best.end, i + 1};
    } else if (step.starts_cluster) {
      if (follows_word && characters_may_part(characters[i - 1], characters[i]))
        best = (Break){i, i};
      if (has_width && width_up_to(setter, x) > setter->text->wrap + SLACK)
        return best.end > start ? best : (Break){i, i};
    }
  }
  return (Break){count, count};
}

/* Centred text starts on a whole pixel, or the letters of a pixel font would smear. */
static float
line_left(const Text *text, float width)
{
  switch (text->align) {
  case ALIGN_CENTER: return -floorf(width / 2 + SLACK);
  case ALIGN_RIGHT: return -width;
  case ALIGN_LEFT: break;
  }
  return 0;
}

/* A line is shaped on its own, so that nothing joins or kerns across its ends. */
static void
add_line(Setter *setter, size_t start, size_t end)
{
  Shaper *shaper = &setter->shaper;
  Layout *layout = &setter->layout;
  float size = layout->size, x = 0;
  float baseline = layout->extent.height + shaper->fonts[0]->ascent * size;
  size_t first = layout->glyphs.count;

  shaper_shape_line(shaper, start, end);
  EACH_ITEM (ShapedRun, run, &shaper->runs)
    for (size_t i = run->start; i < run->end; i++) {
      const Glyph *glyph = &shaper->glyphs.items[i];
      if (glyph->index == TAB_GLYPH)
        x = pass_tab(setter, x);
      else if (setter->places_glyphs)
        ARRAY_PUSH(&layout->glyphs, (PlacedGlyph){run->font, glyph->index, x + glyph->x * size,
                                                  baseline, glyph->y * size});
      x += glyph->advance * size;
    }

  float width = width_up_to(setter, x), left = line_left(setter->text, width);
  for (size_t i = first; i < layout->glyphs.count; i++)
    layout->glyphs.items[i].x += left;
  layout->extent.width = fmaxf(layout->extent.width, width);
  layout->extent.height += shaper->fonts[0]->line_height * size;
}

static void
add_paragraph(Setter *setter)
{
  if (setter->text->wrap > 0)
    find_steps(setter);
  size_t start = 0;
  do {
    Break line = find_break(setter, start);
    add_line(setter, start, line.end);
    start = line.next;
  } while (start < setter->shaper.characters.count);
}

static Layout
lay_out(const Text *text, bool places_glyphs)
{
  float size = text->size > 0 ? fminf(text->size, LIMIT_TEXT_SIZE) : font_own_size(text->font);
  Setter setter = {text, shaper_for(text), .places_glyphs = places_glyphs, .layout.size = size};
  size_t offset = 0;
  for (bool has_more = true; has_more;) {
    has_more = shaper_take_paragraph(&setter.shaper, text, &offset);
    add_paragraph(&setter);
  }
  setter.layout.left = line_left(text, setter.layout.extent.width);
  shaper_free(&setter.shaper);
  ARRAY_FREE(&setter.steps);
  return setter.layout;
}

Layout
layout_text(const Text *text)
{
  return lay_out(text, true);
}

Extent
text_measure(const Text *text)
{
  return lay_out(text, false).extent;
}
