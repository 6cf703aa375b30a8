#include "ui/shell/autosave.h"

#include <glib/gi18n.h>

#include "project/identity.h"
#include "ui/shell/window-private.h"

enum { WRITE_DELAY_MS = 600 };

struct _SheenAutosave {
  GObject parent;
  SheenWindow *window;
  SheenSession *session;
  DraftClaim *claim;
  char *id; /* the last that the folder was seen to have */
  gboolean is_keeping;
  gboolean is_stale;
  guint timer;

  /* The disk may take its time, so a thread waits for it. */
  GThread *writer;
  Draft *being_written;
  gint is_written;
  GList *waiting, *being_served; /* the GTasks of flushes: for the next write, and for this one */

  SheenNotice *failure_notice;
};

G_DEFINE_FINAL_TYPE(SheenAutosave, sheen_autosave, G_TYPE_OBJECT)

static void queue_write(SheenAutosave *self);

static char *
get_store(void)
{
  return g_build_filename(g_get_user_data_dir(), "sheen", "drafts", NULL);
}

GPtrArray *
sheen_autosave_list_free_drafts(void)
{
  g_autofree char *store = get_store();
  return drafts_list_unclaimed(store);
}

gboolean
sheen_autosave_has_draft_within(GFile *folder)
{
  g_autofree char *store = get_store();
  g_autoptr(GPtrArray) drafts = drafts_list(store);

  for (guint i = 0; i < drafts->len; i++) {
    g_autoptr(GFile) own = g_file_new_for_path(((const Draft *)drafts->pdata[i])->folder);
    if (g_file_equal(own, folder) || g_file_has_prefix(own, folder))
      return TRUE;
  }
  return FALSE;
}

/* Writing */

static Draft *
describe(SheenAutosave *self, gboolean is_open)
{
  SheenSession *session = self->session;
  Draft *draft = draft_new(sheen_session_get_directory(session), sheen_session_get_title(session));
  SheenDocument *document = NULL;

  draft->id = g_strdup(self->id);
  draft->is_open = is_open;
  draft->is_untitled = sheen_session_is_untitled(session);
  draft->has_added_files = sheen_session_has_added_files(session);
  for (guint i = 0; (document = sheen_session_document_at(session, i)); i++) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document);
    gboolean has_text = is_open && gtk_text_buffer_get_modified(buffer);
    GtkTextIter at;
    if (!has_text && !tabs_include(self->window, document))
      continue;
    gtk_text_buffer_get_iter_at_mark(buffer, &at, gtk_text_buffer_get_insert(buffer));
    Position cursor = {gtk_text_iter_get_line(&at) + 1, gtk_text_iter_get_line_offset(&at) + 1};
    DraftTab *tab = draft_add_tab(draft, sheen_document_get_path(document), cursor,
                                  has_text ? sheen_document_get_text(document) : NULL,
                                  sheen_document_get_base(document));
    tab->save_group = sheen_session_get_save_group(session, document);
    if (document == sheen_session_get_document(session))
      draft->current_tab = draft->tabs->len - 1;
  }
  return draft;
}

static void
report(SheenAutosave *self, const GError *error)
{
  g_autofree char *text =
      error ? g_strdup_printf(_("Unsaved text is not safe from a crash, so save often. %s"),
                              error->message)
            : NULL;

  sheen_notice_set_text(self->failure_notice, text);
  if (error)
    queue_write(self);
}

static gboolean
write_draft(const DraftClaim *claim, Draft *draft, GError **error)
{
  char *id = identity_get(draft->folder);

  if (id) {
    g_free(draft->id);
    draft->id = id;
  }
  return draft_claim_write(claim, draft, error);
}

static gboolean on_written(gpointer data);

static gpointer
write_in_thread(gpointer data)
{
  SheenAutosave *self = data;
  GError *error = NULL;

  write_draft(self->claim, self->being_written, &error);
  g_atomic_int_set(&self->is_written, TRUE);
  g_idle_add_full(G_PRIORITY_DEFAULT, on_written, self, g_object_unref);
  return error;
}

static void
call_back(GList **flushes)
{
  g_autolist(GTask) tasks = g_steal_pointer(flushes);

  for (const GList *link = tasks; link; link = link->next)
    g_task_return_boolean(link->data, TRUE);
}

/* Gives the writer's error, if it had one. */
static GError *
join_writer(SheenAutosave *self)
{
  if (!self->writer)
    return NULL;
  GError *error = g_thread_join(g_steal_pointer(&self->writer));
  g_free(self->id);
  self->id = g_strdup(self->being_written->id);
  g_clear_pointer(&self->being_written, draft_free);
  return error;
}

static gboolean
claim(SheenAutosave *self, char **notice)
{
  g_autofree char *store = get_store();
  g_autoptr(GError) error = NULL;

  if (!self->claim)
    self->claim =
        draft_claim_folder(store, sheen_session_get_directory(self->session), notice, &error);
  if (error)
    report(self, error);
  return self->claim != NULL;
}

