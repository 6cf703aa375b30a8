/* What can be known of games without running one. */
#pragma once

#include "lang/builtin.h"

enum { FRAMES_PER_SECOND = 60 };

/* The built-ins of the language and of games, for program_load. */
extern const Library engine_library;
