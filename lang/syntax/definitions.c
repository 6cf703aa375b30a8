/* Statements that define something for the whole program. */
#include "lang/syntax/parser.h"

static bool
directly_in(const Parser *parser, BlockKind kind)
{
  return parser->block->kind == kind;
}

/* A misplaced definition is still read, so that its name does not go missing as well. */
static void
require_top_level(Parser *parser)
{
  if (!directly_in(parser, BLOCK_FILE))
    diagnostics_error(parser->job->diagnostics, parser_span(parser, parser->token),
                      _("%s cannot stand inside another block. Move it out to the top level"),
                      word_text(parser->token->word));
}

/* parameter = name ["=" expression] */
static Node *
parse_parameter(Parser *parser)
{
  Node *parameter = parser_node(parser, NODE_NAME);
  if (!parser_take_name(parser, parameter, N_("a name for the parameter")))
    return NULL;
  if (token_is_operator(parser->token, OP_EQUAL)) {
    if (block_find(parser, BLOCK_SHADER))
      parser_fail(parser, parser_span(parser, parser->token),
                  _("a shader’s function takes no defaults. Give the value in each call"));
    parser_take(parser);
    parameter->value = parse_expression(parser);
  }
  return parser_close(parser, parameter);
}

/* parameters = ["(" [parameter {"," parameter}] ")"] */
static Node *
parse_parameters(Parser *parser)
{
  NodeList parameters = {0};
  if (parser->failed || token_ends_statement(parser->token))
    return NULL;
  if (!parser_accept(parser, TOKEN_OPEN_ROUND))
    parser_expected(parser, _("the parameters in brackets, as in SUB jump(height)"));
  if (parser_accept(parser, TOKEN_CLOSE_ROUND))
    return NULL;

  size_t count = 0;
  do {
    Node *parameter = parse_parameter(parser);
    if (!parameter)
      break;
    if (++count > LIMIT_ARGUMENTS)
      parser_fail(parser, parameter->span,
                  _("a routine can have at most %d parameters. Pass a list or a map instead"),
                  LIMIT_ARGUMENTS);
    node_list_add(&parameters, parameter);
  } while (parser_accept(parser, TOKEN_COMMA));
  if (!parser_accept(parser, TOKEN_CLOSE_ROUND))
    parser_expected(parser, _("a comma or “)”"));
  return parameters.first;
}

/* routine = "SUB" name parameters body "END" "SUB"
 *         | "FUNCTION" name parameters body "END" "FUNCTION" */
Node *
parse_routine(Parser *parser)
{
  Node *node = parser_node(parser, NODE_ROUTINE);
  bool is_function = parser->token->word == WORD_FUNCTION;
  if (!is_function || !directly_in(parser, BLOCK_SHADER))
    require_top_level(parser);

  Block block;
  block_open(parser, &block, is_function ? BLOCK_FUNCTION : BLOCK_SUB, node);
  parser_take(parser);
  node->flags = is_function ? NODE_IS_FUNCTION : 0;
  if (!parser_take_name(parser, node, N_("a name for the routine")))
    parser_leave_unnamed(parser, node);
  node->items = parse_parameters(parser);
  node->body = block_body(parser, node);
  block_close(parser);
  return node;
}

/* shader = "SHADER" string body "END" "SHADER"
 * behavior = "BEHAVIOR" string body "END" "BEHAVIOR" */
Node *
parse_named_block(Parser *parser, BlockKind kind)
{
  Node *node = parser_node(parser, kind == BLOCK_SHADER ? NODE_SHADER : NODE_BEHAVIOR);
  bool was_hashing = parser->hashing;
  require_top_level(parser);

  Block block;
  block_open(parser, &block, kind, node);
  parser_take(parser);
  node->value = parse_postfix(parser);
  if (node->value->kind != NODE_STRING) {
    parser_fail(parser, node->value->span,
                _("this name must be one string. Put it in quotes, as in \"glow\""));
    const Name *written = node->value->kind == NODE_NAME
                              ? node->value->name
                              : names_add_exact(parser->job->names, "", 0);
    *node->value = (Node){.kind = NODE_STRING, .span = node->value->span, .string = written};
  } else if (node->value->string->size == 0) {
    parser_fail(parser, node->value->span, _("this name is empty. Write one between the quotes"));
  }
  node->name =
      names_add_folded(parser->job->names, node->value->string->text, node->value->string->size);
  node->name_start = node->value->span.start;
  node->name_end = node->value->span.end;

  parser->hashing = was_hashing && kind != BLOCK_SHADER;
  node->body = block_body(parser, node);
  block_close(parser);
  parser->hashing = was_hashing;
  return node;
}

