/* The kinds of block, and the words that open and close them. */
#pragma once

#include "lang/syntax/lexer.h"

typedef enum {
  BLOCK_NONE,
  BLOCK_FILE,
  BLOCK_LINE, /* a branch of a one-line IF */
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
} BlockKind;

typedef struct {
  const char *opener, *closer;
  Word word; /* the one that may follow END */
} BlockWords;

/* By BlockKind. */
extern const BlockWords block_words[];
