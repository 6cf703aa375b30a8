#include "ui/session/change.h"

#include <glib/gi18n.h>

#include "ui/rewrite.h"
#include "ui/session/private.h"

typedef struct {
  SheenDocument *document;
  GBytes *before;
  Rewrite *rewrite;
  gboolean was_open, was_modified;
} Part;

struct SheenChange {
  SheenSession *session;
  GPtrArray *paths;
  SheenPlanner *plan;
  gpointer data;
  GDestroyNotify free_data;

  SharedStep *step;
  GArray *parts; /* of Part, for the paths that have been begun; only the last may be unfinished */
  guint edit_count;
  char *moved_from, *moved_to; /* if it follows a file that has been renamed */
  gboolean has_rename, has_begun, is_done;
};

/* Undo steps */

void
sheen_session_begin_edits(SheenSession *self)
{
  self->edit_depth++;
}

void
sheen_session_end_edits(SheenSession *self)
{
  GHashTableIter edited;

  g_return_if_fail(self->edit_depth > 0);
  if (--self->edit_depth > 0)
    return;
  g_hash_table_iter_init(&edited, self->edited);
  for (gpointer document; g_hash_table_iter_next(&edited, &document, NULL);)
    gtk_text_buffer_end_user_action(document);
  g_hash_table_remove_all(self->edited);
  if (self->must_restart)
    sheen_session_invalidate(self);
}

static void
join_undo_step(SheenSession *session, SheenDocument *document)
{
  if (g_hash_table_contains(session->edited, document))
    return;
  g_hash_table_add(session->edited, g_object_ref(document));
  gtk_text_buffer_begin_user_action(GTK_TEXT_BUFFER(document));
}

/* Making a change */

static void
clear_part(gpointer data)
{
  Part *part = data;

  g_object_unref(part->document);
  g_bytes_unref(part->before);
  rewrite_free(part->rewrite);
}

SheenChange *
sheen_change_new(SheenSession *session, GPtrArray *paths, SheenPlanner *plan, gpointer data,
                 GDestroyNotify free_data)
{
  SheenChange *self = g_new(SheenChange, 1);

  *self = (SheenChange){g_object_ref(session),
                        paths,
                        plan,
                        data,
                        free_data,
                        shared_step_new(),
                        g_array_new(FALSE, FALSE, sizeof(Part))};
  g_array_set_clear_func(self->parts, clear_part);
  return self;
}

void
sheen_change_set_rename(SheenChange *self, const Rename *rename)
{
  shared_step_set_rename(self->step, rename);
  self->has_rename = TRUE;
  if (rename->kind == RENAME_FILE) {
    self->moved_from = g_strdup(rename->from);
    self->moved_to = g_strdup(rename->to);
  }
}

static gboolean
is_shared(const SheenChange *self)
{
  return self->paths->len > 1 || self->has_rename;
}

static gboolean
begin_part(SheenChange *self, const char *path, GError **error)
{
  gboolean was_open = sheen_session_find_document(self->session, path) != NULL;
  SheenDocument *document = sheen_session_open_document(self->session, path, error);
  Edits edits = {0};
  GtkTextIter start;

  if (!document)
    return FALSE;
  gboolean is_planned =
      self->plan(self->data, path, sheen_document_get_text(document), &edits, error);
  GBytes *before = sheen_document_get_bytes(document);
  gtk_text_buffer_get_start_iter(GTK_TEXT_BUFFER(document), &start);
  Part part = {g_object_ref(document), g_bytes_ref(before),
               rewrite_new(&start, before, edits.list.items, edits.list.count), was_open,
               gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document))};
  if (is_shared(self))
    rewrite_keep_apart(part.rewrite);
  g_array_append_val(self->parts, part);
  self->edit_count += (guint)edits.list.count;
  edits_free(&edits);
  join_undo_step(self->session, document);
  return is_planned;
}

gboolean
sheen_session_is_changing(SheenSession *self)
{
  return self->is_changing;
}

