#include "lang/assist/touch-buttons.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "lang/assist/call-edits.h"
#include "lang/assist/literals.h"
#include "lang/assist/outline.h"

#define COMMAND "TOUCHBUTTONS"

static bool
is_list_of_strings(const Node *value)
{
  if (value->kind != NODE_LIST)
    return false;
  EACH_NODE (item, value->items)
    if (item->kind != NODE_STRING)
      return false;
  return true;
}

static bool
note_statement(Node *node, void *context)
{
  TouchChoice *choice = context;
  const Builtin *builtin = node->kind == NODE_CALL && node->symbol ? node->symbol->builtin : NULL;
  if (!builtin || strcmp(builtin->name, COMMAND) != 0)
    return true;
  bool is_plain = !choice->statement && (!node->items || is_list_of_strings(node->items));
  *choice = (TouchChoice){node, is_plain ? node->items : NULL, !is_plain};
  return false;
}

TouchChoice
touch_choice_find(const Program *program)
{
  TouchChoice choice = {0};
  node_walk(program->statements, note_statement, &choice);
  return choice;
}

bool
touch_choice_has(const TouchChoice *choice, const char *name)
{
  EACH_NODE (item, choice->list->items)
    if (ascii_equal_ignoring_case(item->string->text, name))
      return true;
  return false;
}

static void
add_statement(const Program *program, const char *list, Edits *edits)
{
  Span place = outline_end_of_setup(program);
  bool starts_line = place.start == 0 || program->sources.items[0]->text[place.start - 1] == '\n';
  Buffer line = {0};
  buffer_format(&line, "%s" COMMAND " %s\n", starts_line ? "" : "\n", list);
  edits_add(edits, place, buffer_text(&line));
  buffer_free(&line);
}

void
touch_choice_set(const Program *program, const char *const *names, size_t count, Edits *edits)
{
  TouchChoice choice = touch_choice_find(program);
  ARRAY(char *) literals = {0};
  Buffer list = {0};
  buffer_add_char(&list, '[');
  for (size_t i = 0; i < count; i++) {
    Buffer literal = {0};
    string_literal_write(names[i], &literal);
    buffer_format(&list, "%s%s", i ? ", " : "", buffer_text(&literal));
    ARRAY_PUSH(&literals, buffer_take(&literal));
  }
  buffer_add_char(&list, ']');

  if (choice.list)
    literal_set_items(program, choice.list, (const char *const *)literals.items, count, false,
                      edits);
  else if (!choice.statement)
    add_statement(program, buffer_text(&list), edits);
  else if (!choice.is_worked_out)
    call_set_argument(program, choice.statement, 0, buffer_text(&list), edits);
  EACH_ITEM (char *, literal, &literals)
    free(*literal);
  ARRAY_FREE(&literals);
  buffer_free(&list);
}

void
touch_choice_remove(const Program *program, Edits *edits)
{
  TouchChoice choice = touch_choice_find(program);
  if (choice.statement && !choice.is_worked_out)
    statement_remove(program, choice.statement, edits);
}
