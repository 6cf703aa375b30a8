/* Find and replace in all the project's code, as a page under the editor. */
#pragma once

#include "ui/window.h"

void sheen_project_search_attach(SheenWindow *window);
