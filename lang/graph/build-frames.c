#include <string.h>

#include "base/i18n.h"
#include "lang/graph/builder.h"

static const char *
words_of(const Node *block)
{
  switch (block->kind) {
  case NODE_IF: return "IF";
  case NODE_SELECT: return "SELECT CASE";
  case NODE_WHILE: return "WHILE";
  case NODE_DO: return "DO";
  case NODE_FOR_EACH: return "FOR EACH";
  default: return "FOR";
  }
}

static const char *
closing_words_of(const Node *block)
{
  switch (block->kind) {
  case NODE_IF: return "END IF";
  case NODE_SELECT: return "END SELECT";
  case NODE_WHILE: return "WEND";
  case NODE_DO: return "LOOP";
  default: return "NEXT";
  }
}

/* The text of a block, branch or CASE up to its last value, without a THEN or a comment. */
static const char *
heading_of(Graph *graph, const Node *node)
{
  const Node *own = node->kind == NODE_IF ? node->items : node;
  Span span = {node->span.file, node->span.start, 0};
  for (size_t i = 0; i < COUNT_OF(own->children) - 1 && !(own->flags & NODE_TESTS_LAST); i++)
    EACH_NODE (value, own->children[i])
      span.end = value->span.end > span.end ? value->span.end : span.end;
  if (span.end == 0)
    return node->kind == NODE_BRANCH ? "ELSE" : node->kind == NODE_CASE ? "CASE ELSE" : "DO";
  return reading_text(graph, span);
}

/* The first key for that name that no frame has yet. */
static uint64_t
new_frame_key(Builder *builder, const char *name)
{
  uint32_t earlier = 0;
  while (graph_keys_hold(&builder->frame_keys, graph_name_key(name, earlier)))
    earlier++;
  ARRAY_PUSH(&builder->frame_keys, graph_name_key(name, earlier));
  return ARRAY_LAST(&builder->frame_keys);
}

static void
open_frame(Builder *builder, GraphNode frame)
{
  builder->frame = builder_push(builder, frame);
}

static void
close_frame(Builder *builder)
{
  builder->frame = graph_node(builder->graph, builder->frame)->frame;
}

/* The words of some comment lines, as one line. */
static const char *
comment_title(Graph *graph, Span lines)
{
  const Source *source = graph->shader->source;
  const char *title = "";
  for (uint32_t at = lines.start; at < lines.end;) {
    uint32_t start = reading_skip_blanks(source, at), end = reading_line(source, start).end;
    start = reading_skip_blanks(source, start + (source->text[start] == '\'' ? 1 : 3));
    title = arena_format(&graph->arena, "%s%s%.*s", title, title[0] ? " " : "", (int)(end - start),
                         source->text + start);
    at = end + (uint32_t)strspn(source->text + end, "\r\n");
  }
  return title;
}

static bool
has_comment(const Source *source, const Node *statement)
{
  Span comment = reading_comment_above(source, statement->span.start);
  return comment.start < comment.end && reading_starts_line(source, statement->span.start);
}

static bool
starts_paragraph(const Source *source, const Node *statement)
{
  return has_comment(source, statement) || (reading_starts_line(source, statement->span.start) &&
                                            reading_follows_gap(source, statement->span.start));
}

/* Adds a comment's frame with all that is in it, and gives the last of its statements. */
static const Node *
add_paragraph(Builder *builder, Spot spot)
{
  const Source *source = builder->graph->shader->source;
  const Node *last = spot.before;
  while (last->next && !starts_paragraph(source, last->next))
    last = last->next;
  bool ends_part = !last->next && spot.body == builder->graph->routine &&
                   (last->kind == NODE_SET_COLOR || last->kind == NODE_RETURN);

  Span comment = reading_comment_above(source, spot.before->span.start);
  const char *title = comment_title(builder->graph, comment);
  open_frame(builder,
             (GraphNode){
                 .kind = GRAPH_NODE_COMMENT,
                 .key = new_frame_key(builder, arena_format(&builder->graph->arena, "'%s", title)),
                 .title = title,
                 .span = {comment.file, reading_skip_blanks(source, comment.start), last->span.end},
                 .statement = spot.before,
                 .spot = spot,
                 .inside = {spot.body, ends_part ? last : last->next}});
  for (; spot.before != last->next; spot.before = spot.before->next)
    builder_add_statement(builder, spot);
  close_frame(builder);
  return last;
}

