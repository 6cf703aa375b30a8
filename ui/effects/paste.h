/* Brings other people's shaders into the project, when they are pasted. */
#pragma once

#include "ui/window.h"

/* Makes pasting a shader's code into a program, or outside any text, add it as a file. */
void shaders_watch_pasting(SheenWindow *window);
