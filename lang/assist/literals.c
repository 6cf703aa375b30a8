#include "lang/assist/literals.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "lang/assist/tokens.h"
#include "lang/syntax/tree.h"

enum { MOST_DECIMALS = 9 };

/* Whether the minus sign at `minus` belongs to the number after it. */
static bool
is_sign(const Tokens *tokens, const Token *minus)
{
  if (minus->kind != TOKEN_OPERATOR || minus->op != OP_SUBTRACT || minus->end != minus[1].start)
    return false;
  if (minus == tokens->list.items || !token_ends_value(minus - 1))
    return true;
  /* DEFAULT -1 and PRINT -1 have a space before the sign and none after it. */
  bool is_first_word = minus - 1 == tokens->list.items;
  return minus[-1].kind == TOKEN_NAME && minus[-1].end < minus->start &&
         (is_first_word || minus[-1].word == WORD_DEFAULT || minus[-1].word == WORD_FROM ||
          minus[-1].word == WORD_STEP);
}

static NumberLiteral
describe_number(const Tokens *tokens, const Token *token)
{
  const char *text = tokens->text + token->start;
  NumberLiteral literal = {token->start, token->end, token->number, .is_hex = *text == '&'};
  if (!literal.is_hex) {
    size_t whole = strspn(text, "0123456789"), size = whole;
    if (text[whole] == '.') {
      size_t decimals = strspn(text + whole + 1, "0123456789");
      literal.decimals = (int)fmax(1, fmin((double)decimals, MOST_DECIMALS));
      size += 1 + decimals;
    }
    literal.end = token->start + (uint32_t)size;
    number_parse(text, size, &literal.value);
    if (token > tokens->list.items && is_sign(tokens, token - 1)) {
      literal.start--;
      literal.value = -literal.value;
    }
  }
  literal.follows_minus = literal.start > 0 && tokens->text[literal.start - 1] == '-';
  return literal;
}

bool
number_literal_at(const char *line, uint32_t offset, NumberLiteral *literal)
{
  Tokens tokens;
  tokens_read(&tokens, line, strlen(line));
  bool found = false;
  EACH_ITEM (const Token, token, &tokens.list)
    if (!found && token->kind == TOKEN_NUMBER) {
      *literal = describe_number(&tokens, token);
      found = literal->start <= offset && offset <= literal->end && fabs(literal->value) < 1e15;
    }
  tokens_free(&tokens);
  return found;
}

double
number_literal_step(const NumberLiteral *literal)
{
  if (literal->decimals == 0)
    return 1;
  return pow(10, -fmax(literal->decimals, fabs(literal->value) < 2 ? 2 : 1));
}

/* By way of whole numbers, since printf's point depends on the locale. */
static void
write_decimal(double value, int least_decimals, int most_decimals, Buffer *out)
{
  double scale = pow(10, most_decimals), scaled = round(fabs(value) * scale);
  if (value < 0 && scaled > 0)
    buffer_add_char(out, '-');
  buffer_format(out, "%.0f", floor(scaled / scale));

  double fraction = fmod(scaled, scale);
  int decimals = most_decimals;
  for (; decimals > least_decimals && fmod(fraction, 10) == 0; decimals--)
    fraction /= 10;
  if (decimals > 0)
    buffer_format(out, ".%0*.0f", decimals, fraction);
}

void
number_literal_write(const NumberLiteral *literal, double value, Buffer *out)
{
  if (literal->is_hex) {
    buffer_format(out, "&H%0*llX", (int)(literal->end - literal->start) - 2,
                  (unsigned long long)fmax(0, round(value)));
    return;
  }
  /* Two minus signs together are another operator in GLSL. */
  if (value < 0 && literal->follows_minus)
    buffer_add_char(out, ' ');
  write_decimal(value, literal->decimals, literal->decimals + 2, out);
}

/* Reads RGB(r, g, b) or RGBA(r, g, b, a). */
static bool
read_color_call(const Token *name, ColorLiteral *literal)
{
  if (name->kind != TOKEN_NAME || name[1].kind != TOKEN_OPEN_ROUND)
    return false;
  bool has_alpha = strcmp(name->name->text, "rgba") == 0;
  if (!has_alpha && strcmp(name->name->text, "rgb") != 0)
    return false;

  *literal = (ColorLiteral){name->start, .parts[3] = 1, .is_call = true, .has_alpha = has_alpha};
  const Token *token = name + 2;
  for (int part = 0, last = has_alpha ? 3 : 2; part <= last; part++, token += 2) {
    if (token->kind != TOKEN_NUMBER || token->number > 1 ||
        token[1].kind != (part == last ? TOKEN_CLOSE_ROUND : TOKEN_COMMA))
      return false;
    literal->parts[part] = token->number;
    literal->end = token[1].end;
  }
  return true;
}

void
color_literals_find(const char *line, ColorLiterals *found)
{
  if (!strchr(line, '#') && !strchr(line, '('))
    return;
  Tokens tokens;
  tokens_read(&tokens, line, strlen(line));
  EACH_ITEM (const Token, token, &tokens.list) {
    ColorLiteral literal = {token->start, token->end};
    if (token->kind == TOKEN_COLOR) {
      literal.has_alpha = token->end - token->start == strlen("#RRGGBBAA");
      for (int part = 0; part < 4; part++)
        literal.parts[part] = (token->color >> (24 - 8 * part) & 0xFF) / 255.0;
      ARRAY_PUSH(found, literal);
    } else if (read_color_call(token, &literal)) {
      ARRAY_PUSH(found, literal);
    }
  }
  tokens_free(&tokens);
}

void
color_literal_write(const ColorLiteral *literal, const double parts[4], Buffer *out)
{
  int count = literal->has_alpha || parts[3] < 1 ? 4 : 3;
  buffer_add_text(out, !literal->is_call ? "#" : count == 4 ? "RGBA(" : "RGB(");
  for (int part = 0; part < count; part++) {
    if (literal->is_call) {
      write_decimal(parts[part], 0, 3, out);
      buffer_add_text(out, part + 1 < count ? ", " : ")");
    } else {
      buffer_format(out, "%02X", (unsigned)lround(fmin(fmax(parts[part], 0), 1) * 255));
    }
  }
}

void
string_literal_write(const char *string, Buffer *out)
{
  buffer_add_char(out, '"');
  for (; *string; string++) {
    if (*string == '"')
      buffer_add_char(out, '"');
    buffer_add_char(out, *string);
  }
  buffer_add_char(out, '"');
}
