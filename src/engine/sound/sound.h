/* The built-ins that play sounds and music. */
#pragma once

#include "lang/builtin.h"

extern const Topic sound_topic;
