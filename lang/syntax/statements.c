/* Tells one statement from another, and reads those that take a single line. */
#include <string.h>

#include "lang/program.h"
#include "lang/syntax/parser.h"

static bool
token_assigns(const Token *token)
{
  return token->kind == TOKEN_UPDATE || token_is_operator(token, OP_EQUAL);
}

/* `PRINT (a) = b` has the shape of an assignment, but prints a comparison. */
static bool
takes_comparison(const Token *name)
{
  return token_opens(name[1].kind) && !name->name->is_assigned &&
         (strcmp(name->name->text, "print") == 0 || strcmp(name->name->text, "assert") == 0);
}

/* A statement is an assignment when its target is followed by an assigning operator. */
static bool
is_assignment(const Token *name)
{
  const Token *token = name + 1;
  for (;;) {
    if (token->kind == TOKEN_OPEN_ROUND || token->kind == TOKEN_OPEN_SQUARE)
      token = token_after_brackets(token);
    else if (token->kind == TOKEN_DOT && token[1].kind == TOKEN_NAME)
      token += 2;
    else
      return (token->kind == TOKEN_DOT || token_assigns(token) || name[1].kind == TOKEN_DOT) &&
             !takes_comparison(name);
  }
}

/* Whether the whole statement is such as `item.action(1)` or `steps[0]()`. After a command, a
 * bracket starts its first argument. */
static bool
is_value_call(const Token *name)
{
  const Token *token = name + 1, *last = name;
  if (name->name->builtins && !name->name->is_assigned && token_opens(token->kind) &&
      token->start > name->end)
    return false;
  for (;;) {
    bool is_field = token->kind == TOKEN_DOT && token[1].kind == TOKEN_NAME;
    if (!is_field && token->kind != TOKEN_OPEN_ROUND && token->kind != TOKEN_OPEN_SQUARE)
      return token_ends_statement(token) && last->kind == TOKEN_OPEN_ROUND && last > name + 1;
    last = token;
    token = is_field ? token + 2 : token_after_brackets(token);
  }
}

/* value-statement = ["CALL"] postfix */
static Node *
parse_value_statement(Parser *parser)
{
  if (parser->token->word == WORD_CALL && token_is_free_name(parser->token + 1))
    parser_take(parser);
  Node *call = parse_postfix(parser);
  call->flags |= NODE_IS_STATEMENT;
  return call->kind == NODE_CALL ? call : NULL;
}

/* Properties after `n = NEWSPRITE()` go to that call. */
static Node *
parse_assigned_value(Parser *parser)
{
  Node *value = parse_expression(parser);
  if (value->kind == NODE_CALL && parser->token->kind == TOKEN_PROPERTIES) {
    value->properties = parse_properties(parser);
    parser_close(parser, value);
  }
  return value;
}

/* assignment = ["LET"] postfix ("=" | "+=" | "-=" | "*=" | "/=") expression */
static Node *
parse_assignment(Parser *parser)
{
  Node *node = parser_node(parser, NODE_ASSIGN);
  parser_accept_word(parser, WORD_LET);
  if (!token_is_free_name(parser->token)) {
    parser_take_name(parser, node, N_("the name of a variable"));
    return NULL;
  }
  node->target = parse_postfix(parser);
  if (node->target->kind == NODE_NAME)
    node->target->name->is_assigned = true;

  if (parser->token->kind == TOKEN_UPDATE)
    node->op = parser->token->op;
  if (token_assigns(parser->token))
    parser_take(parser);
  else
    parser_expected(parser, _("“=” and the new value"));
  node->value = parse_assigned_value(parser);
  return parser_close(parser, node);
}

static void
refuse_first_place(Parser *parser)
{
  const Token *end = token_after_brackets(parser->token);
  for (const Token *token = parser->token; token < end; token++)
    if (token->word == WORD_TO)
      parser_fail(parser, parser_span(parser, token),
                  _("a list counts from 0, so DIM takes only its last place, as in DIM a(10)"));
}

/* declared = name ["=" expression], and after DIM: name ["(" sizes ")" | "[" sizes "]"] */
static Node *
parse_declared(Parser *parser, NodeKind kind, uint32_t start)
{
  Node *node = parser_node(parser, kind);
  node->span.start = start;
  if (!parser_take_name(parser, node, N_("a name")))
    return NULL;
  node->name->is_assigned = true;

  if (kind == NODE_DIM) {
    if (parser->token->kind == TOKEN_OPEN_ROUND || parser->token->kind == TOKEN_OPEN_SQUARE) {
      refuse_first_place(parser);
      node->items = parse_arguments(parser);
      if (!node->items)
        parser_fail(
            parser, parser_close(parser, node)->span,
            _("DIM needs the last place of the list, as in DIM a(10). For an empty list, write a = []"));
    } else if (token_is_operator(parser->token, OP_EQUAL)) {
      parser_fail(parser, node_name_span(node), _("a variable needs no DIM. Leave the word out"));
    } else if (parser->token->kind == TOKEN_NAME && strcmp(node->name->text, "shared") == 0) {
      parser_fail(
          parser, node_name_span(node),
          _("routines can read every top-level variable and set its parts. Leave out SHARED"));
      parser_take_word(parser, node);
    }
  } else if (token_is_operator(parser->token, OP_EQUAL)) {
    parser_take(parser);
    node->value = parse_assigned_value(parser);
  } else if (kind == NODE_CONST) {
    parser_expected(parser, _("“=” and the constant’s value"));
    node->value = parse_expression(parser);
  }
  return parser_close(parser, node);
}

