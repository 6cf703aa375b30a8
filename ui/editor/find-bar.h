/* Find and replace in the file being edited. */
#pragma once

#include "ui/window.h"

void sheen_find_bar_attach(SheenWindow *window);
