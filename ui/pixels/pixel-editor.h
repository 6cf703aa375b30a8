/* The editor of MAKEIMAGE statements and of PNG files. */
#pragma once

#include "ui/studio/asset-editor.h"

#define SHEEN_TYPE_PIXEL_EDITOR (sheen_pixel_editor_get_type())
G_DECLARE_FINAL_TYPE(SheenPixelEditor, sheen_pixel_editor, SHEEN, PIXEL_EDITOR, SheenAssetEditor)

void sheen_pixels_attach(SheenWindow *window);
