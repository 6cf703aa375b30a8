#include "lang/assist/blocks.h"

#include <string.h>

static BlockKind
block_named(const Token *token)
{
  for (BlockKind block = BLOCK_IF; block <= BLOCK_BEHAVIOR; block++)
    if (token_is_word(token, block_words[block].word))
      return block;
  return BLOCK_NONE;
}

/* The first token outside brackets that ends the line or, if asked, the statement. */
static const Token *
find_end(const Token *token, bool at_colon)
{
  for (int depth = 0; token->kind != TOKEN_END; token++) {
    if (depth <= 0 && (token_ends_line(token) || (at_colon && token->kind == TOKEN_COLON)))
      break;
    depth += token_opens(token->kind) - token_closes(token->kind);
  }
  return token;
}

/* Whether anything follows the THEN of the IF at `first`, on its line. */
static bool
is_one_line_if(const Token *first, const Token *end)
{
  for (const Token *token = first + 1; token < end; token++)
    if (token_is_word(token, WORD_THEN) && token[-1].kind != TOKEN_DOT)
      return !token_ends_line(token + 1);
  return false;
}

static bool
opens_block(const Token *first, BlockKind block)
{
  switch (block) {
  case BLOCK_NONE: return false;
  case BLOCK_SHADER:
  case BLOCK_BEHAVIOR: return first[1].kind == TOKEN_STRING;
  case BLOCK_WHEN: return token_is_word(first + 1, WORD_DRAWING);
  default: return true;
  }
}

Edge
statement_edge(const Token *first, const Token **end)
{
  *end = find_end(first, true);
  if (first->kind != TOKEN_NAME)
    return (Edge){0};

  switch (first->word) {
  case WORD_ELSE:
  case WORD_ELSEIF: return (Edge){EDGE_DIVIDES, BLOCK_IF};
  case WORD_CASE: return (Edge){EDGE_DIVIDES, BLOCK_SELECT};
  case WORD_NEXT: return (Edge){EDGE_CLOSES, BLOCK_FOR};
  case WORD_WEND: return (Edge){EDGE_CLOSES, BLOCK_WHILE};
  case WORD_LOOP: return (Edge){EDGE_CLOSES, BLOCK_DO};
  case WORD_END: {
    BlockKind block = block_named(first + 1);
    return (Edge){block ? EDGE_CLOSES : EDGE_NONE, block};
  }
  default: break;
  }

  BlockKind block = block_named(first);
  if (block == BLOCK_IF && is_one_line_if(first, *end)) {
    *end = find_end(first, false);
    return (Edge){0};
  }
  return opens_block(first, block) ? (Edge){EDGE_OPENS, block} : (Edge){0};
}

static const Token *
find_open_bracket(const Tokens *tokens)
{
  int depth = 0;
  for (size_t i = tokens->list.count; i-- > 0;) {
    const Token *token = &tokens->list.items[i];
    depth += token_closes(token->kind) - token_opens(token->kind);
    if (depth < 0)
      return token;
  }
  return NULL;
}

/* The lexer makes no token of a closing _, so it is looked for after the last. */
static bool
ends_in_continuation(const Tokens *tokens)
{
  const Token *end = &ARRAY_LAST(&tokens->list);
  const char *mark = end > tokens->list.items ? strrchr(tokens->text + end[-1].end, '_') : NULL;
  return mark && !strchr(mark, '\n');
}

LineShape
line_shape(const char *line)
{
  Tokens tokens;
  tokens_read(&tokens, line, strlen(line));
  LineShape shape = {0};
  int open = 0;
  const Token *end;
  for (const Token *token = tokens.list.items;; token = end + 1) {
    Edge edge = statement_edge(token, &end);
    if (token == tokens.list.items)
      shape.first = edge;
    if (edge.kind == EDGE_OPENS && open++ == 0)
      shape.left_open = edge.block;
    if (edge.kind == EDGE_CLOSES && open > 0 && --open == 0)
      shape.left_open = BLOCK_NONE;
    if (end->kind != TOKEN_COLON)
      break;
  }

  shape.indents = shape.left_open || shape.first.kind == EDGE_DIVIDES ||
                  find_open_bracket(&tokens) || ends_in_continuation(&tokens);
  tokens_free(&tokens);
  return shape;
}

uint32_t
joined_line_start(const char *text)
{
  Tokens tokens;
  tokens_read(&tokens, text, strlen(text));
  uint32_t start = 0;
  int depth = 0;
  for (size_t i = tokens.list.count; i-- > 0 && start == 0;) {
    const Token *token = &tokens.list.items[i];
    depth += token_closes(token->kind) - (depth > 0 && token_opens(token->kind));
    if (token->kind == TOKEN_NEWLINE && depth == 0)
      start = token->end;
  }
  /* A bracket that nothing opened joins nothing. */
  if (depth > 0 && strrchr(text, '\n'))
    start = (uint32_t)(strrchr(text, '\n') + 1 - text);
  tokens_free(&tokens);
  return start;
}

long
bracket_open_at_end(const char *text)
{
  Tokens tokens;
  tokens_read(&tokens, text, strlen(text));
  const Token *bracket = find_open_bracket(&tokens);
  long offset = bracket ? (long)bracket->start : -1;
  tokens_free(&tokens);
  return offset;
}

/* Gives the blocks opened less those closed, and where the innermost open one starts. */
static int
count_blocks(const char *text, BlockKind block, long *innermost)
{
  Tokens tokens;
  tokens_read(&tokens, text, strlen(text));
  ARRAY(uint32_t) starts = {0};
  int balance = 0;
  const Token *end = tokens.list.items;
  for (const Token *token = end; end->kind != TOKEN_END; token = end + 1) {
    Edge edge = statement_edge(token, &end);
    if (edge.block == block && edge.kind == EDGE_OPENS) {
      balance++;
      ARRAY_PUSH(&starts, token->start);
    } else if (edge.block == block && edge.kind == EDGE_CLOSES) {
      balance--;
      starts.count -= starts.count > 0;
    }
  }
  *innermost = starts.count > 0 ? (long)ARRAY_LAST(&starts) : -1;
  ARRAY_FREE(&starts);
  tokens_free(&tokens);
  return balance;
}

int
blocks_left_open(const char *text, BlockKind block)
{
  long innermost;
  return count_blocks(text, block, &innermost);
}

long
block_open_at_end(const char *text, BlockKind block)
{
  long innermost;
  count_blocks(text, block, &innermost);
  return innermost;
}
