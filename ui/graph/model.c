#include "ui/graph/model.h"

#include <glib/gi18n.h>
#include <math.h>

#include "lang/shader/shader.h"
#include "ui/graph/look.h"
#include "ui/widgets.h"

enum { SAVE_SECONDS = 2 };

enum { CHANGED, STATUS, SELECTED, REFUSED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(SheenGraphModel, sheen_graph_model, G_TYPE_OBJECT)

static void
save_arrangements(SheenGraphModel *self)
{
  g_clear_handle_id(&self->save_timer, g_source_remove);
  if (self->directory)
    sheen_arrangements_save(self->arrangements, self->directory);
}

static void
on_save_due(gpointer data)
{
  SheenGraphModel *self = data;
  self->save_timer = 0;
  save_arrangements(self);
}

static void
keep_places(SheenGraphModel *self)
{
  sheen_arrangement_keep_places(self->arrangement, self->graph, &self->layout);
  g_clear_handle_id(&self->save_timer, g_source_remove);
  if (self->arrangement->is_unsaved)
    self->save_timer = g_timeout_add_once(SAVE_SECONDS * 1000, on_save_due, self);
}

static gboolean
is_in_the_way(const Graph *graph, const GraphPoint *places, const int *match, int node)
{
  GraphBox box = {places[node].x, places[node].y, LAYOUT_NODE_WIDTH,
                  sheen_graph_metrics.height(graph, node)};
  for (int i = 0; i < graph_count(graph); i++)
    if (match[i] != GRAPH_NONE && !graph_is_frame(graph_node(graph, i)) &&
        graph_boxes_meet(box, (GraphBox){places[i].x, places[i].y, LAYOUT_NODE_WIDTH,
                                         sheen_graph_metrics.height(graph, i)}))
      return TRUE;
  return FALSE;
}

/* A node is where it was before the edit, or else where it was last seen, as after an undo. */
static GraphLayout
lay_out(SheenGraphModel *self, const GraphLayout *earlier, const int *match)
{
  const Graph *graph = self->graph;
  gboolean has_aim = !isnan(self->wanted.x);
  g_autofree GraphPoint *places = g_new(GraphPoint, graph->nodes.count);
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphBox *box = match && match[i] != GRAPH_NONE ? &earlier->boxes.items[match[i]] : NULL;
    places[i] = box ? (GraphPoint){box->x, box->y}
                    : sheen_arrangement_get_place(self->arrangement, graph_node(graph, i)->key);
  }
  int new_count = 0;
  for (int i = 0; i < graph_count(graph); i++) {
    if (match && match[i] == GRAPH_NONE && (has_aim || is_in_the_way(graph, places, match, i)))
      places[i].x = NAN;
    new_count += isnan(places[i].x) != 0;
  }
  /* A shader that has mostly been replaced has no places left worth keeping. */
  enum { FEW = 8 };
  if (!self->arrangement->is_by_hand && new_count > FEW && new_count * 2 > graph_count(graph))
    return graph_layout_tidy(graph, &sheen_graph_metrics);
  return graph_layout_around(graph, &sheen_graph_metrics, places, has_aim ? &self->wanted : NULL);
}

static void
carry_choice(SheenGraphModel *self, const int *match)
{
  size_t count = self->graph ? self->graph->nodes.count : 0;
  g_autofree bool *earlier = g_steal_pointer(&self->chosen);
  int selected = self->selected, shown = self->shown;
  self->chosen = g_new0(bool, count + 1);
  g_free(self->is_new);
  self->is_new = g_new0(bool, count + 1);
  self->selected = self->shown = GRAPH_NONE;
  for (size_t i = 0; match && i < count; i++) {
    self->is_new[i] = match[i] == GRAPH_NONE;
    if (self->is_new[i])
      continue;
    self->chosen[i] = earlier[match[i]];
    self->selected = match[i] == selected ? (int)i : self->selected;
    self->shown = match[i] == shown ? (int)i : self->shown;
  }
}

static void
follow_trail(SheenGraphModel *self, const Shader *shader, uint64_t part)
{
  GraphKeys *trail = &self->trail;
  size_t kept = 0;
  for (size_t i = 0; i < trail->count && trail->items[i] != part; i++)
    if (shader && trail->items[i] && graph_find_part(shader, trail->items[i]))
      trail->items[kept++] = trail->items[i];
  trail->count = part ? kept : 0;
  if (part)
    ARRAY_PUSH(trail, part);
}

