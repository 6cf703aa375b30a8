/* The editors of MAKESOUND and of MAKESONG. */
#pragma once

#include "ui/studio/asset-editor.h"

#define SHEEN_TYPE_SOUND_DESIGNER (sheen_sound_designer_get_type())
G_DECLARE_FINAL_TYPE(SheenSoundDesigner, sheen_sound_designer, SHEEN, SOUND_DESIGNER,
                     SheenAssetEditor)

#define SHEEN_TYPE_SONG_EDITOR (sheen_song_editor_get_type())
G_DECLARE_FINAL_TYPE(SheenSongEditor, sheen_song_editor, SHEEN, SONG_EDITOR, SheenAssetEditor)

void sheen_sound_attach(SheenWindow *window);
