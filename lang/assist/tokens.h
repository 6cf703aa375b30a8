/* A piece of text as a row of tokens. Help with half-typed code works on these, where the tree has
 * nothing to say yet. */
#pragma once

#include "lang/syntax/lexer.h"

/* It points into itself, so it must stay where it was read. */
typedef struct {
  ARRAY(Token) list; /* the last is TOKEN_END */
  char *text;        /* a copy */
  Arena arena;
  Names names;
} Tokens;

void tokens_read(Tokens *tokens, const char *text, size_t size);
void tokens_free(Tokens *tokens);

static inline bool
token_is_word(const Token *token, Word word)
{
  return token->kind == TOKEN_NAME && token->word == word;
}

static inline bool
token_is_reserved(const Token *token)
{
  return token->kind == TOKEN_NAME && word_is_reserved(token->word);
}

static inline bool
token_ends_line(const Token *token)
{
  return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_COMMENT || token->kind == TOKEN_END;
}

/* Whether a value may end with it, so that a minus sign after it subtracts. */
static inline bool
token_ends_value(const Token *token)
{
  return token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING || token->kind == TOKEN_COLOR ||
         token_closes(token->kind) || (token->kind == TOKEN_NAME && !token_is_reserved(token));
}