/* declaration = ("CONST" | "GLOBAL" | "LOCAL" | "DIM") declared {"," declared} */
static Node *
parse_declaration(Parser *parser, NodeKind kind)
{
  NodeList declared = {0};
  uint32_t start = parser_take(parser).start;
  do {
    Node *node = parse_declared(parser, kind, declared.first ? parser->token->start : start);
    if (node)
      node_list_add(&declared, node);
  } while (!parser->failed && parser_accept(parser, TOKEN_COMMA));
  return declared.first;
}

static bool
ends_arguments(const Token *token)
{
  return token_ends_statement(token) || token->kind == TOKEN_PROPERTIES;
}

/* bare-arguments = {expression ("," | ";")} [expression] */
static Node *
parse_bare_arguments(Parser *parser)
{
  NodeList arguments = {0};
  while (!parser->failed && !ends_arguments(parser->token)) {
    Node *argument = parse_expression(parser);
    node_list_add(&arguments, argument);
    if (parser_accept(parser, TOKEN_SEMICOLON))
      argument->flags |= NODE_THEN_JOIN;
    else if (parser_accept(parser, TOKEN_COMMA))
      argument->flags |= NODE_THEN_TAB;
    else
      break;
  }
  return arguments.first;
}

static bool
starts_operand(const Token *token)
{
  return token_is_free_name(token) || token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING ||
         token->kind == TOKEN_COLOR || token->kind == TOKEN_AT;
}

/* Joins SET and SPRITE into one name, unless they can only be a routine and its argument, as in
 * `show sprite`. Two words that nothing else explains are joined too, to be named in one error. */
static void
take_second_word(Parser *parser, Node *call)
{
  const Token *second = parser->token;
  if (!call->name->starts_command || second->kind != TOKEN_NAME)
    return;

  const char *joined =
      arena_format(parser->job->arena, "%s %s", call->name->text, second->name->text);
  Name *name = names_add_folded(parser->job->names, joined, strlen(joined));
  const Token *third = second + 1;
  bool is_argument = third->kind == TOKEN_COMMA || third->kind == TOKEN_DOT ||
                     (third->kind == TOKEN_OPEN_SQUARE && parser->block->kind != BLOCK_BEHAVIOR) ||
                     (third->op != OP_NONE && third->op != OP_SUBTRACT) ||
                     (token_ends_statement(third) && second->name->is_assigned);
  if (name->builtins ? !is_argument : starts_operand(third)) {
    call->name = name;
    call->name_end = parser_take(parser).end;
  }
}

/* Whether one of the command's properties follows, with no !! before it. */
static bool
is_at_bare_property(const Parser *parser, const Node *call)
{
  const Token *token = parser->token;
  if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_OPEN_ROUND)
    for (const Symbol *symbol = call->name->builtins; symbol; symbol = symbol->next)
      if (builtin_property(symbol->builtin, token->name->text))
        return true;
  return false;
}

/* call = ["CALL"] name [name] ("(" arguments ")" | bare-arguments) properties */
static Node *
parse_call(Parser *parser)
{
  Node *call = parser_node(parser, NODE_CALL);
  if (parser->token->word == WORD_CALL && token_is_free_name(parser->token + 1))
    parser_take(parser);
  call->flags = NODE_IS_STATEMENT;
  parser_take_word(parser, call);
  take_second_word(parser, call);

  const Token *next = parser->token;
  if (next->kind == TOKEN_OPEN_ROUND && ends_arguments(token_after_brackets(next))) {
    call->flags |= NODE_IS_BRACKETED;
    call->items = parse_arguments(parser);
  } else if (next->kind == TOKEN_OPERATOR && next[1].kind == TOKEN_OPERATOR &&
             next->op == next[1].op && token_ends_statement(next + 2)) {
    const char *update = arena_format(parser->job->arena, " %s= 1", operator_text(next->op));
    Span signs = {call->span.file, call->name_end, next[1].end};
    if (parser_fail(parser, signs, _("BASIC has no such operator. Write %s%s"), call->name->text,
                    update))
      diagnostics_offer_name(parser->job->diagnostics, signs, update);
  } else {
    call->items = parse_bare_arguments(parser);
  }
  Span word = parser_span(parser, parser->token);
  if (is_at_bare_property(parser, call) &&
      parser_fail(parser, word, _("“%s” is a property. Write !! before the first of them"),
                  parser->token->name->text))
    diagnostics_offer_name(
        parser->job->diagnostics, word,
        arena_format(parser->job->arena, "!! %s", parser_text(parser, parser->token)));
  call->properties = parse_properties(parser);
  return parser_close(parser, call);
}

