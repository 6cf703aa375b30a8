/* Deleting, copying and pasting the chosen nodes. */
#include "ui/graph/canvas-private.h"

void
sheen_graph_delete(SheenGraphCanvas *self)
{
  SheenGraphModel *model = self->model;
  GraphKeys inputs = {0};
  for (int i = 0; i < graph_count(model->graph); i++)
    if (model->chosen[i] && graph_is_given(graph_node(model->graph, i)))
      ARRAY_PUSH(&inputs, graph_node(model->graph, i)->key);
  GraphChange change = {0};
  sheen_graph_model_commit(model, &change, graph_delete(model->graph, model->chosen, &change));
  if (inputs.count > 0 && model->graph)
    sheen_graph_model_withdraw(model, &inputs);
  ARRAY_FREE(&inputs);
}

void
sheen_graph_copy(SheenGraphCanvas *self)
{
  Buffer text = {0};
  graph_copy(self->model->graph, self->model->chosen, &text);
  if (text.size > 0)
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), buffer_text(&text));
  buffer_free(&text);
}

void
sheen_graph_cut(SheenGraphCanvas *self)
{
  SheenGraphModel *model = self->model;
  sheen_graph_copy(self);
  /* A comment's lines were copied with it, and so they go with it. */
  for (int i = 0; i < graph_count(model->graph); i++)
    model->chosen[i] |= graph_node(model->graph, i)->frame != GRAPH_NONE &&
                        model->chosen[graph_node(model->graph, i)->frame];
  sheen_graph_delete(self);
}

static void
choose_new(SheenGraphCanvas *self)
{
  if (self->model->graph)
    sheen_graph_model_choose(self->model, self->model->is_new, GRAPH_NONE);
}

static void
on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr(SheenGraphCanvas) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (!self->model || !self->model->graph)
    return;
  Landing landing = sheen_graph_canvas_landing(self, NO_OUTLET, NO_INLET);
  GraphChange change = {0};
  if (sheen_graph_model_commit_at(
          self->model, &change,
          graph_paste(self->model->graph, text ? text : "", landing.frame, &change), landing.at))
    choose_new(self);
}

void
sheen_graph_paste(SheenGraphCanvas *self)
{
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_clipboard_read,
                                g_object_ref(self));
}

void
sheen_graph_duplicate(SheenGraphCanvas *self)
{
  SheenGraphModel *model = self->model;
  GraphBox box = {0};
  for (int i = 0; i < graph_count(model->graph); i++)
    if (model->chosen[i])
      box = graph_box_union(box, model->layout.boxes.items[i]);
  GraphChange change = {0};
  if (sheen_graph_model_commit_at(model, &change,
                                  graph_duplicate(model->graph, model->chosen, &change),
                                  (GraphPoint){box.x, box.y + box.height + LAYOUT_ROW_GAP}))
    choose_new(self);
}
