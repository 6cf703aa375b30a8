/* The edits that change what is written on a node: its name, its numbers and its text. */
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"
#include "lang/assist/literals.h"
#include "lang/assist/mentions.h"
#include "lang/assist/tokens.h"
#include "lang/graph/flow.h"
#include "lang/graph/reading.h"

static bool
check_name(Rewrite *rewrite, const char *name, NameReach reach)
{
  Tokens tokens;
  tokens_read(&tokens, name, strlen(name));
  Token token = tokens.list.items[0];
  tokens_free(&tokens);

  if (token.kind != TOKEN_NAME || token.start > 0 || name[token.end])
    return rewrite_refuse(
        rewrite, _("a name is one word of letters, digits and _, and starts with a letter"));
  if (word_is_reserved(token.word))
    return rewrite_refuse(rewrite, _("“%s” is a word of the language; choose another name"), name);
  return !rewrite_has_name(rewrite, name, reach) ||
         rewrite_refuse(rewrite, _("this shader already has something called “%s”"), name);
}

typedef struct {
  Rewrite *rewrite;
  const Symbol *symbol;
  const char *name;
} Renaming;

static void
rename_mention(const Mention *mention, void *context)
{
  Renaming *renaming = context;
  Rewrite *rewrite = renaming->rewrite;
  if (mention->symbol != renaming->symbol)
    return;
  const Source *source = program_source(rewrite->graph->program, mention->span);
  if (mention->is_ambiguous)
    rewrite_refuse(
        rewrite,
        _("Line %u of %s may mean the parameter of another shader. Name the shader there "
          "first."),
        source_position(source, mention->span.start).line, source->path);
  else if (source != rewrite->source)
    rewrite_refuse(rewrite,
                   _("%s sets this parameter by its name; rename it in the code of both files"),
                   source->path);
  else
    rewrite_replace(rewrite, mention->span, renaming->name);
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

static const Symbol *
symbol_of(const GraphNode *node)
{
  if (node->kind == GRAPH_NODE_FUNCTION)
    return node->statement->symbol;
  if (node->kind == GRAPH_NODE_ENTRY)
    return reading_target(node->statement);
  bool is_named = node->statement && node->kind <= GRAPH_NODE_VALUE;
  return is_named ? node->outputs.items[0].symbol : NULL;
}

bool
graph_can_rename(const GraphNode *node)
{
  return node->kind == GRAPH_NODE_OPERATION || node->kind == GRAPH_NODE_COMMENT || symbol_of(node);
}

static void
rename_symbol(Rewrite *rewrite, const Symbol *symbol, const char *name, NameReach reach)
{
  const Graph *graph = rewrite->graph;
  if (!ascii_equal_ignoring_case(symbol->name->text, name) && !check_name(rewrite, name, reach))
    return;
  if (grows_from_builtin(graph, symbol))
    rewrite_refuse(rewrite, _("“%s” starts as the built-in value of that name, so it must keep it"),
                   symbol->spelling);
  mentions_visit(graph->program, rename_mention, &(Renaming){rewrite, symbol, name});
}

static void
rewrite_comment(Rewrite *rewrite, const GraphNode *node, const char *text)
{
  Span span = reading_comment_above(rewrite->source, node->statement->span.start);
  span.start = node->span.start;
  rewrite_replace(rewrite, span,
                  rewrite_format(rewrite, "' %.*s", (int)strcspn(text, "\r\n"), text));
}

bool
graph_rename(const Graph *graph, int node, const char *name, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphNode *named = graph_node(graph, node);
  NameReach reach = named->is_member ? NAME_OF_MEMBER : NAME_OF_VARIABLE;
  bool is_line = named->kind == GRAPH_NODE_VALUE || named->kind == GRAPH_NODE_OPERATION;
  change->focus = graph_name_key(name, is_line ? 0 : GRAPH_KEY_OF_GIVEN);
  if (named->is_open || (named->is_member && !is_line))
    ARRAY_PUSH(is_line ? &change->opened : &change->offered, change->focus);

  if (symbol_of(named))
    rename_symbol(&rewrite, symbol_of(named), name, reach);
  else if (named->kind == GRAPH_NODE_COMMENT)
    rewrite_comment(&rewrite, named, name);
  else if (named->kind != GRAPH_NODE_OPERATION)
    rewrite_refuse(&rewrite, _("“%s” has no name of its own to change"), named->title);
  else if (check_name(&rewrite, name, reach))
    flow_hoist(&rewrite, node, named->spot, name);
  return rewrite_finish(&rewrite);
}

bool
graph_rename_part(const Graph *graph, const char *name, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  if (graph_part_key(graph->routine))
    rename_symbol(&rewrite, graph->routine->symbol, name, NAME_OF_MEMBER);
  else
    rewrite_refuse(&rewrite, _("“%s” has no name of its own to change"), "WHEN DRAWING");
  return rewrite_finish(&rewrite);
}

static Phrase
number_phrase(Rewrite *rewrite, double value, bool keeps_point)
{
  NumberText number = number_format_digits(value, 7);
  bool is_whole = !strpbrk(number.text, ".e");
  return (Phrase){rewrite_format(rewrite, "%s%s", number.text, is_whole && keeps_point ? ".0" : ""),
                  value < 0 ? operator_precedence(OP_NEGATE) : PRECEDENCE_ATOM};
}

static const char *
color_text(Rewrite *rewrite, const double *parts, bool shows_alpha)
{
  Buffer text = {0};
  color_literal_write(&(ColorLiteral){.has_alpha = shows_alpha}, parts, &text);
  return rewrite_keep(rewrite, &text);
}

static const char *
literal_text(Rewrite *rewrite, const GraphLiteral *literal, const double *parts)
{
  if (literal->is_color)
    return color_text(rewrite, parts, false);
  const char *text = "";
  for (int i = 0; i < literal->count; i++)
    text = rewrite_format(rewrite, "%s%s%s", text, i ? ", " : "",
                          number_phrase(rewrite, parts[i], false).text);
  return literal->count > 1 ? rewrite_format(rewrite, "(%s)", text) : text;
}

static void
write_default(Rewrite *rewrite, const Parameter *parameter, const char *text)
{
  Span span = parameter->default_span;
  rewrite_replace(rewrite, span,
                  span.start == span.end ? rewrite_format(rewrite, " DEFAULT %s", text) : text);
}

static void
write_literal(Rewrite *rewrite, const Node *statement, GraphLiteral literal, const double *parts)
{
  Span whole = literal.node->span;
  if (literal.node->kind == NODE_COLOR)
    rewrite_replace(rewrite, whole, color_text(rewrite, parts, whole.end - whole.start > 7));
  for (int i = 0; i < literal.count && literal.part_nodes[i]; i++) {
    Span span = literal.part_nodes[i]->span;
    bool has_point = memchr(rewrite->source->text + span.start, '.', span.end - span.start);
    if (parts[i] != literal.parts[i])
      rewrite_put(rewrite, statement, literal.part_nodes[i],
                  number_phrase(rewrite, parts[i], has_point));
  }
}

bool
graph_set_literal(const Graph *graph, Inlet inlet, const double *parts, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphNode *node = graph_node(graph, inlet.node);
  const GraphInput *input = graph_input(graph, inlet);
  if (!input->literal.node)
    rewrite_refuse(&rewrite, _("this input has no number of its own; take its wire away first"));
  else if (input->literal.node->kind == NODE_USE)
    write_default(&rewrite, node->parameter, literal_text(&rewrite, &input->literal, parts));
  else
    EACH_ITEM (const Node *, use, &input->uses)
      write_literal(&rewrite, node->statement, reading_literal(*use), parts);
  return rewrite_finish(&rewrite);
}

bool
graph_set_stops(const Graph *graph, Inlet inlet, const GraphStops *stops, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphInput *input = graph_input(graph, inlet);
  if (input->type != GRAPH_STOPS) {
    rewrite_refuse(&rewrite, _("this input has no number of its own; take its wire away first"));
    return rewrite_finish(&rewrite);
  }
  const Node *values = input->uses.items[0]->items->next;
  const char *value_list = "", *place_list = "";
  bool is_even = !values->next;
  for (int i = 0; i < stops->count; i++) {
    const struct GraphStop *stop = &stops->at[i];
    const char *gap = i ? ", " : "";
    value_list =
        rewrite_format(&rewrite, "%s%s%s", value_list, gap,
                       stops->is_color ? color_text(&rewrite, stop->parts, false)
                                       : number_phrase(&rewrite, stop->parts[0], false).text);
    place_list = rewrite_format(&rewrite, "%s%s%s", place_list, gap,
                                number_phrase(&rewrite, stop->place, false).text);
    is_even &= fabs(stop->place * (stops->count - 1) - i) < 1e-6;
  }
  rewrite_replace(&rewrite, span_join(values->span, (values->next ? values->next : values)->span),
                  is_even ? rewrite_format(&rewrite, "[%s]", value_list)
                          : rewrite_format(&rewrite, "[%s], [%s]", value_list, place_list));
  return rewrite_finish(&rewrite);
}

/* A recipe's own word for the input, or else one for its kind. */
static const char *
parameter_name_for(const GraphNode *node, Inlet inlet, const GraphLiteral *literal)
{
  const char *name =
      node->recipe && !graph_is_closed(node) && inlet.port < recipe_input_count(node->recipe)
          ? node->recipe->inputs[inlet.port].name
          : "";
  bool is_telling = strlen(name) > 3 && !strstr("value first second other", name);
  return is_telling ? name : literal->is_color ? "tint" : literal->count > 1 ? "place" : "amount";
}

bool
graph_make_parameter(const Graph *graph, Inlet inlet, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphNode *node = graph_node(graph, inlet.node);
  const GraphLiteral *literal = &graph_input(graph, inlet)->literal;
  if (!literal->node || node->is_member) {
    rewrite_refuse(&rewrite,
                   _("only a number or color that is written out can become a parameter"));
    return rewrite_finish(&rewrite);
  }
  const char *name =
      rewrite_new_name(&rewrite, parameter_name_for(node, inlet, literal), NAME_OF_MEMBER);
  const char *kind = literal->is_color ? "COLOR" : literal->count > 1 ? "VECTOR" : "NUMBER";
  const char *value = rewrite_text(&rewrite, literal->node->span);
  rewrite_insert_member(&rewrite, MEMBER_PARAMETER,
                        rewrite_format(&rewrite, "USE %s %s DEFAULT %s", kind, name, value));
  flow_feed(&rewrite, inlet, atom(name));
  change->focus = graph_name_key(name, GRAPH_KEY_OF_GIVEN);
  return rewrite_finish(&rewrite);
}

bool
graph_set_range(const Graph *graph, int node, double from, double to, double step,
                GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const Parameter *parameter = graph_node(graph, node)->parameter;
  if (!parameter || (parameter->use != USE_NUMBER && parameter->use != USE_VECTOR)) {
    rewrite_refuse(&rewrite, _("only a parameter with a slider has a range"));
  } else if (!(from < to) || !(step >= 0) || !isfinite(to - from + step)) {
    rewrite_refuse(&rewrite,
                   _("a range runs from a smaller number to a greater one, in steps of 0 or more"));
  } else {
    const char *text =
        rewrite_format(&rewrite, " FROM %s TO %s", number_phrase(&rewrite, from, false).text,
                       number_phrase(&rewrite, to, false).text);
    if (step > 0)
      text =
          rewrite_format(&rewrite, "%s STEP %s", text, number_phrase(&rewrite, step, false).text);
    Span line = graph_node(graph, node)->statement->span;
    rewrite_replace(&rewrite, (Span){line.file, parameter->default_span.end, line.end}, text);
  }
  return rewrite_finish(&rewrite);
}

/* How tightly a typed expression holds together: as its loosest operator outside brackets. */
static int
precedence_of_text(const char *text)
{
  Tokens tokens;
  tokens_read(&tokens, text, strlen(text));
  int least = PRECEDENCE_ATOM, depth = 0;
  for (const Token *token = tokens.list.items; token->kind != TOKEN_END; token++) {
    depth += token_opens(token->kind) - token_closes(token->kind);
    Operator op = token->word == WORD_NOT ? OP_NOT : token->op;
    if (token->start == 0 && op == OP_SUBTRACT)
      op = OP_NEGATE;
    if (depth == 0 && op != OP_NONE && operator_precedence(op) < least)
      least = operator_precedence(op);
    if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_COLON || depth < 0 ||
        (depth == 0 && token->kind == TOKEN_COMMA))
      least = -1;
  }
  tokens_free(&tokens);
  return least;
}

