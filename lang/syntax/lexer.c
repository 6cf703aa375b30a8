#include "lang/syntax/lexer.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"
#include "lang/syntax/tree.h"

#define WORD_TEXT(word) #word,
static const char *const word_texts[] = {"", RESERVED_WORDS(WORD_TEXT) CONTEXTUAL_WORDS(WORD_TEXT)};

const char *
word_text(Word word)
{
  return word_texts[word];
}

Lexer
lexer_start(const char *text, uint32_t size, Names *names)
{
  for (int word = WORD_NONE + 1; word < WORD_COUNT; word++)
    names_add_folded(names, word_texts[word], strlen(word_texts[word]))->word = (uint8_t)word;
  return (Lexer){.text = text, .size = size, .names = names, .previous = TOKEN_NEWLINE};
}

static bool
is_wide_space(uint32_t c)
{
  return c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x2060 || c == 0x3000 ||
         c == 0xFEFF;
}

/* Beyond ASCII, everything outside the blocks of punctuation and symbols is taken for a letter. */
static bool
is_wide_letter(uint32_t c)
{
  static const uint32_t others[][2] = {
      {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},     {0xBB, 0xBF},     {0xD7, 0xD7},
      {0xF7, 0xF7},     {0x2000, 0x200B}, {0x200E, 0x2BFF}, {0x3000, 0x3004}, {0x3008, 0x3020},
      {0xE000, 0xF8FF}, {0xFE00, 0xFE6F}, {0xFEFF, 0xFF20}, {0xFFF0, 0xFFFF}, {0x1F000, 0x1FAFF},
  };
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (c >= others[i][0] && c <= others[i][1])
      return false;
  return true;
}

static bool
is_ascii_name_byte(char c)
{
  return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || ascii_is_digit(c) || c == '_';
}

/* Gives the code point at `at`, and in `after` the offset that follows it. */
static uint32_t
code_point_at(const Lexer *lexer, uint32_t at, uint32_t *after)
{
  size_t offset = at;
  uint32_t c = utf8_next(lexer->text, lexer->size, &offset);
  *after = (uint32_t)offset;
  return c;
}

static uint32_t
skip_spaces(const Lexer *lexer, uint32_t at)
{
  for (uint32_t after;; at = after) {
    char c = lexer->text[at];
    if (c == ' ' || c == '\t' || c == '\f')
      after = at + 1;
    else if ((uint8_t)c < 0x80 || !is_wide_space(code_point_at(lexer, at, &after)))
      return at;
  }
}

static uint32_t
skip_name(const Lexer *lexer, uint32_t at)
{
  for (uint32_t after;; at = after) {
    char c = lexer->text[at];
    if (is_ascii_name_byte(c))
      after = at + 1;
    else if ((uint8_t)c < 0x80 || !is_wide_letter(code_point_at(lexer, at, &after)))
      return at;
  }
}

static uint32_t
line_end(const Lexer *lexer, uint32_t at)
{
  return at + (uint32_t)strcspn(lexer->text + at, "\r\n");
}

static Token
plain(TokenKind kind, uint32_t start, uint32_t end)
{
  return (Token){.kind = (uint8_t)kind, .start = start, .end = end};
}

static Token
bad(uint32_t start, uint32_t end, const char *complaint)
{
  return (Token){.kind = TOKEN_BAD, .start = start, .end = end, .complaint = complaint};
}

/* Whether the REM that ends at `at` is meant as a name. "REM =====" is still a comment. */
static bool
rem_is_name(const Lexer *lexer, uint32_t at)
{
  const char *text = lexer->text;
  at = skip_spaces(lexer, at);
  if (lexer->previous == TOKEN_DOT || (lexer->open_brackets > 0 && text[at] == ':'))
    return true;

  if (text[at] && strchr("+-*/", text[at]))
    at++;
  if (text[at] != '=')
    return false;
  at = skip_spaces(lexer, at + 1);
  at += text[at] == '-';
  return skip_name(lexer, at) > at || (text[at] && strchr("\"([{#.", text[at]));
}

static Token
read_name(Lexer *lexer, uint32_t start, uint32_t end)
{
  end += lexer->text[end] == '$';
  Token token = plain(TOKEN_NAME, start, end);
  token.name = names_add_folded(lexer->names, lexer->text + start, end - start);
  token.word = token.name->word;
  switch (token.word) {
  case WORD_REM:
    return rem_is_name(lexer, end) ? token : plain(TOKEN_COMMENT, start, line_end(lexer, end));
  case WORD_MOD: token.op = OP_MOD; break;
  case WORD_AND: token.op = OP_AND; break;
  case WORD_OR: token.op = OP_OR; break;
  default: break;
  }
  return token;
}

