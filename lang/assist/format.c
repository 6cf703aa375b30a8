#include "lang/assist/format.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/assist/blocks.h"
#include "lang/assist/mentions.h"
#include "lang/syntax/tree.h"

enum { MOST_EMPTY_LINES = 2 };

/* What the tree knows of the token that starts at a byte. */
enum {
  MARK_OWN_NAME = 1 << 0,
  MARK_BUILTIN = 1 << 1,
  MARK_PROPERTY = 1 << 2,
  MARK_COMMAND = 1 << 3, /* what follows it is no bracketed argument list */
  MARK_SIGN = 1 << 4,
};

typedef struct {
  BlockKind block;
  const Token *opener;
  int levels; /* a SELECT takes two once its first CASE has come */
} OpenBlock;

typedef struct {
  const Source *source;
  Edits *edits;
  Tokens tokens;
  uint8_t *marks;
  ARRAY(OpenBlock) blocks;
  ARRAY(const Token *) brackets;
  int *hanging; /* for each token that opens a bracket, the level of its line */
  int level, line_level, statement_level;
  bool has_begun; /* something other than empty lines has come */
  const Token *fault;
  Buffer scratch;
} Formatter;

static void
mark_mention(const Mention *mention, void *context)
{
  Formatter *formatter = context;
  if (mention->span.file != formatter->source->file || mention->kind == MENTION_ASSET)
    return;
  uint8_t mark = mention->kind == MENTION_PROPERTY ? MARK_PROPERTY : MARK_OWN_NAME;
  if (mention->symbol && mention->symbol->kind == SYMBOL_BUILTIN)
    mark = MARK_BUILTIN;
  const Node *node = mention->node;
  if ((node->kind == NODE_CALL && !(node->flags & NODE_IS_BRACKETED)) ||
      (mark == MARK_BUILTIN && mention->symbol->builtin->form == BUILTIN_COMMAND))
    mark |= MARK_COMMAND;
  memset(formatter->marks + mention->span.start, mark, mention->span.end - mention->span.start);
}

static bool
mark_sign(Node *node, void *context)
{
  Formatter *formatter = context;
  if (node->kind == NODE_UNARY && node->op == OP_NEGATE &&
      node->span.file == formatter->source->file)
    formatter->marks[node->span.start] = MARK_SIGN;
  return true;
}

static void
replace(Formatter *formatter, uint32_t start, uint32_t end, const char *text)
{
  if (strlen(text) != end - start ||
      memcmp(text, formatter->source->text + start, end - start) != 0)
    edits_add(formatter->edits, (Span){formatter->source->file, start, end}, text);
}

static bool
is_keyword(const Formatter *formatter, const Token *token)
{
  return token->kind == TOKEN_NAME && token->word != WORD_NONE && !formatter->marks[token->start];
}

static void
format_case(Formatter *formatter, const Token *token)
{
  uint8_t mark = formatter->marks[token->start];
  bool is_hex = token->kind == TOKEN_NUMBER && formatter->source->text[token->start] == '&';
  bool upper = is_keyword(formatter, token) || token->kind == TOKEN_COLOR || is_hex ||
               (token->kind == TOKEN_NAME && mark & MARK_BUILTIN);
  if (!upper && !(mark & MARK_PROPERTY))
    return;

  buffer_truncate(&formatter->scratch, 0);
  for (uint32_t at = token->start; at < token->end; at++) {
    char letter = formatter->source->text[at];
    buffer_add_char(&formatter->scratch, upper ? ascii_upper(letter) : ascii_lower(letter));
  }
  replace(formatter, token->start, token->end, buffer_text(&formatter->scratch));
}

