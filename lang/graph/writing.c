/* The edits that change what is written on a node: its name, its numbers and its text. */
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"
#include "lang/graph/flow.h"
#include "lang/graph/reading.h"
#include "lang/shader/shader.h"
#include "lang/syntax/lexer.h"

static bool
check_name(Draft *draft, const char *name)
{
  Arena arena = {0};
  Names names = {.arena = &arena};
  Lexer lexer = lexer_start(name, (uint32_t)strlen(name), &names);
  Token token = lexer_next(&lexer);
  names_free(&names);
  arena_free(&arena);

  if (token.kind != TOKEN_NAME || token.start > 0 || name[token.end])
    return draft_refuse(draft,
                        _("a name is one word of letters, digits and _, and starts with a letter"));
  if (word_is_reserved(token.word))
    return draft_refuse(draft, _("“%s” is a word of the language; choose another name"), name);
  return !draft_has_name(draft, name) ||
         draft_refuse(draft, _("this shader already has something called “%s”"), name);
}

typedef struct {
  Draft *draft;
  const Symbol *symbol;
  const char *name;
} Renaming;

static bool
rename_mention(const Node *node, const Node *parent, void *context)
{
  Renaming *renaming = context;
  bool has_symbol = node->kind == NODE_NAME || node->kind == NODE_CALL || node->kind == NODE_USE ||
                    node->kind == NODE_ROUTINE ||
                    (node->kind != NODE_ASSIGN && reading_target(node));
  if (has_symbol && node->symbol == renaming->symbol)
    draft_replace(renaming->draft, node_name_span(node), renaming->name);
  return true;
}

static bool
spells(const Node *node, const Name *name)
{
  return node && node->kind == NODE_STRING &&
         ascii_equal_ignoring_case(node->string->text, name->text);
}

static bool
names_shader(const Node *call, const Name *shader)
{
  bool is_named = spells(call->items, shader);
  EACH_NODE (property, call->properties) {
    const Node *value = strcmp(property->name->text, "shader") == 0 ? property->value : NULL;
    EACH_NODE (item, value && value->kind == NODE_LIST ? value->items : NULL)
      is_named |= spells(item, shader);
    is_named |= spells(value, shader);
  }
  return is_named;
}

static void
rename_key(Renaming *renaming, const Node *key)
{
  Draft *draft = renaming->draft;
  if (!spells(key, renaming->symbol->name))
    return;
  const Source *source = program_source(draft->graph->program, key->span);
  if (source != draft->source)
    draft_refuse(draft,
                 _("%s sets this parameter by its name; rename it in the code of both files"),
                 source->path);
  else
    draft_replace(draft, key->span,
                  source->text[key->span.start] == '"'
                      ? draft_format(draft, "\"%s\"", renaming->name)
                      : renaming->name);
}

static bool
is_only_owner(const Graph *graph, const Name *parameter)
{
  EACH_ITEM (Shader *, shader, &graph->program->shaders)
    if (*shader != graph->shader && shader_find_parameter(*shader, parameter->text))
      return false;
  return true;
}

/* The game names a parameter in shader_params({name: …}) and in a behavior's param("name"). */
static bool
rename_in_game(Node *node, void *context)
{
  Renaming *renaming = context;
  const Graph *graph = renaming->draft->graph;
  if (node->kind != NODE_CALL || !node->properties ||
      !(names_shader(node, graph->shader->name) || is_only_owner(graph, renaming->symbol->name)))
    return true;
  EACH_NODE (property, node->properties) {
    const Node *value = property->value;
    if (strcmp(property->name->text, "param") == 0)
      rename_key(renaming, value);
    else if (strcmp(property->name->text, "shader_params") == 0 && value && value->kind == NODE_MAP)
      EACH_NODE (entry, value->items)
        rename_key(renaming, entry->target);
  }
  return true;
}

/* Whether a variable starts as the built-in value that it hides, which a new name would not. */
static bool
grows_from_builtin(const Graph *graph, const Symbol *symbol)
{
  EACH_ITEM (GraphNode, node, &graph->nodes) {
    EACH_ITEM (GraphInput, input, &node->inputs) {
      const Symbol *source =
          graph_is_wired(input) ? graph_output(graph, input->source)->symbol : NULL;
      if (source && source->builtin && source->name == symbol->name &&
          (input->carried || reading_name(input->uses.items[0])->symbol == symbol))
        return true;
    }
  }
  return false;
}

