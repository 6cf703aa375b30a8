/* Which parts of a paragraph run from right to left: Unicode's algorithm (UAX #9) for text with no
 * explicit embeddings. FriBidi would do it, but its licence keeps it out of players. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Gives each character its level: 0 for left to right, 1 for right to left, and 2 for left to right
 * inside that. The first letter sets the paragraph's direction. */
void bidi_find_levels(const uint32_t *text, size_t length, uint8_t *levels);
