/* The edits that change what holds some lines: a frame, a comment, a function or a pass. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/flow.h"
#include "lang/graph/order.h"
#include "lang/graph/reading.h"
#include "lang/graph/selection.h"

static const char *
joined(Rewrite *rewrite, const char *list, const char *gap, const char *next)
{
  return rewrite_format(rewrite, "%s%s%s", list, list[0] ? gap : "", next);
}

static bool
lets_all_move(const Graph *graph, const Selection *selection, Spot spot)
{
  EACH_ITEM (const Node *, statement, &selection->statements)
    if (!order_lets_move(graph, *statement, spot, &selection->statements))
      return false;
  return true;
}

/* The spot in a frame that is nearest to the lines and that they can reach; or one with no body. */
static Spot
nearest_spot(const Graph *graph, const Selection *selection, const GraphNode *frame)
{
  Spot last = frame ? frame->inside : graph_node(graph, graph_result(graph))->spot, best = {0};
  bool is_comment = frame && frame->kind == GRAPH_NODE_COMMENT;
  uint32_t start = selection->statements.items[0]->span.start, least = UINT32_MAX;
  if (!last.body || tree_nodes_hold(&selection->statements, last.body))
    return best;
  for (Spot spot = {last.body, is_comment ? frame->statement : last.body->body};;
       spot.before = spot.before->next) {
    uint32_t offset = spot_offset(spot),
             distance = offset > start ? offset - start : start - offset;
    bool is_outside_comments = true;
    EACH_ITEM (GraphNode, comment, &graph->nodes)
      is_outside_comments &=
          is_comment || comment->kind != GRAPH_NODE_COMMENT || comment->spot.body != spot.body ||
          offset <= spot_offset(comment->spot) || offset >= spot_offset(comment->inside);
    if (distance < least && is_outside_comments &&
        !(spot.before && tree_nodes_hold(&selection->statements, spot.before)) &&
        lets_all_move(graph, selection, spot)) {
      least = distance;
      best = spot;
    }
    if (!spot.before || spot.before == last.before)
      return best;
  }
}

static bool
check_has_lines(Rewrite *rewrite, const Selection *selection)
{
  return selection->lines.count > 0 ||
         rewrite_refuse(rewrite,
                        _("choose nodes that have a line of their own, or give one a name first"));
}

bool
graph_move_into(const Graph *graph, const bool *chosen, int frame, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  Selection selection = selection_new(graph, chosen);
  const GraphNode *target = frame == GRAPH_NONE ? NULL : graph_node(graph, frame);
  Spot spot =
      check_has_lines(&rewrite, &selection) ? nearest_spot(graph, &selection, target) : (Spot){0};
  if (!spot.body)
    rewrite_refuse(
        &rewrite,
        _("wherever this went there, it would come before what it reads or after what reads it"));

  const char *lines = "";
  EACH_ITEM (const Node *, statement, &selection.statements)
    lines = joined(&rewrite, lines, "\n", rewrite_take_line(&rewrite, *statement));
  LinePlace place = ABOVE_COMMENTS;
  if (target && target->kind == GRAPH_NODE_COMMENT)
    place = spot.before == target->statement ? BELOW_COMMENTS : ABOVE_GAP;
  else
    flow_leave_comments(&rewrite, spot);
  if (spot.body)
    rewrite_insert_block(&rewrite, spot, place, lines);
  selection_free(&selection);
  return rewrite_finish(&rewrite);
}

bool
graph_add_comment(const Graph *graph, const bool *chosen, const char *text, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  Selection selection = selection_new(graph, chosen);
  if (check_has_lines(&rewrite, &selection)) {
    Spot first = graph_node(graph, selection.lines.items[0])->spot;
    Spot last = graph_node(graph, ARRAY_LAST(&selection.lines))->spot;
    const Node *body = spot_common_body(graph, first, last);
    Spot above = {body, spot_lifted(first, body)}, below = {body, spot_lifted(last, body)->next};
    if (strpbrk(text, "\r\n"))
      rewrite_refuse(&rewrite, _("a comment is one line of text"));
    rewrite_start_line(&rewrite, above);
    const char *comment = rewrite_format(&rewrite, "' %s", text);
    rewrite_insert_line(&rewrite, above, BELOW_COMMENTS, comment);
    if (below.before)
      rewrite_insert_gap(&rewrite, below);
    change->focus = graph_name_key(rewrite_format(&rewrite, "'%s", text), 0);
  }
  selection_free(&selection);
  return rewrite_finish(&rewrite);
}