static void
end_change(SheenChange *self)
{
  self->session->is_changing = FALSE;
  sheen_session_end_edits(self->session);
  sheen_session_queue_cursor(self->session);
}

static void
finish(SheenChange *self)
{
  self->is_done = TRUE;
  end_change(self);
  if (!is_shared(self))
    return;
  for (guint i = 0; i < self->parts->len; i++) {
    const Part *part = &g_array_index(self->parts, Part, i);
    shared_step_add(self->step, part->document, part->before, part->was_modified);
  }
  sheen_session_add_shared_step(self->session, g_steal_pointer(&self->step));
}

static Rewrite *
last_rewrite(const SheenChange *self)
{
  return self->parts->len > 0 ? g_array_index(self->parts, Part, self->parts->len - 1).rewrite
                              : NULL;
}

gboolean
sheen_change_advance(SheenChange *self, gint64 deadline, GError **error)
{
  if (!self->has_begun) {
    self->has_begun = self->session->is_changing = TRUE;
    sheen_session_begin_edits(self->session);
  }
  while (!last_rewrite(self) || rewrite_advance(last_rewrite(self), deadline)) {
    if (self->parts->len == self->paths->len) {
      finish(self);
      return TRUE;
    }
    if (g_get_monotonic_time() >= deadline)
      break;
    if (!begin_part(self, self->paths->pdata[self->parts->len], error))
      return TRUE;
  }
  return FALSE;
}

double
sheen_change_get_progress(const SheenChange *self)
{
  if (!last_rewrite(self))
    return 0;
  return (self->parts->len - 1 + rewrite_get_progress(last_rewrite(self))) / self->paths->len;
}

guint
sheen_change_count_edits(const SheenChange *self)
{
  return self->edit_count;
}

static void
take_back(SheenChange *self)
{
  for (guint i = 0; i < self->parts->len; i++)
    rewrite_revert(g_array_index(self->parts, Part, i).rewrite);
  end_change(self);
  for (guint i = 0; i < self->parts->len; i++) {
    const Part *part = &g_array_index(self->parts, Part, i);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(part->document), part->was_modified);
    if (!part->was_open)
      sheen_session_close_document(self->session, part->document);
  }
  if (self->moved_from)
    sheen_session_rename(self->session, self->moved_to, self->moved_from, NULL);
}

void
sheen_change_free(SheenChange *self)
{
  if (self->has_begun && !self->is_done)
    take_back(self);
  self->free_data(self->data);
  g_clear_pointer(&self->step, shared_step_free);
  g_free(self->moved_from);
  g_free(self->moved_to);
  g_array_unref(self->parts);
  g_ptr_array_unref(self->paths);
  g_object_unref(self->session);
  g_free(self);
}

/* Edits by a Program's spans */

typedef struct {
  Program *program;
  Edits edits;
  size_t next;
} ProgramEdits;

static void
program_edits_free(gpointer data)
{
  ProgramEdits *self = data;

  program_unref(self->program);
  edits_free(&self->edits);
  g_free(self);
}

/* The program may have read the file with the byte-order mark and the CR LF that its document
 * leaves out, so a place is found by its line. `*line` only ever grows. */
static gboolean
find_in_document(const Source *read, const Source *held, size_t *line, uint32_t *offset)
{
  while (*line + 1 < read->line_starts.count && read->line_starts.items[*line + 1] <= *offset)
    ++*line;
  if (*line >= held->line_starts.count)
    return FALSE;
  uint32_t start = read->line_starts.items[*line];
  *offset = held->line_starts.items[*line] + (MAX(*offset, start) - start);
  if (*line + 1 < held->line_starts.count) /* a place between CR and LF is still on its line */
    *offset = MIN(*offset, held->line_starts.items[*line + 1] - 1);
  return *offset <= held->size && (held->text[*offset] & 0xC0) != 0x80;
}