/* Whether a space goes between `token` and the one before it, on one line. */
static bool
wants_space(const Formatter *formatter, const Token *token)
{
  const Token *before = token - 1;
  uint8_t mark = formatter->marks[before->start];
  if (token_opens(before->kind) || token_closes(token->kind) || mark & MARK_SIGN ||
      before->kind == TOKEN_AT)
    return false;
  /* Beside a number, a dot could become its point. */
  if (token->kind == TOKEN_DOT || before->kind == TOKEN_DOT)
    return before->end < token->start &&
           (before->kind == TOKEN_NUMBER || token->kind == TOKEN_NUMBER);
  if (token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMICOLON)
    return false;
  if (token->kind == TOKEN_COLON)
    return formatter->brackets.count == 0; /* between statements, not in a map */
  if (token->kind == TOKEN_OPEN_ROUND || token->kind == TOKEN_OPEN_SQUARE) {
    if (before->kind != TOKEN_NAME)
      return !token_ends_value(before);
    return is_keyword(formatter, before) || mark & MARK_COMMAND;
  }
  return true;
}

static void
format_indent(Formatter *formatter, uint32_t start, const Token *token)
{
  int level = formatter->statement_level;
  if (formatter->brackets.count > 0) {
    const Token *bracket = ARRAY_LAST(&formatter->brackets);
    level = formatter->hanging[bracket - formatter->tokens.list.items] + !token_closes(token->kind);
  } else if (start > 0 && token > formatter->tokens.list.items && token[-1].end < start) {
    level++; /* after a closing _ */
  }
  formatter->line_level = level;

  buffer_truncate(&formatter->scratch, 0);
  buffer_format(&formatter->scratch, "%*s", level * INDENT_WIDTH, "");
  replace(formatter, start, token->start, buffer_text(&formatter->scratch));
}

static void
format_line_end(Formatter *formatter, uint32_t start, const Token *token, bool is_empty)
{
  const Token *next = token;
  while (is_empty && next->kind == TOKEN_NEWLINE && next - token <= MOST_EMPTY_LINES)
    next++;
  bool is_spare = is_empty && (!formatter->has_begun || next - token > MOST_EMPTY_LINES);
  uint32_t end = is_spare ? token->end : token->start;
  /* A lone CR and a lone LF, once side by side, would be one line end. */
  const char *text = formatter->source->text;
  if (start == 0 || text[start - 1] != '\r' || text[end] != '\n')
    replace(formatter, start, end, "");
}

/* Formats the token and the gap before it. */
static void
format_token(Formatter *formatter, const Token *token)
{
  const Source *source = formatter->source;
  bool is_first = token == formatter->tokens.list.items;
  uint32_t start = is_first ? source->line_starts.items[0] : token[-1].end;
  bool starts_line = is_first || token[-1].kind == TOKEN_NEWLINE;

  /* A line end in the gap follows a closing _, which stays as it is. */
  for (uint32_t at = start; at < token->start; at++)
    if (source->text[at] == '\n' || source->text[at] == '\r') {
      start = at + 1;
      starts_line = true;
    }

  if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END) {
    format_line_end(formatter, start, token, is_first || token[-1].kind == TOKEN_NEWLINE);
    return;
  }
  formatter->has_begun = true;
  if (starts_line)
    format_indent(formatter, start, token);
  else if (token->kind != TOKEN_COMMENT || start == token->start)
    replace(formatter, start, token->start, wants_space(formatter, token) ? " " : "");
  format_case(formatter, token);
}

static void
track_brackets(Formatter *formatter, const Token *token)
{
  if (token->kind == TOKEN_BAD || (token_closes(token->kind) && formatter->brackets.count == 0)) {
    formatter->fault = token;
  } else if (token_closes(token->kind)) {
    formatter->brackets.count--;
  } else if (token_opens(token->kind)) {
    formatter->hanging[token - formatter->tokens.list.items] = formatter->line_level;
    ARRAY_PUSH(&formatter->brackets, token);
    if (formatter->brackets.count > LIMIT_NESTING)
      formatter->fault = token;
  }
}

/* Sets the level of the statement at `first`, and of those after it. */
static void
track_blocks(Formatter *formatter, const Token *first, Edge edge)
{
  formatter->statement_level = formatter->level;
  if (edge.kind == EDGE_NONE)
    return;
  if (edge.kind == EDGE_OPENS) {
    ARRAY_PUSH(&formatter->blocks, (OpenBlock){edge.block, first, 1});
    if (++formatter->level > 2 * LIMIT_NESTING)
      formatter->fault = first;
    return;
  }
  if (formatter->blocks.count == 0 || ARRAY_LAST(&formatter->blocks).block != edge.block) {
    formatter->fault = first;
    return;
  }

  OpenBlock *open = &ARRAY_LAST(&formatter->blocks);
  if (edge.kind == EDGE_CLOSES) {
    formatter->statement_level = formatter->level -= open->levels;
    formatter->blocks.count--;
    return;
  }
  if (edge.block == BLOCK_SELECT && open->levels == 1) {
    open->levels++;
    formatter->level++;
  }
  formatter->statement_level = formatter->level - 1;
}

