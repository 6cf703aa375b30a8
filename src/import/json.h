/* JSON files: as json-glib's tree, and imported for LOADDATA. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/files.h"

/* NULL unless the text is an object; `error` is then set only if it is not JSON at all. */
JsonNode *json_read_object(const char *text, size_t size, GError **error);

/* NULL unless `object` is one and has that member. */
JsonNode *json_member(JsonNode *object, const char *name);

bool json_import(Files *files, const char *path, Buffer *stored, Problem *problem);
