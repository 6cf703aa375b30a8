/* The built-ins that keep values from one run of a game to the next. */
#pragma once

#include "lang/builtin.h"

extern const Topic saves_topic;
