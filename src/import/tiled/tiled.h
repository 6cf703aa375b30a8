/* Reads maps as the Tiled editor saves them, and turns them into the engine's stored form. */
#pragma once

#include "base/files.h"

/* Adds the stored form of the map at that exact path to `out`, with its tile sets and templates
 * inside. */
bool tiled_import(Files *files, const char *path, Buffer *out, Problem *problem);

/* Gives how many cells a layer's data has, or 0 if it is damaged. Stores at most `count`. */
size_t tiled_unpack_cells(const char *base64, const char *compression, uint32_t *cells,
                          size_t count);
