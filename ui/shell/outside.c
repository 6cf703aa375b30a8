/* What the window says of a file that another program has changed or removed. */
#include <glib/gi18n.h>

#include "ui/shell/window-private.h"

static void
on_reload(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SheenDocument *document = sheen_session_get_document(SHEEN_WINDOW(self)->session);
  g_autoptr(GError) error = NULL;

  if (document && !sheen_document_load(document, &error))
    sheen_window_toast(self, "%s", error->message);
}

static void
on_keep_edits(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SheenDocument *document = sheen_session_get_document(SHEEN_WINDOW(self)->session);
  if (document)
    sheen_document_keep_edits(document);
}

void
outside_note_document(SheenWindow *self)
{
  SheenDocument *document = sheen_session_get_document(self->session);

  sheen_notice_set_text(self->outside_notice,
                        document && sheen_document_get_changed_outside(document)
                            ? _("Another program has changed this file")
                            : NULL);
  sheen_notice_set_text(self->missing_notice,
                        document && sheen_document_get_missing(document) &&
                                self->folder_state == FOLDER_THERE
                            ? _("This file is no longer in the folder. Saving makes it again")
                            : NULL);
}

static void
on_document_added(SheenWindow *self, SheenDocument *document)
{
  sheen_follow(document, G_CALLBACK(outside_note_document), self, "notify::changed-outside",
               "notify::missing", NULL);
}

/* Not every file system tells of changes. */
static void
on_activated(SheenWindow *self)
{
  if (!gtk_window_is_active(GTK_WINDOW(self)) || !self->autosave)
    return;
  relocation_check(self);
  sheen_session_check_files(self->session);
}

void
outside_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {{"reload", on_reload}, {"keep-edits", on_keep_edits}};

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  self->outside_notice = sheen_notice_new();
  sheen_notice_add_button(self->outside_notice, _("_Keep My Edits"), "win.keep-edits");
  sheen_notice_add_button(self->outside_notice, _("_Reload"), "win.reload");
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->outside_notice));
  self->missing_notice = sheen_notice_new();
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->missing_notice));
  sheen_follow(self->session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(self->session, G_CALLBACK(outside_note_document), self, "notify::document", NULL);
  g_signal_connect(self, "notify::is-active", G_CALLBACK(on_activated), NULL);
}
