#include "lang/assist/subject.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/assist/mentions.h"
#include "lang/assist/place.h"
#include "lang/assist/tokens.h"

static const char *
guide_for(Word word)
{
  switch (word) {
  case WORD_NONE: return NULL;
  case WORD_BEHAVIOR: return "games.md";
  case WORD_CALL:
  case WORD_CONTINUE:
  case WORD_EACH:
  case WORD_IN:
  case WORD_INCLUDE:
  case WORD_IS:
  case WORD_STEP: return "language.md";
  default: return word_is_reserved(word) ? "language.md" : "shaders.md";
  }
}

/* Copies the word that touches `offset`, and gives where it ends. */
static uint32_t
read_word(const Source *source, uint32_t offset, Subject *subject)
{
  Span line = source_line(source, source_position(source, offset).line);
  Tokens tokens;
  tokens_read(&tokens, source->text + line.start, line.end - line.start);
  uint32_t end = offset;
  EACH_ITEM (const Token, token, &tokens.list) {
    Span span = {source->file, line.start + token->start, line.start + token->end};
    if (token->kind != TOKEN_NAME || !span_touches(span, source->file, offset) ||
        token->name->size >= sizeof subject->words)
      continue;
    subject->guide = guide_for(token->word);
    const char *text = subject->guide ? word_text(token->word) : token->name->text;
    memcpy(subject->words, text, token->name->size + 1);
    end = span.end;
  }
  tokens_free(&tokens);
  return end;
}

Subject
subject_at(const Program *program, uint32_t file, uint32_t offset)
{
  Subject subject = {0};
  Place place = place_at(program, file, read_word(program->sources.items[file], offset, &subject));
  Mention mention;
  bool is_known = mention_at(program, file, offset, &mention);

  if (is_known && mention.symbol && mention.symbol->kind == SYMBOL_BUILTIN)
    return (Subject){mention.symbol->builtin};
  if (place.owner)
    return (Subject){place.owner};
  if (!is_known && subject.words[0] && !subject.guide)
    subject.builtin = library_find(program->library, subject.words, place.where);
  /* The program's own names are not in the manual, but the call that they stand in may be. */
  if (is_known || !subject.words[0])
    return (Subject){place.builtin};
  return subject;
}
