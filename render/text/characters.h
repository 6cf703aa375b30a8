/* The little that laying out must know of Unicode. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NO_BREAK_SPACE = 0xA0 };

/* It steers joining, breaking or direction, and has no glyph. */
bool character_is_invisible(uint32_t c);

/* Whether it belongs to the character before it, as an accent does. */
bool character_is_attached(uint32_t c);

/* Whether a line may break between two characters that are not spaces. */
bool characters_may_part(uint32_t before, uint32_t after);

/* The other bracket of a pair, or else `c`. */
uint32_t character_mirrored(uint32_t c);
bool character_opens_bracket(uint32_t c);
