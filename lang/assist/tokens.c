#include "lang/assist/tokens.h"

void
tokens_read(Tokens *tokens, const char *text, size_t size)
{
  *tokens = (Tokens){.text = memory_copy(text, size)};
  tokens->names.arena = &tokens->arena;
  Lexer lexer = lexer_start(tokens->text, (uint32_t)size, &tokens->names);
  do
    ARRAY_PUSH(&tokens->list, lexer_next(&lexer));
  while (ARRAY_LAST(&tokens->list).kind != TOKEN_END);
}

void
tokens_free(Tokens *tokens)
{
  ARRAY_FREE(&tokens->list);
  names_free(&tokens->names);
  arena_free(&tokens->arena);
  free(tokens->text);
}
