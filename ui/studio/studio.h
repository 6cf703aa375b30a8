/* The pane beside the code in which an image, a map, a sound or a song is edited, and the gutter
 * buttons and menu items that lead there. Each editor is a feature that adds itself here. */
#pragma once

#include "ui/studio/asset-editor.h"

G_BEGIN_DECLS

/* Its texts are marked with N_(). */
typedef struct {
  AssetKind kind;
  GType (*get_type)(void); /* of a SheenAssetEditor */
  const char *edit_label;  /* of the gutter's button */

  /* Whether it edits that file, in the file's own tab. `text` is NULL if it is asked about a
   * statement of its kind that loads the file. May be NULL. */
  gboolean (*edits_file)(const char *path, const char *text);

  /* Whether it takes that statement. It is not asked of one that loads a file. May be NULL. */
  gboolean (*can_edit)(const AssetStatement *statement);

  /* Adds the lines of a new one, with no line end after the last. */
  void (*write_new)(const Program *program, Buffer *out);

  /* With this, each statement of the kind has ▶ in the gutter. May be NULL. */
  void (*play)(SheenWindow *window, const Program *program, const AssetStatement *statement);

  /* Draws the whole asset into a box of that size, or gives FALSE. May be NULL. */
  gboolean (*draw)(SheenWindow *window, const Program *program, const AssetStatement *statement,
                   cairo_t *cr, double width, double height);
} StudioEditor;

/* `editor` is kept. Its menu item is "win.new-image", "win.new-map", "win.new-sound" or
 * "win.new-song". */
void sheen_studio_add_editor(SheenWindow *window, const StudioEditor *editor);

/* The one that was added for the kind, or NULL. */
const StudioEditor *sheen_studio_find_editor(SheenWindow *window, AssetKind kind);

gboolean sheen_studio_can_edit(SheenWindow *window, const AssetStatement *statement);

/* Opens a statement of the newest Program in its editor, and gives that the keyboard. */
void sheen_studio_open(SheenWindow *window, const AssetStatement *statement);

gboolean sheen_studio_is_open(SheenWindow *window);

const char *asset_kind_icon_name(AssetKind kind);

void sheen_studio_attach(SheenWindow *window);

G_END_DECLS
