/* Which statements open, divide and close blocks, told from their tokens alone. Indenting, block
 * closing and the formatter share this. */
#pragma once

#include "lang/assist/tokens.h"
#include "lang/syntax/block-kind.h"

typedef enum {
  EDGE_NONE,
  EDGE_OPENS,
  EDGE_DIVIDES, /* ELSE, ELSEIF and CASE */
  EDGE_CLOSES,
} EdgeKind;

typedef struct {
  EdgeKind kind;
  BlockKind block;
} Edge;

/* What the statement that starts at `first` does to the blocks. `*end` is set to the colon, comment
 * or line end after it. */
Edge statement_edge(const Token *first, const Token **end);

/* What one line, taken by itself, means for indenting. It may be continued over several. */
typedef struct {
  Edge first;          /* that of its first statement */
  BlockKind left_open; /* the block that it opens and does not close */
  bool indents;        /* the next line goes one level deeper */
} LineShape;

LineShape line_shape(const char *line);

/* Where the last line of `text` begins, counting what brackets or a closing _ join to it. */
uint32_t joined_line_start(const char *text);

/* Where the innermost bracket that is open at the end of `text` stands, or -1. */
long bracket_open_at_end(const char *text);

/* How many more blocks of that kind `text` opens than it closes. */
int blocks_left_open(const char *text, BlockKind block);

/* Where the innermost block of that kind that is open at the end of `text` starts, or -1. */
long block_open_at_end(const char *text, BlockKind block);
