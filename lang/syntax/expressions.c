#include "lang/syntax/parser.h"

enum { MOST_VECTOR_PARTS = 4 };

static Node *parse_binary(Parser *parser, int least_precedence);
static Node *parse_round(Parser *parser);

static Node *
error_node(Parser *parser)
{
  parser->height = 1;
  return parser_node(parser, NODE_ERROR);
}

static void
refuse_depth(Parser *parser, Span span)
{
  parser_fail(
      parser, span,
      _("this expression is more than %d operations deep, which is the limit. Work out parts of it in variables"),
      LIMIT_EXPRESSION_DEPTH);
}

/* Finishes a node over the expression read last and others of `other_height`. */
static Node *
close_over(Parser *parser, Node *node, uint32_t other_height)
{
  parser->height = (other_height > parser->height ? other_height : parser->height) + 1;
  if (parser->height > LIMIT_EXPRESSION_DEPTH + 1)
    refuse_depth(parser, parser_close(parser, node)->span);
  return parser_close(parser, node);
}

static Node *
node_after(Parser *parser, NodeKind kind, Node *left)
{
  Node *node = parser_node(parser, kind);
  node->span = left->span;
  node->left = left;
  return node;
}

static void
close_bracket(Parser *parser, const Token *open)
{
  const char *closer = open->kind == TOKEN_OPEN_ROUND    ? ")"
                       : open->kind == TOKEN_OPEN_SQUARE ? "]"
                                                         : "}";
  if (parser_accept(parser, open->kind + 1))
    return;

  if (token_ends_line(parser->token) || parser->token->word == WORD_THEN) {
    Span place = {parser->source->file, parser->last_end, parser->last_end};
    if (parser_fail(parser, parser_span(parser, open),
                    _("this bracket is never closed. Add “%s” where it should end"), closer))
      diagnostics_offer(parser->job->diagnostics,
                        arena_format(parser->job->arena, _("Add “%s”"), closer),
                        (TextEdit){place, closer});
  } else {
    parser_expected(parser,
                    arena_format(parser->job->arena, _("an operator, a comma or “%s”"), closer));
  }
}

/* items = bracket [item {"," item} [","]] closing-bracket */
static Node *
parse_items(Parser *parser, Node *(*parse_item)(Parser *))
{
  const Token *open = parser->token;
  NodeList items = {0};
  uint32_t height = 0;

  parser_take(parser);
  if (++parser->brackets > LIMIT_NESTING)
    parser_fail(
        parser, parser_span(parser, open),
        _("brackets are nested more than %d deep, which is the limit. Work out the inner ones in variables"),
        LIMIT_NESTING);
  while (!parser->failed && !token_closes(parser->token->kind) && !token_ends_line(parser->token)) {
    node_list_add(&items, parse_item(parser));
    height = parser->height > height ? parser->height : height;
    if (!parser_accept(parser, TOKEN_COMMA))
      break;
  }
  close_bracket(parser, open);
  parser->brackets--;
  parser->height = height;
  return items.first;
}

Node *
parse_arguments(Parser *parser)
{
  return parse_items(parser, parse_expression);
}

static Node *
parse_literal(Parser *parser, NodeKind kind)
{
  Node *node = parser_node(parser, kind);
  Token token = parser_take(parser);
  if (kind == NODE_NUMBER)
    node->number = token.number;
  else if (kind == NODE_COLOR)
    node->color = token.color;
  else
    node->string = token.name;
  parser->height = 1;
  return parser_close(parser, node);
}

/* entry = (word | string | ["-"] number | vector) ":" expression */
static Node *
parse_entry(Parser *parser)
{
  Node *entry = parser_node(parser, NODE_ENTRY);
  bool is_negative =
      token_is_operator(parser->token, OP_SUBTRACT) && parser->token[1].kind == TOKEN_NUMBER;
  if (is_negative)
    parser_take(parser);

  TokenKind kind = parser->token->kind;
  uint32_t key_height = 0;
  if (kind == TOKEN_NAME || kind == TOKEN_STRING || kind == TOKEN_NUMBER ||
      kind == TOKEN_OPEN_ROUND) {
    entry->target = kind == TOKEN_OPEN_ROUND
                        ? parse_round(parser)
                        : parse_literal(parser, kind == TOKEN_NUMBER ? NODE_NUMBER : NODE_STRING);
    key_height = parser->height;
    if (is_negative)
      entry->target->number = 0 - entry->target->number;
    if (!parser_accept(parser, TOKEN_COLON))
      parser_expected(parser, _("“:” and a value after the key, as in {x: 1}"));
  } else {
    parser_expected(parser, _("a key and its value, as in {x: 1}"));
    entry->target = error_node(parser);
  }
  entry->value = parse_expression(parser);
  return close_over(parser, entry, key_height);
}

