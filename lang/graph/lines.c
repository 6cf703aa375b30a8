/* Adds, removes and moves a rewrite's statements, keeping to the file's indentation and line ends.
 * Statements that share a line, with colons between, are handled too. */
#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/reading.h"
#include "lang/graph/rewrite.h"
#include "lang/graph/spreading.h"

static Span
line_at(const Rewrite *rewrite, uint32_t offset)
{
  return reading_line(rewrite->source, offset);
}

static uint32_t
skip_blanks(const Rewrite *rewrite, uint32_t offset)
{
  return reading_skip_blanks(rewrite->source, offset);
}

static const char *
line_end(const Rewrite *rewrite)
{
  const char *first = strpbrk(rewrite->source->text, "\r\n");
  return !first || *first == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

const char *
rewrite_new_line(Rewrite *rewrite, const char *indent, const char *text)
{
  return rewrite_format(rewrite, "%s%s%s", line_end(rewrite), indent, text);
}

const char *
rewrite_indent_at(Rewrite *rewrite, uint32_t offset)
{
  uint32_t start = line_at(rewrite, offset).start;
  return rewrite_format(rewrite, "%.*s", (int)(skip_blanks(rewrite, start) - start),
                        rewrite->source->text + start);
}

const char *
rewrite_indent_unit(Rewrite *rewrite)
{
  const Node *block = rewrite->graph->block;
  const char *outer = rewrite_indent_at(rewrite, block->span.start);
  const char *inner = block->body ? rewrite_indent_at(rewrite, block->body->span.start) : "";
  return strlen(inner) > strlen(outer) ? inner + strlen(outer) : "    ";
}

static const char *
indent_lines(Rewrite *rewrite, const char *indent, const char *text, const char *tab)
{
  Buffer out = {0};
  for (const char *at = text; *at; at++) {
    if (*at == '\n')
      buffer_format(&out, "%s%s", line_end(rewrite), at[1] == '\n' ? "" : indent);
    else if (*at == '\t' && (at == text || at[-1] == '\n' || at[-1] == '\t'))
      buffer_add_text(&out, tab);
    else
      buffer_add_char(&out, *at);
  }
  return rewrite_keep(rewrite, &out);
}

const char *
rewrite_indented(Rewrite *rewrite, uint32_t offset, const char *text)
{
  return indent_lines(rewrite, rewrite_indent_at(rewrite, offset), text, "\t");
}

const char *
rewrite_enclosed(Rewrite *rewrite, const char *heading, const char *lines, const char *closing)
{
  Buffer out = {0};
  buffer_format(&out, "%s\n\t", heading);
  for (const char *at = lines; *at; at++)
    buffer_format(&out, *at == '\n' && at[1] != '\n' ? "%c\t" : "%c", *at);
  buffer_format(&out, "\n%s", closing);
  return rewrite_keep(rewrite, &out);
}

static bool
starts_line(const Rewrite *rewrite, uint32_t offset)
{
  return reading_starts_line(rewrite->source, offset);
}

static bool
ends_line(const Rewrite *rewrite, uint32_t offset)
{
  offset = skip_blanks(rewrite, offset);
  return offset == line_at(rewrite, offset).end || reading_starts_comment(rewrite->source, offset);
}

static uint32_t
top_of_comments(const Rewrite *rewrite, uint32_t offset)
{
  return reading_comment_above(rewrite->source, offset).start;
}

static uint32_t
next_line_start(const Rewrite *rewrite, uint32_t offset)
{
  uint32_t line = source_position(rewrite->source, offset).line;
  return line < rewrite->source->line_starts.count ? rewrite->source->line_starts.items[line]
                                                   : rewrite->source->size;
}

static void
insert_at(Rewrite *rewrite, uint32_t offset, const char *text)
{
  rewrite_replace(rewrite, (Span){rewrite->source->file, offset, offset}, text);
}

/* Where the END of a block's closing words stands. */
static uint32_t
closing_words(const Rewrite *rewrite, const Node *block)
{
  const char *text = rewrite->source->text;
  uint32_t at = block->span.end;
  while (at > block->span.start && !((text[at] | 0x20) == 'e' && (text[at + 1] | 0x20) == 'n' &&
                                     (text[at + 2] | 0x20) == 'd' && at + 3 < block->span.end))
    at--;
  return at;
}

static bool
is_listed(const Rewrite *rewrite, const Node *statement, bool looks_ahead)
{
  const char *text = rewrite->source->text;
  return text[reading_skip_blanks_back(rewrite->source, statement->span.start) - 1] == ',' ||
         (looks_ahead && text[skip_blanks(rewrite, statement->span.end)] == ',');
}

static bool
check_not_listed(Rewrite *rewrite, const Node *statement, bool looks_ahead)
{
  return !is_listed(rewrite, statement, looks_ahead) ||
         rewrite_refuse(
             rewrite,
             _("this line declares several names at once; give each a line of its own first"));
}

/* Above the line at `offset`, but never above a line that this rewrite has put further down. */
static void
insert_whole_line(Rewrite *rewrite, uint32_t offset, uint32_t limit, const char *indent,
                  const char *text)
{
  EACH_ITEM (TextEdit, edit, &rewrite->change->edits)
    if (edit->span.start == edit->span.end && edit->span.start > offset &&
        edit->span.start <= limit)
      offset = edit->span.start;
  insert_at(rewrite, offset, rewrite_format(rewrite, "%s%s%s", indent, text, line_end(rewrite)));
}

static bool
starts_with(const char *text, const char *word)
{
  while (*word && ascii_upper(*text++) == *word)
    word++;
  return !*word;
}

/* A colon after a comment or a one-line IF would draw the next statement into that. */
static bool
needs_own_line(const char *text)
{
  for (const char *at = text; *at; at++)
    if (strchr("\r\n'", *at) || starts_with(at, "THEN ") || starts_with(at, " REM "))
      return true;
  return false;
}

/* `text` has its line ends and inner indentation already. */
static void
insert_before(Rewrite *rewrite, uint32_t offset, LinePlace place, const char *indent,
              const char *text)
{
  uint32_t start = line_at(rewrite, offset).start;
  if (starts_line(rewrite, offset))
    insert_whole_line(rewrite, place == BELOW_COMMENTS ? start : top_of_comments(rewrite, offset),
                      start, indent, text);
  else
    insert_at(rewrite, offset,
              needs_own_line(text)
                  ? rewrite_format(rewrite, "%s%s%s", text, line_end(rewrite), indent)
                  : rewrite_format(rewrite, "%s : ", text));
}

static const char *
indent_inside(Rewrite *rewrite, const Node *block)
{
  if (block->body && starts_line(rewrite, block->body->span.start))
    return rewrite_indent_at(rewrite, block->body->span.start);
  return rewrite_format(rewrite, "%s%s", rewrite_indent_at(rewrite, block->span.start),
                        rewrite_indent_unit(rewrite));
}

static const char *
indent_of(Rewrite *rewrite, Spot spot)
{
  if (spreading_holder(rewrite, spot.body))
    return spreading_indent(rewrite, spot.body);
  return spot.before ? rewrite_indent_at(rewrite, spot.before->span.start)
                     : indent_inside(rewrite, spot.body);
}

/* The end of what comes before a spot: a statement, or else the heading of its body. */
static uint32_t
end_before(Spot spot)
{
  uint32_t end = spot.body->span.start;
  for (size_t i = 0; i < COUNT_OF(spot.body->children); i++) {
    bool is_heading = spot.body->children[i] != spot.body->body;
    for (const Node *child = spot.body->children[i];
         child && child != spot.before && !(is_heading && spot.body->flags & NODE_TESTS_LAST);
         child = child->next)
      end = child->span.end > end ? child->span.end : end;
  }
  return end;
}

static bool
ends_with_one_line_if(const Node *body)
{
  EACH_NODE (statement, body->body)
    if (!statement->next)
      return reading_is_one_line_if(statement);
  return false;
}

/* After a colon where that will do. Otherwise the IF is spread over lines. */
static void
insert_in_one_line_if(Rewrite *rewrite, Spot spot, const char *text)
{
  const Node *holder = spreading_holder(rewrite, spot.body);
  if (needs_own_line(text) || !spot.body->body ||
      (!spot.before && ends_with_one_line_if(spot.body)))
    spreading_add(rewrite, holder);
  const char *gap = spreading_has(rewrite, holder)
                        ? rewrite_new_line(rewrite, indent_of(rewrite, spot), "")
                        : " : ";

  if (spot.before)
    insert_at(rewrite, spot.before->span.start, rewrite_format(rewrite, "%s%s", text, gap));
  else
    insert_at(rewrite, spot.body->body ? end_before(spot) : spot.body->span.end,
              rewrite_format(rewrite, "%s%s", gap, text));
}

/* Where a body's closing words share its last line, `last` being the end of what is before them. */
static void
insert_at_end(Rewrite *rewrite, const Node *body, uint32_t last, const char *indent,
              const char *text)
{
  uint32_t after = skip_blanks(rewrite, last);
  insert_at(rewrite, last, rewrite_new_line(rewrite, indent, text));
  if (rewrite->source->text[after] == ':')
    rewrite_replace(rewrite, (Span){body->span.file, last, skip_blanks(rewrite, after + 1)},
                    rewrite_new_line(rewrite, rewrite_indent_at(rewrite, body->span.start), ""));
}

void
rewrite_insert_line(Rewrite *rewrite, Spot spot, LinePlace place, const char *text)
{
  if (!spot.body) {
    rewrite_insert_member(rewrite, MEMBER_PASS,
                          rewrite_enclosed(rewrite, "WHEN DRAWING", text, "END WHEN"));
    return;
  }
  if (spot.before && !check_not_listed(rewrite, spot.before, false))
    return;
  const char *indent = indent_of(rewrite, spot);
  uint32_t last = end_before(spot), next = next_line_start(rewrite, last);
  uint32_t limit = spot.before ? line_at(rewrite, spot.before->span.start).start : next;
  bool has_line_between = next <= (spot.before ? limit : spot.body->span.end) ||
                          (!spot.before && (!spot.body->body || ends_line(rewrite, last)));

  if (spreading_holder(rewrite, spot.body))
    insert_in_one_line_if(rewrite, spot, text);
  else if (!spot.before && spot.body == rewrite->graph->routine && place != ABOVE_GAP)
    insert_before(rewrite, closing_words(rewrite, spot.body), BELOW_COMMENTS, indent, text);
  else if (has_line_between && (place == ABOVE_GAP || !spot.before))
    insert_whole_line(rewrite, next, limit, indent, text);
  else if (spot.before)
    insert_before(rewrite, spot.before->span.start, place, indent, text);
  else
    insert_at_end(rewrite, spot.body, last, indent, text);
}

void
rewrite_insert_block(Rewrite *rewrite, Spot spot, LinePlace place, const char *text)
{
  if (spot.body)
    text = indent_lines(rewrite, indent_of(rewrite, spot), text, rewrite_indent_unit(rewrite));
  rewrite_insert_line(rewrite, spot, place, text);
}

static const Node *
member_after(const Graph *graph, MemberKind kind)
{
  const Node *after = kind == MEMBER_PARAMETER ? graph->block->body : NULL;
  EACH_NODE (member, graph->block->body) {
    if (kind == MEMBER_PARAMETER && member->kind == NODE_USE)
      after = member->next;
    if (kind != MEMBER_PARAMETER && member->kind == NODE_WHEN &&
        (kind == MEMBER_FUNCTION || member == graph->routine || !member->name))
      return member;
  }
  return after;
}

void
rewrite_insert_member(Rewrite *rewrite, MemberKind kind, const char *text)
{
  const Node *block = rewrite->graph->block;
  Spot spot = {block, member_after(rewrite->graph, kind)};
  const char *indent = indent_inside(rewrite, block);
  uint32_t offset = spot.before ? spot.before->span.start : closing_words(rewrite, block);
  text = indent_lines(rewrite, indent, text, rewrite_indent_unit(rewrite));

  /* A parameter joins the others, on their side of an empty line. */
  if (kind == MEMBER_PARAMETER && spot.before != block->body && starts_line(rewrite, offset))
    insert_whole_line(rewrite, next_line_start(rewrite, end_before(spot)), 0, indent, text);
  else
    insert_before(rewrite, offset, ABOVE_COMMENTS, indent, text);
}

void
rewrite_start_line(Rewrite *rewrite, Spot spot)
{
  Span gap = {spot.before->span.file,
              reading_skip_blanks_back(rewrite->source, spot.before->span.start),
              spot.before->span.start};
  spreading_add(rewrite, spreading_holder(rewrite, spot.body));
  if (rewrite->source->text[gap.start - 1] != ':')
    return;
  gap.start = reading_skip_blanks_back(rewrite->source, gap.start - 1);
  rewrite_replace(rewrite, gap, rewrite_new_line(rewrite, indent_of(rewrite, spot), ""));
}

void
rewrite_insert_gap(Rewrite *rewrite, Spot spot)
{
  bool ends_part = spot.body && spot.body == rewrite->graph->routine;
  uint32_t offset = spot.before ? spot.before->span.start
                    : ends_part ? closing_words(rewrite, spot.body)
                                : 0;
  if (offset && starts_line(rewrite, offset) && !reading_follows_gap(rewrite->source, offset))
    insert_at(rewrite, top_of_comments(rewrite, offset), line_end(rewrite));
}

void
rewrite_insert_branch(Rewrite *rewrite, const Node *block, const Node *before, const char *text)
{
  const Node *first = reading_branches(block);
  const char *indent = spreading_indent(rewrite, first && block->kind != NODE_IF ? first : block);

  text = indent_lines(rewrite, indent, text, rewrite_indent_unit(rewrite));
  spreading_add(rewrite, reading_is_one_line_if(block) ? block : spreading_holder(rewrite, block));
  if (reading_is_one_line_if(block))
    insert_at(rewrite,
              before ? reading_skip_blanks_back(rewrite->source, before->span.start)
                     : block->span.end,
              rewrite_new_line(rewrite, indent, text));
  else
    insert_before(rewrite, before ? before->span.start : closing_words(rewrite, block),
                  BELOW_COMMENTS, indent, text);
}

bool
rewrite_line_has_comment(const Rewrite *rewrite, const Node *statement)
{
  uint32_t start = top_of_comments(rewrite, statement->span.start);
  uint32_t end = line_at(rewrite, statement->span.end).end;
  EACH_ITEM (Span, comment, &rewrite->source->comments)
    if (comment->start >= start && comment->start < end)
      return true;
  return false;
}

void
rewrite_remove_lines(Rewrite *rewrite, Span span)
{
  rewrite_replace(
      rewrite,
      (Span){span.file, line_at(rewrite, span.start).start, next_line_start(rewrite, span.end)},
      "");
}

/* The last text that this rewrite has put in at that place, or NULL. */
static TextEdit *
insertion_at(const Rewrite *rewrite, uint32_t offset)
{
  TextEdit *found = NULL;
  EACH_ITEM (TextEdit, edit, &rewrite->change->edits)
    found = edit->span.start == offset && edit->span.end == offset ? edit : found;
  return found;
}

/* Where the statements start that are being removed directly before that place, on its line. */
static uint32_t
start_of_removals(const Rewrite *rewrite, uint32_t offset)
{
  if (starts_line(rewrite, offset) || insertion_at(rewrite, offset))
    return offset;
  EACH_ITEM (TextEdit, edit, &rewrite->change->edits)
    if (!edit->text[0] && edit->span.start < offset && edit->span.end == offset)
      return start_of_removals(rewrite, edit->span.start);
  return offset;
}

static void
trim_gap(Rewrite *rewrite, TextEdit *insertion)
{
  size_t size = strlen(insertion->text);
  while (size > 0 && strchr(" :\t\r\n", insertion->text[size - 1]))
    size--;
  insertion->text = rewrite_format(rewrite, "%.*s", (int)size, insertion->text);
}

/* With no colon after it, the gap before it goes: the one in the text, or that of a statement which
 * has been put before it. A branch of a one-line IF cannot be left empty. */
static Span
with_gap_before(Rewrite *rewrite, const Node *statement, Span span)
{
  span.start = start_of_removals(rewrite, span.start);
  uint32_t before = reading_skip_blanks_back(rewrite->source, span.start),
           after = skip_blanks(rewrite, span.end);
  TextEdit *insertion = insertion_at(rewrite, span.start);

  if (starts_line(rewrite, span.start) && reading_starts_comment(rewrite->source, after)) {
    span.end = after;
  } else if (starts_line(rewrite, span.start)) {
    span =
        (Span){span.file, line_at(rewrite, span.start).start, next_line_start(rewrite, span.end)};
  } else if (insertion) {
    trim_gap(rewrite, insertion);
  } else if (rewrite->source->text[before - 1] == ':') {
    span.start = reading_skip_blanks_back(rewrite->source, before - 1);
  } else {
    span.start = before;
    spreading_add(rewrite, spreading_holder(rewrite, statement));
  }
  return span;
}

static void
remove_span(Rewrite *rewrite, const Node *statement, Span span)
{
  if (!check_not_listed(rewrite, statement, true))
    return;
  uint32_t after = skip_blanks(rewrite, span.end);
  if (rewrite->source->text[after] == ':')
    span.end = skip_blanks(rewrite, after + 1);
  else
    span = with_gap_before(rewrite, statement, span);
  rewrite_replace(rewrite, span, "");
}

void
rewrite_remove_line(Rewrite *rewrite, const Node *statement)
{
  remove_span(rewrite, statement, statement->span);
}

const char *
rewrite_take_line(Rewrite *rewrite, const Node *statement)
{
  Span span = statement->span;
  if (reading_starts_comment(rewrite->source, skip_blanks(rewrite, span.end)))
    span.end = line_at(rewrite, span.end).end;
  Buffer text = {0};
  reading_add_text(rewrite->graph, span, &text);
  remove_span(rewrite, statement, span);
  return rewrite_keep(rewrite, &text);
}

void
rewrite_move_line(Rewrite *rewrite, const Node *statement, const Node *before)
{
  Span span = statement->span;
  bool is_alone = starts_line(rewrite, span.start) &&
                  rewrite->source->text[skip_blanks(rewrite, span.end)] != ':';
  if (!check_not_listed(rewrite, statement, true) || !check_not_listed(rewrite, before, false))
    return;
  if (!is_alone || !starts_line(rewrite, before->span.start)) {
    const char *text = rewrite_text(rewrite, span);
    rewrite_remove_line(rewrite, statement);
    insert_before(rewrite, before->span.start, ABOVE_COMMENTS,
                  rewrite_indent_at(rewrite, before->span.start), text);
    return;
  }
  span =
      (Span){span.file, top_of_comments(rewrite, span.start), next_line_start(rewrite, span.end)};
  const char *lines = rewrite_text(rewrite, span);
  rewrite_replace(rewrite, span, "");
  insert_at(rewrite, top_of_comments(rewrite, before->span.start), lines);
}
