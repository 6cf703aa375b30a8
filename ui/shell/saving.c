/* Saving, and the question before unsaved work is dropped. */
#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "project/identity.h"
#include "project/places.h"
#include "project/trees.h"
#include "ui/name-dialog.h"
#include "ui/shell/sandbox.h"
#include "ui/shell/window-private.h"

static void settle_project(SheenWindow *self, gpointer unused);

static gboolean
is_modified(SheenDocument *document)
{
  return gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document));
}

/* There may be new edits by the time that these are written, so it is all settled once more. */
static void
save_modified(SheenWindow *self)
{
  g_autoptr(GPtrArray) modified = g_ptr_array_new();
  SheenDocument *document = NULL;

  for (guint i = 0; (document = sheen_session_document_at(self->session, i)); i++)
    if (is_modified(document))
      g_ptr_array_add(modified, document);
  save_queue_add(self, modified, self->pending_action ? settle_project : NULL, NULL);
}

/* A project that is untitled, or whose folder is gone or would not last */

static gboolean
needs_folder(SheenWindow *self)
{
  relocation_check(self);
  return sheen_session_is_untitled(self->session) || self->folder_state == FOLDER_GONE ||
         sandbox_lacks_project(self);
}

typedef struct {
  GFile *from, *to;
  gboolean has_files;
} Move;

static void
move_free(gpointer data)
{
  Move *move = data;
  g_object_unref(move->from);
  g_object_unref(move->to);
  g_free(move);
}

static void
copy_project(GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Move *move = data;
  g_autoptr(GFile) main_file = g_file_get_child(move->to, MAIN_FILE);
  GError *error = NULL;

  if (!g_file_make_directory_with_parents(move->to, NULL, &error)) {
    g_task_return_error(task, error);
    return;
  }
  if (move->has_files && g_file_query_exists(move->from, NULL) &&
      !tree_copy(move->from, move->to, &error)) {
    tree_delete(move->to); /* half of it would pass for the game, and take its name */
    g_task_return_error(task, error);
    return;
  }
  if (g_file_query_exists(main_file, NULL))
    g_free(identity_make(g_file_peek_path(move->to), NULL, NULL));
  g_task_return_boolean(task, TRUE);
}

static void
delete_untitled(GObject *autosave, GAsyncResult *result, gpointer data)
{
  g_autoptr(GFile) root = data;
  opening_delete_untitled(root);
}

static void
on_project_copied(GObject *window, GAsyncResult *result, gpointer data)
{
  SheenWindow *self = SHEEN_WINDOW(window);
  const Move *move = g_task_get_task_data(G_TASK(result));
  g_autoptr(GError) error = NULL;

  if (!self->autosave)
    return;
  if (!g_task_propagate_boolean(G_TASK(result), &error)) {
    sheen_notice_set_text(self->save_notice, error->message);
    save_queue_hold(self, FALSE);
    return;
  }
  gboolean was_untitled = sheen_session_is_untitled(self->session);
  identity_follow_folder(g_file_peek_path(move->from), g_file_peek_path(move->to));
  sheen_session_move(self->session, g_file_peek_path(move->to));
  if (was_untitled)
    sheen_autosave_flush(self->autosave, delete_untitled, g_object_ref(move->from));
  save_modified(self);
  save_queue_hold(self, FALSE);
}

static void
move_project(SheenWindow *self, gpointer place)
{
  g_autoptr(GTask) task = g_task_new(self, NULL, on_project_copied, NULL);
  Move move = {sheen_session_get_file(self->session, ""), g_object_ref(place),
               sheen_session_is_untitled(self->session)};

  save_queue_hold(self, TRUE);
  g_task_set_task_data(task, g_memdup2(&move, sizeof move), move_free);
  g_task_run_in_thread(task, copy_project);
}

static void
on_project_named(SheenWindow *self, GFile *place)
{
  g_autoptr(GFile) folder = g_file_get_parent(place);

  g_settings_set(sheen_settings(), "games-folder", "^ay", g_file_peek_path(folder));
  save_queue_add(self, NULL, move_project, place);
}

static GFile *
get_games_folder(void)
{
  const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
  g_autofree char *last = NULL;

  g_settings_get(sheen_settings(), "games-folder", "^ay", &last);
  if (g_file_test(last, G_FILE_TEST_IS_DIR))
    return g_file_new_for_path(last);
  return g_file_new_for_path(
      documents && g_file_test(documents, G_FILE_TEST_IS_DIR) ? documents : g_get_home_dir());
}

