#include "render/text/characters.h"

#include <stddef.h>

enum { SOFT_HYPHEN = 0xAD, ZERO_WIDTH_SPACE = 0x200B, JOINER = 0x200D, NON_JOINER = 0x200C };

static bool
is_within(uint32_t c, uint32_t first, uint32_t last)
{
  return c >= first && c <= last;
}

static const uint32_t *
find(const uint32_t *list, uint32_t c)
{
  while (*list && *list != c)
    list++;
  return *list ? list : NULL;
}

bool
character_is_invisible(uint32_t c)
{
  return c == SOFT_HYPHEN || is_within(c, ZERO_WIDTH_SPACE, 0x200F) ||
         is_within(c, 0x202A, 0x202E) || is_within(c, 0x2060, 0x2069) ||
         is_within(c, 0xFE00, 0xFE0F) || c == 0xFEFF;
}

/* Other scripts' marks need no entry: a font that has their letters has them too. */
bool
character_is_attached(uint32_t c)
{
  return is_within(c, 0x300, 0x36F) || is_within(c, 0x1AB0, 0x1AFF) ||
         is_within(c, 0x1DC0, 0x1DFF) || is_within(c, 0x20D0, 0x20FF) ||
         is_within(c, 0x3099, 0x309A) || is_within(c, 0xFE00, 0xFE0F) ||
         is_within(c, 0xFE20, 0xFE2F) || c == JOINER || c == NON_JOINER;
}

/* Chinese and Japanese put no spaces between words. */
static bool
is_ideographic(uint32_t c)
{
  return is_within(c, 0x2E80, 0x9FFF) || is_within(c, 0xF900, 0xFAFF) ||
         is_within(c, 0xFF01, 0xFF9F) || is_within(c, 0x20000, 0x3FFFF);
}

bool
characters_may_part(uint32_t before, uint32_t after)
{
  static const uint32_t never_first[] =
      U"、。，．・：；？！‼⁇⁈⁉）］｝〕〉》」』】〙〗〟’”»ヽヾゝゞ々〻ー〜～…‥％"
      U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ゛゜｡､｣ｰﾞﾟ!%),.:;?]}";
  static const uint32_t never_last[] = U"（［｛〔〈《「『【〘〖〝‘“«｢￥＄$([{";
  if (is_ideographic(before) || is_ideographic(after))
    return !find(never_first, after) && !find(never_last, before) && before != NO_BREAK_SPACE &&
           after != NO_BREAK_SPACE;
  return before == '-' || before == ZERO_WIDTH_SPACE || before == 0x2013 || before == 0x2014;
}

static const uint32_t brackets[] = U"()[]{}（）［］「」『』【】〈〉";

uint32_t
character_mirrored(uint32_t c)
{
  const uint32_t *bracket = find(brackets, c);
  return bracket ? brackets[(bracket - brackets) ^ 1] : c;
}

bool
character_opens_bracket(uint32_t c)
{
  const uint32_t *bracket = find(brackets, c);
  return bracket && (bracket - brackets) % 2 == 0;
}
