/* Writes documents to their files in another thread, one batch at a time. Each batch is first put
 * in the draft: after a crash that must not bring back older text than a file has, and it is the
 * only whole copy while a file with hard links is written in place. */
#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "project/identity.h"
#include "ui/shell/window-private.h"

/* A document has this data from a failed save until its next edit, and is tried again meanwhile. */
#define WAITING "sheen-waiting-to-save"

enum { RETRY_SECONDS = 2 };

typedef struct {
  GPtrArray *documents;
  AfterSaving *then;
  GObject *subject;

  /* From when its turn has come. */
  GPtrArray *saves;
  char *directory;
  gboolean may_make_folder, has_main_file;
} Batch;

static void start_next(SheenWindow *self);

static void
batch_free(Batch *batch)
{
  g_ptr_array_unref(batch->documents);
  g_clear_object(&batch->subject);
  g_ptr_array_unref(batch->saves);
  g_free(batch->directory);
  g_free(batch);
}

static gboolean
retry(gpointer data)
{
  SheenWindow *self = data;
  g_autoptr(GPtrArray) waiting = g_ptr_array_new();
  SheenDocument *document = NULL;

  self->save_retry = 0;
  for (guint i = 0; (document = sheen_session_document_at(self->session, i)); i++)
    if (g_object_get_data(G_OBJECT(document), WAITING))
      g_ptr_array_add(waiting, document);
  save_queue_add(self, waiting, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static gboolean
is_open(SheenWindow *self, SheenDocument *document)
{
  return sheen_session_find_document(self->session, sheen_document_get_path(document)) == document;
}

static gboolean
finish_save(SheenWindow *self, SheenDocument *document, SheenSave *save)
{
  g_autoptr(GError) error = NULL;
  gboolean is_saved = sheen_document_finish_save(document, save, &error);

  if (is_saved || !is_open(self, document))
    return is_saved;
  if (sheen_document_get_changed_outside(document)) {
    sheen_session_set_document(self->session, document);
    sheen_window_toast(self, _("Not saved: choose first between the file and your edits"));
    return FALSE;
  }
  sheen_notice_set_text(self->save_notice, error->message);
  self->unwritten = document;
  g_object_set_data(G_OBJECT(document), WAITING, document);
  if (!self->save_retry)
    self->save_retry = g_timeout_add_seconds(RETRY_SECONDS, retry, self);
  return FALSE;
}

static void
finish(SheenWindow *self, Batch *batch)
{
  gboolean is_saved = TRUE;

  if (batch->saves->len > 0)
    sheen_notice_set_text(self->save_notice, NULL);
  for (guint i = 0; i < batch->saves->len; i++)
    is_saved &= finish_save(self, batch->documents->pdata[i], batch->saves->pdata[i]);
  if (batch->saves->len > 0)
    sheen_session_note_files_changed(self->session);
  self->is_saving = FALSE;
  if (is_saved && batch->then)
    batch->then(self, batch->subject);
  batch_free(batch);
  start_next(self);
}

static void
on_written(GObject *window, GAsyncResult *result, gpointer batch)
{
  if (SHEEN_WINDOW(window)->autosave)
    finish(SHEEN_WINDOW(window), batch);
  else
    batch_free(batch);
}

static void
write_batch(GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Batch *batch = data;
  gboolean makes_folders =
      batch->may_make_folder || g_file_test(batch->directory, G_FILE_TEST_IS_DIR);
  gboolean is_written = TRUE;

  for (guint i = 0; i < batch->saves->len; i++)
    is_written &= sheen_save_write(batch->saves->pdata[i], makes_folders);
  /* If this fails, the game goes on by its path, and an export says why. */
  if (is_written && batch->has_main_file)
    g_free(identity_make(batch->directory, NULL, NULL));
  g_task_return_boolean(task, is_written);
}

static void
on_draft_written(GObject *autosave, GAsyncResult *result, gpointer data)
{
  g_autoptr(GTask) task = data;
  g_task_run_in_thread(task, write_batch);
}

static void
start(SheenWindow *self, Batch *batch)
{
  for (guint i = batch->documents->len; i-- > 0;)
    if (!is_open(self, batch->documents->pdata[i]))
      g_ptr_array_remove_index(batch->documents, i);
  for (guint i = 0; i < batch->documents->len; i++) {
    SheenDocument *document = batch->documents->pdata[i];
    g_object_set_data(G_OBJECT(document), WAITING, NULL);
    g_ptr_array_add(batch->saves, sheen_document_begin_save(document, NULL));
    batch->has_main_file |= g_str_equal(sheen_document_get_path(document), MAIN_FILE);
  }
  if (batch->saves->len == 0) {
    finish(self, batch);
    return;
  }
  GTask *task = g_task_new(self, NULL, on_written, batch);
  batch->directory = g_strdup(sheen_session_get_directory(self->session));
  batch->may_make_folder = self->folder_state == FOLDER_NOT_MADE_YET;
  g_task_set_task_data(task, batch, NULL);
  self->is_saving = TRUE;
  sheen_autosave_flush(self->autosave, on_draft_written, task);
}

static void
start_next(SheenWindow *self)
{
  if (self->autosave && !self->is_saving && self->save_queue.length > 0)
    start(self, g_queue_pop_head(&self->save_queue));
}

void
save_queue_add(SheenWindow *self, GPtrArray *documents, AfterSaving *then, gpointer subject)
{
  g_autoptr(SheenWindow) held = g_object_ref(self); /* `then` may close it */
  Batch *batch = g_new0(Batch, 1);

  batch->documents = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; documents && i < documents->len; i++)
    g_ptr_array_add(batch->documents, g_object_ref(documents->pdata[i]));
  batch->then = then;
  batch->subject = subject ? g_object_ref(subject) : NULL;
  batch->saves = g_ptr_array_new_with_free_func((GDestroyNotify)sheen_save_free);
  g_queue_push_tail(&held->save_queue, batch);
  start_next(held);
}

void
save_queue_hold(SheenWindow *self, gboolean held)
{
  self->is_saving = held;
  start_next(self);
}

gboolean
sheen_window_is_saving(SheenWindow *self)
{
  return self->is_saving;
}

static void
stop_waiting(GObject *document)
{
  g_object_set_data(document, WAITING, NULL);
}

static void
forget_failure(SheenWindow *self, SheenDocument *document)
{
  if (document != self->unwritten)
    return;
  self->unwritten = NULL;
  sheen_notice_set_text(self->save_notice, NULL);
}

static void
on_modified_changed(SheenWindow *self, SheenDocument *document)
{
  if (!gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)))
    forget_failure(self, document);
}

static void
on_document_added(SheenWindow *self, SheenDocument *document)
{
  g_signal_connect(document, "changed", G_CALLBACK(stop_waiting), NULL);
  sheen_follow(document, G_CALLBACK(on_modified_changed), self, "modified-changed", NULL);
}

void
save_queue_attach(SheenWindow *self)
{
  sheen_follow(self->session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(self->session, G_CALLBACK(forget_failure), self, "document-removed", NULL);
}

void
save_queue_detach(SheenWindow *self)
{
  g_clear_handle_id(&self->save_retry, g_source_remove);
  g_queue_clear_full(&self->save_queue, (GDestroyNotify)batch_free);
}
