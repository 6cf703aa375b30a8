/* The parser's own state, shared by the files of this folder.
 *
 * Tokens are read one logical line at a time, so a rule may look as far along its line as it likes.
 * The first mistake in a line sets `failed`; from then on nothing more is reported, the rules give
 * what they have, and the rest of the line is passed over. */
#pragma once

#include "base/i18n.h"
#include "lang/syntax/block-kind.h"
#include "lang/syntax/parse.h"

typedef struct Block {
  struct Block *outer;
  BlockKind kind;
  Node *node;
  Node *statements; /* those of the part being read */
  Span blamed;      /* where to report it if it is never closed */
  uint32_t indent;
  uint32_t depth;
  bool saw_stray_end; /* that mistake has been reported, and explains a missing end */
} Block;

typedef struct {
  ParseJob *job;
  Source *source;
  Lexer lexer;
  ARRAY(Token) line;       /* ends with TOKEN_NEWLINE or TOKEN_END */
  const Token *token;      /* the next to be read */
  uint32_t last_end;       /* of the token before it */
  uint32_t unclosed_until; /* a bracket before this offset is known never to close */

  Block *block;
  uint32_t brackets; /* open round the place being read */
  uint32_t operands; /* calls of the operand rule that are under way */
  uint32_t height;   /* of the expression that was read last */
  bool failed;
  bool gave_up; /* a limit was passed, so the rest of the file is left unread */
  bool hashing;
  bool saw_line_number;
} Parser;

/* lines.c: tokens, nodes and errors. */

void parser_start(Parser *parser, ParseJob *job, Source *source);
void parser_finish(Parser *parser);

/* Takes one token. It stays at the end of a line, which only parser_next_line leaves. */
Token parser_take(Parser *parser);
void parser_next_line(Parser *parser);
void parser_skip_line(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
bool parser_accept_word(Parser *parser, Word word);

/* The token after the bracket that closes `open`, or the end of the line. */
const Token *token_after_brackets(const Token *open);

/* A node that starts at the next token. parser_close makes it end after the last one taken. */
Node *parser_node(Parser *parser, NodeKind kind);
Node *parser_close(const Parser *parser, Node *node);

/* Takes the next token as the node's name, unless it is none or is reserved. `wanted` is not
 * yet translated, since that is slow and mostly not needed. */
bool parser_take_name(Parser *parser, Node *node, const char *wanted);
void parser_take_word(Parser *parser, Node *node);

/* Gives the empty name to a node whose name is missing. */
void parser_leave_unnamed(Parser *parser, Node *node);

/* Each gives whether this was the line's first mistake, and so was reported. */
PRINTF_LIKE(3, 4) bool parser_fail(Parser *parser, Span span, const char *format, ...);
bool parser_expected(Parser *parser, const char *wanted);

Span parser_span(const Parser *parser, const Token *token);
const char *parser_text(const Parser *parser, const Token *token);

static inline bool
token_ends_line(const Token *token)
{
  return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END;
}

static inline bool
token_ends_statement(const Token *token)
{
  return token_ends_line(token) || token->kind == TOKEN_COLON || token->word == WORD_ELSE;
}

static inline bool
token_is_operator(const Token *token, Operator op)
{
  return token->kind == TOKEN_OPERATOR && token->op == op;
}

static inline bool
token_is_free_name(const Token *token)
{
  return token->kind == TOKEN_NAME && !word_is_reserved(token->word);
}

/* Builds a list in order. */
typedef struct {
  Node *first, *last;
} NodeList;

static inline void
node_list_add(NodeList *list, Node *node)
{
  *(list->last ? &list->last->next : &list->first) = node;
  list->last = node;
}

/* expressions.c */
Node *parse_expression(Parser *parser);
Node *parse_postfix(Parser *parser);
Node *parse_arguments(Parser *parser);
Node *parse_properties(Parser *parser);

/* blocks.c: where blocks end, and what is said when they do not. */

/* Opens a block whose first word is the next token. */
void block_open(Parser *parser, Block *block, BlockKind kind, Node *node);

/* Reads statements up to words that end an open block, or a part of one. */
Node *block_statements(Parser *parser);

/* Ends the statement that heads a block or one of its parts, and reads the statements after it. */
Node *block_body(Parser *parser, Node *heading);

/* Takes the closing words, or reports that they are missing. Gives whether they were there. */
bool block_close(Parser *parser);

/* Leaves a block that has no closing words. */
void block_leave(Parser *parser);

/* The innermost block of that kind, not looking outside the routine. */
Block *block_find(const Parser *parser, BlockKind kind);

/* Whether the next token is `word`, and starts a further part of the innermost block. */
bool block_goes_on_with(const Parser *parser, Word word);

/* statements.c; NULL if nothing could be read. A declaration of several names gives several. */
Node *parse_statement(Parser *parser);

/* control.c */
Node *parse_if(Parser *parser);
Node *parse_select(Parser *parser);
Node *parse_for(Parser *parser);
Node *parse_while(Parser *parser);
Node *parse_do(Parser *parser);
Node *parse_exit(Parser *parser);
Node *parse_continue(Parser *parser);
Node *parse_return(Parser *parser);

/* definitions.c */
Node *parse_routine(Parser *parser);
Node *parse_named_block(Parser *parser, BlockKind kind);
Node *parse_when(Parser *parser);
Node *parse_use(Parser *parser);
Node *parse_include(Parser *parser);
