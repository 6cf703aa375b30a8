/* Font files as the stored form of render/font.h. */
#pragma once

#include "base/files.h"

bool font_import(Files *files, const char *path, Buffer *stored, Problem *problem);