/* set-color = "SET" "COLOR" "=" expression */
static Node *
parse_set_color(Parser *parser)
{
  Node *node = parser_node(parser, NODE_SET_COLOR);
  parser_take(parser);
  parser_take(parser);
  if (token_is_operator(parser->token, OP_EQUAL))
    parser_take(parser);
  else
    parser_expected(parser, _("“=” and the pixel’s color"));
  node->value = parse_expression(parser);
  parser_close(parser, node);

  for (const Block *block = parser->block; block; block = block->outer)
    if (block->kind == BLOCK_SHADER || block->kind == BLOCK_WHEN)
      return node;
  parser_fail(
      parser, node->span,
      _("SET COLOR only works in a shader, inside WHEN DRAWING. To draw in a color, add !! color(…) to the drawing command"));
  return NULL;
}

/* The words that start these statements are not reserved, so each needs what follows it too. */
static Node *
parse_unreserved(Parser *parser)
{
  const Token *next = parser->token + 1;
  bool has_call = parser->token->word == WORD_CALL && token_is_free_name(next);
  if (is_value_call(has_call ? next : parser->token) && !block_find(parser, BLOCK_SHADER))
    return parse_value_statement(parser);
  if (is_assignment(parser->token))
    return parse_assignment(parser);

  switch (parser->token->word) {
  case WORD_CONTINUE:
    if (token_ends_statement(next) || word_is_reserved(next->word))
      return parse_continue(parser);
    break;
  case WORD_INCLUDE:
    if (next->kind == TOKEN_STRING)
      return parse_include(parser);
    break;
  case WORD_SHADER:
  case WORD_BEHAVIOR:
    if (starts_operand(next) && token_ends_statement(next + 1))
      return parse_named_block(parser,
                               parser->token->word == WORD_SHADER ? BLOCK_SHADER : BLOCK_BEHAVIOR);
    break;
  case WORD_WHEN:
    if (next->word == WORD_DRAWING || parser->block->kind == BLOCK_SHADER)
      return parse_when(parser);
    break;
  case WORD_SET:
    if (next->word == WORD_COLOR && (token_assigns(next + 1) || block_find(parser, BLOCK_WHEN)))
      return parse_set_color(parser);
    break;
  case WORD_USE:
    if (next->word == WORD_NUMBER || next->word == WORD_VECTOR || next->word == WORD_COLOR ||
        next->word == WORD_IMAGE || next->word == WORD_LIST)
      return parse_use(parser);
    break;
  default: break;
  }
  return parse_call(parser);
}

/* end = "END" */
static Node *
parse_end(Parser *parser)
{
  Node *node = parser_node(parser, NODE_END);
  parser_take(parser);
  if (!token_ends_statement(parser->token)) {
    parser_expected(
        parser,
        _("the word that opened the block, as in END IF, or END alone to stop the program"));
    parser->block->saw_stray_end = true;
    return NULL;
  }
  return parser_close(parser, node);
}

Node *
parse_statement(Parser *parser)
{
  const Token *token = parser->token;
  if (token_is_free_name(token))
    return parse_unreserved(parser);
  if (token->kind == TOKEN_NAME && token_assigns(token + 1))
    return parse_assignment(parser);

  switch (token->word) {
  case WORD_LET: return parse_assignment(parser);
  case WORD_CONST: return parse_declaration(parser, NODE_CONST);
  case WORD_GLOBAL: return parse_declaration(parser, NODE_GLOBAL);
  case WORD_LOCAL: return parse_declaration(parser, NODE_LOCAL);
  case WORD_DIM: return parse_declaration(parser, NODE_DIM);
  case WORD_IF: return parse_if(parser);
  case WORD_SELECT: return parse_select(parser);
  case WORD_FOR: return parse_for(parser);
  case WORD_WHILE: return parse_while(parser);
  case WORD_DO: return parse_do(parser);
  case WORD_EXIT: return parse_exit(parser);
  case WORD_RETURN: return parse_return(parser);
  case WORD_END: return parse_end(parser);
  case WORD_SUB:
  case WORD_FUNCTION: return parse_routine(parser);
  default:
    if (token->kind == TOKEN_PROPERTIES || token->op != OP_NONE)
      parser_fail(
          parser, parser_span(parser, token),
          _("a statement cannot start with “%s”. To go on from the line above, end that line with a space and _"),
          parser_text(parser, token));
    parser_expected(parser, _("a command, or a variable and its new value"));
    return NULL;
  }
}