static void
ask_for_project_name(SheenWindow *self)
{
  g_autoptr(GFile) folder = get_games_folder();
  g_autoptr(GFile) suggestion = tree_unused_child(folder, sheen_session_get_title(self->session));
  SheenNameDialog *dialog =
      sheen_name_dialog_new(self, _("Save Your Game"), _("_Save"), suggestion);

  adw_message_dialog_set_body(ADW_MESSAGE_DIALOG(dialog),
                              _("It gets a folder of its own, for its code, images and sounds."));
  sheen_name_dialog_offer_place(dialog);
  sheen_follow(dialog, G_CALLBACK(on_project_named), self, "named", NULL);
}

static void
save_all(SheenWindow *self, WindowAction *action)
{
  self->pending_action = action;
  if (needs_folder(self))
    ask_for_project_name(self);
  else
    save_modified(self);
}

static void
save_document(SheenWindow *self, SheenDocument *document, AfterSaving *then)
{
  g_autoptr(GPtrArray) together = sheen_session_list_saved_with(self->session, document);
  save_queue_add(self, together, then, document);
}

/* The question */

static AdwMessageDialog *
ask(SheenWindow *self, const char *name)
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
run_pending_action(SheenWindow *self)
{
  WindowAction *action = self->pending_action;

  self->pending_action = NULL;
  if (action)
    action(self);
}

static void
on_project_answer(SheenWindow *self, const char *response)
{
  if (g_str_equal(response, "save"))
    save_all(self, self->pending_action);
  else if (g_str_equal(response, "discard"))
    run_pending_action(self);
  else
    self->pending_action = NULL;
}

static void
settle_project(SheenWindow *self, gpointer unused)
{
  if (self->pending_action && sheen_session_has_unsaved_work(self->session))
    sheen_follow(ask(self, sheen_session_get_title(self->session)), G_CALLBACK(on_project_answer),
                 self, "response", NULL);
  else
    run_pending_action(self);
}

void
saving_settle(SheenWindow *self, WindowAction *action)
{
  self->pending_action = action;
  save_queue_add(self, NULL, settle_project, NULL);
}

static void settle_document(SheenWindow *self, gpointer document);

static void
on_document_answer(SheenWindow *self, const char *response, GObject *dialog)
{
  SheenDocument *document = g_object_get_data(dialog, "document");

  if (g_str_equal(response, "discard"))
    sheen_session_close_document(self->session, document);
  else if (g_str_equal(response, "save") && needs_folder(self))
    save_all(self, NULL);
  else if (g_str_equal(response, "save"))
    save_document(self, document, settle_document);
}

static void
settle_document(SheenWindow *self, gpointer document)
{
  if (!is_modified(document)) {
    sheen_session_close_document(self->session, document);
    return;
  }
  g_autofree char *name = g_filename_display_basename(sheen_document_get_path(document));
  AdwMessageDialog *dialog = ask(self, name);
  g_object_set_data_full(G_OBJECT(dialog), "document", g_object_ref(document), g_object_unref);
  sheen_follow(dialog, G_CALLBACK(on_document_answer), self, "response", NULL);
}

void
saving_close_document(SheenWindow *self, SheenDocument *document)
{
  save_queue_add(self, NULL, settle_document, document);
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

  if (sheen_window_get_view(self) && !needs_folder(self))
    save_document(self, sheen_session_get_document(self->session), NULL);
  else
    save_all(self, NULL);
}

/* Inside the project the tab takes the new name. Elsewhere it is a copy, since the program could
 * not reach its other files from there; but a lone file has none, and is followed. */
static void
finish_saving_as(SheenWindow *self, SheenDocument *document, SheenSave *save)
{
  g_autoptr(GFile) file = sheen_window_recognize_file(self, sheen_save_get_file(save));
  g_autoptr(GFile) root = sheen_session_get_file(self->session, "");
  g_autofree char *path = g_file_get_relative_path(root, file), *uri = g_file_get_uri(file);
  g_autoptr(GError) error = NULL;

  if (!sheen_document_finish_save(document, save, &error)) {
    sheen_notice_set_text(self->save_notice, error->message);
    return;
  }
  sheen_notice_set_text(self->save_notice, NULL);
  if (path) {
    sheen_window_show_file(self, path, (Position){0});
    if (sheen_session_get_document(self->session) != document &&
        sheen_save_is_current(save, document))
      sheen_session_close_document(self->session, document);
    sheen_session_check_files(self->session);
    return;
  }
  if (place_is_made_up(g_file_peek_path(root)) && sheen_save_is_current(save, document)) {
    sheen_session_close_document(self->session, document);
    sheen_window_open(self, file, (Position){0});
    return;
  }
  AdwToast *toast = sheen_window_toast(self, _("A copy was saved outside the project"));
  adw_toast_set_button_label(toast, _("_Open"));
  adw_toast_set_action_name(toast, "win.open-uri");
  adw_toast_set_action_target(toast, "s", uri);
}

