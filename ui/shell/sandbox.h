/* A project as a sandbox has it: perhaps one lone file, or a folder that it was never given. See
 * project/places.h. */
#pragma once

#include "ui/window.h"

void sandbox_attach(SheenWindow *self);

/* Whether nothing at all that is saved in the project would last. */
gboolean sandbox_lacks_project(SheenWindow *self);

/* To be asked before a file is made or renamed. If it would not last, this tells the user what to
 * do, and gives FALSE. */
gboolean sheen_window_check_can_add_files(SheenWindow *self);

/* A chosen file by its path in this project or a recent one, if it is in one; else as it is. */
GFile *sheen_window_recognize_file(SheenWindow *self, GFile *file);