static void
start_writing(SheenAutosave *self)
{
  gboolean is_too_soon = sheen_session_is_changing(self->session);

  g_clear_handle_id(&self->timer, g_source_remove);
  if (is_too_soon)
    queue_write(self);
  if (is_too_soon || !self->is_keeping || !claim(self, NULL)) {
    call_back(&self->waiting);
    return;
  }
  self->being_written = describe(self, TRUE);
  self->being_served = g_list_concat(self->being_served, g_steal_pointer(&self->waiting));
  self->is_written = self->is_stale = FALSE;
  self->writer = g_thread_new("draft", write_in_thread, g_object_ref(self));
}

static gboolean
on_written(gpointer data)
{
  SheenAutosave *self = data;

  if (self->writer && !g_atomic_int_get(&self->is_written))
    return G_SOURCE_REMOVE; /* that is a later write, which will report itself */
  gboolean was_writing = self->writer != NULL;
  g_autoptr(GError) error = join_writer(self);
  if (was_writing)
    report(self, error);
  call_back(&self->being_served);
  if (self->waiting && !self->writer)
    start_writing(self);
  else if (self->is_stale)
    queue_write(self);
  return G_SOURCE_REMOVE;
}

static gboolean
on_timeout(gpointer data)
{
  SheenAutosave *self = data;

  if (self->writer)
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  start_writing(self);
  return G_SOURCE_REMOVE;
}

void
sheen_autosave_flush(SheenAutosave *self, GAsyncReadyCallback callback, gpointer data)
{
  self->waiting = g_list_append(self->waiting, g_task_new(self, NULL, callback, data));
  if (!self->writer)
    start_writing(self);
}

static void
queue_write(SheenAutosave *self)
{
  self->is_stale = TRUE;
  if (self->is_keeping && !self->timer)
    self->timer = g_timeout_add(WRITE_DELAY_MS, on_timeout, self);
}

/* Projects */

static void
restore(SheenAutosave *self, const Draft *draft)
{
  const DraftTab *current = NULL;

  for (guint i = 0; i < draft->tabs->len; i++) {
    const DraftTab *tab = &g_array_index(draft->tabs, DraftTab, i);
    SheenDocument *document = sheen_session_find_document(self->session, tab->path);
    if (!document && tab->text) {
      document = sheen_session_restore_document(self->session, tab->path, tab->text, tab->base);
      sheen_session_restore_save_group(self->session, document, tab->save_group);
    }
    if (!document && !sheen_session_open_document(self->session, tab->path, NULL))
      continue;
    if (i < MOST_UNASKED_TABS)
      sheen_window_show_file(self->window, tab->path, tab->cursor);
    current = i == draft->current_tab ? tab : current;
  }
  if (current)
    sheen_window_show_file(self->window, current->path, current->cursor);
  if (draft->has_added_files)
    sheen_session_note_files_changed(self->session);
  if (draft_has_unsaved_work(draft))
    sheen_window_toast(self->window, _("Your unsaved work is back"));
}

gboolean
sheen_autosave_begin(SheenAutosave *self, const char *name)
{
  g_autofree char *store = get_store(), *notice = NULL;

  self->is_keeping = TRUE;
  self->claim = name ? draft_claim_name(store, name, NULL) : NULL;
  queue_write(self);
  claim(self, &notice);
  g_autoptr(Draft) draft = self->claim ? draft_claim_read(self->claim, NULL) : NULL;
  if (draft) {
    self->id = g_strdup(draft->id);
    restore(self, draft);
  }
  if (notice)
    adw_toast_set_timeout(sheen_window_toast(self->window, "%s", notice), 0);
  return draft && draft_has_unsaved_work(draft);
}

void
sheen_autosave_stop(SheenAutosave *self)
{
  g_autoptr(GError) error = join_writer(self);

  self->is_keeping = FALSE;
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->claim, draft_claim_free);
  g_clear_pointer(&self->id, g_free);
}

void
sheen_autosave_end(SheenAutosave *self)
{
  g_autofree char *store = get_store();
  g_autoptr(GError) error = join_writer(self);

  if (self->claim) {
    g_autoptr(Draft) draft = describe(self, FALSE);
    if (draft->is_untitled)
      draft_claim_delete(self->claim);
    else
      write_draft(self->claim, draft, NULL);
    drafts_prune(store);
  }
  sheen_autosave_stop(self);
}

/* The type */

static void
on_document_added(SheenAutosave *self, SheenDocument *document)
{
  sheen_follow(document, G_CALLBACK(queue_write), self, "changed", "modified-changed",
               "notify::path", NULL);
}

SheenAutosave *
sheen_autosave_new(SheenWindow *window)
{
  SheenAutosave *self = g_object_new(SHEEN_TYPE_AUTOSAVE, NULL);
  SheenSession *session = sheen_window_get_session(window);

  self->window = window;
  self->session = session;
  self->failure_notice = sheen_notice_new();
  gtk_widget_add_css_class(GTK_WIDGET(self->failure_notice), "failure");
  sheen_window_add(window, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->failure_notice));

  sheen_follow(session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(session, G_CALLBACK(queue_write), self, "cursor-moved", "files-changed", NULL);
  return self;
}

static void
sheen_autosave_class_init(SheenAutosaveClass *class)
{
}

static void
sheen_autosave_init(SheenAutosave *self)
{
}
