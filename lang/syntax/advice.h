/* What to write instead of words from other BASICs and other languages. */
#pragma once

/* A translated message for the lower-case `word`, or NULL if there is nothing to say. */
const char *advice_for_word(const char *word);
