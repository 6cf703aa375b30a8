/* The commands that draw on a canvas. */
#pragma once

#include "lang/builtin.h"

extern const Topic drawing_topic;
