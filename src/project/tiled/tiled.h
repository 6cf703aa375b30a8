/* Reads maps as the Tiled editor saves them, and turns them into the engine's stored form. */
#pragma once

#include "engine/map/loader.h"

/* For EngineOptions. It has no state, so every game may share it. */
MapLoader *tiled_loader(void);

/* Whether the name ends as that of a map does: .tmx or .tmj. */
bool tiled_is_map_path(const char *path);

/* Adds the stored form of the map at that exact path to `out`, with its tile sets and templates
 * inside. `visit_image`, which may be NULL, gets the exact path of each image that it needs. */
bool tiled_convert(Files *files, const char *path, Buffer *out, FileVisitor *visit_image,
                   void *context, Problem *problem);

/* The same for import_file, which refuses a file that is not named as a map is. */
bool tiled_import(Files *files, const char *path, Buffer *out, Problem *problem);
