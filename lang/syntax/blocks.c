#include <string.h>

#include "base/suggest.h"
#include "lang/syntax/parser.h"

const BlockWords block_words[] = {
    [BLOCK_NONE] = {"", ""},
    [BLOCK_LINE] = {"IF", ""},
    [BLOCK_IF] = {"IF", "END IF", WORD_IF},
    [BLOCK_SELECT] = {"SELECT", "END SELECT", WORD_SELECT},
    [BLOCK_FOR] = {"FOR", "NEXT", WORD_FOR},
    [BLOCK_WHILE] = {"WHILE", "WEND", WORD_WHILE},
    [BLOCK_DO] = {"DO", "LOOP", WORD_DO},
    [BLOCK_SUB] = {"SUB", "END SUB", WORD_SUB},
    [BLOCK_FUNCTION] = {"FUNCTION", "END FUNCTION", WORD_FUNCTION},
    [BLOCK_SHADER] = {"SHADER", "END SHADER", WORD_SHADER},
    [BLOCK_WHEN] = {"WHEN", "END WHEN", WORD_WHEN},
    [BLOCK_BEHAVIOR] = {"BEHAVIOR", "END BEHAVIOR", WORD_BEHAVIOR},
};

/* Words that end a block, or a part of one as ELSE does. */
typedef struct {
  BlockKind kind;
  uint32_t tokens; /* 0 if the block goes on with another part */
  bool is_misspelt;
} Ending;

static Ending
ending_at(const Token *token)
{
  switch (token->word) {
  case WORD_ELSE:
  case WORD_ELSEIF: return (Ending){BLOCK_IF};
  case WORD_CASE: return (Ending){BLOCK_SELECT};
  case WORD_NEXT: return (Ending){BLOCK_FOR, 1};
  case WORD_WEND: return (Ending){BLOCK_WHILE, 1};
  case WORD_LOOP: return (Ending){BLOCK_DO, 1};
  case WORD_END:
    for (BlockKind kind = BLOCK_IF; kind <= BLOCK_BEHAVIOR; kind++)
      if (token[1].word == block_words[kind].word)
        return (Ending){kind, 2, kind == BLOCK_FOR || kind == BLOCK_DO};
    return (Ending){BLOCK_NONE};
  default:
    if (token->kind == TOKEN_NAME && token_ends_line(token + 1) &&
        strcmp(token->name->text, "endif") == 0)
      return (Ending){BLOCK_IF, 1, true};
    return (Ending){BLOCK_NONE};
  }
}

static bool
is_routine(BlockKind kind)
{
  return kind == BLOCK_SUB || kind == BLOCK_FUNCTION;
}

/* Of the line that is being read. */
static uint32_t
line_indent(const Parser *parser)
{
  const char *text = parser->source->text;
  uint32_t start = parser->line.items[0].start, at = start;
  while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'))
    at--;
  return start - at;
}

void
block_open(Parser *parser, Block *block, BlockKind kind, Node *node)
{
  *block = (Block){.outer = parser->block,
                   .kind = kind,
                   .node = node,
                   .blamed = parser_span(parser, parser->token),
                   .indent = line_indent(parser),
                   .depth = parser->block ? parser->block->depth + 1 : 0};
  parser->block = block;
  if (block->depth > LIMIT_NESTING && !parser->gave_up) {
    parser_fail(
        parser, block->blamed,
        _("blocks are nested more than %d deep, which is the limit. Move the inner ones into a SUB"),
        LIMIT_NESTING);
    parser->gave_up = true;
  }
}

Block *
block_find(const Parser *parser, BlockKind kind)
{
  for (Block *block = parser->block; block; block = block->outer) {
    if (block->kind == kind)
      return block;
    if (is_routine(block->kind))
      break;
  }
  return NULL;
}

/* The open block that the next words belong to. A one-line IF cannot close what is outside it. */
static Block *
ending_owner(const Parser *parser, Ending ending)
{
  for (Block *block = parser->block; block; block = block->outer) {
    if (block->kind == BLOCK_LINE)
      return parser->token->word == WORD_ELSE ? block : NULL;
    if (block->kind == ending.kind)
      return block;
  }
  return NULL;
}

