/* The built-ins that read the keyboard, the mouse and the pads. */
#pragma once

#include "engine/part.h"

extern const Topic input_topic;
