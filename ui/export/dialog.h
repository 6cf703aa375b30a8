/* Asks for a target, a title and an icon, lists what goes in, and writes the export. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_EXPORT_DIALOG (sheen_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(SheenExportDialog, sheen_export_dialog, SHEEN, EXPORT_DIALOG, AdwWindow)

void sheen_export_dialog_show(SheenWindow *window);
