#include "engine/touch/layout.h"

#include <math.h>

/* In CSS pixels, on a phone. A thumb needs about 48. */
enum {
  MARGIN = 14,
  PORTRAIT_BOTTOM = 44, /* thumbs rest above the edge, and the system's gestures start at it */
  ARM = 54,
  ARM_REACH = 46,
  LONE_ARM = 68, /* in a pad with only two */
  BUTTON = 66,
  BUTTON_PITCH = 72,
  BUTTON_STAGGER = 30,
  SMALL_WIDTH = 72,
  SMALL_HEIGHT = 32,
  SMALL_GAP = 10,
  PHONE_SIDE = 360, /* on a screen with a shorter side than this, all is smaller */
};

static const double largest_growth = 1.3;

/* The picture gives way to the controls if it keeps this much of its size; else they lie on it. */
static const double least_share_in_portrait = 0.7, least_share_in_landscape = 0.85;

typedef struct {
  TouchLayout *layout;
  double unit, width, height; /* the last two in units */
  double bottom;
  bool is_portrait;
  double top, side; /* how far the controls reach from the top, and from either side */
} Placing;

static void
put(Placing *placing, TouchKey *key, double x, double y, double width, double height)
{
  double unit = placing->unit;
  key->box = (Box){(int)round((x - width / 2) * unit), (int)round((y - height / 2) * unit),
                   (int)fmax(round(width * unit), 1), (int)fmax(round(height * unit), 1)};
  placing->top = fmin(placing->top, y - height / 2);
  placing->side = fmax(placing->side, fmin(x, placing->width - x) + width / 2);
}

static int
list_group(TouchLayout *layout, TouchGroup group, TouchKey **keys)
{
  int count = 0;
  for (int i = 0; i < layout->count; i++)
    if (layout->keys[i].group == group)
      keys[count++] = &layout->keys[i];
  return count;
}

/* Gives its height. */
static double
place_pad(Placing *placing, TouchGroup pad)
{
  TouchKey *keys[LIMIT_TOUCH_KEYS];
  int count = list_group(placing->layout, pad, keys);
  bool goes_across = false, goes_down = false;
  for (int i = 0; i < count; i++)
    *(keys[i]->way < WAY_UP ? &goes_across : &goes_down) = true;

  bool is_cross = goes_across && goes_down;
  double size = is_cross ? ARM : LONE_ARM, reach = is_cross ? ARM_REACH : (size + 8) / 2;
  double from_side = MARGIN + size / 2 + (goes_across ? reach : MARGIN);
  double height = size + 2 * (goes_down ? reach : MARGIN);
  double x = pad == GROUP_LEFT_PAD ? from_side : placing->width - from_side;
  double y = placing->bottom - height / 2;
  for (int i = 0; i < count; i++) {
    double away = keys[i]->way % 2 ? reach : -reach;
    bool is_across = keys[i]->way < WAY_UP;
    put(placing, keys[i], x + (is_across ? away : 0), y + (is_across ? 0 : away), size, size);
  }
  placing->layout->pad_middles[pad][0] = (int)round(x * placing->unit);
  placing->layout->pad_middles[pad][1] = (int)round(y * placing->unit);
  return count ? height : 0;
}

/* In two columns from a lower corner, the outer one higher, along the arc of a thumb. */
static void
place_in_corner(Placing *placing, TouchKey **keys, int count, bool is_left, double bottom)
{
  for (int i = 0; i < count; i++) {
    int row = i / 2;
    bool is_outer = i % 2 == 0;
    double from_side = MARGIN + BUTTON / 2.0 + (is_outer ? 0 : BUTTON_PITCH);
    double lift = count == 1 ? MARGIN : is_outer ? BUTTON_STAGGER : 0;
    from_side += count == 1 ? MARGIN : 0;
    put(placing, keys[i], is_left ? from_side : placing->width - from_side,
        bottom - BUTTON / 2.0 - lift - row * BUTTON_PITCH, BUTTON, BUTTON);
  }
}

static void
place_small_buttons(Placing *placing)
{
  TouchKey *keys[LIMIT_TOUCH_KEYS];
  int count = list_group(placing->layout, GROUP_SMALL_BUTTONS, keys);
  double row = placing->top - 2 * SMALL_GAP - SMALL_HEIGHT / 2.0;
  for (int i = 0; i < count; i++)
    if (placing->is_portrait)
      put(placing, keys[i],
          placing->width / 2 + (i - (count - 1) / 2.0) * (SMALL_WIDTH + SMALL_GAP), row,
          SMALL_WIDTH, SMALL_HEIGHT);
    else
      put(placing, keys[i], MARGIN + SMALL_WIDTH / 2.0,
          MARGIN + SMALL_HEIGHT / 2.0 + i * (SMALL_HEIGHT + SMALL_GAP), SMALL_WIDTH, SMALL_HEIGHT);
}

