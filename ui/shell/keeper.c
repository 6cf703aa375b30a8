#include "ui/shell/keeper.h"

#include <glib/gi18n.h>

#include "ui/notice.h"
#include "ui/widgets.h"

enum { WRITE_DELAY_MS = 600 };

struct _SheenKeeper {
  GObject parent;
  SheenWindow *window;
  SheenSession *session;
  DraftClaim *claim;
  gboolean is_keeping;
  gboolean is_stale, has_unwritten_text;
  guint timer;

  /* The disk may take its time, so a thread waits for it. */
  GThread *writer;
  Draft *being_written;
  gint is_written;

  SheenGuard *guard;
  SheenNotice *failure_notice;
};

G_DEFINE_FINAL_TYPE(SheenKeeper, sheen_keeper, G_TYPE_OBJECT)

static void queue_write(SheenKeeper *self);

static char *
get_store(void)
{
  return g_build_filename(g_get_user_data_dir(), "sheen", "drafts", NULL);
}

GPtrArray *
sheen_keeper_list_free_drafts(void)
{
  g_autofree char *store = get_store();
  GPtrArray *drafts = drafts_list(store);

  for (guint i = drafts->len; i-- > 0;) {
    const Draft *draft = drafts->pdata[i];
    g_autoptr(DraftClaim) claim = draft_claim_name(store, draft->name, NULL);
    if (!claim ||
        !(draft_has_unsaved_work(draft) || g_file_test(draft->folder, G_FILE_TEST_IS_DIR)))
      g_ptr_array_remove_index(drafts, i);
  }
  return drafts;
}

/* Writing */

static Draft *
describe(SheenKeeper *self, gboolean is_open)
{
  SheenSession *session = self->session;
  Draft *draft = draft_new(folder_directory(sheen_session_get_folder(session)),
                           sheen_session_get_title(session));
  SheenDocument *document = NULL;

  draft->is_open = is_open;
  draft->is_untitled = sheen_session_is_untitled(session);
  draft->has_added_files = sheen_session_has_added_files(session);
  for (guint i = 0; (document = sheen_session_document_at(session, i)); i++) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document);
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_mark(buffer, &at, gtk_text_buffer_get_insert(buffer));
    Position cursor = {gtk_text_iter_get_line(&at) + 1, gtk_text_iter_get_line_offset(&at) + 1};
    gboolean has_text = is_open && gtk_text_buffer_get_modified(buffer);
    draft_add_tab(draft, sheen_document_get_path(document), cursor,
                  has_text ? sheen_document_get_text(document) : NULL,
                  sheen_document_get_base(document));
    if (document == sheen_session_get_document(session))
      draft->current_tab = i;
  }
  return draft;
}

static void
report(SheenKeeper *self, const GError *error)
{
  g_autofree char *text =
      error ? g_strdup_printf(_("Unsaved text is not safe from a crash, so save often. %s"),
                              error->message)
            : NULL;

  sheen_notice_set_text(self->failure_notice, text);
  if (error)
    queue_write(self);
}

static gpointer
write_in_thread(gpointer data)
{
  SheenKeeper *self = data;
  GError *error = NULL;

  draft_claim_write(self->claim, self->being_written, DRAFT_DURABLE, &error);
  g_atomic_int_set(&self->is_written, TRUE);
  return error;
}

/* Gives the writer's error, if it had one. */
static GError *
join_writer(SheenKeeper *self)
{
  GError *error = self->writer ? g_thread_join(g_steal_pointer(&self->writer)) : NULL;
  g_clear_pointer(&self->being_written, draft_free);
  return error;
}

static gboolean
claim(SheenKeeper *self, char **notice)
{
  g_autofree char *store = get_store();
  g_autoptr(GError) error = NULL;

  if (self->claim)
    return TRUE;
  self->claim = draft_claim_folder(store, folder_directory(sheen_session_get_folder(self->session)),
                                   notice, &error);
  sheen_guard_set_claim(self->guard, self->claim);
  if (error)
    report(self, error);
  return self->claim != NULL;
}

/* A write is followed by one more timeout, which takes up its result. */
static gboolean
on_timeout(gpointer data)
{
  SheenKeeper *self = data;

  if (self->writer && !g_atomic_int_get(&self->is_written))
    return G_SOURCE_CONTINUE;
  gboolean was_writing = self->writer != NULL;
  g_autoptr(GError) error = join_writer(self);
  self->timer = 0;
  if (was_writing)
    report(self, error);
  if (self->is_stale && claim(self, NULL)) {
    self->being_written = describe(self, TRUE);
    self->is_written = self->is_stale = self->has_unwritten_text = FALSE;
    self->writer = g_thread_new("draft", write_in_thread, self);
    if (!self->timer)
      self->timer = g_timeout_add(WRITE_DELAY_MS, on_timeout, self);
  }
  return G_SOURCE_REMOVE;
}

