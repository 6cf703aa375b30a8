/* Shortest ways between the cells of a level. */
#pragma once

#include "engine/map/level.h"

typedef ARRAY(Square) Route;

/* Adds the cells of a way from `to` back to `from`, without that one, or gives false if there is
 * none. A diagonal step never cuts a solid corner. Adds to `effort`. */
bool path_find(Level *level, Square from, Square to, bool diagonal, Route *route, size_t *effort);
