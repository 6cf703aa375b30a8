/* Which statements open, divide and close blocks, told from their tokens alone. Indenting, block
 * closing and the formatter share this. */
#pragma once

#include "lang/assist/tokens.h"

typedef enum {
  BLOCK_NONE,
  BLOCK_IF,
  BLOCK_SELECT,
  BLOCK_FOR,
  BLOCK_WHILE,
  BLOCK_DO,
  BLOCK_SUB,
  BLOCK_FUNCTION,
  BLOCK_SHADER,
  BLOCK_WHEN,
  BLOCK_BEHAVIOR,
} Block;

typedef enum {
  EDGE_NONE,
  EDGE_OPENS,
  EDGE_DIVIDES, /* ELSE, ELSEIF and CASE */
  EDGE_CLOSES,
} EdgeKind;

typedef struct {
  EdgeKind kind;
  Block block;
} Edge;

/* What the statement that starts at `first` does to the blocks. `*end` is set to the colon, comment
 * or line end after it. */
Edge statement_edge(const Token *first, const Token **end);

/* Such as "END IF". */
const char *block_closing_words(Block block);

/* What one line, taken by itself, means for indenting. */
typedef struct {
  Edge first;      /* that of its first statement */
  Block left_open; /* the block that it opens and does not close */
  bool indents;    /* the next line goes one level deeper */
} LineShape;

LineShape line_shape(const char *line);

/* How many more blocks of that kind `text` opens than it closes. */
int blocks_left_open(const char *text, Block block);

/* Where the innermost block of that kind that is open at the end of `text` starts, or -1. */
long block_open_at_end(const char *text, Block block);
