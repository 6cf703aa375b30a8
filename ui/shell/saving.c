/* Saving, what happens when that fails or the file has changed, and the question before unsaved
 * work is dropped. */
#include <glib/gi18n.h>

#include "project/drafts/trees.h"
#include "ui/name-dialog.h"
#include "ui/shell/window-private.h"

/* A document has this data from a failed save until its next edit, and is tried again meanwhile. */
#define WAITING "sheen-waiting-to-save"

enum { RETRY_SECONDS = 2 };

static void
run_sequel(SheenWindow *self)
{
  Sequel *sequel = self->sequel;

  self->sequel = NULL;
  if (sequel)
    sequel(self);
}

/* Documents */

static gboolean
retry(gpointer data)
{
  SheenWindow *self = data;
  SheenDocument *document = NULL;

  self->save_retry = 0;
  for (guint i = 0; (document = sheen_session_document_at(self->session, i)); i++)
    if (g_object_get_data(G_OBJECT(document), WAITING))
      saving_save(self, document);
  return G_SOURCE_REMOVE;
}

gboolean
saving_save(SheenWindow *self, SheenDocument *document)
{
  g_autoptr(GFile) folder = g_file_get_parent(sheen_document_get_file(document));
  g_autoptr(GError) error = NULL;

  g_object_set_data(G_OBJECT(document), WAITING, NULL);
  sheen_document_check_file(document);
  if (sheen_document_get_changed_outside(document)) {
    sheen_session_set_document(self->session, document);
    sheen_window_toast(self, _("Not saved: choose first between the file and your edits"));
    return FALSE;
  }
  /* After a crash, the draft must not bring back older text than the file has. */
  sheen_keeper_secure(self->keeper);
  g_file_make_directory_with_parents(folder, NULL, NULL);
  if (sheen_document_save(document, &error)) {
    sheen_notice_set_text(self->save_notice, NULL);
    sheen_session_note_added_files(self->session);
    return TRUE;
  }
  sheen_notice_set_text(self->save_notice, error->message);
  g_object_set_data(G_OBJECT(document), WAITING, document);
  if (!self->save_retry)
    self->save_retry = g_timeout_add_seconds(RETRY_SECONDS, retry, self);
  return FALSE;
}

static gboolean
save_documents(SheenWindow *self)
{
  SheenDocument *document = NULL;

  for (guint i = 0; (document = sheen_session_document_at(self->session, i)); i++)
    if (gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)) && !saving_save(self, document))
      return FALSE;
  return TRUE;
}

/* An untitled project */

static void
on_project_named(SheenWindow *self, GFile *place)
{
  g_autoptr(GFile) root = sheen_session_get_file(self->session, "");
  g_autoptr(GFile) holder = g_file_get_parent(root);
  g_autoptr(GError) error = NULL;

  if (!tree_copy(root, place, &error)) {
    sheen_notice_set_text(self->save_notice, error->message);
    return;
  }
  sheen_notice_set_text(self->save_notice, NULL);
  sheen_session_move(self->session, g_file_peek_path(place));
  gboolean is_saved = save_documents(self);
  sheen_keeper_follow_move(self->keeper);
  tree_delete(holder);
  if (is_saved)
    run_sequel(self);
}

static void
ask_for_project_name(SheenWindow *self)
{
  const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
  g_autoptr(GFile) folder = g_file_new_for_path(documents ? documents : g_get_home_dir());
  g_autoptr(GFile) suggestion = tree_unused_child(folder, sheen_session_get_title(self->session));
  SheenNameDialog *dialog =
      sheen_name_dialog_new(self, _("Save Your Game"), _("_Save"), suggestion);

  adw_message_dialog_set_body(ADW_MESSAGE_DIALOG(dialog),
                              _("It gets a folder of its own, for its code, images and sounds."));
  sheen_name_dialog_offer_place(dialog);
  sheen_follow(dialog, G_CALLBACK(on_project_named), self, "named", NULL);
}

static void
save_all(SheenWindow *self, Sequel *sequel)
{
  self->sequel = sequel;
  if (sheen_session_is_untitled(self->session))
    ask_for_project_name(self);
  else if (save_documents(self))
    run_sequel(self);
}

/* The question */