static void
queue_write(SheenKeeper *self)
{
  self->is_stale = TRUE;
  if (self->is_keeping && !self->timer)
    self->timer = g_timeout_add(WRITE_DELAY_MS, on_timeout, self);
}

static void
on_text_changed(SheenKeeper *self)
{
  self->has_unwritten_text = TRUE;
  queue_write(self);
}

static void
write_now(SheenKeeper *self, gboolean is_open, DraftCare care)
{
  g_autoptr(GError) earlier = join_writer(self);
  g_autoptr(Draft) draft = describe(self, is_open);

  self->has_unwritten_text = !draft_claim_write(self->claim, draft, care, NULL);
}

void
sheen_keeper_secure(SheenKeeper *self)
{
  if (self->claim &&
      (self->has_unwritten_text || (self->writer && !g_atomic_int_get(&self->is_written))))
    write_now(self, TRUE, DRAFT_QUICK);
}

/* Projects */

static void
restore(SheenKeeper *self, const Draft *draft)
{
  const DraftTab *current = NULL;

  for (guint i = 0; i < draft->tabs->len; i++) {
    const DraftTab *tab = &g_array_index(draft->tabs, DraftTab, i);
    SheenDocument *document = sheen_session_find_document(self->session, tab->path);
    if (!document && tab->text)
      document = sheen_session_restore_document(self->session, tab->path, tab->text, tab->base);
    if (!document && !sheen_session_open_document(self->session, tab->path, NULL))
      continue;
    sheen_window_show_file(self->window, tab->path, tab->cursor);
    current = i == draft->current_tab ? tab : current;
  }
  if (current)
    sheen_window_show_file(self->window, current->path, current->cursor);
  if (draft->has_added_files)
    sheen_session_note_added_files(self->session);
  if (draft_has_unsaved_work(draft))
    sheen_window_toast(self->window, _("Your unsaved work is back"));
}

void
sheen_keeper_begin(SheenKeeper *self)
{
  g_autofree char *notice = NULL;

  self->is_keeping = TRUE;
  queue_write(self);
  claim(self, &notice);
  g_autoptr(Draft) draft = self->claim ? draft_claim_read(self->claim, NULL) : NULL;
  if (draft)
    restore(self, draft);
  if (notice)
    adw_toast_set_timeout(sheen_window_toast(self->window, "%s", notice), 0);
}

static void
stop(SheenKeeper *self)
{
  g_autoptr(GError) error = join_writer(self);

  self->is_keeping = FALSE;
  g_clear_handle_id(&self->timer, g_source_remove);
}

void
sheen_keeper_end(SheenKeeper *self)
{
  g_autofree char *store = get_store();

  stop(self);
  if (!self->claim)
    return;
  if (sheen_session_is_untitled(self->session))
    draft_claim_delete(self->claim);
  else
    write_now(self, FALSE, DRAFT_DURABLE);
  sheen_guard_set_claim(self->guard, NULL);
  drafts_prune(store);
  g_clear_pointer(&self->claim, draft_claim_free);
}

void
sheen_keeper_follow_move(SheenKeeper *self)
{
  stop(self);
  sheen_guard_set_claim(self->guard, NULL);
  g_autoptr(DraftClaim) old = g_steal_pointer(&self->claim);
  self->is_keeping = TRUE;
  if (claim(self, NULL))
    write_now(self, TRUE, DRAFT_DURABLE);
  if (old)
    draft_claim_delete(old);
}

/* The type */

static void
on_document_added(SheenKeeper *self, SheenDocument *document)
{
  sheen_follow(document, G_CALLBACK(on_text_changed), self, "changed", NULL);
  sheen_follow(document, G_CALLBACK(queue_write), self, "modified-changed", "notify::path", NULL);
}

SheenKeeper *
sheen_keeper_new(SheenWindow *window, SheenGuard *guard)
{
  SheenKeeper *self = g_object_new(SHEEN_TYPE_KEEPER, NULL);
  SheenSession *session = sheen_window_get_session(window);

  self->window = window;
  self->guard = guard;
  self->session = session;
  self->failure_notice = sheen_notice_new();
  gtk_widget_add_css_class(GTK_WIDGET(self->failure_notice), "failure");
  sheen_window_add(window, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->failure_notice));

  sheen_follow(session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(session, G_CALLBACK(queue_write), self, "cursor-moved", "files-changed", NULL);
  return self;
}

static void
sheen_keeper_finalize(GObject *object)
{
  SheenKeeper *self = SHEEN_KEEPER(object);

  stop(self);
  g_clear_pointer(&self->claim, draft_claim_free);
  G_OBJECT_CLASS(sheen_keeper_parent_class)->finalize(object);
}

static void
sheen_keeper_class_init(SheenKeeperClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_keeper_finalize;
}

static void
sheen_keeper_init(SheenKeeper *self)
{
}
