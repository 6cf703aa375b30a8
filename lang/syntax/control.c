/* Choosing, repeating and leaving. */
#include "lang/syntax/parser.h"

/* Whether the IF at `token` has a statement after its THEN. */
static bool
is_one_line_if(const Token *token)
{
  while (!token_ends_line(token) && (token->word != WORD_THEN || token[-1].kind == TOKEN_DOT))
    token++;
  if (token_ends_line(token) || token_ends_line(token + 1))
    return false;
  if (token[1].kind != TOKEN_COLON)
    return true;

  while (!token_ends_line(token) && (token->word != WORD_END || token[1].word != WORD_IF))
    token++;
  return token_ends_line(token);
}

/* branch = ("IF" | "ELSEIF" | "ELSE" "IF") expression ["THEN"] body | "ELSE" body */
static Node *
parse_branch(Parser *parser)
{
  Block *block = parser->block;
  Node *branch = parser_node(parser, NODE_BRANCH);
  bool is_else = parser_take(parser).word == WORD_ELSE;
  if (is_else && block->kind == BLOCK_IF && parser->token->word == WORD_IF &&
      !is_one_line_if(parser->token)) {
    parser_take(parser);
    is_else = false;
  }

  if (!is_else) {
    branch->condition = parse_expression(parser);
    if (!parser_accept_word(parser, WORD_THEN) && !token_ends_statement(parser->token)) {
      /* A statement that follows with no THEN was not meant to have an END IF. */
      if (parser_expected(parser, _("THEN before it, or an operator")) &&
          parser->token->kind == TOKEN_NAME)
        block->kind = BLOCK_LINE;
    }
  } else if (block->kind == BLOCK_IF && !token_ends_statement(parser->token)) {
    /* The statement may follow ELSE on its line. */
    branch->body = block_statements(parser);
    return parser_close(parser, branch);
  }
  branch->body = block_body(parser, branch);
  return parser_close(parser, branch);
}

/* if = branch {branch} "END" "IF"
 *    | "IF" expression "THEN" statements ["ELSE" statements] newline */
Node *
parse_if(Parser *parser)
{
  Node *node = parser_node(parser, NODE_IF);
  Block block;
  block_open(parser, &block, is_one_line_if(parser->token) ? BLOCK_LINE : BLOCK_IF, node);

  NodeList branches = {0};
  bool has_else = false;
  do {
    if (has_else && block.kind == BLOCK_LINE)
      break;
    if (has_else)
      parser_fail(parser, parser_span(parser, parser->token),
                  _("this IF already has its ELSE, which must come last. Move this part above it"));
    node_list_add(&branches, parse_branch(parser));
    has_else = !branches.last->condition;
  } while (block_goes_on_with(parser, WORD_ELSE) || block_goes_on_with(parser, WORD_ELSEIF));
  node->items = branches.first;

  if (block.kind == BLOCK_LINE) {
    node->flags |= NODE_IS_ONE_LINE;
    block_leave(parser);
  } else {
    block_close(parser);
  }
  return node;
}

static bool
token_compares(const Token *token)
{
  return token->kind == TOKEN_OPERATOR && operator_compares(token->op);
}

/* test = ["IS"] comparison expression | expression ["TO" expression] */
static Node *
parse_test(Parser *parser)
{
  Node *test = parser_node(parser, NODE_TEST);
  if (parser->token->word == WORD_IS && token_compares(parser->token + 1))
    parser_take(parser);
  bool compares = token_compares(parser->token);
  test->op = compares ? parser_take(parser).op : OP_EQUAL;
  test->left = parse_expression(parser);
  if (!compares && parser_accept_word(parser, WORD_TO)) {
    test->op = OP_NONE;
    test->right = parse_expression(parser);
  }
  return parser_close(parser, test);
}

/* case = "CASE" ("ELSE" | test {"," test}) body */
static Node *
parse_case(Parser *parser)
{
  Node *node = parser_node(parser, NODE_CASE);
  parser_take(parser);
  if (!parser_accept_word(parser, WORD_ELSE)) {
    NodeList tests = {0};
    do
      node_list_add(&tests, parse_test(parser));
    while (!parser->failed && parser_accept(parser, TOKEN_COMMA));
    node->items = tests.first;
  }
  node->body = block_body(parser, node);
  return parser_close(parser, node);
}

