/* Image files of every kind, as the stored form of render/picture.h. */
#pragma once

#include "base/files.h"
#include "render/picture.h"

/* Takes over `file`. Its kind is told by its content, and `name` is for messages. */
bool image_convert(Buffer *file, const char *name, Buffer *stored, Problem *problem);

bool image_import(Files *files, const char *path, Buffer *stored, Problem *problem);
