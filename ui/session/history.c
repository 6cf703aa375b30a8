/* Keeps the files of one change together, in Undo and in saving.
 *
 * Each buffer has a history of its own, whose steps cannot be told apart from outside. So a shared
 * step is known by its texts: when Undo or Redo takes one of its documents from the text on one
 * side of it to that on the other, the rest are taken along. */
#include <glib/gi18n.h>

#include "ui/session/private.h"

enum { MOST_STEPS = 100 };

typedef enum { BEFORE, AFTER } Side;

typedef struct {
  SheenDocument *document; /* perhaps closed since */
  GBytes *texts[2];
  gboolean was_modified; /* just before the step was last crossed */
} Member;

struct SharedStep {
  GArray *members;
  Side side;
  gboolean was_redone;
  Rename rename; /* `from` is NULL if it renames nothing */
  GStringChunk *names;
};

static void
clear_member(gpointer data)
{
  Member *member = data;

  g_object_unref(member->document);
  g_bytes_unref(member->texts[BEFORE]);
  g_bytes_unref(member->texts[AFTER]);
}

SharedStep *
shared_step_new(void)
{
  SharedStep *self = g_new(SharedStep, 1);

  *self = (SharedStep){g_array_new(FALSE, FALSE, sizeof(Member)), AFTER,
                       .names = g_string_chunk_new(64)};
  g_array_set_clear_func(self->members, clear_member);
  return self;
}

void
shared_step_free(SharedStep *self)
{
  g_array_unref(self->members);
  g_string_chunk_free(self->names);
  g_free(self);
}

void
shared_step_set_rename(SharedStep *self, const Rename *rename)
{
  self->rename = *rename;
  self->rename.owner = rename->owner ? g_string_chunk_insert(self->names, rename->owner) : NULL;
  self->rename.from = g_string_chunk_insert(self->names, rename->from);
  self->rename.to = g_string_chunk_insert(self->names, rename->to);
}

void
shared_step_add(SharedStep *self, SheenDocument *document, GBytes *before, gboolean was_modified)
{
  GBytes *after = sheen_document_get_bytes(document);

  if (g_bytes_equal(before, after))
    return;
  Member member = {g_object_ref(document), {g_bytes_ref(before), g_bytes_ref(after)}, was_modified};
  g_array_append_val(self->members, member);
}

static Member *
member_at(const SharedStep *step, guint index)
{
  return index < step->members->len ? &g_array_index(step->members, Member, index) : NULL;
}

/* The rename that brings it to `side`. */
static Rename
rename_towards(const SharedStep *step, Side side)
{
  Rename rename = step->rename;

  if (side == BEFORE) {
    rename.from = step->rename.to;
    rename.to = step->rename.from;
  }
  return rename;
}

/* Saving */

#define SAVE_GROUP "sheen-save-group"

static gpointer
group_of(SheenDocument *document)
{
  return g_object_get_data(G_OBJECT(document), SAVE_GROUP);
}

guint
sheen_session_get_save_group(SheenSession *self, SheenDocument *document)
{
  return GPOINTER_TO_UINT(group_of(document));
}

void
sheen_session_restore_save_group(SheenSession *self, SheenDocument *document, guint group)
{
  self->save_group_count = MAX(self->save_group_count, group);
  g_object_set_data(G_OBJECT(document), SAVE_GROUP, GUINT_TO_POINTER(group));
}

/* Groups that share a document become one. */
static void
group_for_saving(SheenSession *self, const SharedStep *step)
{
  g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
  gpointer group = GUINT_TO_POINTER(++self->save_group_count);
  SheenDocument *document = NULL;
  const Member *member = NULL;

  for (guint i = 0; (member = member_at(step, i)); i++) {
    if (group_of(member->document))
      g_hash_table_add(joined, group_of(member->document));
    g_object_set_data(G_OBJECT(member->document), SAVE_GROUP, group);
  }
  for (guint i = 0; (document = sheen_session_document_at(self, i)); i++)
    if (g_hash_table_contains(joined, group_of(document)))
      g_object_set_data(G_OBJECT(document), SAVE_GROUP, group);
}

