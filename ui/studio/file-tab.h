/* The tab of an image or a map file: its editor, or why it has none. */
#pragma once

#include "ui/studio/asset-editor.h"

/* `type` is a SheenAssetEditor's. */
GtkWidget *sheen_file_tab_new(SheenWindow *window, SheenDocument *document, GType type);
