#include "lang/assist/comments.h"

#include <string.h>

static const char *
after_indent(const char *line)
{
  return line + strspn(line, " \t");
}

/* The first line from `line` on that is not empty, or NULL. */
static const char *
skip_empty(const char *line)
{
  while (*after_indent(line) == '\r' || *after_indent(line) == '\n')
    line = after_indent(line) + 1;
  return *after_indent(line) ? line : NULL;
}

static const char *
next_line(const char *line)
{
  return skip_empty(line + strcspn(line, "\r\n"));
}

void
comments_toggle(const char *lines, const char *mark, Edits *edits)
{
  size_t mark_size = strlen(mark), column = SIZE_MAX;
  bool all_marked = true;
  for (const char *line = skip_empty(lines); line; line = next_line(line)) {
    size_t indent = (size_t)(after_indent(line) - line);
    column = indent < column ? indent : column;
    all_marked &= strncmp(line + indent, mark, mark_size) == 0;
  }

  const char *added = all_marked ? "" : arena_format(&edits->texts, "%s ", mark);
  for (const char *line = skip_empty(lines); line; line = next_line(line)) {
    const char *start = all_marked ? after_indent(line) : line + column;
    const char *end = all_marked ? start + mark_size + (start[mark_size] == ' ') : start;
    edits_add(edits, (Span){0, (uint32_t)(start - lines), (uint32_t)(end - lines)}, added);
  }
}