static Token
read_number(const Lexer *lexer, uint32_t start)
{
  Token token = plain(TOKEN_NUMBER, start, start);
  token.end += (uint32_t)number_parse(lexer->text + start, lexer->size - start, &token.number);
  if (isinf(token.number))
    return bad(start, token.end, N_("this number is too large. The largest is about 1e308"));
  if (lexer->text[start] == '0' && ascii_lower(lexer->text[start + 1]) == 'x')
    return bad(start, skip_name(lexer, start),
               N_("a hexadecimal number starts with &H, as in &HFF"));
  return token;
}

/* Gives false unless all the bytes from `start` to `end` are hexadecimal digits. */
static bool
read_hex(const char *text, uint32_t start, uint32_t end, double *value)
{
  return number_parse_hex(text + start, value) == end - start && end > start && isfinite(*value);
}

static Token
read_hex_number(const Lexer *lexer, uint32_t start)
{
  Token token = plain(TOKEN_NUMBER, start, skip_name(lexer, start + 2));
  if (read_hex(lexer->text, start + 2, token.end, &token.number))
    return token;
  return bad(start, token.end,
             N_("“%s” is not a hexadecimal number. After &H, write the digits 0 to 9 and A to F"));
}

static Token
read_color(const Lexer *lexer, uint32_t start)
{
  Token token = plain(TOKEN_COLOR, start, skip_name(lexer, start + 1));
  uint32_t digits = token.end - start - 1;
  double value;
  if (digits == 0)
    return bad(start, token.end,
               N_("“#” starts a color such as #FF8000. A comment starts with ' instead"));
  if ((digits != 6 && digits != 8) || !read_hex(lexer->text, start + 1, token.end, &value))
    return bad(
        start, token.end,
        N_("“%s” is not a color. Write 6 or 8 of the digits 0 to 9 and A to F, as in #FF8000"));
  token.color = digits == 6 ? (uint32_t)value << 8 | 0xFF : (uint32_t)value;
  return token;
}

static Token
read_string(Lexer *lexer, uint32_t start)
{
  const char *text = lexer->text;
  Buffer contents = {0};
  uint32_t at = start + 1;
  for (;;) {
    uint32_t run = (uint32_t)strcspn(text + at, "\"\r\n");
    buffer_add(&contents, text + at, run);
    at += run;
    if (text[at] != '"' || text[at + 1] != '"')
      break;
    buffer_add_char(&contents, '"');
    at += 2;
  }

  Token token = plain(TOKEN_STRING, start, at + 1);
  if (text[at] == '"')
    token.name = names_add_exact(lexer->names, contents.data, contents.size);
  else if (strstr(contents.data, "”") || strstr(contents.data, "“"))
    token = bad(start, at,
                N_("a curly quote does not end a string. Close it with a straight quote: \""));
  else
    token = bad(start, at,
                N_("this string is never closed. Put a quote (\") at its end, on the same line"));
  buffer_free(&contents);
  return token;
}

static bool
is_curly_double_quote(uint32_t c)
{
  return (c >= 0x201C && c <= 0x201F) || c == 0xAB || c == 0xBB;
}

static Token
read_stray(const Lexer *lexer, uint32_t start)
{
  uint32_t end, c = code_point_at(lexer, start, &end);
  if (is_curly_double_quote(c)) {
    for (uint32_t last = line_end(lexer, start); end < last;) {
      c = code_point_at(lexer, end, &end);
      if (c == '"' || is_curly_double_quote(c))
        break;
    }
    return bad(
        start, end,
        N_("these are curly quotes, as a word processor makes them. Write straight quotes round a string: \""));
  }
  if ((c >= 0x2018 && c <= 0x201B) || c == 0xB4)
    return bad(
        start, line_end(lexer, start),
        N_("this is a curly quote, as a word processor makes it. Start a comment with a straight one: '"));
  if (c == 0x2013 || c == 0x2014 || c == 0x2212)
    return bad(
        start, end,
        N_("“%s” is a dash, as a word processor makes it. Write the minus sign from the keyboard: -"));
  if (c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x200E && c <= 0x200F) ||
      (c >= 0x2028 && c <= 0x202E))
    return bad(start, end,
               N_("there is an invisible character here. Delete it, or type the line again"));
  return bad(start, end, N_("“%s” has no meaning here. Remove it, or put it inside a string"));
}

