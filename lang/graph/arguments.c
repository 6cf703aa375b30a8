#include "lang/graph/arguments.h"

#include "lang/graph/order.h"
#include "lang/graph/reading.h"

static void
append(Rewrite *rewrite, const Node *owner, const char *text)
{
  uint32_t end = reading_skip_blanks(rewrite->source, owner->name_end);
  bool has_brackets = rewrite->source->text[end] == '(';
  end = has_brackets ? end + 1 : owner->name_end;
  EACH_NODE (item, owner->items)
    end = item->span.end;
  text = owner->items   ? rewrite_format(rewrite, ", %s", text)
         : has_brackets ? text
                        : rewrite_format(rewrite, "(%s)", text);
  rewrite_replace(rewrite, (Span){owner->span.file, end, end}, text);
}

static void
remove_items(Rewrite *rewrite, const Node *owner)
{
  const Node *name = rewrite->graph->routine->items, *last_kept = NULL, *previous = NULL;
  for (const Node *item = owner->items; item;
       previous = item, item = item->next, name = name->next) {
    Span span = item->span;
    if (!tree_nodes_hold(&rewrite->removed, name)) {
      last_kept = item;
      continue;
    }
    if (last_kept)
      span.start = previous->span.end;
    else if (item->next)
      span.end = item->next->span.start;
    rewrite_replace(rewrite, span, "");
  }
}

static bool
note_call(const Node *piece, const Node *parent, void *context)
{
  TreeNodes *calls = context;
  if (reading_callee(piece) == calls->items[0])
    ARRAY_PUSH(calls, piece);
  return true;
}

/* The function, and then its calls, each before those inside it. */
static TreeNodes
find_lists(const Graph *graph)
{
  TreeNodes lists = {0};
  ARRAY_PUSH(&lists, graph->routine);
  reading_walk(graph->block, NULL, note_call, &lists);
  return lists;
}

void
arguments_add(Rewrite *rewrite, const char *name, const char *value)
{
  TreeNodes lists = find_lists(rewrite->graph);
  for (size_t i = 0; i < lists.count; i++)
    append(rewrite, lists.items[i], i == 0 ? name : value);
  ARRAY_FREE(&lists);
}

void
arguments_remove(Rewrite *rewrite)
{
  TreeNodes lists = find_lists(rewrite->graph);
  for (size_t i = lists.count; i-- > 0;)
    remove_items(rewrite, lists.items[i]);
  ARRAY_FREE(&lists);
}