static void
on_modified_changed(SheenDocument *document)
{
  if (!gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)))
    g_object_set_data(G_OBJECT(document), SAVE_GROUP, NULL);
}

GPtrArray *
sheen_session_list_saved_with(SheenSession *self, SheenDocument *document)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);
  SheenDocument *other = NULL;

  g_ptr_array_add(documents, g_object_ref(document));
  for (guint i = 0; group_of(document) && (other = sheen_session_document_at(self, i)); i++)
    if (other != document && group_of(other) == group_of(document) &&
        gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(other)))
      g_ptr_array_add(documents, g_object_ref(other));
  return documents;
}

/* A file's new name is on the disk at once, so what names it must be too. A document with other
 * unsaved edits waits for the user. */
static void
save_with_renamed_file(SheenSession *self, const SharedStep *step)
{
  g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func(g_object_unref);
  const Member *member = NULL;

  for (guint i = 0; (member = member_at(step, i)); i++)
    if (!member->was_modified)
      g_ptr_array_add(documents, g_object_ref(member->document));
  g_signal_emit_by_name(self, "save-wanted", documents);
}

static void
announce_step(SheenSession *self, const SharedStep *step)
{
  Rename rename = rename_towards(step, step->side);

  group_for_saving(self, step);
  if (rename.from)
    g_signal_emit_by_name(self, "renamed", &rename);
  if (rename.from && rename.kind == RENAME_FILE)
    save_with_renamed_file(self, step);
}

void
sheen_session_add_shared_step(SheenSession *self, SharedStep *step)
{
  if (self->shared_steps->len == MOST_STEPS)
    g_ptr_array_remove_index(self->shared_steps, 0);
  g_ptr_array_add(self->shared_steps, step);
  announce_step(self, step);
}

/* Undo and Redo */

static gboolean
has_text(SheenDocument *document, GBytes *text)
{
  return g_bytes_equal(sheen_document_get_bytes(document), text);
}

static void
move_in_history(SheenDocument *document, Side towards)
{
  if (towards == BEFORE)
    gtk_text_buffer_undo(GTK_TEXT_BUFFER(document));
  else
    gtk_text_buffer_redo(GTK_TEXT_BUFFER(document));
}

/* A document that was closed in between has no history of it. */
static void
bring_to(const Member *member, Side side)
{
  SheenDocument *document = member->document;
  GBytes *text = member->texts[side];

  if (has_text(document, text))
    return;
  move_in_history(document, side);
  if (has_text(document, text))
    return;
  if (!has_text(document, member->texts[!side]))
    move_in_history(document, !side);
  sheen_document_replace_all(document, g_bytes_get_size(text) ? g_bytes_get_data(text, NULL) : "");
}

/* After a Redo, GTK joins the next edit to the step that was redone. */
static gboolean
is_crossed(SheenSession *self, const SharedStep *step, Member *member, SheenDocument *document)
{
  if (!has_text(document, member->texts[!step->side]))
    return FALSE;
  if (step->side == AFTER && step->was_redone) {
    g_bytes_unref(member->texts[AFTER]);
    member->texts[AFTER] = g_bytes_ref(self->text_left);
  }
  return g_bytes_equal(member->texts[step->side], self->text_left);
}

/* The newest that `document` has just crossed. */
static SharedStep *
find_crossed_step(SheenSession *self, SheenDocument *document)
{
  const char *path = sheen_document_get_path(document);
  Member *member = NULL;

  for (guint newest = self->shared_steps->len; newest-- > 0;) {
    SharedStep *step = self->shared_steps->pdata[newest];
    for (guint i = 0; (member = member_at(step, i)); i++)
      if (g_str_equal(sheen_document_get_path(member->document), path) &&
          is_crossed(self, step, member, document))
        return step;
  }
  return NULL;
}

