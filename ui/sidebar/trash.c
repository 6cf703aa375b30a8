#include "ui/sidebar/trash.h"

#include <glib/gi18n.h>

#include "project/trees.h"
#include "ui/widgets.h"

/* A tab with unsaved edits stays, since the file did not have those. */
static void
close_documents(SheenWindow *window, GFile *gone)
{
  SheenSession *session = sheen_window_get_session(window);

  for (guint i = g_list_model_get_n_items(sheen_session_get_documents(session)); i-- > 0;) {
    SheenDocument *document = sheen_session_document_at(session, i);
    GFile *own = sheen_document_get_file(document);
    if ((g_file_equal(own, gone) || g_file_has_prefix(own, gone)) &&
        !gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)))
      sheen_session_close_document(session, document);
  }
  sheen_session_note_files_changed(session);
}

static void
delete_for_good(SheenWindow *window, const char *response, GObject *dialog)
{
  GFile *file = g_object_get_data(dialog, "file");
  g_autofree char *name = g_filename_display_basename(g_file_peek_path(file));

  tree_delete(file);
  if (g_file_query_exists(file, NULL))
    sheen_window_toast(window, _("“%s” cannot be deleted"), name);
  else
    close_documents(window, file);
}

static void
ask_to_delete(SheenWindow *window, GFile *file, const char *name)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), _("Delete for Good?"), NULL));

  adw_message_dialog_format_body(
      dialog, _("“%s” cannot be moved to the trash from here. Deleting it cannot be undone."),
      name);
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "delete", _("_Delete"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "cancel");
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_object_set_data_full(G_OBJECT(dialog), "file", g_object_ref(file), g_object_unref);
  sheen_follow(dialog, G_CALLBACK(delete_for_good), window, "response::delete", NULL);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
sheen_trash_file(SheenWindow *window, GFile *file)
{
  g_autofree char *name = g_filename_display_basename(g_file_peek_path(file));

  if (!g_file_trash(file, NULL, NULL)) {
    ask_to_delete(window, file, name);
    return;
  }
  close_documents(window, file);
  sheen_window_toast(window, _("“%s” is in the trash"), name);
}
