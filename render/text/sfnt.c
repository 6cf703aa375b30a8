#include "render/text/sfnt.h"

#include <string.h>

enum { DIRECTORY_BYTES = 12, RECORD_BYTES = 16, GLYPH_HEADER_BYTES = 10 };

/* Of one glyph, with all that it is made of. */
enum { MOST_COMPONENTS = 64 };

static bool
has_tag(Table table, const char tag[4])
{
  return table.size >= 4 && memcmp(table.bytes, tag, 4) == 0;
}

/* Where the font starts: a collection's first. */
static size_t
font_start(Table file)
{
  return has_tag(file, "ttcf") ? table_u32(file, 12) : 0;
}

static Table
record_at(Table file, size_t index)
{
  return table_from(table_from(file, font_start(file)), DIRECTORY_BYTES + index * RECORD_BYTES);
}

static unsigned
record_count(Table file)
{
  return table_u16(table_from(file, font_start(file)), 4);
}

Table
sfnt_table(Table file, const char tag[4])
{
  for (unsigned i = 0; i < record_count(file); i++) {
    Table record = record_at(file, i), table = table_from(file, table_u32(record, 8));
    if (has_tag(record, tag))
      return table_u32(record, 12) <= table.size ? (Table){table.bytes, table_u32(record, 12)}
                                                 : (Table){0};
  }
  return (Table){0};
}

static bool
has_whole_tables(Table file)
{
  for (unsigned i = 0; i < record_count(file); i++) {
    Table record = record_at(file, i);
    if (record.size < RECORD_BYTES ||
        (uint64_t)table_u32(record, 8) + table_u32(record, 12) > file.size)
      return false;
  }
  /* It has characters, units to the em, advances and glyphs. */
  return sfnt_character_map(file).size > 0 && table_u16(sfnt_table(file, "head"), 18) >= 16 &&
         table_u16(sfnt_table(file, "hhea"), 34) > 0 && table_u16(sfnt_table(file, "maxp"), 4) > 0;
}

SfntVerdict
sfnt_check(Table file)
{
  Table font = table_from(file, font_start(file));
  if (has_tag(file, "wOFF") || has_tag(file, "wOF2"))
    return SFNT_WEB_FONT;
  if (table_u32(font, 0) != 0x10000 && !has_tag(font, "OTTO") && !has_tag(font, "true"))
    return SFNT_UNKNOWN;
  if (!has_whole_tables(file))
    return SFNT_DAMAGED;
  if (!sfnt_table(file, "glyf").size && !sfnt_table(file, "CFF ").size)
    return SFNT_NO_OUTLINES;
  return SFNT_SOUND;
}

Table
sfnt_character_map(Table file)
{
  Table cmap = sfnt_table(file, "cmap"), best = {0};
  int best_rank = 0;
  for (size_t i = 0; i < table_u16(cmap, 2); i++) {
    Table record = table_from(cmap, 4 + i * 8), map = table_from(cmap, table_u32(record, 4));
    unsigned platform = table_u16(record, 0), format = table_u16(map, 0);
    bool is_unicode = platform == 0 || (platform == 3 && table_u16(record, 2) != 0);
    int rank = 1 + is_unicode + (format == 12);
    if ((format == 0 || format == 4 || format == 6 || format == 12) && rank > best_rank) {
      best = map;
      best_rank = rank;
    }
  }
  return best;
}