bool
block_goes_on_with(const Parser *parser, Word word)
{
  return parser->token->word == word &&
         ending_owner(parser, ending_at(parser->token)) == parser->block;
}

/* A definition that is not indented inside the open block shows that this should have ended. */
static bool
definition_interrupts(const Parser *parser)
{
  const Token *token = parser->token;
  BlockKind inside = parser->block->kind;
  bool is_definition = token->word == WORD_SUB || token->word == WORD_FUNCTION ||
                       ((token->word == WORD_SHADER || token->word == WORD_BEHAVIOR) &&
                        token[1].kind == TOKEN_STRING);
  if (token->word == WORD_WHEN && token[1].word == WORD_DRAWING)
    return inside != BLOCK_SHADER && inside != BLOCK_FILE &&
           line_indent(parser) <= parser->block->indent;
  if (!is_definition || inside == BLOCK_FILE || inside == BLOCK_LINE ||
      (inside == BLOCK_SHADER && token->word == WORD_FUNCTION))
    return false;
  return line_indent(parser) <= parser->block->indent;
}

/* "WHLE x < 3" reads as a call, so that its WEND seems to be the mistake. */
static bool
blame_misspelt_opener(Parser *parser, const char *opener)
{
  EACH_NODE (statement, parser->block->statements) {
    if (statement->kind != NODE_CALL)
      continue;
    Suggestion near = suggestion_for(statement->name->text);
    suggestion_consider(&near, opener);
    if (!near.best)
      continue;

    if (!(statement->flags & NODE_IS_BROKEN)) {
      diagnostics_error(parser->job->diagnostics, node_name_span(statement),
                        _("“%s” is not a command. Did you mean %s?"), statement->name->text,
                        opener);
      diagnostics_offer_name(parser->job->diagnostics, node_name_span(statement), opener);
    }
    statement->flags |= NODE_IS_BROKEN;
    return true;
  }
  return false;
}

static void
skip_stray_ending(Parser *parser, Ending ending)
{
  Block *block = parser->block;
  const char *opener = block_words[ending.kind].opener;
  const char *words =
      ending.tokens ? block_words[ending.kind].closer : word_text(parser->token->word);
  Span span = span_join(parser_span(parser, parser->token),
                        parser_span(parser, parser->token + (ending.tokens == 2)));

  if (token_is_operator(parser->token + 1, OP_EQUAL)) {
    parser_take_name(parser, parser_node(parser, NODE_NAME), N_("a name"));
  } else if (blame_misspelt_opener(parser, opener) ||
             (block->saw_stray_end && ending.tokens == 0)) {
    parser->failed = true;
  } else if (block->kind > BLOCK_LINE && ending.tokens && block->indent == line_indent(parser)) {
    if (parser_fail(parser, span, _("%s does not close the %s on line %u. Write %s"), words,
                    block_words[block->kind].opener,
                    source_position(parser->source, block->node->span.start).line,
                    block_words[block->kind].closer))
      diagnostics_offer_name(parser->job->diagnostics, span, block_words[block->kind].closer);
  } else if (ending.kind == BLOCK_IF) {
    parser_fail(
        parser, span,
        _("this %s has no open IF. An IF with a statement after THEN ends with its own line; move that statement to the next line, or remove this one"),
        words);
  } else {
    parser_fail(parser, span, _("this %s has no %s before it. Add the %s, or remove this line"),
                words, opener, opener);
  }
  block->saw_stray_end = true;
  parser_skip_line(parser);
}

static void
end_statement(Parser *parser, Node *statement)
{
  if (!token_ends_statement(parser->token)) {
    if (token_closes(parser->token->kind))
      parser_fail(parser, parser_span(parser, parser->token),
                  _("this bracket closes nothing. Remove it, or add the one that opens it"));
    parser_expected(parser, _("an operator or a comma before it, or start a new line"));
  }
  if (parser->failed) {
    parser_skip_line(parser);
    if (statement)
      statement->flags |= NODE_IS_BROKEN;
  }
}

