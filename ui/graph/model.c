#include "ui/graph/model.h"

#include <glib/gi18n.h>

#include "lang/shader/shader.h"
#include "ui/graph/look.h"
#include "ui/widgets.h"

#define MARK_TAG "sheen-graph-selection"

enum { CHANGED, STATUS, SELECTED, REFUSED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(SheenGraphModel, sheen_graph_model, G_TYPE_OBJECT)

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
mark_selected_text(SheenGraphModel *self)
{
  clear_marks(self);
  const GraphNode *node =
      self->selected == GRAPH_NONE ? NULL : graph_node(self->graph, self->selected);
  if (!node || !self->leads || self->is_stale || node->span.file == UINT32_MAX)
    return;

  GtkTextIter start, end;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(
      sheen_session_locate(self->session, self->graph->program, node->span, &start, &end));
  if (!buffer)
    return;
  if (!gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), MARK_TAG))
    gtk_text_buffer_create_tag(buffer, MARK_TAG, "background", "rgba(53, 132, 228, 0.25)", NULL);
  gtk_text_buffer_apply_tag_by_name(buffer, MARK_TAG, &start, &end);
  sheen_window_show_span(self->window, self->graph->program, node->span, 0);
}

void
sheen_graph_model_select(SheenGraphModel *self, int node)
{
  gboolean is_new = node != self->selected;
  self->selected = node;
  mark_selected_text(self);
  if (is_new)
    g_signal_emit(self, signals[SELECTED], 0);
}

static void
show(SheenGraphModel *self, Program *program, const Shader *shader, gboolean keeps_places)
{
  Graph *earlier = self->graph;
  GraphLayout earlier_layout = self->layout;
  gboolean is_same =
      earlier && shader && g_str_equal(earlier->shader->name->text, shader->name->text);
  if (!is_same)
    graph_view_free(&self->view);

  self->graph = shader ? graph_new(program, shader, &self->view) : NULL;
  g_autofree int *match = is_same ? graph_match(self->graph, earlier) : NULL;
  self->layout = shader ? graph_layout(self->graph, &sheen_graph_metrics,
                                       is_same && keeps_places ? &earlier_layout : NULL, match)
                        : (GraphLayout){0};
  int selected = self->selected;
  self->selected = GRAPH_NONE;
  for (size_t i = 0; match && selected != GRAPH_NONE && i < self->graph->nodes.count; i++)
    if (match[i] == selected)
      self->selected = (int)i;

  g_signal_emit(self, signals[CHANGED], 0, match);
  graph_layout_free(&earlier_layout);
  graph_free(earlier);
}

/* The one under the cursor; failing that the one being shown, or else the first. */
static const Shader *
choose_shader(SheenGraphModel *self, const Program *program)
{
  const Shader *shader = self->is_stale ? NULL : sheen_session_get_shader(self->session);
  if ((!shader || !shader->node) && self->graph)
    shader = program_find_shader(program, self->graph->shader->name->text);
  EACH_ITEM (Shader *, other, &program->shaders)
    if (!shader || !shader->node)
      shader = *other;
  return shader && shader->node ? shader : NULL;
}

void
sheen_graph_model_update(SheenGraphModel *self)
{
  if (!self->is_active)
    return;
  gboolean was_stale = self->is_stale;
  self->is_stale = program_has_errors(sheen_session_get_program(self->session));
  Program *program = sheen_session_get_good_program(self->session);
  const Shader *shader = program ? choose_shader(self, program) : NULL;
  if (shader != (self->graph ? self->graph->shader : NULL))
    show(self, program, shader, TRUE);
  if (was_stale || self->is_stale)
    g_signal_emit(self, signals[STATUS], 0);
}

static void
follow_cursor(SheenGraphModel *self)
{
  Span cursor;
  sheen_graph_model_update(self);
  if (self->graph && !self->leads && !self->is_stale &&
      sheen_session_get_cursor(self->session, &cursor))
    sheen_graph_model_select(self, graph_node_at(self->graph, cursor.file, cursor.start));
}

