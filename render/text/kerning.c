#include "render/text/kerning.h"

enum { KERN_TAG = 0x6B65726E, PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, X_ADVANCE = 4 };
enum { MOST_LOOKUPS = 32, MOST_SUBTABLES = 256, MOST_FEATURES = 1024 };

static void
add_lookup(Kerning *kerning, Table lookup)
{
  EACH_ITEM (Table, known, &kerning->lookups)
    if (known->bytes == lookup.bytes)
      return;
  if (kerning->lookups.count < MOST_LOOKUPS)
    ARRAY_PUSH(&kerning->lookups, lookup);
}

Kerning
kerning_find(Table file)
{
  Kerning kerning = {.old_table = sfnt_table(file, "kern")};
  Table gpos = sfnt_table(file, "GPOS");
  Table features = table_follow(gpos, 6), lookups = table_follow(gpos, 8);
  for (size_t i = 0; i < table_u16(features, 0) && i < MOST_FEATURES; i++) {
    if (table_u32(features, 2 + i * 6) != KERN_TAG)
      continue;
    Table feature = table_follow(features, 6 + i * 6);
    for (size_t j = 0; j < table_u16(feature, 2) && j < MOST_LOOKUPS; j++)
      add_lookup(&kerning, table_follow(lookups, 2 + (size_t)table_u16(feature, 4 + j * 2) * 2));
  }
  return kerning;
}

void
kerning_free(Kerning *kerning)
{
  ARRAY_FREE(&kerning->lookups);
}

/* Among records that follow their count and rise by the glyph that they start with, the last one
 * that starts at or before `glyph`. */
static Table
find_record(Table list, size_t stride, unsigned glyph)
{
  size_t low = 0, high = table_u16(list, 0);
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (table_u16(list, 2 + middle * stride) <= glyph)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 0 ? table_from(list, 2 + (low - 1) * stride) : (Table){0};
}

/* The glyph's place among those covered, or -1. */
static long
covered_at(Table coverage, unsigned glyph)
{
  bool has_ranges = table_u16(coverage, 0) == 2;
  Table record = find_record(table_from(coverage, 2), has_ranges ? 6 : 2, glyph);
  if (!record.bytes || glyph > table_u16(record, has_ranges ? 2 : 0))
    return -1;
  return has_ranges ? (long)(table_u16(record, 4) + glyph - table_u16(record, 0))
                    : (record.bytes - coverage.bytes - 4) / 2;
}

static size_t
class_of(Table classes, unsigned glyph)
{
  if (table_u16(classes, 0) == 1) {
    size_t place = glyph - table_u16(classes, 2);
    return place < table_u16(classes, 4) ? table_u16(classes, 6 + place * 2) : 0;
  }
  Table range = find_record(table_from(classes, 2), 6, glyph);
  return glyph <= table_u16(range, 2) ? table_u16(range, 4) : 0;
}

static size_t
value_bytes(unsigned format)
{
  return 2 * (size_t)__builtin_popcount(format & 0xFF);
}

/* False if the subtable says nothing of this pair. */
static bool
adjust_pair(Table pairs, unsigned first, unsigned second, int *sum)
{
  long place = covered_at(table_follow(pairs, 2), first);
  if (place < 0)
    return false;
  unsigned format = table_u16(pairs, 4);
  size_t bytes = value_bytes(format) + value_bytes(table_u16(pairs, 6));
  Table values;
  if (table_u16(pairs, 0) == 1) {
    Table record = find_record(table_follow(pairs, 10 + (size_t)place * 2), 2 + bytes, second);
    if (!record.bytes || table_u16(record, 0) != second)
      return false;
    values = table_from(record, 2);
  } else {
    size_t row = class_of(table_follow(pairs, 8), first) * table_u16(pairs, 14);
    values = table_from(pairs, 16 + (row + class_of(table_follow(pairs, 10), second)) * bytes);
  }
  if (format & X_ADVANCE)
    *sum += table_s16(values, value_bytes(format & (X_ADVANCE - 1)));
  return true;
}

static void
apply_lookup(Table lookup, unsigned first, unsigned second, int *sum)
{
  for (size_t i = 0; i < table_u16(lookup, 4) && i < MOST_SUBTABLES; i++) {
    Table subtable = table_follow(lookup, 6 + i * 2);
    unsigned type = table_u16(lookup, 0);
    if (type == EXTENSION_LOOKUP) {
      type = table_u16(subtable, 2);
      subtable = table_from(subtable, table_u32(subtable, 4));
    }
    if (type == PAIR_LOOKUP && adjust_pair(subtable, first, second, sum))
      return;
  }
}

static int
old_kerning(Table kern, unsigned first, unsigned second)
{
  enum { HORIZONTAL_PAIRS = 1 };
  uint32_t wanted = first << 16 | second;
  size_t low = 0, high = table_u16(kern, 8) == HORIZONTAL_PAIRS ? table_u16(kern, 10) : 0;
  while (low < high) {
    size_t middle = (low + high) / 2;
    uint32_t pair = table_u32(kern, 18 + middle * 6);
    if (pair == wanted)
      return table_s16(kern, 22 + middle * 6);
    if (pair < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

int
kerning_between(const Kerning *kerning, unsigned first, unsigned second)
{
  if (kerning->lookups.count == 0)
    return old_kerning(kerning->old_table, first, second);
  int sum = 0;
  EACH_ITEM (Table, lookup, &kerning->lookups)
    apply_lookup(*lookup, first, second, &sum);
  return sum;
}
