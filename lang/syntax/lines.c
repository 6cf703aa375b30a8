#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "lang/syntax/advice.h"
#include "lang/syntax/parser.h"

enum { LONGEST_QUOTED = 40 };

static Token
next_token(Parser *parser)
{
  Token token = lexer_next(&parser->lexer);
  if (token.kind != TOKEN_COMMENT)
    return token;
  ARRAY_PUSH(&parser->source->comments, parser_span(parser, &token));
  return lexer_next(&parser->lexer);
}

typedef enum { GOES_ON, MAY_BE_STATEMENT, IS_STATEMENT } LineStart;

/* Judges the text after a line end inside brackets. `before` is the token before that line end. */
static LineStart
judge_line_start(Lexer lexer, const Token *before)
{
  Token first = lexer_next(&lexer);
  if (first.kind != TOKEN_NAME || first.op != OP_NONE || first.word == WORD_NOT)
    return GOES_ON;
  Token second = lexer_next(&lexer);
  if (second.kind == TOKEN_COLON || before->kind == TOKEN_DOT)
    return GOES_ON;
  if (word_is_reserved(first.word) || second.kind == TOKEN_UPDATE)
    return IS_STATEMENT;
  bool is_item = before->kind == TOKEN_COMMA && !token_is_operator(&second, OP_EQUAL) &&
                 second.kind != TOKEN_NAME && second.kind != TOKEN_STRING &&
                 second.kind != TOKEN_NUMBER;
  return is_item ? GOES_ON : MAY_BE_STATEMENT;
}

/* A line end to come back to. */
typedef struct {
  Lexer lexer;
  Token newline;
  size_t token_count, comment_count;
} Checkpoint;

/* A line goes on while a bracket is open. If that bracket turns out never to close, the line ends
 * before the first thing that looked like a statement, so that one mistake spoils only one line. */
static Token
read_line(Parser *parser)
{
  Checkpoint checkpoint = {0};
  Token token;
  parser->lexer.open_brackets = 0;
  while ((token = next_token(parser)).kind != TOKEN_END) {
    if (token.kind != TOKEN_NEWLINE) {
      ARRAY_PUSH(&parser->line, token);
      continue;
    }
    if (parser->line.count == 0)
      continue;
    if (parser->lexer.open_brackets == 0)
      return token;

    LineStart start = judge_line_start(parser->lexer, &ARRAY_LAST(&parser->line));
    if (start != GOES_ON && checkpoint.token_count == 0)
      checkpoint =
          (Checkpoint){parser->lexer, token, parser->line.count, parser->source->comments.count};
    bool is_doubtful = start == MAY_BE_STATEMENT && token.start < parser->unclosed_until;
    if (start == IS_STATEMENT || is_doubtful)
      break;
  }

  if (checkpoint.token_count == 0 || parser->lexer.open_brackets == 0)
    return token;
  if (token.start > parser->unclosed_until)
    parser->unclosed_until = token.start;
  parser->lexer = checkpoint.lexer;
  parser->line.count = checkpoint.token_count;
  parser->source->comments.count = checkpoint.comment_count;
  return checkpoint.newline;
}

void
parser_next_line(Parser *parser)
{
  parser->line.count = 0;
  parser->failed = parser->gave_up;
  if (parser->gave_up)
    parser->lexer.offset = parser->lexer.size;
  Token end = read_line(parser);
  ARRAY_PUSH(&parser->line, end);
  parser->token = parser->line.items;
}

void
parser_start(Parser *parser, ParseJob *job, Source *source)
{
  *parser = (Parser){.job = job,
                     .source = source,
                     .lexer = lexer_start(source->text, source->size, job->names),
                     .hashing = true};
  parser_next_line(parser);
}

void
parser_finish(Parser *parser)
{
  ARRAY_FREE(&parser->line);
}

static void
hash_token(Parser *parser, const Token *token)
{
  uint64_t hash = hash_byte(parser->job->code_hash,
                            (uint8_t)(token->kind + (token == parser->line.items ? 0x80 : 0)));
  if (token->kind == TOKEN_NAME)
    hash = hash_bytes(hash, &token->name->hash, sizeof token->name->hash);
  else
    hash = hash_bytes(hash, parser->source->text + token->start, token->end - token->start);
  parser->job->code_hash = hash;
}

Token
parser_take(Parser *parser)
{
  const Token *token = parser->token;
  if (!token_ends_line(token)) {
    if (parser->hashing)
      hash_token(parser, token);
    parser->last_end = token->end;
    parser->token++;
  }
  return *token;
}

void
parser_skip_line(Parser *parser)
{
  while (!token_ends_line(parser->token))
    parser_take(parser);
}

bool
parser_accept(Parser *parser, TokenKind kind)
{
  if (parser->token->kind != kind)
    return false;
  parser_take(parser);
  return true;
}

bool
parser_accept_word(Parser *parser, Word word)
{
  return parser->token->word == word && parser_accept(parser, TOKEN_NAME);
}

