/* The chosen nodes, their marks in the code, and the one that is on the real picture. */
#include "lang/assist/shader-variables.h"
#include "lang/graph/thumbnails.h"
#include "ui/graph/model.h"

#define MARK_TAG "sheen-graph-selection"

static void
clear_marks(SheenGraphModel *self)
{
  SheenDocument *document;
  for (guint i = 0; (document = sheen_session_document_at(self->session, i)); i++) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document);
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), MARK_TAG);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    if (tag)
      gtk_text_buffer_remove_tag(buffer, tag, &start, &end);
  }
}

static void
mark_span(SheenGraphModel *self, Span span)
{
  GtkTextIter start, end;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(
      sheen_session_locate(self->session, self->graph->program, span, &start, &end));
  if (!buffer)
    return;
  if (!gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), MARK_TAG))
    gtk_text_buffer_create_tag(buffer, MARK_TAG, "background", "rgba(53, 132, 228, 0.25)", NULL);
  gtk_text_buffer_apply_tag_by_name(buffer, MARK_TAG, &start, &end);
}

static gboolean
is_marked(SheenGraphModel *self, int node)
{
  return self->leads && !self->is_stale && self->chosen[node] &&
         graph_node(self->graph, node)->span.file != UINT32_MAX;
}

void
sheen_graph_model_mark_text(SheenGraphModel *self)
{
  clear_marks(self);
  for (int i = 0; self->graph && i < graph_count(self->graph); i++)
    if (is_marked(self, i))
      mark_span(self, graph_node(self->graph, i)->span);
}

void
sheen_graph_model_point_out_text(SheenGraphModel *self)
{
  sheen_graph_model_mark_text(self);
  if (self->selected != GRAPH_NONE && is_marked(self, self->selected))
    sheen_window_show_span(self->window, self->graph->program,
                           graph_node(self->graph, self->selected)->span, 0);
}

void
sheen_graph_model_choose(SheenGraphModel *self, const bool *chosen, int selected)
{
  int count = self->graph ? graph_count(self->graph) : 0;
  for (int i = count - 1; i >= 0 && selected == GRAPH_NONE; i--)
    selected = chosen[i] ? i : GRAPH_NONE;
  gboolean is_new = selected != self->selected;
  for (int i = 0; i < count; i++) {
    is_new |= self->chosen[i] != chosen[i];
    self->chosen[i] = chosen[i];
  }
  self->selected = selected;
  sheen_graph_model_point_out_text(self);
  if (is_new)
    g_signal_emit_by_name(self, "selected");
}

void
sheen_graph_model_select(SheenGraphModel *self, int node)
{
  g_autofree bool *chosen = g_new0(bool, self->graph ? self->graph->nodes.count : 1);
  if (node != GRAPH_NONE)
    chosen[node] = true;
  sheen_graph_model_choose(self, chosen, node);
}

void
sheen_graph_model_set_chosen(SheenGraphModel *self, int node, gboolean is_chosen)
{
  g_autofree bool *chosen = g_memdup2(self->chosen, self->graph->nodes.count * sizeof(bool));
  chosen[node] = is_chosen;
  sheen_graph_model_choose(self, chosen, is_chosen ? node : GRAPH_NONE);
}

int
sheen_graph_model_count_chosen(SheenGraphModel *self)
{
  int count = 0;
  for (int i = 0; self->graph && i < graph_count(self->graph); i++)
    count += self->chosen[i];
  return count;
}

gboolean
sheen_graph_model_can_show(SheenGraphModel *self, int node)
{
  return thumbnails_enlarge(self->graph, graph_node(self->graph, node)).shown_node != NULL;
}

void
sheen_graph_model_show(SheenGraphModel *self, int node)
{
  const Graph *graph = self->graph;
  ShaderOptions inside =
      node == GRAPH_NONE ? (ShaderOptions){0} : thumbnails_enlarge(graph, graph_node(graph, node));
  ShaderVariables variables = shader_list_variables(inside.shown_variable ? graph->shader : NULL);
  const char *variable = NULL;
  EACH_ITEM (ShaderVariable, other, &variables)
    variable = other->symbol == inside.shown_variable ? other->name : variable;

  SheenRun *runs[] = {sheen_session_get_preview(self->session),
                      sheen_session_get_game(self->session)};
  for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
    sheen_run_show_inside(runs[i], inside.shown_node ? graph->shader->name->text : NULL, variable,
                          inside.shown_node ? inside.shown_node->span : (Span){0});
  shader_variables_free(&variables);
  self->shown = inside.shown_node ? node : GRAPH_NONE;
  g_signal_emit_by_name(self, "selected");
}
