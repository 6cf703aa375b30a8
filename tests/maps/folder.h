/* The maps in files/. Tiled itself exported everything.tmj from everything.tmx, and everything.png
 * is what `tmxrasterizer --no-smoothing --hide-layer Things` makes of it, over black. */
#pragma once

#include "tests/engine/rig.h"

void put_map_files(MemoryFiles *files);

/* A live game in such a folder. */
Rig *rig_with_maps(const char *text);

/* Changes the first place in a file that has `old`. */
void edit_file(MemoryFiles *files, const char *path, const char *old, const char *new_text);

/* Cases as in rig.h, in such a folder. */
void add_map_cases(const char *folder, const Case *cases, size_t count);
