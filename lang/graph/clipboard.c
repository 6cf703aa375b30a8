/* Nodes as BASIC text, out of a graph and into one. What is pasted may come from anywhere and need
 * not check by itself, so it is read as words and lines, and not as a tree. */
#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/flow.h"
#include "lang/graph/order.h"
#include "lang/graph/reading.h"
#include "lang/graph/selection.h"
#include "lang/syntax/lexer.h"

static bool
note_member(const Node *piece, const Node *parent, void *context)
{
  TreeNodes *members = context;
  bool has_symbol = (piece->kind == NODE_NAME || piece->kind == NODE_CALL) && piece->symbol;
  const Node *member =
      has_symbol && piece->symbol->kind == SYMBOL_IN_SHADER ? piece->symbol->definition : NULL;
  if (!member || member->kind == NODE_NAME || member->kind == NODE_ASSIGN)
    return true;
  EACH_ITEM (const Node *, known, members)
    if (*known == member)
      return true;
  ARRAY_PUSH(members, member);
  reading_walk(member, NULL, note_member, members);
  return true;
}

static void
write_line(const Graph *graph, Span span, Buffer *out)
{
  reading_add_text(graph, span, out);
  buffer_add_char(out, '\n');
}

static void
write_members(const Graph *graph, const bool *chosen, const Selection *selection, Buffer *out)
{
  TreeNodes needed = {0};
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    bool is_chosen_member = chosen[i] && node->is_member && node->statement;
    if (is_chosen_member)
      ARRAY_PUSH(&needed, node->statement);
    if (is_chosen_member || selection->marks[i])
      reading_walk(node->expression ? node->expression : node->statement, NULL, note_member,
                   &needed);
  }
  EACH_NODE (member, graph->block->body) {
    bool is_needed = false;
    EACH_ITEM (const Node *, known, &needed)
      is_needed |= *known == member;
    if (is_needed && member != graph->routine)
      write_line(graph, member->span, out);
  }
  ARRAY_FREE(&needed);
}

static void
write_lines(const Graph *graph, const bool *chosen, const Selection *selection, Buffer *out)
{
  GraphChange change = {0};
  Rewrite names = rewrite_begin(graph, &change);
  const Source *source = graph->shader->source;
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    if (node->kind == GRAPH_NODE_COMMENT && chosen[i] &&
        (node->frame == GRAPH_NONE || !selection->marks[node->frame]))
      write_line(graph,
                 (Span){source->file, node->span.start,
                        reading_comment_above(source, node->statement->span.start).end},
                 out);
    EACH_ITEM (int, line, &selection->lines)
      if (*line == i)
        write_line(graph, node->statement->span, out);
    EACH_ITEM (int, root, &selection->roots) {
      if (*root != i)
        continue;
      Span span = node->expression->span;
      bool is_broken = span.start + strcspn(source->text + span.start, "\r\n") < span.end;
      buffer_format(out, "%s = %s",
                    rewrite_new_name(&names, palette_name_for(node), NAME_OF_VARIABLE),
                    is_broken ? "(" : "");
      reading_add_text(graph, span, out);
      buffer_add_text(out, is_broken ? ")\n" : "\n");
    }
  }
  ARRAY_FREE(&names.new_names);
  graph_change_free(&change);
}

void
graph_copy(const Graph *graph, const bool *chosen, Buffer *out)
{
  Selection selection = selection_new(graph, chosen);
  write_members(graph, chosen, &selection, out);
  write_lines(graph, chosen, &selection, out);
  selection_free(&selection);
}

typedef struct {
  const Name *name;
  const char *becomes;
  size_t from; /* the token from which on it does */
} Renaming;

typedef struct {
  Rewrite rewrite;
  const char *text;
  Names names;
  ARRAY(Token) tokens; /* the last is TOKEN_END */
  ARRAY(Renaming) renamings;
  ARRAY(const Name *) members; /* that the text declares */
  const Node *duplicated;      /* a member of the shader that is to be added again, or NULL */
  Buffer lines;
} Paste;

static bool
has_member(const Graph *graph, const Name *name, bool is_function)
{
  EACH_NODE (member, graph->block->body)
    if (member->name && (member->kind == NODE_ROUTINE) == is_function &&
        strcmp(member->name->text, name->text) == 0)
      return true;
  return false;
}

static const char *
spelling_of(Paste *paste, const Token *token)
{
  return rewrite_format(&paste->rewrite, "%.*s", (int)(token->end - token->start),
                        paste->text + token->start);
}

