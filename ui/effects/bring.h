/* Brings other people's shaders into the project, when they are dropped or pasted. */
#pragma once

#include "ui/window.h"

/* Takes the shaders among dropped files, with the files that they need. Gives the others, as a list
 * to be released with g_slist_free(). */
GSList *shaders_bring_files(SheenWindow *window, GSList *files);

/* Makes pasting a shader's code into a program, or outside any text, add it as a file. */
void shaders_watch_pasting(SheenWindow *window);
