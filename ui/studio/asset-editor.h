/* What the editors of images, maps, sounds and songs have in common. One shows a statement of the
 * program, and changes nothing but that program's text: it sees its own edits, Undo and typing all
 * in the same way. One that stands in a file's tab does the same with that file's document. */
#pragma once

#include "lang/assist/call-edits.h"
#include "ui/window.h"

G_BEGIN_DECLS

#define SHEEN_TYPE_ASSET_EDITOR (sheen_asset_editor_get_type())
G_DECLARE_DERIVABLE_TYPE(SheenAssetEditor, sheen_asset_editor, SHEEN, ASSET_EDITOR, AdwBin)

struct _SheenAssetEditorClass {
  AdwBinClass parent_class;

  /* Called when it is opened, and then for each new Program, which may have errors elsewhere. Both
   * are lent. If it gives FALSE, the problem is shown in the editor's place. `is_another` tells
   * that it is not the asset of the last call. */
  gboolean (*show_statement)(SheenAssetEditor *self, const Program *program,
                             const AssetStatement *statement, gboolean is_another,
                             Problem *problem);

  /* Likewise in a tab, after each change of the document or of the program. */
  gboolean (*show_document)(SheenAssetEditor *self, gboolean is_another, Problem *problem);
};

/* Construct properties "window", and in a tab "document". */
SheenWindow *sheen_asset_editor_get_window(gpointer self);
SheenSession *sheen_asset_editor_get_session(gpointer self);

/* NULL unless it is in a tab. */
SheenDocument *sheen_asset_editor_get_document(gpointer self);

/* Its statement in the newest Program, which it gives. NULL if that has gone, or is broken.
 * In a tab, it is the first that loads the file. */
const Program *sheen_asset_editor_find(gpointer self, AssetStatement *statement);

/* Makes edits of that Program as one undo step, and frees them. */
void sheen_asset_editor_apply(gpointer self, Edits *edits);

/* All that is applied between these is one undo step, as for a drag. Neither nests, and either may
 * be called twice. An editor that leaves the screen ends its gesture. */
void sheen_asset_editor_begin_gesture(gpointer self);
void sheen_asset_editor_end_gesture(gpointer self);

/* A key, such as "b" or "<Shift>h", for a detailed action. A text field keeps its own keys. */
void sheen_asset_editor_bind_key(gpointer self, const char *trigger, const char *action);

/* The rest is for the pane. */

/* Takes up a statement of the newest Program. */
gboolean sheen_asset_editor_show(SheenAssetEditor *self, const AssetStatement *statement,
                                 gboolean is_another, Problem *problem);

G_END_DECLS