static double
fit(Box room, int screen_width, int screen_height)
{
  return fmin((double)room.width / screen_width, (double)room.height / screen_height);
}

void
touch_place_keys(TouchLayout *layout, int width, int height, double density, int screen_width,
                 int screen_height)
{
  double unit = fmin(fmin(width, height) / PHONE_SIDE, density * largest_growth);
  Placing placing = {layout, unit, width / unit, height / unit, .is_portrait = height > width};
  placing.top = placing.bottom = placing.height - (placing.is_portrait ? PORTRAIT_BOTTOM : MARGIN);

  /* With no pad, each thumb takes half of the buttons. */
  TouchKey *buttons[LIMIT_TOUCH_KEYS];
  int count = list_group(layout, GROUP_BUTTONS, buttons);
  int on_left = place_pad(&placing, GROUP_LEFT_PAD) > 0 ? 0 : count / 2;
  place_in_corner(&placing, buttons, on_left, true, placing.bottom);
  place_in_corner(&placing, buttons + on_left, count - on_left, false,
                  placing.bottom - place_pad(&placing, GROUP_RIGHT_PAD));
  place_small_buttons(&placing);

  int side = (int)ceil((placing.side + 2) * unit);
  Box whole = {0, 0, width, height};
  Box clear = placing.is_portrait ? (Box){0, 0, width, (int)((placing.top - SMALL_GAP) * unit)}
                                  : (Box){side, 0, width - 2 * side, height};
  double share = fit(clear, screen_width, screen_height) / fit(whole, screen_width, screen_height);
  double least = placing.is_portrait ? least_share_in_portrait : least_share_in_landscape;
  layout->room = layout->count && share >= least ? clear : whole;
}

/* From the edge of the key, in its own heights. */
static double
distance_to(const TouchKey *key, double x, double y)
{
  const Box *box = &key->box;
  double across = fmax(fabs(x - box->x - box->width / 2.0) - (box->width - box->height) / 2.0, 0);
  double down = y - box->y - box->height / 2.0;
  return sqrt(across * across + down * down) / box->height - 0.5;
}

/* A finger lands wide of what its owner is not looking at. */
static const TouchKey *
nearest_key(const TouchLayout *layout, double x, double y)
{
  const TouchKey *nearest = NULL;
  double least = 0.4;
  for (const TouchKey *key = layout->keys; key < layout->keys + layout->count; key++)
    if (distance_to(key, x, y) < least) {
      least = distance_to(key, x, y);
      nearest = key;
    }
  return nearest;
}

int
touch_pad_at(const TouchLayout *layout, double x, double y)
{
  const TouchKey *key = nearest_key(layout, x, y);
  return key && touch_key_is_in_pad(key) ? (int)key->group : -1;
}

static uint32_t
steer(const TouchLayout *layout, int pad, double x, double y)
{
  double away[2] = {x - layout->pad_middles[pad][0], y - layout->pad_middles[pad][1]};
  bool has_axis[2] = {false};
  for (const TouchKey *key = layout->keys; key < layout->keys + layout->count; key++)
    has_axis[key->way / 2] |= (int)key->group == pad;

  /* Straight ways get wider sectors than diagonals do, and the middle holds nothing. */
  uint32_t held = 0;
  for (int i = 0; i < layout->count; i++) {
    const TouchKey *key = &layout->keys[i];
    unsigned axis = key->way / 2;
    double along = key->way % 2 ? away[axis] : -away[axis];
    double least = has_axis[!axis] ? fmax(fabs(away[!axis]) * 0.55, key->box.height * 0.2) : 0;
    if ((int)key->group == pad && along > least)
      held |= 1U << i;
  }
  return held;
}

uint32_t
touch_keys_at(const TouchLayout *layout, int pad, double x, double y)
{
  if (pad >= 0)
    return steer(layout, pad, x, y);
  const TouchKey *key = nearest_key(layout, x, y);
  return key && !touch_key_is_in_pad(key) ? 1U << (key - layout->keys) : 0;
}
