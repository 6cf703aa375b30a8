/* The commands that draw on a canvas. */
#pragma once

#include "lang/builtin.h"

enum { LIMIT_POINTS = 16384 }; /* of one LINE or POLYGON */

extern const Topic drawing_topic;