void
builder_add_body(Builder *builder, const Node *body)
{
  for (const Node *statement = body->body; statement; statement = statement->next) {
    if (has_comment(builder->graph->shader->source, statement))
      statement = add_paragraph(builder, (Spot){body, statement});
    else
      builder_add_statement(builder, (Spot){body, statement});
  }
}

/* A node that belongs to a block's own words. `role` tells it from the others in the frame. */
typedef enum { ROLE_OF_TEST = -1, ROLE_OF_ENTRY = -2, ROLE_OF_MERGE = -3 } FrameRole;

static GraphNode
start_in_frame(Builder *builder, GraphNodeKind kind, FrameRole role, Spot spot, const char *title)
{
  const GraphNode *frame = graph_node(builder->graph, builder->frame);
  return (GraphNode){.kind = kind,
                     .key = graph_operand_key(frame->key, role),
                     .title = title,
                     .span = frame->span,
                     .statement = spot.before,
                     .spot = spot};
}

static void
add_test(Builder *builder, Spot spot, const Node *tested, const Node *value, const char *title)
{
  GraphNode node = start_in_frame(builder, GRAPH_NODE_TEST, ROLE_OF_TEST, spot, title);
  node.span = value->span;
  node.tested = tested;
  builder_show_value(builder, &node, value, tested ? _("condition") : _("value"));
  builder_push(builder, node);
}

static void
add_case_tests(Builder *builder, Spot spot, const Node *branch)
{
  GraphNode node = start_in_frame(builder, GRAPH_NODE_TEST, ROLE_OF_TEST, spot, "CASE");
  node.tested = branch;
  EACH_NODE (test, branch->items) {
    node.span = span_join(branch->items->span, test->span);
    builder_add_operand(builder, &node, test->left,
                        test->op == OP_NONE                                ? _("from")
                        : test->op == OP_EQUAL                             ? _("equal to")
                        : test->op == OP_NOT_EQUAL                         ? _("other than")
                        : test->op == OP_LESS || test->op == OP_LESS_EQUAL ? _("below")
                                                                           : _("above"));
    if (test->op == OP_NONE)
      builder_add_operand(builder, &node, test->right, _("to"));
  }
  builder_push(builder, node);
}

/* Also gives `merge` a port for what the branch leaves in each name. */
static void
add_branch(Builder *builder, GraphNode *merge, const Node *branch)
{
  Spot spot = merge->spot;
  const char *words = branch->kind == NODE_CASE      ? heading_of(builder->graph, branch)
                      : !branch->condition           ? "ELSE"
                      : branch == spot.before->items ? "IF"
                                                     : "ELSEIF";
  EACH_ITEM (GraphOutput, output, &merge->outputs)
    builder_binding(builder, output->symbol)->outlet = output->before;
  if (branch->kind == NODE_CASE && branch->items)
    add_case_tests(builder, spot, branch);
  else if (branch->kind == NODE_BRANCH && branch->condition)
    add_test(builder, spot, branch, branch->condition, words);
  builder_add_body(builder, branch);

  EACH_ITEM (GraphOutput, output, &merge->outputs) {
    GraphInput input = builder_carried(
        output->symbol, builder_binding(builder, output->symbol)->outlet, (Spot){branch});
    input.label = arena_format(&builder->graph->arena, "%s, %s", input.label, words);
    ARRAY_PUSH(&merge->inputs, input);
  }
}

static void
add_fallback(Builder *builder, GraphNode *merge, const GraphOutput *output)
{
  GraphInput input = builder_carried(output->symbol, output->before, merge->spot);
  input.label = arena_format(&builder->graph->arena, _("%s, otherwise"), input.label);
  if (!graph_is_wired(&input) && !output->symbol)
    input.label = _("otherwise as it is");
  if (graph_is_wired(&input) || !output->symbol)
    ARRAY_PUSH(&merge->inputs, input);
}