/* group = "(" expression ")"
 * vector = "(" expression "," expression {"," expression} ")" */
static Node *
parse_round(Parser *parser)
{
  Node *node = parser_node(parser, NODE_VECTOR);
  node->items = parse_arguments(parser);
  close_over(parser, node, 0);

  size_t count = node_count(node->items);
  if (count == 1) {
    node->kind = NODE_GROUP;
  } else if (count == 0) {
    parser_fail(parser, node->span, _("these brackets are empty. Put a value between them"));
    node->kind = NODE_ERROR;
  } else if (count > MOST_VECTOR_PARTS) {
    parser_fail(
        parser, node->span,
        _("a vector has 2 to 4 numbers, and this has %zu. For more, write a list in [square brackets]"),
        count);
    node->kind = NODE_LIST;
  }
  return node;
}

/* name-or-call = name ["(" arguments ")"] */
static Node *
parse_name(Parser *parser)
{
  Node *node = parser_node(parser, NODE_NAME);
  parser_take_word(parser, node);
  parser->height = 0;
  if (parser->token->kind == TOKEN_OPEN_ROUND) {
    node->kind = NODE_CALL;
    node->flags = NODE_IS_BRACKETED;
    node->items = parse_arguments(parser);
  }
  return close_over(parser, node, 0);
}

/* reference = "@" name */
static Node *
parse_reference(Parser *parser)
{
  Node *node = parser_node(parser, NODE_NAME);
  Span sign = parser_span(parser, parser->token);
  node->flags = NODE_IS_REFERENCE;
  parser_take(parser);
  if (!parser_take_name(parser, node, N_("the name of a routine after “@”")))
    parser_leave_unnamed(parser, node);
  if (block_find(parser, BLOCK_SHADER)) {
    parser_fail(parser, sign, _("in a shader, a function is no value. Call it by its name"));
    node->kind = NODE_ERROR;
  } else if (parser->token->kind == TOKEN_OPEN_ROUND) {
    parser_fail(
        parser, sign,
        _("“@” gives the routine itself, to be called later. Leave out either it or the brackets"));
  }
  parser->height = 1;
  return parser_close(parser, node);
}

/* list = "[" expressions "]"
 * map = "{" entries "}" */
static Node *
parse_collection(Parser *parser, NodeKind kind)
{
  Node *node = parser_node(parser, kind);
  node->items = parse_items(parser, kind == NODE_MAP ? parse_entry : parse_expression);
  return close_over(parser, node, 0);
}

/* primary = number | string | color | name-or-call | reference | group | vector | list | map */
static Node *
parse_primary(Parser *parser)
{
  switch (parser->token->kind) {
  case TOKEN_NUMBER: return parse_literal(parser, NODE_NUMBER);
  case TOKEN_STRING: return parse_literal(parser, NODE_STRING);
  case TOKEN_COLOR: return parse_literal(parser, NODE_COLOR);
  case TOKEN_AT: return parse_reference(parser);
  case TOKEN_OPEN_ROUND: return parse_round(parser);
  case TOKEN_OPEN_SQUARE: return parse_collection(parser, NODE_LIST);
  case TOKEN_OPEN_CURLY: return parse_collection(parser, NODE_MAP);
  default:
    if (token_is_free_name(parser->token))
      return parse_name(parser);
    parser_expected(parser, _("a value, such as a number or a name"));
    return error_node(parser);
  }
}

/* field = "." word */
static Node *
parse_field(Parser *parser, Node *target)
{
  Node *field = node_after(parser, NODE_FIELD, target);
  parser_take(parser);
  if (parser->token->kind == TOKEN_NAME) {
    parser_take_word(parser, field);
  } else {
    parser_expected(parser, _("the name of a part after the dot, as in p.x"));
    parser_leave_unnamed(parser, field);
  }
  return close_over(parser, field, 0);
}

/* indexes = "[" expression {"," expression} "]" */
static Node *
parse_indexes(Parser *parser, Node *target)
{
  uint32_t target_height = parser->height;
  Span open = parser_span(parser, parser->token);
  Node *index = parse_arguments(parser);
  if (!index) {
    parser_fail(parser, open,
                _("these brackets are empty. Put a place between them, as in items[0]"));
    index = error_node(parser);
  }
  do {
    target = node_after(parser, NODE_INDEX, target);
    target->value = index;
    index = index->next;
    target->value->next = NULL;
    close_over(parser, target, target_height);
  } while (index && !parser->failed);
  return target;
}

