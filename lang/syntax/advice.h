/* What to write in place of the words of QBasic, GLSL and other languages. */
#pragma once

/* Where the word stands. A game may well have its own `width` or `draw`, so each word is known only
 * where the other language has it. */
typedef enum {
  WORD_AS_COMMAND = 1 << 0,
  WORD_AS_FUNCTION = 1 << 1,
  WORD_AS_VALUE = 1 << 2,
  WORD_AS_TARGET = 1 << 3, /* with brackets, before “=” */
  /* In a line that cannot be read: */
  WORD_IN_ODD_LINE = 1 << 4, /* where reading stops, or at the start and before another word */
  WORD_STARTS_ODD_LINE = 1 << 5,
  WORD_BEFORE_ODD_WORD = 1 << 6,
} WordUse;

/* `word` is in lower case. Gives a translated message, or NULL. */
const char *advice_for_word(const char *word, WordUse use);