/* select = "SELECT" "CASE" expression {case} "END" "SELECT" */
Node *
parse_select(Parser *parser)
{
  Node *node = parser_node(parser, NODE_SELECT);
  Block block;
  block_open(parser, &block, BLOCK_SELECT, node);
  parser_take(parser);
  if (!parser_accept_word(parser, WORD_CASE))
    parser_expected(parser, _("CASE and the value to look at, as in SELECT CASE n"));
  node->value = parse_expression(parser);

  const Node *early = block_body(parser, node);
  NodeList cases = {0};
  while (block_goes_on_with(parser, WORD_CASE)) {
    if (cases.last && !cases.last->items)
      parser_fail(parser, parser_span(parser, parser->token),
                  _("CASE ELSE must come last. Move this CASE above it"));
    node_list_add(&cases, parse_case(parser));
  }
  node->body = cases.first;
  if (block_close(parser) && early && !(early->flags & NODE_IS_BROKEN))
    diagnostics_error(
        parser->job->diagnostics, early->span,
        _("this stands before the first CASE, so it would never run. Put a CASE above it"));
  return node;
}

/* counting = name "=" expression "TO" expression ["STEP" expression] */
static void
parse_counting(Parser *parser, Node *node)
{
  if (token_is_operator(parser->token, OP_EQUAL))
    parser_take(parser);
  else if (parser->token->word == WORD_IN)
    parser_fail(parser, node_name_span(node),
                _("to go through a list or a map, write FOR EACH item IN items"));
  else
    parser_expected(parser, _("“=” and the first value, as in FOR i = 1 TO 10"));
  node->from = parse_expression(parser);
  if (!parser_accept_word(parser, WORD_TO))
    parser_expected(parser, _("TO and the last value, as in FOR i = 1 TO 10"));
  node->limit = parse_expression(parser);
  if (parser_accept_word(parser, WORD_STEP))
    node->step = parse_expression(parser);
}

/* for = "FOR" (counting | "EACH" name "IN" expression) body "NEXT" [name] */
Node *
parse_for(Parser *parser)
{
  Node *node = parser_node(parser, NODE_FOR);
  Block block;
  block_open(parser, &block, BLOCK_FOR, node);
  parser_take(parser);
  if (parser->token->word == WORD_EACH && !token_is_operator(parser->token + 1, OP_EQUAL)) {
    node->kind = NODE_FOR_EACH;
    parser_take(parser);
  }
  if (!parser_take_name(parser, node, N_("a name for the loop’s variable")))
    parser_leave_unnamed(parser, node);

  if (node->kind == NODE_FOR) {
    parse_counting(parser, node);
  } else {
    if (!parser_accept_word(parser, WORD_IN))
      parser_expected(parser, _("IN and a list or map, as in FOR EACH item IN items"));
    node->value = parse_expression(parser);
  }
  node->body = block_body(parser, node);

  if (block_close(parser) && token_is_free_name(parser->token)) {
    Span span = parser_span(parser, parser->token);
    if (parser->token->name != node->name && !(node->flags & NODE_IS_BROKEN) &&
        parser_fail(
            parser, span,
            _("this NEXT closes the loop of “%s”, on line %u. Write that name, or NEXT alone"),
            node->name->text, source_position(parser->source, node->span.start).line))
      diagnostics_offer_name(parser->job->diagnostics, span, node->name->text);
    parser_take(parser);
    if (parser->token->kind == TOKEN_COMMA) {
      parser_fail(parser, parser_span(parser, parser->token),
                  _("each FOR has a NEXT of its own. Write them on separate lines"));
      for (Block *outer = parser->block; outer->kind == BLOCK_FOR; outer = outer->outer)
        outer->saw_stray_end = true;
    }
  }
  return parser_close(parser, node);
}

/* while = "WHILE" expression body ("WEND" | "END" "WHILE") */
Node *
parse_while(Parser *parser)
{
  Node *node = parser_node(parser, NODE_WHILE);
  Block block;
  block_open(parser, &block, BLOCK_WHILE, node);
  parser_take(parser);
  node->condition = parse_expression(parser);
  node->body = block_body(parser, node);
  block_close(parser);
  return node;
}

/* loop-condition = [("WHILE" | "UNTIL") expression] */
static void
parse_loop_condition(Parser *parser, Node *node, NodeFlags place)
{
  Word word = parser->token->word;
  if (word != WORD_WHILE && word != WORD_UNTIL)
    return;
  if (node->condition) {
    parser_fail(
        parser, parser_span(parser, parser->token),
        _("this loop already has a condition after DO. Keep one of the two, or use EXIT DO"));
    return;
  }
  parser_take(parser);
  node->flags |= (uint16_t)(place | (word == WORD_UNTIL ? NODE_IS_UNTIL : 0));
  node->condition = parse_expression(parser);
}