/* The token after the line that `at` is in, with any lines that go on from it. */
static size_t
after_line(const Paste *paste, size_t at)
{
  for (int depth = 0; paste->tokens.items[at].kind != TOKEN_END; at++) {
    TokenKind kind = paste->tokens.items[at].kind;
    depth += token_opens(kind) - token_closes(kind);
    if (kind == TOKEN_NEWLINE && depth <= 0)
      return at + 1;
  }
  return at;
}

static bool
is_closing(const Token *token, Word word)
{
  return token->word == WORD_END && token[1].word == word;
}

static bool
is_variable(const Token *tokens, size_t at)
{
  return tokens[at].kind == TOKEN_NAME && !word_is_reserved(tokens[at].word) &&
         (at == 0 || tokens[at - 1].kind != TOKEN_DOT) && tokens[at + 1].kind != TOKEN_OPEN_ROUND &&
         tokens[at].word != WORD_CONTINUE &&
         !(tokens[at].word == WORD_SET && tokens[at + 1].word == WORD_COLOR) &&
         !(tokens[at].word == WORD_COLOR && at > 0 && tokens[at - 1].word == WORD_SET);
}

static uint32_t
indent_of(const Paste *paste, size_t at)
{
  uint32_t start = paste->tokens.items[at].start, line = start;
  while (line > 0 && (paste->text[line - 1] == ' ' || paste->text[line - 1] == '\t'))
    line--;
  return start - line;
}

/* Writes the tokens from `at` up to `end` under their new names, with \n for their line ends and
 * without `indent` bytes of indentation. */
static void
write_tokens(Paste *paste, size_t at, size_t end, uint32_t indent, Buffer *out)
{
  const Token *tokens = paste->tokens.items;
  for (size_t i = at; i < end; i++) {
    const char *word = tokens[i].kind == TOKEN_NEWLINE ? "\n" : spelling_of(paste, &tokens[i]);
    EACH_ITEM (Renaming, renaming, &paste->renamings)
      if (is_variable(tokens, i) && renaming->name == tokens[i].name &&
          (i >= renaming->from || (i == at && renaming->from == end)))
        word = renaming->becomes;
    bool starts_line = i == at || tokens[i - 1].kind == TOKEN_NEWLINE;
    uint32_t own = indent_of(paste, i), gap = own > indent ? own - indent : 0;
    uint32_t from = starts_line ? tokens[i].start - gap : tokens[i - 1].end;
    if (tokens[i].kind != TOKEN_NEWLINE)
      for (; from < tokens[i].start; from++)
        buffer_add(out, paste->text + from, paste->text[from] != '\r');
    buffer_add_text(out, word);
  }
}

static const char *
without_last_line_ends(Rewrite *rewrite, Buffer *text)
{
  while (text->size > 0 && text->data[text->size - 1] == '\n')
    buffer_truncate(text, text->size - 1);
  return rewrite_keep(rewrite, text);
}

/* Takes the USE, FUNCTION or pass at `at`, unless the shader has it, and gives the token after. */
static size_t
take_member(Paste *paste, size_t at)
{
  Rewrite *rewrite = &paste->rewrite;
  const Token *tokens = paste->tokens.items;
  Word word = tokens[at].word;
  size_t end = at;
  while (word != WORD_USE && tokens[end].kind != TOKEN_END && !is_closing(&tokens[end], word))
    end = after_line(paste, end);
  end = after_line(paste, end);
  size_t named = at + (word == WORD_FUNCTION ? 1 : 2);
  if (named >= end || tokens[named].kind != TOKEN_NAME)
    return end;

  const Name *name = tokens[named].name;
  bool is_duplicated = paste->duplicated && word == WORD_USE &&
                       strcmp(paste->duplicated->name->text, name->text) == 0;
  ARRAY_PUSH(&paste->members, name);
  if (has_member(rewrite->graph, name, word == WORD_FUNCTION) && !is_duplicated)
    return end;
  const char *spelling = spelling_of(paste, &tokens[named]);
  if (word != WORD_FUNCTION) {
    spelling = rewrite_new_name(rewrite, spelling, NAME_OF_MEMBER);
    ARRAY_PUSH(&paste->renamings, (Renaming){name, spelling, named});
    ARRAY_PUSH(&rewrite->change->offered, graph_name_key(spelling, GRAPH_KEY_OF_GIVEN));
  }
  Buffer text = {0};
  write_tokens(paste, at, end, indent_of(paste, at), &text);
  rewrite_insert_member(rewrite,
                        word == WORD_USE        ? MEMBER_PARAMETER
                        : word == WORD_FUNCTION ? MEMBER_FUNCTION
                                                : MEMBER_PASS,
                        without_last_line_ends(rewrite, &text));
  return end;
}

