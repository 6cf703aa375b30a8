/* The first two pages of the panel under the code. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_PROBLEMS (sheen_problems_get_type())
G_DECLARE_FINAL_TYPE(SheenProblems, sheen_problems, SHEEN, PROBLEMS, AdwBin)

#define SHEEN_TYPE_CONSOLE (sheen_console_get_type())
G_DECLARE_FINAL_TYPE(SheenConsole, sheen_console, SHEEN, CONSOLE, AdwBin)

void sheen_problems_attach(SheenWindow *window);
void sheen_console_attach(SheenWindow *window);

/* Puts a dot on a page's button while it has news. */
void sheen_panel_set_news(gpointer page, gboolean has_news);

void sheen_panel_attach(SheenWindow *window);