bool
graph_add_branch(const Graph *graph, int frame, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const Node *block = graph_node(graph, frame)->spot.before, *otherwise = NULL;
  if (!block || (block->kind != NODE_IF && block->kind != NODE_SELECT)) {
    rewrite_refuse(&rewrite, _("only an IF or a SELECT CASE has branches"));
    return rewrite_finish(&rewrite);
  }
  for (const Node *branch = reading_branches(block); branch; branch = branch->next)
    otherwise = branch->condition || branch->items ? NULL : branch;
  const char *text = block->kind == NODE_IF ? (otherwise ? "ELSEIF UV.y < 0.5 THEN" : "ELSE")
                     : otherwise ? rewrite_format(&rewrite, "CASE %zu", node_count(block->body) - 1)
                                 : "CASE ELSE";
  rewrite_insert_branch(&rewrite, block, otherwise, text);
  return rewrite_finish(&rewrite);
}

/* Some lines on their way to becoming a function or a pass. */
typedef struct {
  Rewrite rewrite;
  Selection selection;
  Outlet result;         /* the one value that the rest of the graph gets from them */
  const char *arguments; /* the variables that they get from it */
} Extraction;

static void
note_result(Extraction *extraction, Outlet outlet)
{
  const Graph *graph = extraction->rewrite.graph;
  Outlet known = extraction->result;
  if (known.node != GRAPH_NONE && (known.node != outlet.node || known.port != outlet.port))
    rewrite_refuse(
        &extraction->rewrite,
        _("this can give only one value, but “%s” and “%s” are both read from outside; choose the nodes that join them too"),
        graph_node(graph, known.node)->title, graph_node(graph, outlet.node)->title);
  extraction->result = (Outlet){outlet.node, outlet.port};
}

static void
note_argument(Extraction *extraction, const char *name)
{
  Rewrite *rewrite = &extraction->rewrite;
  if (!strstr(rewrite_format(rewrite, ", %s,", extraction->arguments),
              rewrite_format(rewrite, ", %s,", name)))
    extraction->arguments = joined(rewrite, extraction->arguments, ", ", name);
}

static void
find_border(Extraction *extraction)
{
  Rewrite *rewrite = &extraction->rewrite;
  const Graph *graph = rewrite->graph;
  const bool *marks = extraction->selection.marks;
  Outlet last = NO_OUTLET;
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    EACH_ITEM (GraphInput, input, &node->inputs) {
      if (!graph_is_wired(input) || marks[i] == marks[input->source.node])
        continue;
      if (!marks[i])
        note_result(extraction, input->source);
      else if (!graph_node(graph, input->source.node)->is_member)
        note_argument(extraction, graph_output(graph, input->source)->label);
    }
    if (marks[i] && node->outputs.count)
      last = (Outlet){i, (int)node->outputs.count - 1};
  }
  if (extraction->result.node == GRAPH_NONE)
    extraction->result = last;
}

static bool
look_for_result(const Node *piece, const Node *parent, void *context)
{
  *(bool *)context |= piece->kind == NODE_SET_COLOR || piece->kind == NODE_RETURN;
  return true;
}

static bool
check_extractable(Extraction *extraction)
{
  Rewrite *rewrite = &extraction->rewrite;
  const Graph *graph = rewrite->graph;
  const Selection *selection = &extraction->selection;
  bool has_result = false;
  EACH_ITEM (const Node *, statement, &selection->statements)
    reading_walk(*statement, NULL, look_for_result, &has_result);
  if (has_result)
    return rewrite_refuse(
        rewrite, _("a SET COLOR or RETURN must stay where it is; choose the nodes before it"));
  if (extraction->result.node == GRAPH_NONE)
    return rewrite_refuse(rewrite, _("choose some nodes that work out a value first"));

  Spot goal = selection->roots.count ? graph_node(graph, selection->roots.items[0])->spot
                                     : graph_node(graph, ARRAY_LAST(&selection->lines))->spot;
  bool is_together = lets_all_move(graph, selection, goal) &&
                     !(selection->roots.count && selection->lines.count &&
                       flow_is_repeated(graph, selection->roots.items[0]));
  EACH_ITEM (int, line, &selection->lines)
    is_together &= graph_node(graph, *line)->spot.body == goal.body &&
                   spot_offset(graph_node(graph, *line)->spot) <= spot_offset(goal);
  return !rewrite->is_refused &&
         (is_together ||
          rewrite_refuse(
              rewrite,
              _("these lie in different frames, or have a node between them that is not chosen")));
}

/* Takes the lines out, and leaves `call` in their place. Gives them with one more line, which has
 * their value between `before` and `after`. */
