/* The text view of one document: highlighting, indenting, underlined problems and help with the
 * code. Whatever follows from an edit is done after the frame that shows it, and only for the lines
 * in view, so that it never stands between a key and the preview. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "ui/document.h"
#include "ui/session.h"
#include "ui/window.h"

#define SHEEN_TYPE_EDITOR (sheen_editor_get_type())
G_DECLARE_FINAL_TYPE(SheenEditor, sheen_editor, SHEEN, EDITOR, GtkSourceView)

/* To be put straight into a GtkScrolledWindow. It has the style class "sheen-editor".
 *
 * Signal "describe-value": void (SheenEditor *, const Symbol *, GtkLabel *). Emitted while the
 * pointer rests on a variable. A debugger fills the label and shows it, once it knows the value.
 *
 * Signal "draw-over-text": void (SheenEditor *, GtkSnapshot *), in buffer coordinates. */
GtkWidget *sheen_editor_new(SheenSession *session, SheenDocument *document);

/* Adds the find bar, the search of the project and the actions that work on the code. */
void sheen_editor_attach(SheenWindow *window);
