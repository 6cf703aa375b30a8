/* The editor of MAKEMAP statements and of Tiled's maps. */
#pragma once

#include "ui/studio/asset-editor.h"

#define SHEEN_TYPE_MAP_EDITOR (sheen_map_editor_get_type())
G_DECLARE_FINAL_TYPE(SheenMapEditor, sheen_map_editor, SHEEN, MAP_EDITOR, SheenAssetEditor)

void sheen_maps_attach(SheenWindow *window);
