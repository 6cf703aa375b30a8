/* Cuts source text into tokens. It never fails: what it cannot read becomes a TOKEN_BAD. */
#pragma once

#include "lang/source.h"
#include "lang/syntax/names.h"

/* The words that the parser knows. Only those of the first list are reserved. */
/* clang-format off */
#define RESERVED_WORDS(X) \
  X(AND) X(CASE) X(CONST) X(DIM) X(DO) X(ELSE) X(ELSEIF) X(END) X(EXIT) X(FOR) X(FUNCTION) \
  X(GLOBAL) X(IF) X(LET) X(LOCAL) X(LOOP) X(MOD) X(NEXT) X(NOT) X(OR) X(REM) X(RETURN) \
  X(SELECT) X(SUB) X(THEN) X(TO) X(UNTIL) X(WEND) X(WHILE)

#define CONTEXTUAL_WORDS(X) \
  X(BEHAVIOR) X(CALL) X(COLOR) X(CONTINUE) X(DEFAULT) X(DRAWING) X(EACH) X(FROM) X(IMAGE) \
  X(IN) X(INCLUDE) X(IS) X(LIST) X(NUMBER) X(SET) X(SHADER) X(STEP) X(USE) X(VECTOR) X(WHEN)
/* clang-format on */

#define WORD_ENUMERATOR(word) WORD_##word,
typedef enum {
  WORD_NONE,
  RESERVED_WORDS(WORD_ENUMERATOR) CONTEXTUAL_WORDS(WORD_ENUMERATOR) WORD_COUNT
} Word;

typedef enum {
  TOKEN_END,     /* of the text */
  TOKEN_NEWLINE, /* also inside brackets, where the parser passes over it; not after a closing _ */
  TOKEN_COMMENT,
  TOKEN_BAD,
  TOKEN_NAME, /* any word, reserved or not */
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_COLOR,
  TOKEN_OPERATOR, /* ^ * / \ + - = <> < <= > >= */
  TOKEN_UPDATE,   /* += -= *= /= */
  TOKEN_OPEN_ROUND,
  TOKEN_CLOSE_ROUND,
  TOKEN_OPEN_SQUARE,
  TOKEN_CLOSE_SQUARE,
  TOKEN_OPEN_CURLY,
  TOKEN_CLOSE_CURLY,
  TOKEN_COMMA,
  TOKEN_SEMICOLON,
  TOKEN_COLON,
  TOKEN_DOT,
  TOKEN_AT,
  TOKEN_PROPERTIES, /* !! */
} TokenKind;

typedef struct {
  uint8_t kind; /* TokenKind */
  uint8_t word; /* Word, for TOKEN_NAME */
  uint8_t op;   /* Operator, for TOKEN_OPERATOR, TOKEN_UPDATE and the words MOD, AND and OR */
  uint32_t start, end;
  union {
    double number;
    uint32_t color;
    Name *name;            /* a word in lower case, or a string's contents */
    const char *complaint; /* of TOKEN_BAD: untranslated, with at most a %s for its text */
  };
} Token;

typedef struct {
  const char *text; /* has a zero byte after its size */
  uint32_t size, offset;
  Names *names;
  uint8_t previous; /* TokenKind */
  uint32_t open_brackets;
  bool continues; /* a closing _ has been read, and the line end after it not yet */
} Lexer;

Lexer lexer_start(const char *text, uint32_t size, Names *names);

/* Gives TOKEN_END for ever once the text is used up. */
Token lexer_next(Lexer *lexer);

/* In capitals. */
const char *word_text(Word word);

static inline bool
word_is_reserved(Word word)
{
  return word != WORD_NONE && word <= WORD_WHILE;
}

static inline bool
token_opens(TokenKind kind)
{
  return kind == TOKEN_OPEN_ROUND || kind == TOKEN_OPEN_SQUARE || kind == TOKEN_OPEN_CURLY;
}

static inline bool
token_closes(TokenKind kind)
{
  return kind == TOKEN_CLOSE_ROUND || kind == TOKEN_CLOSE_SQUARE || kind == TOKEN_CLOSE_CURLY;
}