typedef enum { KEEP_PLACES, LAY_OUT_AFRESH } Arranging;

static void
show(SheenGraphModel *self, Program *program, const Shader *shader, uint64_t part,
     Arranging arranging)
{
  Graph *earlier = self->graph;
  GraphLayout earlier_layout = self->layout;
  SheenArrangement *earlier_arrangement = self->arrangement;
  part = shader && graph_find_part(shader, part) ? part : 0;
  follow_trail(self, shader, part);

  self->arrangement =
      shader ? sheen_arrangements_get(self->arrangements, self->directory, shader->name->text, part)
             : NULL;
  self->graph = shader ? graph_new(program, shader, &self->arrangement->view) : NULL;
  g_autofree int *match =
      shader && self->arrangement == earlier_arrangement ? graph_match(self->graph, earlier) : NULL;
  self->layout = (GraphLayout){0};
  if (shader) {
    self->layout = arranging == KEEP_PLACES ? lay_out(self, &earlier_layout, match)
                                            : graph_layout_tidy(self->graph, &sheen_graph_metrics);
    keep_places(self);
  }
  gboolean was_showing = self->shown != GRAPH_NONE;
  carry_choice(self, match);
  sheen_graph_model_mark_text(self);
  g_signal_emit(self, signals[CHANGED], 0, match);
  if (was_showing)
    sheen_graph_model_show(self, self->shown);
  graph_layout_free(&earlier_layout);
  graph_free(earlier);
}

static uint64_t
present_part(SheenGraphModel *self)
{
  return self->arrangement ? self->arrangement->view.part : 0;
}

/* What stands where `old` did among as many siblings, if it has a name that none of them had. */
static const Node *
renamed_from(const Graph *graph, const Shader *shader, const Node *old)
{
  const Node *before = graph->block->body, *now = shader->node->body;
  if (node_count(before) != node_count(now))
    return NULL;
  for (; before != old; before = before->next)
    now = now->next;
  return now->kind == old->kind && !graph_find_part(graph->shader, graph_part_key(now)) ? now
                                                                                        : NULL;
}

/* The part to show of the shader's next version. Its arrangement goes with a new name. */
static uint64_t
follow_names(SheenGraphModel *self, const Program *program, const Shader *shader)
{
  const Graph *graph = self->graph;
  uint64_t part = present_part(self);
  if (!graph || !shader)
    return 0;
  const char *name = shader->name->text, *old_name = graph->shader->name->text;
  gboolean is_renamed = !program_find_shader(program, old_name) &&
                        !program_find_shader(graph->program, name) &&
                        program->shaders.count == graph->program->shaders.count;
  if (!is_renamed && !g_str_equal(name, old_name))
    return 0;
  const Node *successor =
      part && !graph_find_part(shader, part) ? renamed_from(graph, shader, graph->routine) : NULL;
  part = successor ? graph_part_key(successor) : part;
  if (is_renamed || successor)
    sheen_arrangements_rename(self->arrangements, self->arrangement, name, part);
  return part;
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

/* The arrangements go along when the project moves, which leaves its program as it is. */
static void
follow_project(SheenGraphModel *self)
{
  const char *directory = sheen_session_get_directory(self->session);
  if (g_strcmp0(directory, self->directory) == 0)
    return;
  Program *program = sheen_session_get_program(self->session);
  const Source *source =
      self->graph ? program_find_source(program, self->graph->shader->source->path) : NULL;
  if (source && g_str_equal(source->text, self->graph->shader->source->text)) {
    sheen_arrangements_mark_unsaved(self->arrangements);
  } else {
    save_arrangements(self);
    show(self, NULL, NULL, 0, KEEP_PLACES);
    sheen_arrangements_forget(self->arrangements);
  }
  g_free(self->directory);
  self->directory = g_strdup(directory);
}

void
sheen_graph_model_update(SheenGraphModel *self)
{
  if (!self->is_active)
    return;
  follow_project(self);
  gboolean was_stale = self->is_stale;
  self->is_stale = program_has_errors(sheen_session_get_program(self->session));
  Program *program = sheen_session_get_good_program(self->session);
  const Shader *shader = program ? choose_shader(self, program) : NULL;
  if (shader != (self->graph ? self->graph->shader : NULL))
    show(self, program, shader, follow_names(self, program, shader), KEEP_PLACES);
  if (was_stale || self->is_stale)
    g_signal_emit(self, signals[STATUS], 0);
}

static void
rebuild(SheenGraphModel *self, uint64_t part, Arranging arranging)
{
  show(self, self->graph->program, self->graph->shader, part, arranging);
}

static void
follow_cursor(SheenGraphModel *self)
{
  Span cursor;
  sheen_graph_model_update(self);
  if (!self->graph || self->leads || self->is_stale ||
      !sheen_session_get_cursor(self->session, &cursor))
    return;
  const Node *part = graph_part_at(self->graph->shader, cursor.file, cursor.start);
  gboolean is_elsewhere =
      part ? part != self->graph->routine
           : span_touches(self->graph->block->span, cursor.file, cursor.start) &&
                 graph_node_at(self->graph, cursor.file, cursor.start) == GRAPH_NONE;
  if (is_elsewhere && graph_part_key(part) != present_part(self)) {
    self->trail.count = 0;
    rebuild(self, graph_part_key(part), KEEP_PLACES);
  }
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
                 "opened", NULL);
    sheen_follow(self->session, G_CALLBACK(follow_cursor), self, "cursor-moved", NULL);
    follow_cursor(self);
  } else {
    g_signal_handlers_disconnect_by_data(self->session, self);
    show(self, NULL, NULL, 0, KEEP_PLACES);
    save_arrangements(self);
  }
}