bool
graph_can_rename(const GraphNode *node)
{
  return node->kind == GRAPH_NODE_OPERATION ||
         (node->statement && node->kind != GRAPH_NODE_BLOCK && node->outputs.count == 1 &&
          node->outputs.items[0].symbol);
}

bool
graph_rename(const Graph *graph, int node, const char *name, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const GraphNode *named = graph_node(graph, node);
  const Symbol *symbol = graph_can_rename(named) ? named->outputs.items[0].symbol : NULL;
  bool only_changes_case = symbol && ascii_equal_ignoring_case(symbol->name->text, name);
  change->focus = graph_name_key(name, 0);

  if (!graph_can_rename(named)) {
    draft_refuse(&draft, _("“%s” has no name of its own to change"), named->title);
  } else if (!only_changes_case && !check_name(&draft, name)) {
    return draft_finish(&draft);
  } else if (!symbol) {
    flow_hoist(&draft, node, node, name);
  } else if (grows_from_builtin(graph, symbol)) {
    draft_refuse(&draft, _("“%s” starts as the built-in value of that name, so it must keep it"),
                 symbol->spelling);
  } else {
    Renaming renaming = {&draft, symbol, name};
    reading_walk(graph->block, NULL, rename_mention, &renaming);
    if (named->parameter)
      node_walk(graph->program->statements, rename_in_game, &renaming);
    if (named->is_open)
      ARRAY_PUSH(&change->opened, change->focus);
  }
  return draft_finish(&draft);
}

static Phrase
number_phrase(Draft *draft, double value, bool keeps_point)
{
  NumberText number = number_format_digits(value, 7);
  bool is_whole = !strpbrk(number.text, ".e");
  return (Phrase){draft_format(draft, "%s%s", number.text, is_whole && keeps_point ? ".0" : ""),
                  value < 0 ? operator_precedence(OP_NEGATE) : PRECEDENCE_ATOM};
}

static const char *
color_text(Draft *draft, const double *parts, bool shows_alpha)
{
  const char *text = "#";
  for (int i = 0; i < (shows_alpha || lround(parts[3] * 255) < 255 ? 4 : 3); i++)
    text = draft_format(draft, "%s%02X", text, (unsigned)lround(fmin(fmax(parts[i], 0), 1) * 255));
  return text;
}

static const char *
literal_text(Draft *draft, const GraphLiteral *literal, const double *parts)
{
  if (literal->is_color)
    return color_text(draft, parts, false);
  const char *text = "";
  for (int i = 0; i < literal->count; i++)
    text = draft_format(draft, "%s%s%s", text, i ? ", " : "",
                        number_phrase(draft, parts[i], false).text);
  return literal->count > 1 ? draft_format(draft, "(%s)", text) : text;
}

static void
write_default(Draft *draft, const Parameter *parameter, const char *text)
{
  Span span = parameter->default_span;
  draft_replace(draft, span,
                span.start == span.end ? draft_format(draft, " DEFAULT %s", text) : text);
}

bool
graph_set_literal(const Graph *graph, Inlet inlet, const double *parts, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const GraphNode *node = graph_node(graph, inlet.node);
  const GraphLiteral *literal = &graph_input(graph, inlet)->literal;
  if (!literal->node) {
    draft_refuse(&draft, _("this input has no number of its own; take its wire away first"));
  } else if (literal->node->kind == NODE_USE) {
    write_default(&draft, node->parameter, literal_text(&draft, literal, parts));
  } else if (literal->node->kind == NODE_COLOR) {
    Span span = literal->node->span;
    draft_replace(&draft, span, color_text(&draft, parts, span.end - span.start > 7));
  }
  for (int i = 0; i < literal->count && literal->part_nodes[i]; i++) {
    Span span = literal->part_nodes[i]->span;
    bool has_point = memchr(draft.source->text + span.start, '.', span.end - span.start);
    if (parts[i] != literal->parts[i])
      draft_put(&draft, node->statement, literal->part_nodes[i],
                number_phrase(&draft, parts[i], has_point));
  }
  return draft_finish(&draft);
}