static void
add_choice(Builder *builder, GraphNode *merge)
{
  const Node *block = merge->statement, *first = reading_branches(block);
  bool has_frames = block->kind == NODE_SELECT || first->next, has_else = false;
  uint64_t key = graph_node(builder->graph, builder->frame)->key;
  if (block->kind == NODE_SELECT)
    add_test(builder, merge->spot, NULL, block->value, "SELECT CASE");

  int number = 0;
  for (const Node *branch = first; branch; branch = branch->next) {
    if (has_frames)
      open_frame(builder, (GraphNode){.kind = GRAPH_NODE_BRANCH,
                                      .key = graph_operand_key(key, number++),
                                      .title = heading_of(builder->graph, branch),
                                      .span = branch->span,
                                      .statement = branch,
                                      .spot = merge->spot,
                                      .inside = {branch}});
    add_branch(builder, merge, branch);
    if (has_frames)
      close_frame(builder);
    has_else = !branch->condition && !branch->items;
  }
  EACH_ITEM (GraphOutput, output, &merge->outputs)
    if (!has_else)
      add_fallback(builder, merge, output);
}

static int
add_entry(Builder *builder, const GraphNode *merge)
{
  const Node *loop = merge->statement;
  const Symbol *counter = reading_target(loop);
  GraphNode node = start_in_frame(builder, GRAPH_NODE_ENTRY, ROLE_OF_ENTRY, merge->spot,
                                  counter ? words_of(loop) : _("Each Pass"));
  node.span.end = reading_line(builder->graph->shader->source, node.span.start).end;
  if (counter)
    builder_add_output(&node, counter);
  if (loop->kind == NODE_FOR) {
    builder_add_operand(builder, &node, loop->from, _("from"));
    builder_add_operand(builder, &node, loop->limit, _("to"));
    if (loop->step)
      builder_add_operand(builder, &node, loop->step, _("step"));
  } else if (loop->kind == NODE_FOR_EACH) {
    builder_add_operand(builder, &node, loop->value, _("list"));
  }
  EACH_ITEM (GraphOutput, output, &merge->outputs) {
    if (!output->symbol || output->symbol == counter)
      continue;
    GraphInput input = builder_carried(output->symbol, output->before, merge->spot);
    input.label = arena_format(&builder->graph->arena, _("%s at first"), input.label);
    ARRAY_PUSH(&node.inputs, input);
    builder_add_output(&node, output->symbol);
  }
  return node.outputs.count ? builder_push(builder, node) : GRAPH_NONE;
}

static void
add_loop(Builder *builder, GraphNode *merge)
{
  const Node *loop = merge->statement;
  const Node *condition = reading_target(loop) ? NULL : loop->condition;
  const char *words = loop->flags & NODE_IS_UNTIL ? "UNTIL" : "WHILE";
  int entry = add_entry(builder, merge);
  if (condition && !(loop->flags & NODE_TESTS_LAST))
    add_test(builder, merge->spot, loop, condition, words);
  builder_add_body(builder, loop);
  if (condition && loop->flags & NODE_TESTS_LAST)
    add_test(builder, merge->spot, loop, condition, words);

  EACH_ITEM (GraphOutput, output, &merge->outputs) {
    Outlet source = builder_binding(builder, output->symbol)->outlet;
    ARRAY_PUSH(&merge->inputs, builder_carried(output->symbol, source, (Spot){loop}));
    if (!output->symbol)
      add_fallback(builder, merge, output);
  }
  /* What the next pass reads counts as a wire, though none is drawn back. */
  for (size_t i = 0; entry != GRAPH_NONE && i < graph_node(builder->graph, entry)->outputs.count;
       i++) {
    const GraphOutput *next = graph_output(builder->graph, (Outlet){entry, (int)i});
    EACH_ITEM (GraphOutput, output, &merge->outputs)
      output->wire_count += output->symbol == next->symbol && next->wire_count > 0 &&
                            next->symbol != reading_target(loop);
  }
}

static bool
note_output(const Node *statement, const Node *parent, void *context)
{
  if (reading_target(statement) || statement->kind == NODE_SET_COLOR)
    builder_add_output(context, reading_target(statement));
  return true;
}

/* Later lines have the same keys whether or not the block is folded. */
static bool
count_assignment(const Node *statement, const Node *parent, void *context)
{
  bool is_counted = statement->kind == NODE_SET_COLOR || statement->kind == NODE_RETURN ||
                    statement->kind == NODE_EXIT || statement->kind == NODE_CONTINUE ||
                    (reading_target(statement) && !node_is_loop(statement));
  if (is_counted)
    builder_binding(context, reading_target(statement))->assignments++;
  return true;
}

