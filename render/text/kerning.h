/* Pair kerning, from the GPOS table's "kern" feature or else from the older kern table.
 * stb_truetype misses extension lookups and most value formats, which is how many fonts of today
 * store it. */
#pragma once

#include "base/array.h"
#include "render/text/sfnt.h"

typedef struct {
  ARRAY(Table) lookups;
  Table old_table;
} Kerning;

Kerning kerning_find(Table file);
void kerning_free(Kerning *kerning);

/* In the font's units. */
int kerning_between(const Kerning *kerning, unsigned first, unsigned second);