void
sheen_graph_model_set_active(SheenGraphModel *self, gboolean active)
{
  if (active == self->is_active)
    return;
  self->is_active = active;
  if (active) {
    sheen_follow(self->session, G_CALLBACK(sheen_graph_model_update), self, "program-changed",
                 NULL);
    sheen_follow(self->session, G_CALLBACK(follow_cursor), self, "cursor-moved", NULL);
    follow_cursor(self);
  } else {
    g_signal_handlers_disconnect_by_data(self->session, self);
    clear_marks(self);
    show(self, NULL, NULL, FALSE);
  }
}

char *
sheen_graph_sentence(const char *reason)
{
  g_autofree char *first = g_utf8_strup(reason, reason[0] ? g_utf8_next_char(reason) - reason : 0);
  return g_strconcat(first, reason[0] ? g_utf8_next_char(reason) : "", NULL);
}

static void
rebuild(SheenGraphModel *self, gboolean keeps_places)
{
  show(self, self->graph->program, self->graph->shader, keeps_places);
}

gboolean
sheen_graph_model_commit(SheenGraphModel *self, GraphChange *change, bool is_accepted)
{
  if (sheen_session_get_program(self->session) != self->graph->program)
    is_accepted = problem_set(&change->refusal, "%s", _("the code has an error; mend that first"));
  if (is_accepted) {
    EACH_ITEM (uint64_t, key, &change->opened)
      graph_view_set_open(&self->view, *key, true);
    if (change->edits.count > 0)
      sheen_session_edit(self->session, change->edits.items, change->edits.count);
    sheen_graph_model_update(self);
    int focus = self->graph && change->focus ? graph_find(self->graph, change->focus) : GRAPH_NONE;
    sheen_graph_model_select(self, focus == GRAPH_NONE ? self->selected : focus);
  } else {
    g_autofree char *reason = sheen_graph_sentence(change->refusal.message);
    g_signal_emit(self, signals[REFUSED], 0, reason);
  }
  graph_change_free(change);
  return is_accepted;
}

void
sheen_graph_model_open(SheenGraphModel *self, int node, gboolean open)
{
  if (node == GRAPH_NONE) {
    graph_view_set_all_open(&self->view, open);
    rebuild(self, FALSE);
    return;
  }
  const GraphNode *owner = graph_node(self->graph, graph_node(self->graph, node)->owner);
  uint64_t head = owner->kind == GRAPH_NODE_RESULT ? graph_operand_key(owner->key, 0) : owner->key;
  graph_view_set_open(&self->view, owner->key, open);
  rebuild(self, TRUE);
  sheen_graph_model_select(self, graph_find(self->graph, head));
}

void
sheen_graph_model_offer(SheenGraphModel *self, const Builtin *value, gboolean offered)
{
  graph_view_offer(&self->view, value, offered);
  rebuild(self, TRUE);
}

void
sheen_graph_model_tidy(SheenGraphModel *self)
{
  rebuild(self, FALSE);
}

static void
sheen_graph_model_finalize(GObject *object)
{
  SheenGraphModel *self = SHEEN_GRAPH_MODEL(object);
  graph_free(self->graph);
  graph_layout_free(&self->layout);
  graph_view_free(&self->view);
  g_object_unref(self->session);
  G_OBJECT_CLASS(sheen_graph_model_parent_class)->finalize(object);
}

static void
sheen_graph_model_class_init(SheenGraphModelClass *class)
{
  GType type = G_TYPE_FROM_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sheen_graph_model_finalize;
  signals[CHANGED] = g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[STATUS] =
      g_signal_new("status", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SELECTED] =
      g_signal_new("selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[REFUSED] = g_signal_new("refused", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sheen_graph_model_init(SheenGraphModel *self)
{
  self->selected = GRAPH_NONE;
}

SheenGraphModel *
sheen_graph_model_new(SheenWindow *window)
{
  SheenGraphModel *self = g_object_new(SHEEN_TYPE_GRAPH_MODEL, NULL);
  self->window = window;
  self->session = g_object_ref(sheen_window_get_session(window));
  return self;
}
