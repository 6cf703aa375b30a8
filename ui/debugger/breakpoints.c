#include "ui/debugger/breakpoints.h"

#include "lang/assist/rename.h"
#include "ui/widgets.h"

typedef struct {
  GtkTextMark *mark; /* NULL while its file is not open */
  char *path;
  int line;
  char *condition;
} PlacedBreakpoint;

struct _SheenBreakpoints {
  GObject parent;
  GPtrArray *points;
};

G_DEFINE_FINAL_TYPE(SheenBreakpoints, sheen_breakpoints, G_TYPE_OBJECT)

static guint changed_signal;

static SheenDocument *
document_of(const PlacedBreakpoint *point)
{
  return point->mark ? SHEEN_DOCUMENT(gtk_text_mark_get_buffer(point->mark)) : NULL;
}

/* Brings its path and line up to date. */
static PlacedBreakpoint *
point_at(SheenBreakpoints *self, guint index)
{
  PlacedBreakpoint *point = self->points->pdata[index];
  SheenDocument *document = document_of(point);
  GtkTextIter iter;

  if (document) {
    gtk_text_buffer_get_iter_at_mark(GTK_TEXT_BUFFER(document), &iter, point->mark);
    point->line = gtk_text_iter_get_line(&iter);
    g_free(point->path);
    point->path = g_strdup(sheen_document_get_path(document));
  }
  return point;
}

/* The mark goes down with its text when Enter is pressed at the start of the line. */
static void
pin(PlacedBreakpoint *point, SheenDocument *document)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(document), &iter, point->line);
  point->mark = gtk_text_mark_new(NULL, FALSE);
  gtk_text_buffer_add_mark(GTK_TEXT_BUFFER(document), point->mark, &iter);
}

static void
unpin(PlacedBreakpoint *point)
{
  if (document_of(point))
    gtk_text_buffer_delete_mark(GTK_TEXT_BUFFER(document_of(point)), point->mark);
  g_clear_object(&point->mark);
}

static void
point_free(gpointer data)
{
  PlacedBreakpoint *point = data;

  unpin(point);
  g_free(point->path);
  g_free(point->condition);
  g_free(point);
}

/* Deleting lines can leave several on one. */
static gboolean
find(SheenBreakpoints *self, SheenDocument *document, int line, guint *index)
{
  for (*index = 0; *index < self->points->len; ++*index)
    if (document_of(self->points->pdata[*index]) == document &&
        point_at(self, *index)->line == line)
      return TRUE;
  return FALSE;
}

const char *
sheen_breakpoints_get(SheenBreakpoints *self, SheenDocument *document, int line)
{
  guint index;
  return find(self, document, line, &index) ? point_at(self, index)->condition : NULL;
}

void
sheen_breakpoints_set(SheenBreakpoints *self, SheenDocument *document, int line,
                      const char *condition)
{
  char *kept = g_strdup(condition);

  for (guint index; find(self, document, line, &index);)
    g_ptr_array_remove_index(self->points, index);
  if (kept) {
    PlacedBreakpoint *point = g_new(PlacedBreakpoint, 1);
    *point = (PlacedBreakpoint){.line = line, .condition = g_strstrip(kept)};
    pin(point, document);
    g_ptr_array_add(self->points, point);
  }
  g_signal_emit(self, changed_signal, 0);
}

void
sheen_breakpoints_clear(SheenBreakpoints *self)
{
  g_ptr_array_set_size(self->points, 0);
  g_signal_emit(self, changed_signal, 0);
}

gboolean
sheen_breakpoints_is_empty(SheenBreakpoints *self)
{
  return self->points->len == 0;
}

void
sheen_breakpoints_send(SheenBreakpoints *self, SheenRun *run)
{
  GVariantBuilder all;

  g_variant_builder_init(&all, message_type(SETTING_BREAKPOINTS));
  for (guint i = 0; i < self->points->len; i++) {
    const PlacedBreakpoint *point = point_at(self, i);
    g_variant_builder_add(&all, "(^ayums)", point->path, (guint32)point->line + 1,
                          *point->condition ? point->condition : NULL);
  }
  sheen_run_set(run, SETTING_BREAKPOINTS, g_variant_builder_end(&all));
}

static void
on_document_added(SheenBreakpoints *self, SheenDocument *document)
{
  for (guint i = 0; i < self->points->len; i++) {
    PlacedBreakpoint *point = point_at(self, i);
    if (!point->mark && g_str_equal(point->path, sheen_document_get_path(document)))
      pin(point, document);
  }
}

static void
on_document_removed(SheenBreakpoints *self, SheenDocument *document)
{
  for (guint i = 0; i < self->points->len; i++)
    if (document_of(point_at(self, i)) == document)
      unpin(self->points->pdata[i]);
}

static void
on_renamed(SheenBreakpoints *self, const Rename *rename)
{
  for (guint i = 0; rename->kind == RENAME_FILE && i < self->points->len; i++) {
    PlacedBreakpoint *point = point_at(self, i);
    char *path = sheen_path_after_rename(point->path, rename->from, rename->to);
    if (!path)
      continue;
    g_free(point->path);
    point->path = path;
  }
}

/* A project that has only moved still has its documents. */
static void
on_opened(SheenBreakpoints *self)
{
  for (guint i = self->points->len; i-- > 0;)
    if (!point_at(self, i)->mark)
      g_ptr_array_remove_index(self->points, i);
  g_signal_emit(self, changed_signal, 0);
}

SheenBreakpoints *
sheen_breakpoints_new(SheenSession *session)
{
  SheenBreakpoints *self = g_object_new(SHEEN_TYPE_BREAKPOINTS, NULL);

  sheen_follow(session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(session, G_CALLBACK(on_document_removed), self, "document-removed", NULL);
  sheen_follow(session, G_CALLBACK(on_renamed), self, "renamed", NULL);
  sheen_follow(session, G_CALLBACK(on_opened), self, "opened", NULL);
  return self;
}

static void
sheen_breakpoints_finalize(GObject *object)
{
  g_ptr_array_unref(SHEEN_BREAKPOINTS(object)->points);
  G_OBJECT_CLASS(sheen_breakpoints_parent_class)->finalize(object);
}

static void
sheen_breakpoints_class_init(SheenBreakpointsClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_breakpoints_finalize;
  changed_signal = g_signal_new("changed", SHEEN_TYPE_BREAKPOINTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
sheen_breakpoints_init(SheenBreakpoints *self)
{
  self->points = g_ptr_array_new_with_free_func(point_free);
}