char *
sheen_graph_sentence(const char *reason)
{
  g_autofree char *first = g_utf8_strup(reason, reason[0] ? g_utf8_next_char(reason) - reason : 0);
  return g_strconcat(first, reason[0] ? g_utf8_next_char(reason) : "", NULL);
}

/* An input is on offer only while nothing reads it, so that typing can take it away again. */
static void
offer_inputs(SheenGraphModel *self, gboolean read_ones_too)
{
  EACH_ITEM (GraphNode, node, &self->graph->nodes)
    if (node->is_member && node->outputs.count > 0)
      graph_keys_set(&self->arrangement->view.offered, node->key,
                     read_ones_too || node->outputs.items[0].wire_count == 0);
}

/* An input that loses its last wire stays where it is, as any other node does. */
static void
make_change(SheenGraphModel *self, const GraphChange *change)
{
  GraphView *view = &self->arrangement->view;
  offer_inputs(self, TRUE);
  EACH_ITEM (uint64_t, key, &change->opened)
    graph_view_set_open(view, *key, true);
  EACH_ITEM (uint64_t, key, &change->offered)
    graph_keys_set(&view->offered, *key, true);
  if (change->edits.count > 0) {
    sheen_session_edit(self->session, change->edits.items, change->edits.count);
    sheen_graph_model_update(self);
  } else {
    rebuild(self, view->part, KEEP_PLACES);
  }
  if (self->graph)
    offer_inputs(self, FALSE);
}

gboolean
sheen_graph_model_commit(SheenGraphModel *self, GraphChange *change, bool is_accepted)
{
  if (sheen_session_get_program(self->session) != self->graph->program)
    is_accepted = problem_set(&change->refusal, "%s", _("the code has an error; mend that first"));
  if (is_accepted) {
    make_change(self, change);
    int focus = self->graph && change->focus ? graph_find(self->graph, change->focus) : GRAPH_NONE;
    if (focus != GRAPH_NONE)
      sheen_graph_model_select(self, focus);
    else
      sheen_graph_model_point_out_text(self);
  } else {
    g_autofree char *reason = sheen_graph_sentence(change->refusal.message);
    g_signal_emit(self, signals[REFUSED], 0, reason);
  }
  graph_change_free(change);
  return is_accepted;
}

gboolean
sheen_graph_model_commit_at(SheenGraphModel *self, GraphChange *change, bool is_accepted,
                            GraphPoint at)
{
  self->wanted = at;
  self->arrangement->is_by_hand |= is_accepted && !isnan(at.x);
  gboolean is_made = sheen_graph_model_commit(self, change, is_accepted);
  self->wanted.x = NAN;
  return is_made;
}