/* A comment on a line of its own, before an ELSE or CASE at its own indent, speaks of that. */
static bool
introduces_branch(const Formatter *formatter, const Token *comment)
{
  const Token *next = comment, *end;
  while (next->kind == TOKEN_COMMENT && next[1].kind == TOKEN_NEWLINE)
    next += 2;
  if (statement_edge(next, &end).kind != EDGE_DIVIDES || formatter->blocks.count == 0)
    return false;
  OpenBlock open = ARRAY_LAST(&formatter->blocks);
  return !(open.block == BLOCK_SELECT && open.levels == 1) &&
         source_position(formatter->source, comment->start).column ==
             source_position(formatter->source, next->start).column;
}

static void
format_statements(Formatter *formatter)
{
  const Token *end = formatter->tokens.list.items;
  for (const Token *first = end; !formatter->fault; first = end + 1) {
    track_blocks(formatter, first, statement_edge(first, &end));
    if (first->kind == TOKEN_COMMENT && introduces_branch(formatter, first))
      formatter->statement_level--;
    for (const Token *token = first; token <= end && !formatter->fault; token++) {
      format_token(formatter, token);
      track_brackets(formatter, token);
    }
    if (end->kind == TOKEN_END)
      break;
  }
  if (!formatter->fault && formatter->brackets.count > 0)
    formatter->fault = formatter->brackets.items[0];
  if (!formatter->fault && formatter->blocks.count > 0)
    formatter->fault = ARRAY_LAST(&formatter->blocks).opener;
}

/* Leaves exactly one line end after the last token: its own, or else the first line's kind. */
static void
format_ending(Formatter *formatter)
{
  const Token *first = formatter->tokens.list.items, *last = &ARRAY_LAST(&formatter->tokens.list);
  while (last > first && (last->kind == TOKEN_END || last->kind == TOKEN_NEWLINE))
    last--;
  if (last->kind == TOKEN_END || last->kind == TOKEN_NEWLINE)
    return;

  Edits *edits = formatter->edits;
  while (edits->list.count > 0 && ARRAY_LAST(&edits->list).span.file == formatter->source->file &&
         ARRAY_LAST(&edits->list).span.start >= last->end)
    edits->list.count--;
  const char *line_end =
      formatter->source->text +
      (last[1].kind == TOKEN_NEWLINE ? last[1].start : source_line(formatter->source, 1).end);
  replace(formatter, last->end, formatter->source->size,
          line_end[0] != '\r'   ? "\n"
          : line_end[1] == '\n' ? "\r\n"
                                : "\r");
}

bool
format_source(const Program *program, const Source *source, Edits *edits, Span *fault)
{
  uint32_t readable = (uint32_t)utf8_valid_size(source->text, source->size);
  if (readable < source->size) {
    *fault = (Span){source->file, readable, readable};
    return false;
  }

  Formatter formatter = {source, edits, .marks = NEW_MANY(uint8_t, source->size + 1)};
  tokens_read(&formatter.tokens, source->text, source->size);
  formatter.hanging = NEW_MANY(int, formatter.tokens.list.count);
  mentions_visit(program, mark_mention, &formatter);
  node_walk(program->statements, mark_sign, &formatter);

  format_statements(&formatter);
  bool is_whole = !formatter.fault;
  if (is_whole)
    format_ending(&formatter);
  else
    *fault = (Span){source->file, formatter.fault->start, formatter.fault->end};

  tokens_free(&formatter.tokens);
  free(formatter.marks);
  free(formatter.hanging);
  ARRAY_FREE(&formatter.blocks);
  ARRAY_FREE(&formatter.brackets);
  buffer_free(&formatter.scratch);
  return is_whole;
}