const Token *
token_after_brackets(const Token *open)
{
  const Token *token = open + 1;
  for (size_t depth = 1; depth > 0 && !token_ends_line(token); token++) {
    depth += token_opens(token->kind);
    depth -= token_closes(token->kind);
  }
  return token;
}

Span
parser_span(const Parser *parser, const Token *token)
{
  return (Span){parser->source->file, token->start, token->end};
}

const char *
parser_text(const Parser *parser, const Token *token)
{
  const char *text = parser->source->text + token->start;
  size_t size = token->end - token->start;
  if (size <= LONGEST_QUOTED)
    return arena_copy(parser->job->arena, text, size);
  return arena_format(parser->job->arena, "%.*s…", (int)utf8_valid_size(text, LONGEST_QUOTED),
                      text);
}

Node *
parser_node(Parser *parser, NodeKind kind)
{
  Node *node = ARENA_NEW(parser->job->arena, Node);
  uint32_t start = token_ends_line(parser->token) ? parser->last_end : parser->token->start;
  node->kind = (uint8_t)kind;
  node->span = (Span){parser->source->file, start, start};
  return node;
}

Node *
parser_close(const Parser *parser, Node *node)
{
  if (parser->last_end > node->span.start)
    node->span.end = parser->last_end;
  return node;
}

void
parser_take_word(Parser *parser, Node *node)
{
  Token word = parser_take(parser);
  node->name = word.name;
  node->name_start = word.start;
  node->name_end = word.end;
}

void
parser_leave_unnamed(Parser *parser, Node *node)
{
  node->name = names_add_exact(parser->job->names, "", 0);
  node->name_start = node->name_end = parser->last_end;
}

bool
parser_take_name(Parser *parser, Node *node, const char *wanted)
{
  const Token *token = parser->token;
  if (token_is_free_name(token)) {
    parser_take_word(parser, node);
    return true;
  }
  if (token->kind == TOKEN_NAME)
    parser_fail(parser, parser_span(parser, token),
                _("%s is a reserved word, so it cannot be a name. Choose another"),
                word_text(token->word));
  else
    parser_expected(parser, _(wanted));
  return false;
}

bool
parser_fail(Parser *parser, Span span, const char *format, ...)
{
  if (parser->failed)
    return false;
  parser->failed = true;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add(parser->job->diagnostics, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
  return true;
}

/* What was surely meant by a TOKEN_BAD, or NULL. */
static const char *
mend_bad_token(const Parser *parser, const Token *token)
{
  static const char *const mends[][2] = {
      {"==", "="},   {"=>", ">="}, {"=<", "<="}, {"!=", "<>"}, {"**", "^"},
      {"&&", "AND"}, {"||", "OR"}, {"–", "-"},   {"—", "-"},   {"−", "-"},
  };
  const char *text = arena_copy(parser->job->arena, parser->source->text + token->start,
                                token->end - token->start);
  for (size_t i = 0; i < COUNT_OF(mends); i++)
    if (strcmp(text, mends[i][0]) == 0)
      return mends[i][1];

  size_t size = strlen(text), quote = strlen("“");
  if (size >= 2 * quote && strncmp(text, "“", quote) == 0 && strcmp(text + size - quote, "”") == 0)
    return arena_format(parser->job->arena, "\"%.*s\"", (int)(size - 2 * quote), text + quote);
  return NULL;
}

static bool
complain_of(Parser *parser, const Token *token)
{
  Span span = parser_span(parser, token);
  if (!parser_fail(parser, span, _(token->complaint), parser_text(parser, token)))
    return false;
  const char *mended = mend_bad_token(parser, token);
  if (mended)
    diagnostics_offer_name(parser->job->diagnostics, span, mended);
  return true;
}

/* A line that cannot be read may be good code in another BASIC. */
static bool
advise_on(Parser *parser, const Token *token, WordUse use)
{
  const char *advice = token->kind == TOKEN_NAME && !token->name->is_assigned
                           ? advice_for_word(token->name->text, use)
                           : NULL;
  return advice && parser_fail(parser, parser_span(parser, token), "%s", advice);
}

bool
parser_expected(Parser *parser, const char *wanted)
{
  const Token *token = parser->token, *first = parser->line.items;
  if (parser->failed)
    return false;
  if (token > first && advise_on(parser, first, WORD_STARTS_ODD_LINE))
    return true;
  if (token->kind == TOKEN_BAD)
    return complain_of(parser, token);
  if (advise_on(parser, token, WORD_IN_ODD_LINE) ||
      (token > first && advise_on(parser, token - 1, WORD_BEFORE_ODD_WORD)) ||
      (token > first && first[1].kind == TOKEN_NAME && advise_on(parser, first, WORD_IN_ODD_LINE)))
    return true;
  if (token_ends_line(token))
    return parser_fail(parser, parser_span(parser, token > first ? token - 1 : token),
                       _("this line ends too soon. Add %s"), wanted);
  return parser_fail(parser, parser_span(parser, token), _("“%s” does not fit here. Write %s"),
                     parser_text(parser, token), wanted);
}