/* A numbered program gets one error, and not one for each line. */
static void
skip_line_number(Parser *parser)
{
  if (!parser->saw_line_number)
    diagnostics_error(
        parser->job->diagnostics, parser_span(parser, parser->token),
        _("Sheen has no line numbers. Remove them, and use DO … LOOP, IF and SUB instead of jumping to a line"));
  parser->saw_line_number = true;
  parser_take(parser);
}

/* body = {statement | ":" | newline} */
Node *
block_statements(Parser *parser)
{
  NodeList statements = {0};
  parser->block->statements = NULL;
  for (;;) {
    if (parser_accept(parser, TOKEN_COLON))
      continue;
    if (token_ends_line(parser->token)) {
      if (parser->token->kind == TOKEN_END || block_find(parser, BLOCK_LINE))
        break;
      parser_next_line(parser);
      continue;
    }

    if (parser->token->kind == TOKEN_NUMBER &&
        (parser->token[1].kind == TOKEN_NAME || token_ends_statement(parser->token + 1))) {
      skip_line_number(parser);
      continue;
    }

    Ending ending = ending_at(parser->token);
    if (ending.kind != BLOCK_NONE) {
      if (ending_owner(parser, ending) && !token_is_operator(parser->token + 1, OP_EQUAL))
        break;
      skip_stray_ending(parser, ending);
      continue;
    }
    if (definition_interrupts(parser))
      break;

    Node *statement = parse_statement(parser);
    /* A block that was never closed has stopped at the start of something else. */
    if (!statement || !(statement->flags & NODE_IS_UNCLOSED))
      end_statement(parser, statement);
    for (; statement; statement = statement->next)
      node_list_add(&statements, statement);
    parser->block->statements = statements.first;
    parser->gave_up |= parser->job->diagnostics->error_count >= LIMIT_DIAGNOSTICS;
  }
  return statements.first;
}

Node *
block_body(Parser *parser, Node *heading)
{
  if (parser->block->kind != BLOCK_LINE || parser->failed)
    end_statement(parser, heading);
  parser->block->node->flags |= heading->flags & NODE_IS_BROKEN;
  return block_statements(parser);
}

void
block_leave(Parser *parser)
{
  parser_close(parser, parser->block->node);
  parser->block = parser->block->outer;
}

/* When an inner block takes the closing words that line up with an outer one, and the outer one
 * then turns out to be open, the inner one is where the mistake is. */
static void
shift_blame(const Parser *parser)
{
  const Block *inner = parser->block;
  uint32_t indent = line_indent(parser);
  for (Block *outer = inner->outer; outer && outer->kind == inner->kind && indent < inner->indent;
       outer = outer->outer) {
    if (outer->indent == indent) {
      outer->blamed = inner->blamed;
      return;
    }
  }
}

bool
block_close(Parser *parser)
{
  Block *block = parser->block;
  const char *closer = block_words[block->kind].closer;
  Ending ending = ending_at(parser->token);
  bool is_closed = ending.kind == block->kind && ending.tokens > 0;

  if (is_closed) {
    Span span = span_join(parser_span(parser, parser->token),
                          parser_span(parser, parser->token + ending.tokens - 1));
    if (ending.is_misspelt &&
        parser_fail(parser, span, _("this block is closed with the words %s"), closer))
      diagnostics_offer_name(parser->job->diagnostics, span, closer);
    shift_blame(parser);
    for (uint32_t i = 0; i < ending.tokens; i++)
      parser_take(parser);
  } else {
    block->node->flags |= NODE_IS_UNCLOSED;
    if (!block->saw_stray_end && !parser->gave_up && !(block->node->flags & NODE_IS_BROKEN))
      diagnostics_error(parser->job->diagnostics, block->blamed,
                        _("this %s is never closed. Add %s after its last line"),
                        block_words[block->kind].opener, closer);
  }
  block_leave(parser);
  return is_closed;
}

Node *
parse_source(ParseJob *job, Source *source)
{
  Parser parser;
  Block file;
  parser_start(&parser, job, source);
  block_open(&parser, &file, BLOCK_FILE, NULL);
  Node *statements = block_statements(&parser);
  parser_finish(&parser);
  return statements;
}
