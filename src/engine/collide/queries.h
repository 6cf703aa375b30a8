/* The built-ins that ask what touches what. */
#pragma once

#include "lang/builtin.h"

extern const Topic collisions_topic;