/* The first of `count` rising values, `stride` bytes apart, that is at least `wanted`. */
static size_t
first_at_least(Table values, size_t count, size_t stride, uint32_t wanted)
{
  size_t low = 0;
  while (low < count) {
    size_t middle = low + (count - low) / 2;
    if ((stride == 2 ? table_u16(values, middle * 2) : table_u32(values, middle * stride)) < wanted)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

static unsigned
index_in_segments(Table map, uint32_t code_point)
{
  size_t bytes = table_u16(map, 6);
  size_t at = first_at_least(table_from(map, 14), bytes / 2, 2, code_point) * 2;
  unsigned start = table_u16(map, 16 + bytes + at), delta = table_u16(map, 16 + bytes * 2 + at);
  Table glyphs = table_from(map, 16 + bytes * 3 + at);
  if (at >= bytes || code_point < start)
    return 0;
  if (table_u16(glyphs, 0) == 0)
    return (code_point + delta) & 0xFFFF;
  unsigned index = table_u16(table_follow(glyphs, 0), (size_t)(code_point - start) * 2);
  return index ? (index + delta) & 0xFFFF : 0;
}

static unsigned
index_in_groups(Table map, uint32_t code_point)
{
  size_t count = table_u32(map, 12) < map.size / 12 ? table_u32(map, 12) : map.size / 12;
  size_t at = first_at_least(table_from(map, 20), count, 12, code_point);
  Table group = table_from(map, 16 + at * 12);
  return at < count && code_point >= table_u32(group, 0)
             ? table_u32(group, 8) + code_point - table_u32(group, 0)
             : 0;
}

unsigned
sfnt_glyph_index(Table cmap, uint32_t code_point)
{
  uint32_t place = code_point - table_u16(cmap, 6);
  switch (table_u16(cmap, 0)) {
  case 0: return code_point < 128 ? table_u8(cmap, 6 + code_point) : 0;
  case 4: return index_in_segments(cmap, code_point);
  case 6: return place < table_u16(cmap, 8) ? table_u16(cmap, 10 + (size_t)place * 2) : 0;
  default: return index_in_groups(cmap, code_point);
  }
}

static bool
check_contours(Table glyph, size_t contours)
{
  enum { X_SHORT = 2, Y_SHORT = 4, REPEATS = 8, X_SAME = 16, Y_SAME = 32 };
  size_t points = 0, at = GLYPH_HEADER_BYTES, coordinate_bytes = 0;
  for (size_t i = 0; i < contours; i++, at += 2) {
    if (table_u16(glyph, at) < points)
      return false;
    points = table_u16(glyph, at) + 1;
  }
  at += 2 + table_u16(glyph, at);
  for (size_t point = 0; point < points;) {
    unsigned flags = table_u8(glyph, at++);
    size_t count = 1 + (flags & REPEATS ? table_u8(glyph, at++) : 0);
    coordinate_bytes += count * (flags & X_SHORT ? 1 : 2 * !(flags & X_SAME));
    coordinate_bytes += count * (flags & Y_SHORT ? 1 : 2 * !(flags & Y_SAME));
    point += count;
  }
  return at + coordinate_bytes <= glyph.size;
}

static bool check_glyph(Table file, unsigned index, int *components);

static bool
check_components(Table file, Table glyph, int *components)
{
  enum { WORDS = 1, OFFSETS = 2, SCALE = 8, MORE = 32, TWO_SCALES = 64, MATRIX = 128 };
  size_t at = GLYPH_HEADER_BYTES;
  for (unsigned flags = MORE; flags & MORE;) {
    flags = table_u16(glyph, at);
    if (!(flags & OFFSETS) || ++*components > MOST_COMPONENTS ||
        !check_glyph(file, table_u16(glyph, at + 2), components))
      return false;
    at += flags & WORDS ? 8 : 6;
    if (flags & SCALE)
      at += 2;
    else if (flags & (TWO_SCALES | MATRIX))
      at += flags & TWO_SCALES ? 4 : 8;
  }
  return at <= glyph.size;
}

static bool
check_glyph(Table file, unsigned index, int *components)
{
  Table places = sfnt_table(file, "loca"), glyphs = sfnt_table(file, "glyf");
  size_t width = table_u16(sfnt_table(file, "head"), 50) ? 4 : 2, at = index * width;
  size_t start = width == 4 ? table_u32(places, at) : table_u16(places, at) * 2;
  size_t end = width == 4 ? table_u32(places, at + 4) : table_u16(places, at + 2) * 2;
  if (at + width * 2 > places.size || start > end || end > glyphs.size)
    return false;
  Table glyph = {glyphs.bytes + start, end - start};
  int contours = table_s16(glyph, 0);
  if (contours == 0)
    return glyph.size == 0 || glyph.size >= GLYPH_HEADER_BYTES;
  return contours > 0 ? check_contours(glyph, (size_t)contours)
                      : check_components(file, glyph, components);
}

/* CFF outlines are read within their table already: see stb_open_outlines. */
bool
sfnt_check_glyph(Table file, unsigned index)
{
  int components = 0;
  return !sfnt_table(file, "glyf").size || check_glyph(file, index, &components);
}
