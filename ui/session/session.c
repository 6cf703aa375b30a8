/* The session's type, its project and its documents. */
#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "project/identity.h"
#include "project/places.h"
#include "ui/session/private.h"

G_DEFINE_FINAL_TYPE(SheenSession, sheen_session, G_TYPE_OBJECT)

enum { PROP_DOCUMENT = 1, PROP_PLAYING };

SheenSession *
sheen_session_new(void)
{
  return g_object_new(SHEEN_TYPE_SESSION, NULL);
}

/* Documents */

GListModel *
sheen_session_get_documents(SheenSession *self)
{
  return G_LIST_MODEL(self->documents);
}

SheenDocument *
sheen_session_document_at(SheenSession *self, guint index)
{
  g_autoptr(SheenDocument) document = g_list_model_get_item(G_LIST_MODEL(self->documents), index);
  return document; /* the store still holds it */
}

SheenDocument *
sheen_session_get_document(SheenSession *self)
{
  return self->document;
}

void
sheen_session_set_document(SheenSession *self, SheenDocument *document)
{
  if (self->document == document)
    return;
  self->document = document;
  sheen_session_forget_steps(self, NULL);
  if (document &&
      (!self->program || !program_find_source(self->program, sheen_document_get_path(document)))) {
    self->must_choose_main = TRUE;
    sheen_session_invalidate(self);
  }
  sheen_session_queue_cursor(self);
  g_object_notify(G_OBJECT(self), "document");
}

static void
index_document(SheenSession *self, SheenDocument *document)
{
  g_hash_table_insert(self->documents_by_path, g_strdup(sheen_document_get_path(document)),
                      document);
}

static void
forget_paths(SheenSession *self)
{
  g_hash_table_remove_all(self->documents_by_path);
}

SheenDocument *
sheen_session_find_document(SheenSession *self, const char *path)
{
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->documents));

  if (g_hash_table_size(self->documents_by_path) < count)
    while (count-- > 0)
      index_document(self, sheen_session_document_at(self, count));
  return g_hash_table_lookup(self->documents_by_path, path);
}

static void
on_text_changed(SheenSession *self, SheenDocument *document)
{
  /* A file that is no part of the program may just have become a program of its own. */
  if (document == self->document && self->program && !self->is_changing &&
      !program_find_source(self->program, sheen_document_get_path(document)))
    self->must_choose_main = TRUE;
  /* The program's own text goes to the run with each edit. */
  if (sheen_document_get_kind(document) != SHEEN_DOCUMENT_BASIC)
    sheen_session_forget_file(self, sheen_document_get_path(document));
  if (sheen_document_get_kind(document) >= SHEEN_DOCUMENT_TEXT)
    g_hash_table_add(self->edited_assets, g_strdup(sheen_document_get_path(document)));
  sheen_session_invalidate(self);
}

static SheenDocument *
add_document(SheenSession *self, SheenDocument *document)
{
  GtkTextIter start;

  gtk_text_buffer_get_start_iter(GTK_TEXT_BUFFER(document), &start);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(document), &start);
  index_document(self, document);
  g_list_store_append(self->documents, document);
  sheen_session_follow_steps(self, document);
  sheen_session_follow_history(self, document);
  g_signal_connect_object(document, "notify::path", G_CALLBACK(forget_paths), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "changed", G_CALLBACK(on_text_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "cursor-moved", G_CALLBACK(sheen_session_queue_cursor), self,
                          G_CONNECT_SWAPPED);
  sheen_session_invalidate(self);
  g_signal_emit_by_name(self, "document-added", document);
  return document;
}

SheenDocument *
sheen_session_open_document(SheenSession *self, const char *path, GError **error)
{
  SheenDocument *open = sheen_session_find_document(self, path);
  if (open)
    return open;

  g_autoptr(GFile) file = sheen_session_get_file(self, path);
  g_autoptr(SheenDocument) document = sheen_document_new(file, path);
  return sheen_document_load(document, error) ? add_document(self, document) : NULL;
}

SheenDocument *
sheen_session_restore_document(SheenSession *self, const char *path, const char *text,
                               const char *base)
{
  g_autoptr(GFile) file = sheen_session_get_file(self, path);
  g_autoptr(SheenDocument) document = sheen_document_new(file, path);

  sheen_document_load(document, NULL);
  sheen_document_restore(document, text, base);
  return add_document(self, document);
}

void
sheen_session_close_document(SheenSession *self, SheenDocument *document)
{
  g_autoptr(SheenDocument) held = g_object_ref(document);
  guint index = 0;

  if (!g_list_store_find(self->documents, held, &index))
    return;
  if (self->document == held)
    sheen_session_set_document(self, NULL);
  sheen_session_forget_steps(self, held);
  g_signal_handlers_disconnect_by_data(held, self);
  if (self->sketched == held)
    self->sketched = NULL;
  if (sheen_document_get_kind(held) >= SHEEN_DOCUMENT_TEXT &&
      gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(held)))
    g_hash_table_add(self->edited_assets, g_strdup(sheen_document_get_path(held)));
  folder_overlay(self->folder, sheen_document_get_path(held), NULL);
  sheen_session_forget_file(self, sheen_document_get_path(held));
  g_hash_table_remove(self->documents_by_path, sheen_document_get_path(held));
  g_list_store_remove(self->documents, index);
  sheen_session_invalidate(self);
  g_signal_emit_by_name(self, "document-removed", held);
}

