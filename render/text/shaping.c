#include "render/text/shaping.h"

#include "base/utf8.h"
#include "render/text/bidi.h"
#include "render/text/characters.h"
#include "render/text/pixel-boxes.h"

/* The sides of a box line up only if all the characters between them are equally wide. */
static bool
has_box_drawing(const Text *text)
{
  for (size_t offset = 0; offset < text->length;)
    if (utf8_next(text->bytes, text->length, &offset) - BOX_FIRST < BOX_COUNT)
      return true;
  return false;
}

Shaper
shaper_for(const Text *text)
{
  Shaper shaper = {
      {text->font ? text->font : &pixel_font}, 1, !text->font && has_box_drawing(text)};
  for (size_t i = 0; i < LIMIT_FALLBACK_FONTS && text->fallbacks[i]; i++)
    shaper.fonts[shaper.font_count++] = text->fallbacks[i];
  ARRAY_RESERVE(&shaper.characters, text->length);
  ARRAY_RESERVE(&shaper.levels, text->length);
  return shaper;
}

void
shaper_free(Shaper *shaper)
{
  ARRAY_FREE(&shaper->characters);
  ARRAY_FREE(&shaper->levels);
  ARRAY_FREE(&shaper->glyphs);
  ARRAY_FREE(&shaper->runs);
}

bool
shaper_take_paragraph(Shaper *shaper, const Text *text, size_t *offset)
{
  uint32_t c = 0;
  shaper->characters.count = 0;
  while (*offset < text->length && (c = utf8_next(text->bytes, text->length, offset)) != '\n')
    if (c == '\t' || (c >= ' ' && (c < 0x7F || c >= NO_BREAK_SPACE)))
      ARRAY_PUSH(&shaper->characters, c);
  bidi_find_levels(shaper->characters.items, shaper->characters.count, shaper->levels.items);
  return c == '\n';
}

static bool
has_all(const Font *font, const uint32_t *characters, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (!character_is_invisible(characters[i]) && !font->kind->has(font, characters[i]))
      return false;
  return true;
}

/* A letter and its accents come from one font: one that has them all, or else the letter. */
static const Font *
choose_font(const Shaper *shaper, const uint32_t *characters, size_t count)
{
  for (size_t i = 0; shaper->font_count > 1 && i < shaper->font_count; i++)
    if (has_all(shaper->fonts[i], characters, count))
      return shaper->fonts[i];
  return count > 1 ? choose_font(shaper, characters, 1) : shaper->fonts[0];
}

/* Sets the end of the run from its start, and gives its font. */
static const Font *
find_run(const Shaper *shaper, const uint8_t *levels, TextRun *run)
{
  const Font *font = NULL;
  for (run->end = run->start; run->end < run->line_length && run->line[run->end] != '\t' &&
                              levels[run->end] == levels[run->start];) {
    size_t next = run->end + 1;
    while (next < run->line_length && character_is_attached(run->line[next]))
      next++;
    const Font *own = choose_font(shaper, run->line + run->end, next - run->end);
    if (font && own != font)
      break;
    font = own;
    run->end = next;
  }
  return font;
}

static void
put_on_grid(Glyph *glyph)
{
  glyph->x = floorf((BOX_WIDTH - glyph->advance * PIXEL_FONT_SIZE + 1) / 2) / PIXEL_FONT_SIZE;
  glyph->advance = (float)BOX_WIDTH / PIXEL_FONT_SIZE;
}

/* Rule L2 of UAX #9. */
static void
reverse_runs(Shaper *shaper, int level)
{
  ShapedRun *runs = shaper->runs.items;
  for (size_t start = 0, end = 0; start < shaper->runs.count; start = ++end) {
    while (end < shaper->runs.count && runs[end].level >= level)
      end++;
    for (size_t left = start, right = end; left + 1 < right; left++) {
      ShapedRun last = runs[--right];
      runs[right] = runs[left];
      runs[left] = last;
    }
  }
}

void
shaper_shape_line(Shaper *shaper, size_t start, size_t end)
{
  const uint8_t *levels = shaper->levels.items + start;
  shaper->glyphs.count = shaper->runs.count = 0;
  for (TextRun run = {shaper->characters.items + start, end - start}; run.start < run.line_length;
       run.start = run.end) {
    size_t first = shaper->glyphs.count;
    const Font *font = find_run(shaper, levels, &run);
    run.is_right_to_left = levels[run.start] % 2;
    if (font)
      font->kind->shape(font, &run, &shaper->glyphs);
    else
      ARRAY_PUSH(&shaper->glyphs, (Glyph){TAB_GLYPH, run.end++});
    ARRAY_PUSH(&shaper->runs, (ShapedRun){font, first, shaper->glyphs.count, levels[run.start]});
  }
  for (size_t i = 0; shaper->is_on_grid && i < shaper->glyphs.count; i++)
    if (shaper->glyphs.items[i].index != TAB_GLYPH)
      put_on_grid(&shaper->glyphs.items[i]);
  reverse_runs(shaper, 2);
  reverse_runs(shaper, 1);
}