/* Opening and folding change how much room is needed, which only an arrangement by hand outweighs.
 */
static void
show_changed_view(SheenGraphModel *self)
{
  self->arrangement->is_unsaved = TRUE;
  rebuild(self, present_part(self), self->arrangement->is_by_hand ? KEEP_PLACES : LAY_OUT_AFRESH);
}

void
sheen_graph_model_open(SheenGraphModel *self, int node, gboolean open)
{
  if (node == GRAPH_NONE) {
    graph_view_set_all_open(&self->arrangement->view, open);
    show_changed_view(self);
    return;
  }
  const GraphNode *owner = graph_node(self->graph, graph_node(self->graph, node)->owner);
  uint64_t head = owner->kind == GRAPH_NODE_RESULT ? graph_operand_key(owner->key, 0) : owner->key;
  graph_view_set_open(&self->arrangement->view, owner->key, open);
  show_changed_view(self);
  sheen_graph_model_select(self, graph_find(self->graph, head));
}

void
sheen_graph_model_fold(SheenGraphModel *self, int node)
{
  uint64_t key = graph_node(self->graph, node)->key;
  GraphBox before = self->layout.boxes.items[node];
  graph_keys_set(&self->arrangement->view.folded, key,
                 graph_is_frame(graph_node(self->graph, node)));
  show_changed_view(self);
  node = graph_find(self->graph, key);
  if (self->arrangement->is_by_hand) {
    /* The frame unfolds where its node has been moved to. */
    g_autofree bool *marks = g_new0(bool, self->graph->nodes.count);
    for (int i = 0; i < graph_count(self->graph); i++)
      marks[i] = graph_lies_in(self->graph, i, node);
    GraphBox now = self->layout.boxes.items[node];
    sheen_graph_model_move(self, marks, before.x - now.x, before.y - now.y);
    rebuild(self, present_part(self), KEEP_PLACES);
  }
  sheen_graph_model_select(self, node);
}

void
sheen_graph_model_withdraw(SheenGraphModel *self, const GraphKeys *inputs)
{
  EACH_ITEM (uint64_t, key, inputs)
    graph_keys_set(&self->arrangement->view.offered, *key, false);
  self->arrangement->is_unsaved = TRUE;
  rebuild(self, present_part(self), KEEP_PLACES);
}

void
sheen_graph_model_enter(SheenGraphModel *self, uint64_t part)
{
  uint64_t left = present_part(self);
  rebuild(self, part, KEEP_PLACES);
  /* On the way back, the node that led there is where one was. */
  int node = graph_result(self->graph);
  for (int i = graph_result(self->graph); i >= 0; i--)
    if (left && graph_part_key(graph_node(self->graph, i)->routine) == left)
      node = i;
  sheen_graph_model_select(self, node);
}

void
sheen_graph_model_move(SheenGraphModel *self, const bool *marks, double dx, double dy)
{
  for (int i = 0; i < graph_count(self->graph); i++) {
    self->layout.boxes.items[i].x += marks[i] ? dx : 0;
    self->layout.boxes.items[i].y += marks[i] ? dy : 0;
  }
  graph_layout_fit_frames(self->graph, &self->layout);
  self->arrangement->is_by_hand = TRUE;
  keep_places(self);
}

void
sheen_graph_model_tidy(SheenGraphModel *self)
{
  self->arrangement->is_by_hand = FALSE;
  g_hash_table_remove_all(self->arrangement->places);
  show_changed_view(self);
}

static void
sheen_graph_model_finalize(GObject *object)
{
  SheenGraphModel *self = SHEEN_GRAPH_MODEL(object);
  save_arrangements(self);
  graph_free(self->graph);
  graph_layout_free(&self->layout);
  sheen_arrangements_free(self->arrangements);
  ARRAY_FREE(&self->trail);
  g_free(self->chosen);
  g_free(self->is_new);
  g_free(self->directory);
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
  self->selected = self->shown = GRAPH_NONE;
  self->wanted.x = NAN;
  self->arrangements = sheen_arrangements_new();
}

SheenGraphModel *
sheen_graph_model_new(SheenWindow *window)
{
  SheenGraphModel *self = g_object_new(SHEEN_TYPE_GRAPH_MODEL, NULL);
  self->window = window;
  self->session = g_object_ref(sheen_window_get_session(window));
  return self;
}