/* Longer spellings come first. Those with a complaint are habits from other languages. */
static const struct {
  char text[3];
  uint8_t kind, op;
  const char *complaint;
} signs[] = {
    {"(", TOKEN_OPEN_ROUND},
    {")", TOKEN_CLOSE_ROUND},
    {",", TOKEN_COMMA},
    {"==", TOKEN_BAD, 0, N_("one “=” is enough to compare two values")},
    {"=>", TOKEN_BAD, 0, N_("the signs go the other way round. Write “>=”")},
    {"=<", TOKEN_BAD, 0, N_("the signs go the other way round. Write “<=”")},
    {"=", TOKEN_OPERATOR, OP_EQUAL},
    {".", TOKEN_DOT},
    {"+=", TOKEN_UPDATE, OP_ADD},
    {"+", TOKEN_OPERATOR, OP_ADD},
    {"-=", TOKEN_UPDATE, OP_SUBTRACT},
    {"-", TOKEN_OPERATOR, OP_SUBTRACT},
    {"*=", TOKEN_UPDATE, OP_MULTIPLY},
    {"**", TOKEN_BAD, 0, N_("a power is written with “^”, as in x ^ 2")},
    {"*", TOKEN_OPERATOR, OP_MULTIPLY},
    {"/=", TOKEN_UPDATE, OP_DIVIDE},
    {"//", TOKEN_BAD, 0,
     N_("“//” means nothing in BASIC. Start a comment with ', or divide and round down with \\")},
    {"/", TOKEN_OPERATOR, OP_DIVIDE},
    {"[", TOKEN_OPEN_SQUARE},
    {"]", TOKEN_CLOSE_SQUARE},
    {":", TOKEN_COLON},
    {"<=", TOKEN_OPERATOR, OP_LESS_EQUAL},
    {"<>", TOKEN_OPERATOR, OP_NOT_EQUAL},
    {"<", TOKEN_OPERATOR, OP_LESS},
    {">=", TOKEN_OPERATOR, OP_GREATER_EQUAL},
    {">", TOKEN_OPERATOR, OP_GREATER},
    {"{", TOKEN_OPEN_CURLY},
    {"}", TOKEN_CLOSE_CURLY},
    {";", TOKEN_SEMICOLON},
    {"\\", TOKEN_OPERATOR, OP_FLOOR_DIVIDE},
    {"^", TOKEN_OPERATOR, OP_POWER},
    {"@", TOKEN_AT},
    {"!!", TOKEN_PROPERTIES},
    {"!=", TOKEN_BAD, 0, N_("“is not equal to” is written “<>”")},
    {"!", TOKEN_BAD, 0,
     N_("a single “!” means nothing. Write “!!” before properties, or NOT before a condition")},
    {"&&", TOKEN_BAD, 0, N_("write AND to ask for both conditions")},
    {"||", TOKEN_BAD, 0, N_("write OR to ask for either condition")},
    {"&", TOKEN_BAD, 0,
     N_("“&” means nothing on its own. Join strings with “+”, or conditions with AND")},
    {"%", TOKEN_BAD, 0,
     N_("this sign means nothing in Sheen. The remainder of a division is written MOD, and names need no type sign")},
};

static Token
read_sign(const Lexer *lexer, uint32_t start)
{
  const char *text = lexer->text + start;
  for (size_t i = 0; i < COUNT_OF(signs); i++) {
    const char *sign = signs[i].text;
    if (sign[0] == text[0] && (!sign[1] || sign[1] == text[1]))
      return (Token){.kind = signs[i].kind,
                     .op = signs[i].op,
                     .start = start,
                     .end = start + (sign[1] ? 2 : 1),
                     .complaint = signs[i].complaint};
  }
  return read_stray(lexer, start);
}

static Token
read_token(Lexer *lexer, uint32_t start)
{
  const char *text = lexer->text + start;
  if (start >= lexer->size)
    return plain(TOKEN_END, lexer->size, lexer->size);
  if (text[0] == '\n' || text[0] == '\r')
    return plain(TOKEN_NEWLINE, start, start + (text[0] == '\r' && text[1] == '\n' ? 2 : 1));
  if (ascii_is_digit(text[0]) || (text[0] == '.' && ascii_is_digit(text[1])))
    return read_number(lexer, start);

  uint32_t name_end = skip_name(lexer, start);
  if (name_end > start)
    return read_name(lexer, start, name_end);
  switch (text[0]) {
  case '\'': return plain(TOKEN_COMMENT, start, line_end(lexer, start));
  case '"': return read_string(lexer, start);
  case '#': return read_color(lexer, start);
  case '&':
    return ascii_lower(text[1]) == 'h' ? read_hex_number(lexer, start) : read_sign(lexer, start);
  default: return read_sign(lexer, start);
  }
}

/* A lone _ with nothing but a comment after it. */
static bool
is_continuation(const Lexer *lexer, const Token *token)
{
  return token->kind == TOKEN_NAME && token->end == token->start + 1 &&
         lexer->text[token->start] == '_' &&
         strchr("'\r\n", lexer->text[skip_spaces(lexer, token->end)]);
}

Token
lexer_next(Lexer *lexer)
{
  Token token;
  for (;;) {
    token = read_token(lexer, skip_spaces(lexer, lexer->offset));
    lexer->offset = token.end;
    if (is_continuation(lexer, &token))
      lexer->continues = true;
    else if (token.kind == TOKEN_NEWLINE && lexer->continues)
      lexer->continues = false;
    else
      break;
  }

  if (token_opens(token.kind))
    lexer->open_brackets++;
  else if (token_closes(token.kind) && lexer->open_brackets > 0)
    lexer->open_brackets--;
  lexer->previous = token.kind;
  return token;
}