/* Opens them all, and sees that none has been edited since: its new text might lean on the step. */
static gboolean
gather_members(SheenSession *self, SharedStep *step, SheenDocument *moved, GError **error)
{
  Member *member = NULL;

  for (guint i = 0; (member = member_at(step, i)); i++) {
    const char *path = sheen_document_get_path(member->document);
    SheenDocument *document = sheen_session_open_document(self, path, error);
    if (!document)
      return FALSE;
    if (!has_text(document, member->texts[BEFORE]) && !has_text(document, member->texts[AFTER])) {
      g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                  _("This step also changed “%s”. Undo the later edits there first"), path);
      return FALSE;
    }
    g_set_object(&member->document, document);
    member->was_modified = document == moved
                               ? self->was_modified
                               : gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document));
  }
  return TRUE;
}

static gboolean
cross(SheenSession *self, SharedStep *step, SheenDocument *moved, GError **error)
{
  Side side = !step->side;
  Rename rename = rename_towards(step, side);
  const Member *member = NULL;

  if (!gather_members(self, step, moved, error) ||
      (rename.from && rename.kind == RENAME_FILE &&
       !sheen_session_rename(self, rename.from, rename.to, error)))
    return FALSE;
  for (guint i = 0; (member = member_at(step, i)); i++)
    bring_to(member, side);
  step->side = side;
  step->was_redone = side == AFTER;
  announce_step(self, step);
  return TRUE;
}

/* GTK selects the text of each edit that it undoes, and each selection costs a layout and a word
 * with the display. Only the last is told. */
#define IS_MOVING "sheen-is-moving"

static void
on_mark_set(GObject *document, const GtkTextIter *place, GtkTextMark *mark)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document);

  if (g_object_get_data(document, IS_MOVING) &&
      (mark == gtk_text_buffer_get_insert(buffer) ||
       mark == gtk_text_buffer_get_selection_bound(buffer)))
    g_signal_stop_emission_by_name(document, "mark-set");
}

static void
tell_selection(GtkTextBuffer *buffer)
{
  GtkTextIter cursor, bound;

  g_object_set_data(G_OBJECT(buffer), IS_MOVING, NULL);
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  gtk_text_buffer_get_iter_at_mark(buffer, &bound, gtk_text_buffer_get_selection_bound(buffer));
  gtk_text_buffer_select_range(buffer, &cursor, &bound);
}

static void
before_moving(SheenSession *self, SheenDocument *document)
{
  g_object_set_data(G_OBJECT(document), IS_MOVING, document);
  if (self->is_crossing || self->shared_steps->len == 0)
    return;
  self->text_left = g_bytes_ref(sheen_document_get_bytes(document));
  self->was_modified = gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document));
}

static void
after_moving(SheenSession *self, SheenDocument *document, Side towards)
{
  g_autoptr(GError) error = NULL;

  tell_selection(GTK_TEXT_BUFFER(document));
  if (self->is_crossing || !self->text_left)
    return;
  SharedStep *step = find_crossed_step(self, document);
  self->is_crossing = TRUE;
  if (step && !cross(self, step, document, &error)) {
    move_in_history(document, !towards);
    self->refused_step = step;
    g_signal_emit_by_name(self, towards == BEFORE ? "undo-refused" : "redo-refused",
                          error->message);
  }
  self->is_crossing = FALSE;
  g_clear_pointer(&self->text_left, g_bytes_unref);
}

static void
after_undo(SheenSession *self, SheenDocument *document)
{
  after_moving(self, document, BEFORE);
}

static void
after_redo(SheenSession *self, SheenDocument *document)
{
  after_moving(self, document, AFTER);
}

void
sheen_session_split_refused_step(SheenSession *self)
{
  g_ptr_array_remove(self->shared_steps, g_steal_pointer(&self->refused_step));
}

void
sheen_session_follow_history(SheenSession *self, SheenDocument *document)
{
  GConnectFlags after = G_CONNECT_SWAPPED | G_CONNECT_AFTER;

  g_signal_connect_object(document, "undo", G_CALLBACK(before_moving), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "redo", G_CALLBACK(before_moving), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "undo", G_CALLBACK(after_undo), self, after);
  g_signal_connect_object(document, "redo", G_CALLBACK(after_redo), self, after);
  g_signal_connect(document, "mark-set", G_CALLBACK(on_mark_set), NULL);
  g_signal_connect(document, "modified-changed", G_CALLBACK(on_modified_changed), NULL);
}