AdwMessageDialog *
saving_ask(SheenWindow *self, const char *name)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), _("Save Changes?"), NULL));

  adw_message_dialog_format_body(
      dialog, _("“%s” has changes that are not saved. They will be lost if you discard them."),
      name);
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                   _("_Save"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  adw_message_dialog_set_close_response(dialog, "cancel");
  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

static void
on_answer(SheenWindow *self, const char *response)
{
  if (g_str_equal(response, "save"))
    save_all(self, self->sequel);
  else if (g_str_equal(response, "discard"))
    run_sequel(self);
  else
    g_clear_object(&self->next_file);
}

void
saving_settle(SheenWindow *self, Sequel *sequel)
{
  self->sequel = sequel;
  if (sheen_session_has_unsaved_work(self->session))
    sheen_follow(saving_ask(self, sheen_session_get_title(self->session)), G_CALLBACK(on_answer),
                 self, "response", NULL);
  else
    run_sequel(self);
}

/* Actions */

static void
on_save_all(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save_all(self, NULL);
}

static void
on_save(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *self = data;

  if (sheen_window_get_view(self) && !sheen_session_is_untitled(self->session))
    saving_save(self, sheen_session_get_document(self->session));
  else
    save_all(self, NULL);
}

/* Inside the project the tab takes the new name. Elsewhere it is a copy, since the program could
 * not reach its other files from there. */
static void
save_as(gpointer widget, GFile *file)
{
  SheenWindow *self = widget;
  SheenDocument *document = sheen_session_get_document(self->session);
  g_autoptr(GFile) root = sheen_session_get_file(self->session, "");
  g_autofree char *path = g_file_get_relative_path(root, file), *uri = g_file_get_uri(file);
  g_autoptr(GError) error = NULL;

  if (!sheen_document_write(document, file, &error)) {
    sheen_notice_set_text(self->save_notice, error->message);
    return;
  }
  sheen_notice_set_text(self->save_notice, NULL);
  if (path) {
    sheen_window_show_file(self, path, (Position){0});
    if (sheen_session_get_document(self->session) != document)
      sheen_session_close_document(self->session, document);
    sheen_session_check_files(self->session);
    return;
  }
  AdwToast *toast = sheen_window_toast(self, _("A copy was saved outside the project"));
  adw_toast_set_button_label(toast, _("_Open"));
  adw_toast_set_action_name(toast, "win.open-uri");
  adw_toast_set_action_target(toast, "s", uri);
}

static void
on_save_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *self = data;
  SheenDocument *document = sheen_session_get_document(self->session);

  if (!document || sheen_session_is_untitled(self->session)) {
    save_all(self, NULL);
    return;
  }
  gtk_file_chooser_set_file(
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save As"), save_as),
      sheen_document_get_file(document), NULL);
}

/* A file that changed outside */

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

static void
note_outside_change(SheenWindow *self)
{
  SheenDocument *document = sheen_session_get_document(self->session);

  sheen_notice_set_text(self->outside_notice,
                        document && sheen_document_get_changed_outside(document)
                            ? _("Another program has changed this file")
                            : NULL);
}

static void
stop_waiting(GObject *document)
{
  g_object_set_data(document, WAITING, NULL);
}

static void
on_document_added(SheenWindow *self, SheenDocument *document)
{
  sheen_follow(document, G_CALLBACK(note_outside_change), self, "notify::changed-outside", NULL);
  g_signal_connect(document, "changed", G_CALLBACK(stop_waiting), NULL);
}

static void
on_opened(SheenWindow *self)
{
  sheen_notice_set_text(self->save_notice, NULL);
}

/* Not every file system tells of changes. */
static void
on_activated(SheenWindow *self)
{
  if (gtk_window_is_active(GTK_WINDOW(self)))
    sheen_session_check_files(self->session);
}

void
saving_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {
      {"save", on_save},     {"save-all", on_save_all},     {"save-as", on_save_as},
      {"reload", on_reload}, {"keep-edits", on_keep_edits},
  };
  SheenSection file = SHEEN_SECTION_FILE;

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_menu_item(self, file, _("_Save"), "win.save");
  sheen_window_add_menu_item(self, file, _("Save _As…"), "win.save-as");
  sheen_window_add_menu_item(self, file, _("Save A_ll"), "win.save-all");
  sheen_window_add_shortcut(self, file, _("Save"), "win.save", "<Control>s");
  sheen_window_add_shortcut(self, file, _("Save As"), "win.save-as", "<Control><Shift>s");
  sheen_window_add_shortcut(self, file, _("Save All"), "win.save-all", "<Control><Alt>s");

  self->outside_notice = sheen_notice_new();
  sheen_notice_add_button(self->outside_notice, _("_Keep My Edits"), "win.keep-edits");
  sheen_notice_add_button(self->outside_notice, _("_Reload"), "win.reload");
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->outside_notice));
  self->save_notice = sheen_notice_new();
  gtk_widget_add_css_class(GTK_WIDGET(self->save_notice), "failure");
  sheen_notice_add_button(self->save_notice, _("Save _As…"), "win.save-as");
  sheen_notice_add_button(self->save_notice, _("_Try Again"), "win.save-all");
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->save_notice));

  sheen_follow(self->session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(self->session, G_CALLBACK(note_outside_change), self, "notify::document", NULL);
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
  g_signal_connect(self, "notify::is-active", G_CALLBACK(on_activated), NULL);
}
