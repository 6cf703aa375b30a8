/* The tables of a TrueType or OpenType file. stb_truetype trusts every offset in a font, so what it
 * will follow is checked here first; what it does not read well enough is read here instead. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Big-endian bytes, which read as zeros past their end. */
typedef struct {
  const uint8_t *bytes;
  size_t size;
} Table;

typedef enum {
  SFNT_SOUND,
  SFNT_UNKNOWN,
  SFNT_WEB_FONT,
  SFNT_NO_OUTLINES,
  SFNT_DAMAGED
} SfntVerdict;

SfntVerdict sfnt_check(Table file);

/* Empty if the font has none. */
Table sfnt_table(Table file, const char tag[4]);

/* 0, the glyph for missing characters, if the font has none for it. */
unsigned sfnt_glyph_index(Table cmap, uint32_t code_point);

/* The part of the cmap table that is for Unicode. */
Table sfnt_character_map(Table file);

/* Whether stb_truetype stays within the file when it reads this glyph's outline. */
bool sfnt_check_glyph(Table file, unsigned index);

static inline Table
table_from(Table table, size_t offset)
{
  return offset < table.size ? (Table){table.bytes + offset, table.size - offset} : (Table){0};
}

static inline unsigned
table_u8(Table table, size_t offset)
{
  return offset < table.size ? table.bytes[offset] : 0;
}

static inline unsigned
table_u16(Table table, size_t offset)
{
  return table_u8(table, offset) << 8 | table_u8(table, offset + 1);
}

static inline int
table_s16(Table table, size_t offset)
{
  return (int16_t)table_u16(table, offset);
}

static inline uint32_t
table_u32(Table table, size_t offset)
{
  return table_u16(table, offset) << 16 | table_u16(table, offset + 2);
}

/* What the 16-bit offset at that place points to. */
static inline Table
table_follow(Table table, size_t offset)
{
  return table_u16(table, offset) ? table_from(table, table_u16(table, offset)) : (Table){0};
}
