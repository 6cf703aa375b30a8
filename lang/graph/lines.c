/* Adds, removes and moves a draft's statements, keeping to the file's indentation and line ends.
 * Statements that share a line, with colons between, are handled too. */
#include <string.h>

#include "base/i18n.h"
#include "lang/graph/draft.h"

static uint32_t
line_number(const Draft *draft, uint32_t offset)
{
  return source_position(draft->source, offset).line;
}

static Span
line_at(const Draft *draft, uint32_t offset)
{
  return source_line(draft->source, line_number(draft, offset));
}

static uint32_t
skip_blanks(const Draft *draft, uint32_t offset)
{
  const char *text = draft->source->text;
  for (;;) {
    offset += (uint32_t)strspn(text + offset, " \t");
    if (strncmp(text + offset, "\u00A0", 2) != 0)
      return offset;
    offset += 2;
  }
}

static uint32_t
skip_blanks_back(const Draft *draft, uint32_t offset)
{
  const char *text = draft->source->text;
  while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
    offset--;
  return offset;
}

static const char *
line_end(const Draft *draft)
{
  const char *first = strpbrk(draft->source->text, "\r\n");
  return !first || *first == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

static const char *
indent_at(Draft *draft, uint32_t offset)
{
  uint32_t start = line_at(draft, offset).start;
  return draft_format(draft, "%.*s", (int)(skip_blanks(draft, start) - start),
                      draft->source->text + start);
}

static const char *
indent_unit(Draft *draft)
{
  const Node *block = draft->graph->block;
  const char *outer = indent_at(draft, block->span.start);
  const char *inner = block->body ? indent_at(draft, block->body->span.start) : "";
  return strlen(inner) > strlen(outer) ? inner + strlen(outer) : "    ";
}

static const char *
indent_lines(Draft *draft, const char *indent, const char *text, const char *tab)
{
  Buffer out = {0};
  for (const char *at = text; *at; at++) {
    if (*at == '\n')
      buffer_format(&out, "%s%s", line_end(draft), at[1] == '\n' ? "" : indent);
    else if (*at == '\t' && (at == text || at[-1] == '\n' || at[-1] == '\t'))
      buffer_add_text(&out, tab);
    else
      buffer_add_char(&out, *at);
  }
  const char *kept = draft_format(draft, "%s", buffer_text(&out));
  buffer_free(&out);
  return kept;
}

const char *
draft_indented(Draft *draft, uint32_t offset, const char *text)
{
  return indent_lines(draft, indent_at(draft, offset), text, "\t");
}

static bool
starts_line(const Draft *draft, uint32_t offset)
{
  return skip_blanks(draft, line_at(draft, offset).start) == offset;
}

static bool
starts_comment(const Draft *draft, uint32_t offset)
{
  EACH_ITEM (Span, comment, &draft->source->comments)
    if (comment->start == offset)
      return true;
  return false;
}

/* The start of the comment lines that lie directly above, or else of the line itself. */
static uint32_t
top_of_comments(const Draft *draft, uint32_t offset)
{
  uint32_t line = line_number(draft, offset);
  while (line > 1 &&
         starts_comment(draft, skip_blanks(draft, source_line(draft->source, line - 1).start)))
    line--;
  return source_line(draft->source, line).start;
}

static uint32_t
next_line_start(const Draft *draft, uint32_t offset)
{
  uint32_t line = line_number(draft, offset);
  return line < draft->source->line_starts.count ? draft->source->line_starts.items[line]
                                                 : draft->source->size;
}

static void
insert_at(Draft *draft, uint32_t offset, const char *text)
{
  draft_replace(draft, (Span){draft->source->file, offset, offset}, text);
}

/* Where the END of a block's closing words stands. */
static uint32_t
closing_words(const Draft *draft, const Node *block)
{
  const char *text = draft->source->text;
  uint32_t at = block->span.end;
  while (at > block->span.start && !((text[at] | 0x20) == 'e' && (text[at + 1] | 0x20) == 'n' &&
                                     (text[at + 2] | 0x20) == 'd' && at + 3 < block->span.end))
    at--;
  return at;
}

static bool
is_listed(const Draft *draft, const Node *statement, bool looks_ahead)
{
  const char *text = draft->source->text;
  return text[skip_blanks_back(draft, statement->span.start) - 1] == ',' ||
         (looks_ahead && text[skip_blanks(draft, statement->span.end)] == ',');
}

static bool
check_not_listed(Draft *draft, const Node *statement, bool looks_ahead)
{
  return !is_listed(draft, statement, looks_ahead) ||
         draft_refuse(
             draft,
             _("this line declares several names at once; give each a line of its own first"));
}

/* `text` has its line ends and inner indentation already. */
static void
insert_before(Draft *draft, uint32_t offset, LinePlace place, const char *indent, const char *text)
{
  if (!starts_line(draft, offset))
    insert_at(draft, offset,
              strpbrk(text, "\r\n'") ? draft_format(draft, "%s%s%s", text, line_end(draft), indent)
                                     : draft_format(draft, "%s : ", text));
  else
    insert_at(draft,
              place == ABOVE_COMMENTS ? top_of_comments(draft, offset)
                                      : line_at(draft, offset).start,
              draft_format(draft, "%s%s%s", indent, text, line_end(draft)));
}

static const char *
indent_inside(Draft *draft, const Node *block)
{
  if (block->body && starts_line(draft, block->body->span.start))
    return indent_at(draft, block->body->span.start);
  return draft_format(draft, "%s%s", indent_at(draft, block->span.start), indent_unit(draft));
}

static const char *
indent_before(Draft *draft, const Node *statement)
{
  return statement ? indent_at(draft, statement->span.start)
                   : indent_inside(draft, draft->graph->drawing);
}

void
draft_insert_line(Draft *draft, const Node *statement, LinePlace place, const char *text)
{
  const Node *drawing = draft->graph->drawing;
  if (!statement && !drawing)
    draft_insert_member(draft, false, draft_format(draft, "WHEN DRAWING\n\t%s\nEND WHEN", text));
  else if (!statement)
    insert_before(draft, closing_words(draft, drawing), BELOW_COMMENTS, indent_before(draft, NULL),
                  text);
  else if (check_not_listed(draft, statement, false))
    insert_before(draft, statement->span.start, place, indent_before(draft, statement), text);
}

void
draft_insert_block(Draft *draft, const Node *statement, const char *text)
{
  if (draft->graph->drawing)
    text = indent_lines(draft, indent_before(draft, statement), text, indent_unit(draft));
  draft_insert_line(draft, statement, ABOVE_COMMENTS, text);
}

void
draft_insert_member(Draft *draft, bool is_parameter, const char *text)
{
  const Node *block = draft->graph->block,
             *before = is_parameter ? block->body : draft->graph->drawing;
  EACH_NODE (member, is_parameter ? block->body : NULL)
    if (member->kind == NODE_USE)
      before = member->next;
  const char *indent = indent_inside(draft, block);
  uint32_t offset = before ? before->span.start : closing_words(draft, block);
  text = indent_lines(draft, indent, text, indent_unit(draft));

  /* A parameter joins the others, on their side of an empty line. */
  if (is_parameter && before && before != block->body && starts_line(draft, offset)) {
    const Node *last = block->body;
    while (last->next != before)
      last = last->next;
    insert_at(draft, next_line_start(draft, last->span.end),
              draft_format(draft, "%s%s%s", indent, text, line_end(draft)));
  } else {
    insert_before(draft, offset, ABOVE_COMMENTS, indent, text);
  }
}

bool
draft_line_has_comment(const Draft *draft, const Node *statement)
{
  uint32_t start = top_of_comments(draft, statement->span.start);
  uint32_t end = line_at(draft, statement->span.end).end;
  EACH_ITEM (Span, comment, &draft->source->comments)
    if (comment->start >= start && comment->start < end)
      return true;
  return false;
}

void
draft_remove_line(Draft *draft, const Node *statement)
{
  if (!check_not_listed(draft, statement, true))
    return;
  const char *text = draft->source->text;
  Span span = statement->span;
  uint32_t before = skip_blanks_back(draft, span.start), after = skip_blanks(draft, span.end);
  if (text[after] == ':')
    span.end = skip_blanks(draft, after + 1);
  else if (!starts_line(draft, span.start))
    span.start = text[before - 1] == ':' ? skip_blanks_back(draft, before - 1) : span.start;
  else if (starts_comment(draft, after))
    span.end = after;
  else
    span = (Span){span.file, line_at(draft, span.start).start, next_line_start(draft, span.end)};
  draft_replace(draft, span, "");
}

void
draft_move_line(Draft *draft, const Node *statement, const Node *before)
{
  Span span = statement->span;
  bool is_alone =
      starts_line(draft, span.start) && draft->source->text[skip_blanks(draft, span.end)] != ':';
  if (!check_not_listed(draft, statement, true) || !check_not_listed(draft, before, false))
    return;
  if (!is_alone || !starts_line(draft, before->span.start)) {
    const char *text = draft_text(draft, span);
    draft_remove_line(draft, statement);
    insert_before(draft, before->span.start, ABOVE_COMMENTS, indent_at(draft, before->span.start),
                  text);
    return;
  }
  span = (Span){span.file, top_of_comments(draft, span.start), next_line_start(draft, span.end)};
  const char *lines = draft_text(draft, span);
  draft_replace(draft, span, "");
  insert_at(draft, top_of_comments(draft, before->span.start), lines);
}
