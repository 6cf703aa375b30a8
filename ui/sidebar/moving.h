/* Renames a file or folder, and mends the code and the maps that name it. */
#pragma once

#include "ui/window.h"

/* Both are paths in the project. It is done once the project has been searched, and told by the
 * session's "renamed"; a failure is told in a toast. */
void sheen_move_file(SheenWindow *window, const char *from, const char *to);