static void
add_folded(Builder *builder, GraphNode node)
{
  node.kind = GRAPH_NODE_FOLDED;
  EACH_ITEM (GraphOutput, output, &node.outputs)
    if (output->before.node != GRAPH_NONE && output->symbol != reading_target(node.statement))
      ARRAY_PUSH(&node.inputs, builder_carried(output->symbol, output->before, node.spot));
  builder_gather(builder, &node, node.statement);
  reading_walk(node.statement, NULL, count_assignment, builder);
  builder_push(builder, node);
}

void
builder_add_block(Builder *builder, Spot spot)
{
  Graph *graph = builder->graph;
  const Node *block = spot.before, *branch = reading_branches(block);
  GraphNode sets = {0};
  reading_walk(block, NULL, note_output, &sets);
  EACH_ITEM (GraphOutput, output, &sets.outputs)
    output->before = builder_source(builder, output->symbol, (Span){.file = UINT32_MAX});

  /* It is known by the first name that it sets, which outlasts edits to its heading. */
  const char *name = arena_format(&graph->arena, "%s %s", words_of(block),
                                  sets.outputs.count ? sets.outputs.items[0].label : "");
  bool is_one_branch = block->kind == NODE_IF && !branch->next;
  GraphNode frame = {.kind = GRAPH_NODE_BLOCK,
                     .key = new_frame_key(builder, name),
                     .title = heading_of(graph, block),
                     .span = block->span,
                     .statement = block,
                     .spot = spot,
                     .inside = {is_one_branch         ? branch
                                : node_is_loop(block) ? block
                                                      : NULL}};
  if (graph_keys_hold(&builder->view->folded, frame.key)) {
    frame.outputs = sets.outputs;
    add_folded(builder, frame);
    return;
  }
  if (block->kind == NODE_IF && !is_one_branch)
    frame.title = "IF";
  open_frame(builder, frame);

  GraphNode merge =
      start_in_frame(builder, GRAPH_NODE_MERGE, ROLE_OF_MERGE, spot, closing_words_of(block));
  Span last_line = reading_line(graph->shader->source, block->span.end);
  merge.span.start = block->flags & NODE_IS_ONE_LINE
                         ? block->span.end
                         : reading_skip_blanks(graph->shader->source, last_line.start);
  merge.outputs = sets.outputs;
  (node_is_loop(block) ? add_loop : add_choice)(builder, &merge);
  if (merge.outputs.count > 0)
    builder_push(builder, merge);
  close_frame(builder);
}

static void
drop_output(Graph *graph, int number, int port)
{
  GraphNode *node = &graph->nodes.items[number];
  const char *name = node->outputs.items[port].label;
  size_t kept = 0;
  EACH_ITEM (GraphInput, input, &node->inputs) {
    if (!input->carried || input->is_also_read || strcmp(input->carried, name) != 0)
      node->inputs.items[kept++] = *input;
    else if (graph_is_wired(input))
      graph->nodes.items[input->source.node].outputs.items[input->source.port].wire_count--;
  }
  node->inputs.count = kept;
  memmove(node->outputs.items + port, node->outputs.items + port + 1,
          (--node->outputs.count - port) * sizeof(GraphOutput));

  for (GraphNode *later = node + 1; later <= &ARRAY_LAST(&graph->nodes); later++) {
    EACH_ITEM (GraphInput, input, &later->inputs)
      input->source.port -= input->source.node == number && input->source.port > port;
    EACH_ITEM (GraphOutput, output, &later->outputs) {
      if (output->label && output->before.node == number && output->before.port == port)
        output->before = NO_OUTLET;
      output->before.port -= output->before.node == number && output->before.port > port;
    }
  }
}

/* A block's last output stays, so that a new one has something to wire from. */
void
builder_prune(Graph *graph)
{
  for (int number = graph_result(graph); number >= 0; number--) {
    const GraphNode *node = graph_node(graph, number);
    bool is_entry = node->kind == GRAPH_NODE_ENTRY;
    if (!is_entry && node->kind != GRAPH_NODE_MERGE && node->kind != GRAPH_NODE_FOLDED)
      continue;
    for (int port = is_entry && reading_target(node->statement);
         port < (int)node->outputs.count && node->outputs.count > 1;)
      if (node->outputs.items[port].wire_count == 0)
        drop_output(graph, number, port);
      else
        port++;
  }
}