static gboolean
has_same_lines(const Source *a, const Source *b)
{
  if (a->line_starts.count != b->line_starts.count)
    return FALSE;
  for (uint32_t line = 1; line <= a->line_starts.count; line++) {
    Span own = source_line(a, line), other = source_line(b, line);
    if (own.end - own.start != other.end - other.start ||
        memcmp(a->text + own.start, b->text + other.start, own.end - own.start) != 0)
      return FALSE;
  }
  return TRUE;
}

static gboolean
plan_program_edits(gpointer data, const char *path, const char *text, Edits *edits, GError **error)
{
  ProgramEdits *self = data;
  const TextEdit *all = self->edits.list.items;
  const Source *read = program_source(self->program, all[self->next].span);
  Source *held = strcmp(read->text, text) == 0
                     ? NULL
                     : source_new(0, path, memory_copy_text(text), (uint32_t)strlen(text));
  gboolean fits = !held || has_same_lines(read, held);
  gboolean has_plain_ends = !strchr(text, '\r');

  for (size_t line = 0;
       fits && self->next < self->edits.list.count && all[self->next].span.file == read->file;
       self->next++) {
    TextEdit edit = all[self->next];
    fits = !held || (find_in_document(read, held, &line, &edit.span.start) &&
                     find_in_document(read, held, &line, &edit.span.end));
    g_autoptr(GString) plain = g_string_new(edit.text); /* it may have been copied from a file */
    if (has_plain_ends)
      g_string_replace(plain, "\r\n", "\n", 0);
    if (fits)
      edits_add(edits, edit.span, plain->str);
  }
  g_clear_pointer(&held, source_free);
  if (!fits)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                _("“%s” has just been changed by another program. Try again"), path);
  return fits;
}

static int
compare_edits(gconstpointer a, gconstpointer b, gpointer unused)
{
  Span first = ((const TextEdit *)a)->span, second = ((const TextEdit *)b)->span;

  if (first.file != second.file)
    return first.file < second.file ? -1 : 1;
  if (first.start != second.start)
    return first.start < second.start ? -1 : 1;
  return (first.end > second.end) - (first.end < second.end);
}

static gboolean
overlap(const GArray *ordered)
{
  const TextEdit *edits = (const TextEdit *)ordered->data;
  for (guint i = 1; i < ordered->len; i++)
    if (edits[i].span.file == edits[i - 1].span.file && edits[i].span.start < edits[i - 1].span.end)
      return TRUE;
  return FALSE;
}

SheenChange *
sheen_change_new_from_edits(SheenSession *session, const TextEdit *edits, size_t count)
{
  g_autoptr(GArray) ordered = g_array_new(FALSE, FALSE, sizeof(TextEdit));
  GPtrArray *paths = g_ptr_array_new();
  ProgramEdits *own = g_new0(ProgramEdits, 1);

  /* Not sheen_session_get_program(): opening a file since the caller asked has made it stale. */
  own->program = program_ref(session->program);
  /* The sort is stable: of two insertions at one place, the one given first ends up first. */
  g_array_append_vals(ordered, edits, (guint)count);
  g_array_sort_with_data(ordered, compare_edits, NULL);
  if (overlap(ordered)) {
    g_critical("Edits that overlap would destroy text, and are left out");
    g_array_set_size(ordered, 0);
  }
  for (guint i = 0; i < ordered->len; i++) {
    TextEdit edit = g_array_index(ordered, TextEdit, i);
    if (i == 0 || edit.span.file != ARRAY_LAST(&own->edits.list).span.file)
      g_ptr_array_add(paths, program_source(own->program, edit.span)->path);
    edits_add(&own->edits, edit.span, edit.text);
  }
  return sheen_change_new(session, paths, plan_program_edits, own, program_edits_free);
}

void
sheen_session_edit(SheenSession *self, const TextEdit *edits, size_t count)
{
  g_autoptr(SheenChange) change = sheen_change_new_from_edits(self, edits, count);
  sheen_change_advance(change, G_MAXINT64, NULL);
}
