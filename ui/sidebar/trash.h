/* Takes a file or folder out of the project. */
#pragma once

#include "ui/window.h"

/* Where there is no trash, as on a share or behind most portals, it asks whether to delete. */
void sheen_trash_file(SheenWindow *window, GFile *file);