static bool
is_set_at(const Token *tokens, size_t at)
{
  Word word = at > 0 && tokens[at - 1].kind == TOKEN_NAME ? tokens[at - 1].word : WORD_NONE;
  bool starts = at == 0 || tokens[at - 1].kind == TOKEN_NEWLINE ||
                tokens[at - 1].kind == TOKEN_COLON || word == WORD_THEN || word == WORD_ELSE ||
                word == WORD_LET;
  bool declares = word == WORD_LOCAL || word == WORD_CONST || word == WORD_DIM ||
                  word == WORD_FOR || word == WORD_EACH;
  if (!is_variable(tokens, at) || tokens[at].word == WORD_EACH)
    return false;
  return declares ||
         (starts && (tokens[at + 1].op == OP_EQUAL || tokens[at + 1].kind == TOKEN_UPDATE ||
                     tokens[at + 1].kind == TOKEN_DOT));
}

static bool
is_known(const Paste *paste, const Name *name)
{
  EACH_ITEM (Renaming, renaming, &paste->renamings)
    if (renaming->name == name)
      return true;
  EACH_ITEM (const Name *, member, &paste->members)
    if (*member == name)
      return true;
  return false;
}

/* Whether the name means something in the graph's part, or would without being set. */
static bool
has_value(const Paste *paste, const Name *word)
{
  const Program *program = paste->rewrite.graph->program;
  const Name *name = names_find(&program->names, word->text, word->size);
  return name && (rewrite_has_name(&paste->rewrite, name->text, NAME_OF_VARIABLE) ||
                  program_find_builtin(name, BUILTIN_IN_SHADER, false) ||
                  (name->global && name->global->kind != SYMBOL_GLOBAL));
}

/* Settles what the name that is first mentioned at `at` becomes. */
static void
settle_name(Paste *paste, size_t at, size_t line, uint32_t indent)
{
  Rewrite *rewrite = &paste->rewrite;
  const Token *tokens = paste->tokens.items;
  const char *old = spelling_of(paste, &tokens[at]);
  bool is_set = false, exists = has_value(paste, tokens[at].name);
  for (size_t i = at; tokens[i].kind != TOKEN_END; i++)
    is_set |= is_set_at(tokens, i) && tokens[i].name == tokens[at].name;
  Renaming renaming = {tokens[at].name,
                       is_set || !exists ? rewrite_new_name(rewrite, old, NAME_OF_VARIABLE) : old};

  bool starts_afresh = is_set_at(tokens, at) && tokens[at + 1].kind != TOKEN_UPDATE &&
                       tokens[at + 1].kind != TOKEN_DOT;
  bool is_total =
      is_set_at(tokens, at) && tokens[at + 1].op == OP_ADD && indent_of(paste, line) > indent;
  /* In `x = x * 2`, the second is still the old one. */
  if (starts_afresh && at == line && indent_of(paste, line) <= indent && exists)
    renaming.from = after_line(paste, at);
  else if (!starts_afresh && !is_total && strcmp(renaming.becomes, old) != 0 && exists)
    buffer_format(&paste->lines, "%s = %s\n", renaming.becomes, old);
  else if (!is_set && !exists)
    buffer_format(&paste->lines, "%s = %s\n", renaming.becomes,
                  tokens[at + 1].kind == TOKEN_DOT ? "IMAGE" : "0.5");
  ARRAY_PUSH(&paste->renamings, renaming);
}

typedef ARRAY(size_t) Lines; /* their first tokens */

static void
write_statements(Paste *paste, const Lines *lines)
{
  const Token *tokens = paste->tokens.items;
  uint32_t indent = UINT32_MAX;
  EACH_ITEM (size_t, line, lines)
    if (tokens[*line].kind != TOKEN_NEWLINE && indent_of(paste, *line) < indent)
      indent = indent_of(paste, *line);
  EACH_ITEM (size_t, line, lines) {
    for (size_t at = *line, end = after_line(paste, at); at < end; at++) {
      bool is_word = tokens[at].word == WORD_EACH || tokens[at].word == WORD_IN ||
                     tokens[at].word == WORD_IS ||
                     (tokens[at].word == WORD_STEP && tokens[*line].word == WORD_FOR);
      if (is_variable(tokens, at) && !is_word && !is_known(paste, tokens[at].name))
        settle_name(paste, at, *line, indent);
    }
  }

  EACH_ITEM (size_t, line, lines) {
    size_t at = *line, end = after_line(paste, at);
    /* Another shader's last word becomes a node, which can be wired up like any other. */
    bool is_result = tokens[at].word == WORD_SET && tokens[at + 1].word == WORD_COLOR &&
                     indent_of(paste, at) <= indent;
    if (is_result)
      buffer_format(&paste->lines, "%s ",
                    rewrite_new_name(&paste->rewrite, "paint", NAME_OF_VARIABLE));
    if (paste->lines.size > 0 || tokens[at].kind != TOKEN_NEWLINE)
      write_tokens(paste, at + (is_result ? 2 : 0), end, is_result ? UINT32_MAX : indent,
                   &paste->lines);
  }
}

