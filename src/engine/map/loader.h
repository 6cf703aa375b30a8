/* The engine reads maps only in its own stored form. A host that has Tiled's files gives it this.
 */
#pragma once

#include "base/files.h"

typedef struct MapLoader MapLoader;

struct MapLoader {
  /* Adds the stored form of the map at that exact path to `out`, and to `sources` the exact path of
   * each file that went into it, with its zero byte. */
  bool (*convert)(Files *files, const char *path, Buffer *out, Buffer *sources, Problem *problem);
};
