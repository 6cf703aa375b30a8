/* The built-ins that read the keyboard, the mouse and the pads. */
#pragma once

#include "engine/part.h"

enum {
  LIMIT_BUTTONS = 256,        /* that MAKEBUTTON names */
  LIMIT_BUTTON_CONTROLS = 12, /* keys and buttons that stand for one of those */
};

extern const GamePart buttons_part;
extern const Topic input_topic;