/* do = "DO" loop-condition body "LOOP" loop-condition */
Node *
parse_do(Parser *parser)
{
  Node *node = parser_node(parser, NODE_DO);
  Block block;
  block_open(parser, &block, BLOCK_DO, node);
  parser_take(parser);
  parse_loop_condition(parser, node, 0);
  node->body = block_body(parser, node);
  if (block_close(parser))
    parse_loop_condition(parser, node, NODE_TESTS_LAST);
  return parser_close(parser, node);
}

static bool
is_loop(BlockKind kind)
{
  return kind == BLOCK_FOR || kind == BLOCK_WHILE || kind == BLOCK_DO;
}

static BlockKind
block_named_by(Word word)
{
  switch (word) {
  case WORD_FOR: return BLOCK_FOR;
  case WORD_WHILE: return BLOCK_WHILE;
  case WORD_DO: return BLOCK_DO;
  case WORD_SUB: return BLOCK_SUB;
  case WORD_FUNCTION: return BLOCK_FUNCTION;
  default: return BLOCK_NONE;
  }
}

/* Marks the loops from the innermost out to, but not including, `stays`. */
static void
leave_loops(const Parser *parser, const Block *stays)
{
  for (const Block *block = parser->block; block && block != stays; block = block->outer)
    if (is_loop(block->kind))
      block->node->flags |= NODE_IS_LEFT_EARLY;
}

/* exit = "EXIT" ("FOR" | "WHILE" | "DO" | "SUB" | "FUNCTION") */
Node *
parse_exit(Parser *parser)
{
  Node *node = parser_node(parser, NODE_EXIT);
  parser_take(parser);
  Word word = parser->token->word;
  if (block_named_by(word) == BLOCK_NONE) {
    parser_expected(parser, _("what to leave: FOR, DO, WHILE, SUB or FUNCTION"));
    return NULL;
  }
  parser_take(parser);
  parser_close(parser, node);

  const Block *left = block_find(parser, block_named_by(word));
  if (!left) {
    parser_fail(
        parser, node->span,
        _("this EXIT %s is not inside a %s. Name the block that it is in, or write END to stop the program"),
        word_text(word), word_text(word));
    return NULL;
  }
  leave_loops(parser, left->outer);
  if (is_loop(left->kind))
    node->loop = left->node;
  else
    node->kind = NODE_RETURN;
  return node;
}

/* continue = "CONTINUE" ["FOR" | "WHILE" | "DO"] */
Node *
parse_continue(Parser *parser)
{
  Node *node = parser_node(parser, NODE_CONTINUE);
  parser_take(parser);
  BlockKind kind = block_named_by(parser->token->word);
  if (is_loop(kind))
    parser_take(parser);
  parser_close(parser, node);

  const Block *innermost = parser->block;
  while (!is_loop(innermost->kind) && innermost->outer)
    innermost = innermost->outer;
  const Block *loop = block_find(parser, is_loop(kind) ? kind : innermost->kind);
  if (!loop || !is_loop(loop->kind)) {
    parser_fail(
        parser, node->span,
        _("CONTINUE goes on with the next pass of a loop, but this is not inside such a loop. Move it into one"));
    return NULL;
  }
  leave_loops(parser, loop);
  node->loop = loop->node;
  return node;
}

/* return = "RETURN" [expression] */
Node *
parse_return(Parser *parser)
{
  Node *node = parser_node(parser, NODE_RETURN);
  Span word = parser_span(parser, parser->token);
  parser_take(parser);
  if (!token_ends_statement(parser->token))
    node->value = parse_expression(parser);

  bool in_sub = block_find(parser, BLOCK_SUB);
  if (!in_sub && !block_find(parser, BLOCK_FUNCTION) && !block_find(parser, BLOCK_WHEN)) {
    parser_fail(parser, word,
                _("RETURN only works inside a SUB or FUNCTION. To stop the program, write END"));
    return NULL;
  }
  if (in_sub && node->value)
    parser_fail(parser, node->value->span,
                _("a SUB gives no value back. Make it a FUNCTION, or write RETURN alone"));
  leave_loops(parser, NULL);
  return parser_close(parser, node);
}