/* when = "WHEN" "DRAWING" [name] properties body "END" "WHEN" */
Node *
parse_when(Parser *parser)
{
  Node *node = parser_node(parser, NODE_WHEN);
  bool is_in_place = directly_in(parser, BLOCK_SHADER);
  if (!is_in_place)
    parser_fail(
        parser, parser_span(parser, parser->token),
        _("WHEN DRAWING belongs directly inside a shader. Put SHADER \"name\" above it and END SHADER below"));

  Block block;
  block_open(parser, &block, BLOCK_WHEN, node);
  parser_take(parser);
  if (!parser_accept_word(parser, WORD_DRAWING))
    parser_expected(parser, "DRAWING");
  if (!parser->failed && parser->token->kind == TOKEN_NAME)
    parser_take_name(parser, node, N_("a name for the pass"));
  node->properties = parse_properties(parser);
  node->body = block_body(parser, node);
  block_close(parser);
  if (!is_in_place)
    node->body = NULL;
  return node;
}

/* range = "FROM" expression "TO" expression ["STEP" expression] */
static Node *
parse_range(Parser *parser)
{
  Node *range = parser_node(parser, NODE_RANGE);
  parser_take(parser);
  range->from = parse_expression(parser);
  if (!parser_accept_word(parser, WORD_TO))
    parser_expected(parser, _("TO and the slider’s other end, as in FROM 0 TO 10"));
  range->limit = parse_expression(parser);
  if (parser_accept_word(parser, WORD_STEP))
    range->step = parse_expression(parser);
  return parser_close(parser, range);
}

/* use = "USE" ("NUMBER" | "VECTOR" | "COLOR" | "IMAGE" | "LIST") name
 *       ["DEFAULT" expression] [range] */
Node *
parse_use(Parser *parser)
{
  Node *node = parser_node(parser, NODE_USE);
  if (!directly_in(parser, BLOCK_FILE) && !directly_in(parser, BLOCK_SHADER))
    diagnostics_error(
        parser->job->diagnostics, parser_span(parser, parser->token),
        _("this USE is inside another block. Move it to the top level, or to the line after SHADER"));
  parser_take(parser);
  Word kind = parser_take(parser).word;
  node->use = kind == WORD_NUMBER   ? USE_NUMBER
              : kind == WORD_VECTOR ? USE_VECTOR
              : kind == WORD_COLOR  ? USE_COLOR
              : kind == WORD_LIST   ? USE_LIST
                                    : USE_IMAGE;
  if (!parser_take_name(parser, node, N_("a name for the parameter")))
    return NULL;

  bool was_hashing = parser->hashing;
  parser->hashing = false;
  if (token_is_operator(parser->token, OP_EQUAL) &&
      parser_fail(parser, parser_span(parser, parser->token),
                  _("the first value follows the word DEFAULT, not “=”")))
    diagnostics_offer_name(parser->job->diagnostics, parser_span(parser, parser->token), "DEFAULT");
  if (parser_accept_word(parser, WORD_DEFAULT))
    node->value = parse_expression(parser);
  if (!parser->failed && parser->token->word == WORD_FROM)
    node->range = parse_range(parser);
  if (!token_ends_statement(parser->token))
    parser_expected(parser, node->value ? _("a range such as FROM 0 TO 10 STEP 1, or end the line")
                                        : _("DEFAULT and the first value"));
  parser->hashing = was_hashing;
  return parser_close(parser, node);
}

/* include = "INCLUDE" string */
Node *
parse_include(Parser *parser)
{
  Node *node = parser_node(parser, NODE_INCLUDE);
  require_top_level(parser);
  parser_take(parser);
  node->value = parse_expression(parser);
  if (node->value->kind != NODE_STRING) {
    parser_fail(
        parser, node->value->span,
        _("INCLUDE is read before the program runs, so the file’s name must be one plain string"));
    return NULL;
  }
  if (directly_in(parser, BLOCK_FILE) && parser->job->include)
    node->body = parser->job->include(parser->job, node->value);
  return parser_close(parser, node);
}