static const char *
take_out(Extraction *extraction, const char *call, const char *before, const char *after)
{
  Rewrite *rewrite = &extraction->rewrite;
  const Graph *graph = rewrite->graph;
  const TreeNodes *statements = &extraction->selection.statements;
  const GraphNode *node = graph_node(graph, extraction->result.node);
  const char *name = graph_output(graph, extraction->result)->label, *lines = "";
  bool keeps_line =
      !name || (node->kind == GRAPH_NODE_VALUE && node->statement == ARRAY_LAST(statements) &&
                node->statement->kind == NODE_ASSIGN && !reading_updates(node->statement));
  if (!keeps_line)
    rewrite_insert_line(rewrite, graph_node(graph, ARRAY_LAST(&extraction->selection.lines))->spot,
                        BELOW_COMMENTS, rewrite_format(rewrite, "%s = %s", name, call));
  EACH_ITEM (const Node *, statement, statements)
    if (!keeps_line || *statement != node->statement)
      lines = joined(rewrite, lines, "\n", rewrite_take_line(rewrite, *statement));

  Buffer value = {0};
  if (keeps_line) {
    reading_add_text(graph, node->expression->span, &value);
    rewrite_put(rewrite, node->statement, node->expression, atom(call));
  }
  const char *text = rewrite_keep(rewrite, &value);
  rewrite->change->focus = keeps_line ? node->key : graph_name_key(name, 0);
  return joined(rewrite, lines, "\n",
                rewrite_format(rewrite, keeps_line && strchr(text, '\n') ? "%s(%s)%s" : "%s%s%s",
                               before, keeps_line ? text : name, after));
}

static Extraction
begin_extraction(const Graph *graph, const bool *chosen, GraphChange *change)
{
  Extraction extraction = {rewrite_begin(graph, change), selection_new(graph, chosen), NO_OUTLET,
                           ""};
  find_border(&extraction);
  return extraction;
}

static const char *
name_for(Extraction *extraction, const char *before, const char *after)
{
  const Graph *graph = extraction->rewrite.graph;
  const Symbol *symbol = graph_output(graph, extraction->result)->symbol;
  const char *stem =
      symbol ? symbol->spelling : palette_name_for(graph_node(graph, extraction->result.node));
  return rewrite_new_name(&extraction->rewrite,
                          rewrite_format(&extraction->rewrite, "%s%s%s", before, stem, after),
                          NAME_OF_MEMBER);
}

bool
graph_make_function(const Graph *graph, const bool *chosen, GraphChange *change)
{
  Extraction extraction = begin_extraction(graph, chosen, change);
  Rewrite *rewrite = &extraction.rewrite;
  if (check_extractable(&extraction)) {
    const char *call =
        rewrite_format(rewrite, "%s(%s)", name_for(&extraction, "make_", ""), extraction.arguments);
    rewrite_insert_member(rewrite, MEMBER_FUNCTION,
                          rewrite_enclosed(rewrite, rewrite_format(rewrite, "FUNCTION %s", call),
                                           take_out(&extraction, call, "RETURN ", ""),
                                           "END FUNCTION"));
  }
  selection_free(&extraction.selection);
  return rewrite_finish(rewrite);
}

/* The chosen, and all that they read. */
static bool *
with_sources(const Graph *graph, const bool *chosen)
{
  bool *marks = NEW_MANY(bool, graph->nodes.count);
  for (int i = graph_result(graph) - 1; i >= 0; i--) {
    const GraphNode *node = graph_node(graph, i);
    marks[i] |= chosen[i];
    if (marks[i] && node->kind == GRAPH_NODE_MERGE)
      marks[node->frame] = true;
    EACH_ITEM (GraphInput, input, &node->inputs)
      if (marks[i] && graph_is_wired(input))
        marks[input->source.node] = true;
  }
  return marks;
}

bool
graph_make_pass(const Graph *graph, const bool *chosen, GraphChange *change)
{
  static const char *const parts[] = {"", ".r", ".xy", ".rgb", ""};
  bool *needed = with_sources(graph, chosen);
  Extraction extraction = begin_extraction(graph, needed, change);
  Rewrite *rewrite = &extraction.rewrite;
  if (graph_shows_function(graph) || extraction.arguments[0])
    rewrite_refuse(
        rewrite,
        _("a pass is drawn by itself, so it cannot read what a function or a loop is given"));
  if (check_extractable(&extraction)) {
    GraphType type = graph_output(graph, extraction.result)->type;
    const char *name = name_for(&extraction, "", "_pass");
    const char *reading = rewrite_format(rewrite, "SMOOTHTEXTURE(%s, UV)%s", name,
                                         parts[type <= GRAPH_COLOR ? type : 0]);
    const char *lines = type == GRAPH_PAIR
                            ? take_out(&extraction, reading, "SET COLOR = RGB(", ", 0)")
                            : take_out(&extraction, reading, "SET COLOR = ", "");
    rewrite_insert_member(
        rewrite, MEMBER_PASS,
        rewrite_enclosed(rewrite, rewrite_format(rewrite, "WHEN DRAWING %s !! scale(1)", name),
                         lines, "END WHEN"));
    change->focus = graph_name_key(name, GRAPH_KEY_OF_GIVEN);
  }
  free(needed);
  selection_free(&extraction.selection);
  return rewrite_finish(rewrite);
}
