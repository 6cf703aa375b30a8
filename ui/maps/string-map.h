/* What only a MAKEMAP statement has. */
#pragma once

#include "ui/maps/edited-map.h"

/* With a sheet of tiles, if the program has none. */
void string_map_write_new(const Program *program, Buffer *out);

/* Writes it as a Tiled file, and has the program load that instead. Gives the file's path. */
char *string_map_move_to_file(EditedMap *map, GError **error);

/* The statement of its tiles' image. */
gboolean string_map_find_image(const EditedMap *map, AssetStatement *image);
