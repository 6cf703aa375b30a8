/* LDtk's projects, as the stored form of a world: see engine/map/model.h. */
#pragma once

#include "base/files.h"

bool ldtk_recognizes(const Buffer *file);
bool ldtk_import(Files *files, const char *path, Buffer *stored, Problem *problem);