/* value-call = "(" arguments ")" */
static Node *
parse_value_call(Parser *parser, Node *callee)
{
  uint32_t callee_height = parser->height;
  Node *call = parser_node(parser, NODE_CALL);
  parser_leave_unnamed(parser, call);
  call->span = callee->span;
  call->name_start = call->name_end = callee->span.start;
  call->flags = NODE_CALLS_VALUE;
  call->items = callee;
  callee->next = parse_arguments(parser);
  return close_over(parser, call, callee_height);
}

static bool
may_hold_routine(const Parser *parser, const Node *node)
{
  return (node->kind == NODE_FIELD || node->kind == NODE_INDEX || node->kind == NODE_CALL) &&
         !block_find(parser, BLOCK_SHADER);
}

/* postfix = primary {field | indexes | value-call} */
Node *
parse_postfix(Parser *parser)
{
  Node *node = parse_primary(parser);
  while (!parser->failed) {
    if (parser->token->kind == TOKEN_DOT)
      node = parse_field(parser, node);
    else if (parser->token->kind == TOKEN_OPEN_SQUARE)
      node = parse_indexes(parser, node);
    else if (parser->token->kind == TOKEN_OPEN_ROUND && may_hold_routine(parser, node))
      node = parse_value_call(parser, node);
    else
      break;
  }
  return node;
}

/* operand = ("NOT" | "-") tighter-expression | ["+"] postfix
 * An exponent's minus takes only what follows it, since ^ goes from left to right. */
static Node *
parse_operand(Parser *parser, int least_precedence)
{
  if (token_is_operator(parser->token, OP_ADD))
    parser_take(parser);
  if (parser->failed)
    return error_node(parser);
  bool is_not = parser->token->word == WORD_NOT;
  if (!is_not && !token_is_operator(parser->token, OP_SUBTRACT))
    return parse_postfix(parser);

  Node *node = parser_node(parser, NODE_UNARY);
  node->op = is_not ? OP_NOT : OP_NEGATE;
  parser_take(parser);
  int precedence = operator_precedence(node->op);
  node->value = parse_binary(parser, !is_not && least_precedence > precedence ? least_precedence
                                                                              : precedence);
  return close_over(parser, node, 0);
}

/* expression = operand {operator operand}, by precedence and from left to right */
static Node *
parse_binary(Parser *parser, int least_precedence)
{
  if (++parser->operands > LIMIT_EXPRESSION_DEPTH + 1)
    refuse_depth(parser, parser_span(parser, parser->token));
  Node *left = parse_operand(parser, least_precedence);

  while (!parser->failed && parser->token->kind != TOKEN_UPDATE &&
         operator_precedence(parser->token->op) >= least_precedence) {
    uint32_t left_height = parser->height;
    Token sign = parser_take(parser);
    left = node_after(parser, NODE_BINARY, left);
    left->op = sign.op;
    left->name_start = sign.start;
    left->name_end = sign.end;
    left->right = parse_binary(parser, operator_precedence(sign.op) + 1);
    close_over(parser, left, left_height);
  }
  parser->operands--;
  return left;
}

Node *
parse_expression(Parser *parser)
{
  return parse_binary(parser, operator_precedence(OP_OR));
}

/* property = word (group | vector); the brackets of scale(3, 3) serve the vector too */
static Node *
parse_property(Parser *parser)
{
  Node *property = parser_node(parser, NODE_PROPERTY);
  parser_take_word(parser, property);
  if (parser->token->kind == TOKEN_OPEN_ROUND) {
    Node *value = parse_round(parser);
    property->value = value->kind == NODE_GROUP ? value->value : value;
  } else {
    parser_expected(parser, arena_format(parser->job->arena, _("a value in brackets, as in %s(…)"),
                                         property->name->text));
    property->value = error_node(parser);
  }
  return parser_close(parser, property);
}

/* properties = ["!!" property {[","] property}] */
Node *
parse_properties(Parser *parser)
{
  if (parser->failed || !parser_accept(parser, TOKEN_PROPERTIES))
    return NULL;

  NodeList properties = {0};
  do {
    if (parser->token->kind == TOKEN_NAME)
      node_list_add(&properties, parse_property(parser));
    else
      parser_expected(parser, _("a property, such as color(#FF8000)"));
  } while (!parser->failed &&
           (parser_accept(parser, TOKEN_COMMA) || parser_accept(parser, TOKEN_PROPERTIES) ||
            !token_ends_statement(parser->token)));
  return properties.first;
}

Node *
parse_lone_expression(ParseJob *job, Source *source)
{
  Parser parser;
  parser_start(&parser, job, source);
  Node *value = parse_expression(&parser);
  if (!token_ends_line(parser.token))
    parser_expected(&parser, _("an operator, or end the line"));
  parser_finish(&parser);
  return value;
}
