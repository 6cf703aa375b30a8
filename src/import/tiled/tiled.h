/* Reads maps as the Tiled editor saves them, and turns them into the engine's stored form. */
#pragma once

#include "base/files.h"

/* Adds the stored form of the map at that exact path to `out`, with its tile sets and templates
 * inside. */
bool tiled_import(Files *files, const char *path, Buffer *out, Problem *problem);
