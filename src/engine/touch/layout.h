/* The controls of a touch screen: which there are, and where they and the picture lie. */
#pragma once

#include "engine/input/usage.h"

enum {
  LIMIT_TOUCH_BUTTONS = 8,       /* under the thumbs */
  LIMIT_SMALL_TOUCH_BUTTONS = 4, /* out of the way, as Start is */
  TOUCH_PADS = 2,
  LIMIT_TOUCH_KEYS = LIMIT_TOUCH_BUTTONS + LIMIT_SMALL_TOUCH_BUTTONS + TOUCH_PADS * 4,
  TOUCH_LABEL_BYTES = 32,
};

typedef enum { WAY_LEFT, WAY_RIGHT, WAY_UP, WAY_DOWN, WAY_COUNT } Way;

typedef enum {
  GROUP_LEFT_PAD,
  GROUP_RIGHT_PAD,
  GROUP_BUTTONS,
  GROUP_SMALL_BUTTONS,
} TouchGroup;

/* One button, or one arm of a pad. */
typedef struct {
  TouchGroup group;
  Way way;          /* in a pad */
  InputEvent press; /* INPUT_TEXT for the one that shows the host's keyboard */
  char label[TOUCH_LABEL_BYTES];
  Box box; /* in the framebuffer's pixels */
} TouchKey;

/* It has no padding, so two can be compared as bytes. */
typedef struct {
  TouchKey keys[LIMIT_TOUCH_KEYS];
  int count;
  int pad_middles[TOUCH_PADS][2];
  Box room; /* for the picture */
} TouchLayout;

/* Fills in all of the keys but their boxes, for these inputs. */
void touch_choose_keys(TouchLayout *layout, const Engine *engine, const UsedInput *inputs,
                       size_t count, bool needs_keyboard);

/* `density` is how many of the framebuffer's pixels make a CSS pixel. */
void touch_place_keys(TouchLayout *layout, int width, int height, double density, int screen_width,
                      int screen_height);

/* A bit for each key that a finger there holds. One that landed on a pad, as `pad` says, keeps
 * steering it from anywhere; any other slides from button to button. `pad` is -1 for none. */
uint32_t touch_keys_at(const TouchLayout *layout, int pad, double x, double y);

/* The pad that a finger which lands there is on, or -1. */
int touch_pad_at(const TouchLayout *layout, double x, double y);

static inline bool
touch_key_is_in_pad(const TouchKey *key)
{
  return key->group <= GROUP_RIGHT_PAD;
}
