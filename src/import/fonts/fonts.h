/* Font files, as font_decode takes them. A vector font is checked, and stays as it is. */
#pragma once

#include "base/files.h"

bool font_import(Files *files, const char *path, Buffer *stored, Problem *problem);
