/* A tab that shows an image or plays a sound, as a game would get it. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_VIEWER (sheen_viewer_get_type())
G_DECLARE_FINAL_TYPE(SheenViewer, sheen_viewer, SHEEN, VIEWER, GtkBox)

/* It reads the file again when that changes. */
GtkWidget *sheen_viewer_new(SheenWindow *window, const char *path);
