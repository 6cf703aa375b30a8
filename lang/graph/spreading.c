#include "lang/graph/spreading.h"

#include "lang/graph/reading.h"

const Node *
spreading_holder(const Rewrite *rewrite, const Node *inner)
{
  const Node *body = rewrite->graph->routine, *statement, *holder = NULL;
  while (body && (statement = reading_holder(body->body, inner)) && statement != inner) {
    holder = reading_is_one_line_if(statement) ? statement : holder;
    body = reading_inner_body(statement, inner);
  }
  return holder;
}

const char *
spreading_indent(Rewrite *rewrite, const Node *inner)
{
  const Node *holder = spreading_holder(rewrite, inner);
  return holder ? rewrite_format(rewrite, "%s%s", spreading_indent(rewrite, holder),
                                 rewrite_indent_unit(rewrite))
                : rewrite_indent_at(rewrite, inner->span.start);
}

bool
spreading_has(const Rewrite *rewrite, const Node *statement)
{
  EACH_ITEM (const Node *, spread, &rewrite->spread)
    if (*spread == statement)
      return true;
  return false;
}

/* A line end inside a one-line IF would also end those round it. */
void
spreading_add(Rewrite *rewrite, const Node *statement)
{
  for (; statement && !spreading_has(rewrite, statement);
       statement = spreading_holder(rewrite, statement))
    ARRAY_PUSH(&rewrite->spread, statement);
}

/* A branch that has been emptied has lost those blanks, and needs no line. */
static void
break_line_before(Rewrite *rewrite, const Node *node, const char *indent)
{
  Span blanks = {node->span.file, reading_skip_blanks_back(rewrite->source, node->span.start),
                 node->span.start};
  EACH_ITEM (TextEdit, edit, &rewrite->change->edits)
    if (edit->span.start <= blanks.start && edit->span.end > blanks.end)
      return;
  rewrite_replace(rewrite, blanks, rewrite_new_line(rewrite, indent, ""));
}

/* Those inside come first, since several may end at one place. */
static void
spread_within(Rewrite *rewrite, const Node *holder)
{
  EACH_ITEM (const Node *, statement, &rewrite->spread) {
    if (spreading_holder(rewrite, *statement) != holder)
      continue;
    const char *indent = spreading_indent(rewrite, *statement);
    spread_within(rewrite, *statement);
    EACH_NODE (branch, (*statement)->items) {
      if (branch != (*statement)->items)
        break_line_before(rewrite, branch, indent);
      if (branch->body)
        break_line_before(rewrite, branch->body, spreading_indent(rewrite, branch));
    }
    Span span = (*statement)->span;
    rewrite_replace(rewrite, (Span){span.file, span.end, span.end},
                    rewrite_new_line(rewrite, indent, "END IF"));
  }
}

void
spreading_finish(Rewrite *rewrite)
{
  spread_within(rewrite, NULL);
  ARRAY_FREE(&rewrite->spread);
}
