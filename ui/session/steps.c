/* Undo from outside the editor. A slider or an art editor may write to files that are not shown, so
 * the order of the steps is kept. What was done in those files earlier is out of its reach. */
#include "ui/session/private.h"

/* A document has this data from the start of a step until its first change. */
#define IS_AT_NEW_STEP "sheen-is-at-new-step"

static void
on_begin(GObject *document)
{
  g_object_set_data(document, IS_AT_NEW_STEP, document);
}

static void
on_end(GObject *document)
{
  g_object_set_data(document, IS_AT_NEW_STEP, NULL);
}

static void
on_changed(SheenSession *self, GObject *document)
{
  if (!g_object_steal_data(document, IS_AT_NEW_STEP))
    return;
  g_queue_push_head(&self->done, document);
  g_queue_clear(&self->undone);
}

static void
on_undo(SheenSession *self, SheenDocument *document)
{
  g_queue_remove(&self->done, document);
  g_queue_push_head(&self->undone, document);
}

static void
on_redo(SheenSession *self, SheenDocument *document)
{
  g_queue_remove(&self->undone, document);
  g_queue_push_head(&self->done, document);
}

void
sheen_session_follow_steps(SheenSession *self, SheenDocument *document)
{
  g_signal_connect(document, "begin-user-action", G_CALLBACK(on_begin), NULL);
  g_signal_connect(document, "end-user-action", G_CALLBACK(on_end), NULL);
  g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "undo", G_CALLBACK(on_undo), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "redo", G_CALLBACK(on_redo), self, G_CONNECT_SWAPPED);
}

void
sheen_session_forget_steps(SheenSession *self, SheenDocument *document)
{
  if (document) {
    g_queue_remove_all(&self->done, document);
    g_queue_remove_all(&self->undone, document);
  } else {
    g_queue_clear(&self->done);
    g_queue_clear(&self->undone);
  }
}

/* GTK joins some steps, so a document may have fewer than were counted. */
static void
move(SheenSession *self, GQueue *steps, gboolean (*can_move)(GtkTextBuffer *buffer),
     void (*move_once)(GtkTextBuffer *buffer))
{
  while (steps->head && !can_move(steps->head->data))
    g_queue_pop_head(steps);
  gpointer document = steps->head ? steps->head->data : self->document;
  if (document)
    move_once(document);
}

void
sheen_session_undo(SheenSession *self)
{
  move(self, &self->done, gtk_text_buffer_get_can_undo, gtk_text_buffer_undo);
}

void
sheen_session_redo(SheenSession *self)
{
  move(self, &self->undone, gtk_text_buffer_get_can_redo, gtk_text_buffer_redo);
}
