#include "render/text/pixel-boxes.h"

#include <stdlib.h>

enum { UP, RIGHT, DOWN, LEFT, MIDDLE_X = 2, MIDDLE_Y = 4 };

/* The arms of each, in that order: none, light, heavy or double. */
/* clang-format off */
static const char arms_of[] =
    ".l.l .h.h l.l. h.h. .l.l .h.h l.l. h.h. " /* ─ ━ │ ┃ ┄ ┅ ┆ ┇ */
    ".l.l .h.h l.l. h.h. .ll. .hl. .lh. .hh. " /* ┈ ┉ ┊ ┋ ┌ ┍ ┎ ┏ */
    "..ll ..lh ..hl ..hh ll.. lh.. hl.. hh.. " /* ┐ ┑ ┒ ┓ └ ┕ ┖ ┗ */
    "l..l l..h h..l h..h lll. lhl. hll. llh. " /* ┘ ┙ ┚ ┛ ├ ┝ ┞ ┟ */
    "hlh. hhl. lhh. hhh. l.ll l.lh h.ll l.hl " /* ┠ ┡ ┢ ┣ ┤ ┥ ┦ ┧ */
    "h.hl h.lh l.hh h.hh .lll .llh .hll .hlh " /* ┨ ┩ ┪ ┫ ┬ ┭ ┮ ┯ */
    ".lhl .lhh .hhl .hhh ll.l ll.h lh.l lh.h " /* ┰ ┱ ┲ ┳ ┴ ┵ ┶ ┷ */
    "hl.l hl.h hh.l hh.h llll lllh lhll lhlh " /* ┸ ┹ ┺ ┻ ┼ ┽ ┾ ┿ */
    "hlll llhl hlhl hllh hhll llhh lhhl hhlh " /* ╀ ╁ ╂ ╃ ╄ ╅ ╆ ╇ */
    "lhhh hlhh hhhl hhhh .l.l .h.h l.l. h.h. " /* ╈ ╉ ╊ ╋ ╌ ╍ ╎ ╏ */
    ".d.d d.d. .dl. .ld. .dd. ..ld ..dl ..dd " /* ═ ║ ╒ ╓ ╔ ╕ ╖ ╗ */
    "ld.. dl.. dd.. l..d d..l d..d ldl. dld. " /* ╘ ╙ ╚ ╛ ╜ ╝ ╞ ╟ */
    "ddd. l.ld d.dl d.dd .dld .ldl .ddd ld.d " /* ╠ ╡ ╢ ╣ ╤ ╥ ╦ ╧ */
    "dl.l dd.d ldld dldl dddd .ll. ..ll l..l " /* ╨ ╩ ╪ ╫ ╬ ╭ ╮ ╯ */
    "ll.. .... .... .... ...l l... .l.. ..l. " /* ╰ ╱ ╲ ╳ ╴ ╵ ╶ ╷ */
    "...h h... .h.. ..h. .h.l l.h. .l.h h.l. " /* ╸ ╹ ╺ ╻ ╼ ╽ ╾ ╿ */;
/* clang-format on */

/* Whether an arm of that kind is inked so far to the side of its middle line. */
static bool
is_across(char kind, int aside)
{
  return kind == 'l'   ? aside == 0
         : kind == 'h' ? aside == 0 || aside == 1
                       : kind == 'd' && abs(aside) == 1;
}

/* `along` counts out from the middle. Where it meets a double line, an arm ends at the nearer
 * stroke; where it turns a corner, at the further one. */
static bool
arm_has(const char *arms, int arm, int along, int aside)
{
  bool is_upright = arm == UP || arm == DOWN;
  char before = arms[is_upright ? LEFT : UP], after = arms[is_upright ? RIGHT : DOWN];
  char near = aside < 0 ? before : after, far = aside < 0 ? after : before;
  int start = (before == 'h' || after == 'h') && (arm == UP || arm == LEFT) ? -1 : 0;
  if (arms[arm] == 'd')
    start = near == 'd' ? 1 : far == 'd' ? -1 : 0;
  else if (before == 'd' || after == 'd')
    start = before == after && arms[(arm + 2) % 4] == '.' ? 1 : -1;
  return along >= start && is_across(arms[arm], aside);
}

static bool
line_has(uint32_t code_point, int x, int y)
{
  const char *arms = arms_of + (code_point - BOX_FIRST) * 5;
  int right = x - MIDDLE_X, down = y - MIDDLE_Y;
  if (code_point >= U'╱' && code_point <= U'╳') {
    int column = (y * 2 + 1) * BOX_WIDTH / (BOX_HEIGHT * 2);
    return (code_point != U'╱' && x == column) ||
           (code_point != U'╲' && x == BOX_WIDTH - 1 - column);
  }
  bool is_dashed =
      (code_point >= U'┄' && code_point <= U'┋') || (code_point >= U'╌' && code_point <= U'╏');
  bool is_round = code_point >= U'╭' && code_point <= U'╰';
  if ((is_dashed && (arms[UP] == '.' ? x % 3 == 2 : y % 5 > 2)) || (is_round && !right && !down))
    return false;
  return arm_has(arms, UP, -down, right) || arm_has(arms, RIGHT, right, down) ||
         arm_has(arms, DOWN, down, right) || arm_has(arms, LEFT, -right, down);
}

/* Whether pixel number `place` lies in the first eighths of that many. */
static bool
is_within(int place, int eighths, int count)
{
  return place < (eighths * count + 4) / 8;
}

static bool
block_has(uint32_t code_point, int x, int y)
{
  /* A bit for each quarter, in reading order from the lowest bit, for ▖ and those after it. */
  static const uint8_t quarters[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
  switch (code_point) {
  case U'▀': return y < BOX_HEIGHT / 2;
  case U'▐': return x >= BOX_WIDTH / 2;
  case U'░': return y % 2 == 0 && x % 2 == 0;
  case U'▒': return (x + y) % 2 == 0;
  case U'▓': return y % 2 == 0 || x % 2 == 0;
  case U'▔': return y == 0;
  case U'▕': return x == BOX_WIDTH - 1;
  default: break;
  }
  if (code_point <= U'█')
    return is_within(BOX_HEIGHT - 1 - y, (int)(code_point - U'▀'), BOX_HEIGHT);
  if (code_point <= U'▏')
    return is_within(x, (int)(U'▐' - code_point), BOX_WIDTH);
  return quarters[code_point - U'▖'] >> ((x >= BOX_WIDTH / 2) + (y >= BOX_HEIGHT / 2) * 2) & 1;
}

bool
box_has_pixel(int box, int x, int y)
{
  uint32_t code_point = BOX_FIRST + (uint32_t)box;
  return code_point < U'▀' ? line_has(code_point, x, y) : block_has(code_point, x, y);
}