bool
graph_make_parameter(const Graph *graph, Inlet inlet, const char *name, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const GraphLiteral *literal = &graph_input(graph, inlet)->literal;
  if (!literal->node || graph_node(graph, inlet.node)->parameter) {
    draft_refuse(&draft, _("only a number or color that is written out can become a parameter"));
  } else if (check_name(&draft, name)) {
    const char *kind = literal->is_color ? "COLOR" : literal->count > 1 ? "VECTOR" : "NUMBER";
    const char *value = draft_text(&draft, literal->node->span);
    draft_insert_member(&draft, true,
                        draft_format(&draft, "USE %s %s DEFAULT %s", kind, name, value));
    flow_feed(&draft, inlet, (Phrase){name, PRECEDENCE_ATOM});
    change->focus = graph_name_key(name, 0);
  }
  return draft_finish(&draft);
}

void
graph_suggest_parameter_name(const Graph *graph, Inlet inlet, Buffer *out)
{
  const GraphInput *input = graph_input(graph, inlet);
  GraphChange change = {0};
  Draft draft = draft_begin(graph, &change);
  size_t letters = strspn(input->label, "abcdefghijklmnopqrstuvwxyz");
  const char *wanted = input->literal.is_color    ? "tint"
                       : input->literal.count > 1 ? "place"
                                                  : "amount";
  buffer_add_text(
      out, draft_new_name(&draft, letters > 3 && !input->label[letters] ? input->label : wanted));
  ARRAY_FREE(&draft.new_names);
  graph_change_free(&change);
}

/* How tightly a typed expression holds together: as its loosest operator outside brackets. */
static int
precedence_of_text(const char *text)
{
  Arena arena = {0};
  Names names = {.arena = &arena};
  Lexer lexer = lexer_start(text, (uint32_t)strlen(text), &names);
  int least = PRECEDENCE_ATOM, depth = 0;
  for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
    depth += token_opens(token.kind) - token_closes(token.kind);
    Operator op = token.word == WORD_NOT ? OP_NOT : token.op;
    if (token.start == 0 && op == OP_SUBTRACT)
      op = OP_NEGATE;
    if (depth == 0 && op != OP_NONE && operator_precedence(op) < least)
      least = operator_precedence(op);
    if (token.kind == TOKEN_COMMENT || token.kind == TOKEN_COLON || depth < 0 ||
        (depth == 0 && token.kind == TOKEN_COMMA))
      least = -1;
  }
  names_free(&names);
  arena_free(&arena);
  return least;
}

bool
graph_set_input_text(const Graph *graph, Inlet inlet, const char *text, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const Parameter *parameter = graph_node(graph, inlet.node)->parameter;
  Phrase phrase = {text, precedence_of_text(text)};
  if (phrase.precedence < 0 || !text[0])
    draft_refuse(&draft, _("write one value here, such as 0.5, (1, 2) or SIN(TIME)"));
  else if (parameter)
    write_default(&draft, parameter, text);
  else
    flow_feed(&draft, inlet, phrase);
  return draft_finish(&draft);
}

bool
graph_set_node_text(const Graph *graph, int node, const char *text, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  const GraphNode *edited = graph_node(graph, node);
  const char *indented =
      edited->statement ? draft_indented(&draft, edited->span.start, text) : NULL;
  if (!indented)
    draft_refuse(&draft, _("“%s” has no text of its own"), edited->title);
  else if (edited->kind == GRAPH_NODE_OPERATION)
    draft_put(&draft, edited->statement, edited->expression,
              (Phrase){indented, precedence_of_text(text)});
  else
    draft_replace(&draft, edited->span, indented);
  return draft_finish(&draft);
}

bool
graph_set_shader_text(const Graph *graph, const char *text, GraphChange *change)
{
  Draft draft = draft_begin(graph, change);
  draft_replace(&draft, graph->block->span, text);
  return draft_finish(&draft);
}

void
graph_node_text(const Graph *graph, int node, Buffer *out)
{
  if (graph_node(graph, node)->statement)
    reading_add_text(graph, graph_node(graph, node)->span, out);
}

void
graph_input_text(const Graph *graph, Inlet inlet, Buffer *out)
{
  const GraphInput *input = graph_input(graph, inlet);
  if (input->uses.count)
    reading_add_text(graph, input->uses.items[0]->span, out);
}
