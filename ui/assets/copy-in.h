/* Copies a file into the project, with the files that it names: a map's tile sets, their images, a
 * font's pages, a shader's parts. No file that is there is ever replaced. */
#pragma once

#include "ui/window.h"

/* Gives its path in the project, or NULL once the user has been told why. It takes from `dropped`
 * those files that it has use for. */
char *asset_copy_in(SheenWindow *window, GFile *file, GSList **dropped);