/* The project */

Folder *
sheen_session_get_folder(SheenSession *self)
{
  return self->folder;
}

const char *
sheen_session_get_directory(SheenSession *self)
{
  return folder_directory(self->folder);
}

GFile *
sheen_session_get_file(SheenSession *self, const char *path)
{
  return g_file_new_build_filename(folder_directory(self->folder), path, NULL);
}

const char *
sheen_session_get_title(SheenSession *self)
{
  return self->title;
}

gboolean
sheen_session_is_untitled(SheenSession *self)
{
  return self->is_untitled;
}

void
sheen_session_note_files_changed(SheenSession *self)
{
  self->has_added_files = self->is_untitled;
  sheen_session_forget_file(self, NULL);
  g_signal_emit_by_name(self, "files-changed");
}

gboolean
sheen_session_has_added_files(SheenSession *self)
{
  return self->has_added_files;
}

gboolean
sheen_session_has_unsaved_work(SheenSession *self)
{
  SheenDocument *document = NULL;
  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++)
    if (gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)))
      return TRUE;
  return self->has_added_files;
}

void
sheen_session_check_files(SheenSession *self)
{
  SheenDocument *document = NULL;
  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++)
    sheen_document_check_file(document);
  if (self->monitor)
    folder_monitor_look_now(self->monitor);
}

static void
on_files_changed(const char *const *paths, gpointer data)
{
  SheenSession *self = data;

  self->has_added_files = self->is_untitled; /* what another program saves there is work too */
  for (; *paths; paths++) {
    SheenDocument *document = sheen_session_find_document(self, *paths);
    sheen_session_forget_file(self, *paths);
    g_signal_emit_by_name(self, "file-changed", *paths);
    if (document) {
      sheen_document_check_file(document);
    } else {
      sheen_session_invalidate(self);
      sheen_session_reload_asset(self, *paths);
    }
  }
  g_signal_emit_by_name(self, "files-changed");
}

static void
on_imported(gpointer self)
{
  sheen_session_invalidate(self);
}

static void
on_read(gpointer data, const char *path)
{
  SheenSession *self = data;

  if (self->monitor)
    folder_monitor_include(self->monitor, path);
}

static void
set_folder(SheenSession *self, const char *directory, const char *untitled_name)
{
  Folder *folder = folder_new(directory);

  sheen_session_stop_runs(self);
  g_clear_pointer(&self->monitor, folder_monitor_free);
  g_clear_pointer(&self->folder, folder_free);
  self->folder = folder;
  folder_import_in_background(folder, on_imported, self);
  folder_tell_of_reads(folder, on_read, self);
  sheen_session_attach_runs(self);
  self->monitor = folder_monitor_new(folder_directory(folder), on_files_changed, self);
  self->is_untitled = untitled_name != NULL;
  self->has_added_files = FALSE;
  g_free(self->title);
  self->title = untitled_name ? g_strdup(untitled_name) : place_title(folder_directory(folder));
  sheen_session_invalidate(self);
}

static void
announce_project(SheenSession *self)
{
  g_signal_emit_by_name(self, "opened");
  g_signal_emit_by_name(self, "files-changed");
}

void
sheen_session_open(SheenSession *self, const char *directory, const char *untitled_name)
{
  for (SheenDocument *document; (document = sheen_session_document_at(self, 0));)
    sheen_session_close_document(self, document);
  set_folder(self, directory, untitled_name);
  sheen_session_forget_programs(self);
  g_ptr_array_set_size(self->shared_steps, 0);
  g_hash_table_remove_all(self->slider_ranges);
  g_clear_pointer(&self->moment, g_variant_unref);
  sheen_run_set_paused(self->preview, FALSE);
  self->must_choose_main = TRUE;
  announce_project(self);
}

void
sheen_session_move(SheenSession *self, const char *directory)
{
  SheenDocument *document = NULL;

  set_folder(self, directory, NULL);
  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++) {
    g_autoptr(GFile) file = sheen_session_get_file(self, sheen_document_get_path(document));
    sheen_document_set_file(document, file, sheen_document_get_path(document));
  }
  announce_project(self);
}

char *
sheen_path_after_rename(const char *path, const char *from, const char *to)
{
  size_t length = strlen(from);

  if (strncmp(path, from, length) != 0 || (path[length] != '\0' && path[length] != '/'))
    return NULL;
  return g_strconcat(to, path + length, NULL);
}

