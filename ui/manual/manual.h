/* The manual, as a tab: its contents, a search, and one page at a time. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_MANUAL (sheen_manual_get_type())
G_DECLARE_FINAL_TYPE(SheenManual, sheen_manual, SHEEN, MANUAL, GtkBox)

/* Adds "win.manual", which opens it at the word under the cursor. */
void sheen_manual_attach(SheenWindow *window);