bool
graph_set_input_text(const Graph *graph, Inlet inlet, const char *text, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const Parameter *parameter = graph_node(graph, inlet.node)->parameter;
  Phrase phrase = {text, precedence_of_text(text)};
  if (phrase.precedence < 0 || !text[0])
    rewrite_refuse(&rewrite, _("write one value here, such as 0.5, (1, 2) or SIN(TIME)"));
  else if (parameter)
    write_default(&rewrite, parameter, text);
  else
    flow_feed(&rewrite, inlet, phrase);
  return rewrite_finish(&rewrite);
}

bool
graph_set_node_text(const Graph *graph, int node, const char *text, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  const GraphNode *edited = graph_node(graph, node);
  const char *indented =
      edited->statement ? rewrite_indented(&rewrite, edited->span.start, text) : NULL;
  if (!indented)
    rewrite_refuse(&rewrite, _("“%s” has no text of its own"), edited->title);
  else if (edited->kind == GRAPH_NODE_OPERATION)
    rewrite_put(&rewrite, edited->statement, edited->expression,
                (Phrase){indented, precedence_of_text(text)});
  else
    rewrite_replace(&rewrite, edited->span, indented);
  return rewrite_finish(&rewrite);
}

bool
graph_set_shader_text(const Graph *graph, const char *text, GraphChange *change)
{
  Rewrite rewrite = rewrite_begin(graph, change);
  rewrite_replace(&rewrite, graph->block->span, text);
  return rewrite_finish(&rewrite);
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