/* Of a text with a SHADER in it, only that is wanted. */
static size_t
find_start(const Paste *paste)
{
  const Token *tokens = paste->tokens.items;
  for (size_t at = 0; tokens[at].kind != TOKEN_END; at = after_line(paste, at))
    if (tokens[at].word == WORD_SHADER && tokens[at + 1].kind == TOKEN_STRING)
      return after_line(paste, at);
  return 0;
}

static void
sort_lines(Paste *paste, Lines *lines)
{
  const Token *tokens = paste->tokens.items;
  for (size_t at = find_start(paste);
       tokens[at].kind != TOKEN_END && !is_closing(&tokens[at], WORD_SHADER);) {
    const Token *token = &tokens[at];
    bool is_drawing = token->word == WORD_WHEN && token[1].word == WORD_DRAWING;
    bool is_own_constant = token->word == WORD_CONST && token[1].kind == TOKEN_NAME &&
                           has_member(paste->rewrite.graph, token[1].name, false);
    if ((token->word == WORD_USE && token[1].kind == TOKEN_NAME) || token->word == WORD_FUNCTION ||
        (is_drawing && token[2].kind == TOKEN_NAME)) {
      at = take_member(paste, at);
      continue;
    }
    if (!is_drawing && !is_closing(token, WORD_WHEN) && !is_own_constant)
      ARRAY_PUSH(lines, at);
    at = after_line(paste, at);
  }
}

static bool
paste_text(const Graph *graph, const char *text, int frame, const Node *duplicated,
           GraphChange *change)
{
  Paste paste = {
      rewrite_begin(graph, change), text, {.arena = &change->arena}, .duplicated = duplicated};
  Rewrite *rewrite = &paste.rewrite;
  Lexer lexer = lexer_start(text, strlen(text) > LIMIT_PASTED_BYTES ? 0 : (uint32_t)strlen(text),
                            &paste.names);
  do
    ARRAY_PUSH(&paste.tokens, lexer_next(&lexer));
  while (ARRAY_LAST(&paste.tokens).kind != TOKEN_END);
  /* Looking two tokens ahead is safe everywhere. */
  for (int i = 0; i < 2; i++)
    ARRAY_PUSH(&paste.tokens, lexer_next(&lexer));

  Lines lines = {0};
  sort_lines(&paste, &lines);
  write_statements(&paste, &lines);
  const char *statements = without_last_line_ends(rewrite, &paste.lines);
  if (statements[0]) {
    LinePlace place;
    Spot spot = flow_end_of(rewrite, frame, &place);
    rewrite_insert_block(rewrite, spot, place, statements);
  }
  if (strlen(text) > LIMIT_PASTED_BYTES)
    rewrite_refuse(rewrite, _("at most %d KiB of text can be pasted as nodes"),
                   LIMIT_PASTED_BYTES >> 10);
  if (change->edits.count == 0)
    rewrite_refuse(rewrite, _("there is nothing to add"));
  ARRAY_FREE(&lines);
  ARRAY_FREE(&paste.tokens);
  ARRAY_FREE(&paste.renamings);
  ARRAY_FREE(&paste.members);
  names_free(&paste.names);
  return rewrite_finish(rewrite);
}

bool
graph_paste(const Graph *graph, const char *text, int frame, GraphChange *change)
{
  return paste_text(graph, text, frame, NULL, change);
}

bool
graph_duplicate(const Graph *graph, const bool *chosen, GraphChange *change)
{
  Buffer text = {0};
  const Node *duplicated = NULL;
  int frame = GRAPH_NONE, count = 0;
  for (int i = graph_result(graph); i >= 0; i--) {
    const GraphNode *node = graph_node(graph, i);
    count += chosen[i];
    duplicated = chosen[i] && node->parameter ? node->statement : duplicated;
    frame = chosen[i] && !graph_is_given(node) ? node->frame : frame;
  }
  graph_copy(graph, chosen, &text);
  /* A parameter among other nodes is shared with their copies. */
  bool is_made =
      paste_text(graph, buffer_text(&text), frame, count == 1 ? duplicated : NULL, change);
  buffer_free(&text);
  return is_made;
}