/* A document whose file is gone may be the only copy, and no path can have two. */
static gboolean
check_name_is_free(SheenSession *self, GFile *target, GError **error)
{
  SheenDocument *document = NULL;

  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++) {
    GFile *file = sheen_document_get_file(document);
    if (g_file_equal(file, target) || g_file_has_prefix(file, target)) {
      g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                  _("“%s” is still open. Close its tab first, or choose another name"),
                  sheen_document_get_path(document));
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
sheen_session_rename(SheenSession *self, const char *from, const char *to, GError **error)
{
  g_autoptr(GFile) source = sheen_session_get_file(self, from);
  g_autoptr(GFile) target = sheen_session_get_file(self, to);
  SheenDocument *document = NULL;

  if (!check_name_is_free(self, target, error) ||
      !g_file_move(source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
    return FALSE;
  g_autofree char *new_main = sheen_path_after_rename(self->main_path, from, to);
  if (new_main) /* a run keeps to the name of its program, and to the saves of that name */
    sheen_session_stop_runs(self);
  identity_follow_program(folder_directory(self->folder), from, to);
  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++) {
    const char *old = sheen_document_get_path(document);
    g_autofree char *path = sheen_path_after_rename(old, from, to);
    if (!path)
      continue;
    g_autoptr(GFile) file = sheen_session_get_file(self, path);
    folder_overlay(self->folder, old, NULL);
    sheen_document_set_file(document, file, path);
  }
  self->must_choose_main = TRUE;
  sheen_session_invalidate(self);
  sheen_session_note_files_changed(self);
  return TRUE;
}

/* The type */

void
sheen_session_close(SheenSession *self)
{
  sheen_session_stop_runs(self);
  g_clear_pointer(&self->monitor, folder_monitor_free);
  g_clear_handle_id(&self->announcer, g_source_remove);
}

static void
sheen_session_dispose(GObject *object)
{
  sheen_session_close(SHEEN_SESSION(object));
  G_OBJECT_CLASS(sheen_session_parent_class)->dispose(object);
}

static void
sheen_session_finalize(GObject *object)
{
  SheenSession *self = SHEEN_SESSION(object);

  sheen_session_forget_programs(self);
  sheen_session_forget_steps(self, NULL);
  g_ptr_array_unref(self->retired);
  g_hash_table_unref(self->edited);
  g_hash_table_unref(self->edited_assets);
  g_hash_table_unref(self->slider_ranges);
  g_ptr_array_unref(self->shared_steps);
  g_hash_table_unref(self->documents_by_path);
  g_object_unref(self->documents);
  g_object_unref(self->preview);
  g_object_unref(self->game);
  g_hash_table_unref(self->overrides);
  g_clear_pointer(&self->moment, g_variant_unref);
  g_free(self->moment_path);
  g_free(self->crash);
  folder_free(self->folder);
  g_free(self->title);
  g_free(self->main_path);
  G_OBJECT_CLASS(sheen_session_parent_class)->finalize(object);
}

static void
sheen_session_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  SheenSession *self = SHEEN_SESSION(object);
  if (id == PROP_DOCUMENT)
    g_value_set_object(value, self->document);
  else
    g_value_set_boolean(value, self->is_playing);
}

static void
add_signal(const char *name, GType argument)
{
  g_signal_new(name, SHEEN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               argument != G_TYPE_NONE, argument);
}

static void
sheen_session_class_init(SheenSessionClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = sheen_session_dispose;
  object_class->finalize = sheen_session_finalize;
  object_class->get_property = sheen_session_get_property;
  g_object_class_install_property(
      object_class, PROP_DOCUMENT,
      g_param_spec_object("document", NULL, NULL, SHEEN_TYPE_DOCUMENT, flags));
  g_object_class_install_property(object_class, PROP_PLAYING,
                                  g_param_spec_boolean("playing", NULL, NULL, FALSE, flags));

  add_signal("document-added", SHEEN_TYPE_DOCUMENT);
  add_signal("document-removed", SHEEN_TYPE_DOCUMENT);
  add_signal("program-changed", G_TYPE_NONE);
  add_signal("cursor-moved", G_TYPE_NONE);
  add_signal("opened", G_TYPE_NONE);
  add_signal("renamed", G_TYPE_POINTER);
  add_signal("undo-refused", G_TYPE_STRING);
  add_signal("redo-refused", G_TYPE_STRING);
  add_signal("save-wanted", G_TYPE_POINTER);
  add_signal("file-changed", G_TYPE_STRING);
  add_signal("asset-edited", G_TYPE_STRING);
  add_signal("files-changed", G_TYPE_NONE);
}

static void
sheen_session_init(SheenSession *self)
{
  self->folder = folder_new("/dev/null"); /* nothing can be inside it */
  self->title = g_strdup("");
  self->main_path = g_strdup(MAIN_FILE);
  self->documents = g_list_store_new(SHEEN_TYPE_DOCUMENT);
  self->retired = g_ptr_array_new_with_free_func((GDestroyNotify)program_unref);
  self->documents_by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->edited = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);
  self->edited_assets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->slider_ranges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->shared_steps = g_ptr_array_new_with_free_func((GDestroyNotify)shared_step_free);
  sheen_session_make_runs(self);
}