static void
on_saved_as(GObject *window, GAsyncResult *result, gpointer data)
{
  SheenWindow *self = SHEEN_WINDOW(window);
  g_autoptr(SheenDocument) document = data;

  if (!self->autosave)
    return;
  finish_saving_as(self, document, g_task_get_task_data(G_TASK(result)));
  save_queue_hold(self, FALSE);
}

static void
write_copy(GTask *task, gpointer window, gpointer save, GCancellable *cancellable)
{
  g_task_return_boolean(task, sheen_save_write(save, FALSE));
}

static void
start_saving_as(SheenWindow *self, gpointer file)
{
  SheenDocument *document = self->saved_as;

  if (!document)
    return;
  g_autoptr(GTask) task = g_task_new(self, NULL, on_saved_as, g_object_ref(document));
  save_queue_hold(self, TRUE);
  g_task_set_task_data(task, sheen_document_begin_save(document, file),
                       (GDestroyNotify)sheen_save_free);
  g_task_run_in_thread(task, write_copy);
}

static void
save_as(gpointer self, GFile *file)
{
  save_queue_add(self, NULL, start_saving_as, file);
}

/* Most portals cannot start their chooser in a folder that they have granted. */
static void
ask_for_file_name(SheenWindow *self, GFile *folder, const char *name)
{
  g_autoptr(GFile) suggestion = tree_unused_child(folder, name);
  SheenNameDialog *dialog = sheen_name_dialog_new(self, _("Save As"), _("_Save"), suggestion);

  sheen_name_dialog_offer_place(dialog);
  sheen_follow(dialog, G_CALLBACK(save_as), self, "named", NULL);
}

static void
on_save_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *self = data;
  SheenDocument *document = sheen_session_get_document(self->session);

  if (!document || needs_folder(self)) {
    save_all(self, NULL);
    return;
  }
  self->saved_as = document; /* a breakpoint may change the tab before the answer */
  g_autoptr(GFile) folder = g_file_get_parent(sheen_document_get_file(document));
  g_autofree char *name = g_filename_display_basename(sheen_document_get_path(document));
  const char *directory = g_file_peek_path(folder);

  if (place_is_in_portal(directory) && !place_is_made_up(directory)) {
    ask_for_file_name(self, folder, name);
    return;
  }
  GtkFileChooser *chooser =
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save As"), save_as);
  sheen_start_chooser_in(chooser, folder);
  gtk_file_chooser_set_current_name(chooser, name);
}

/* The file that the bar speaks of need not be the one that is shown. */
static void
on_save_unwritten_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *self = data;

  if (self->unwritten)
    sheen_session_set_document(self->session, self->unwritten);
  on_save_as(action, parameter, self);
}

static void
on_save_wanted(SheenWindow *self, GPtrArray *documents)
{
  save_queue_add(self, documents, NULL, NULL);
}

static void
on_document_removed(SheenWindow *self, SheenDocument *document)
{
  if (self->saved_as == document)
    self->saved_as = NULL;
}

static void
on_opened(SheenWindow *self)
{
  sheen_notice_set_text(self->save_notice, NULL);
}

void
saving_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {
      {"save", on_save},
      {"save-all", on_save_all},
      {"save-as", on_save_as},
      {"save-unwritten-as", on_save_unwritten_as},
  };
  SheenSection file = SHEEN_SECTION_FILE;

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_shortcut(self, file, _("Save"), "win.save", "<Control>s");
  sheen_window_add_shortcut(self, file, _("Save As"), "win.save-as", "<Control><Shift>s");
  sheen_window_add_shortcut(self, file, _("Save All"), "win.save-all", "<Control><Alt>s");

  self->save_notice = sheen_notice_new();
  gtk_widget_add_css_class(GTK_WIDGET(self->save_notice), "failure");
  sheen_notice_add_button(self->save_notice, _("Save _As…"), "win.save-unwritten-as");
  sheen_notice_add_button(self->save_notice, _("_Try Again"), "win.save-all");
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->save_notice));

  sheen_follow(self->session, G_CALLBACK(on_save_wanted), self, "save-wanted", NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_removed), self, "document-removed", NULL);
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
}
