/* JSON files: as json-glib's tree, and imported for LOADDATA. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/files.h"

/* json-glib goes down its stack for each bracket, so ask this first. Gives the line at which they
 * are nested deeper than LIMIT_DATA_DEPTH, or 0. */
unsigned json_find_too_deep(const char *text, size_t size);

/* NULL unless the text is an object; `error` is then set only if it is not JSON at all. */
JsonNode *json_read_object(const char *text, size_t size, GError **error);

bool json_import(Files *files, const char *path, Buffer *stored, Problem *problem);
