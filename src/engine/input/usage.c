#include "engine/input/usage.h"

#include <string.h>

#include "base/utf8.h"
#include "engine/display.h"
#include "engine/input/state.h"
#include "engine/live.h"

typedef struct {
  Usage *usage;
  bool is_after_another; /* in an OR, after an input that a touch control can give */
} Survey;

static void
add(Usage *usage, UsedInput input, bool is_from_text)
{
  EACH_ITEM (UsedInput, known, &usage->inputs)
    if (known->kind == input.kind && known->code == input.code &&
        (!input.name || ascii_equal_ignoring_case(known->name, input.name))) {
      if (is_from_text && !input.is_spare)
        known->is_spare = false;
      return;
    }
  if (usage->inputs.count == LIMIT_USED_INPUTS)
    return;
  input.name = input.name ? memory_copy_text(input.name) : NULL;
  ARRAY_PUSH(&usage->inputs, input);
}

void
usage_note(Engine *engine, UsedInput input)
{
  if (usage_of(engine)->has_unknown_names)
    add(usage_of(engine), input, false);
}

static const Builtin *
builtin_of(const Node *node)
{
  bool is_named = (node->kind == NODE_CALL || node->kind == NODE_NAME) && node->symbol;
  return is_named ? node->symbol->builtin : NULL;
}

/* NULL unless it is known without running. */
static const char *
text_of(const Node *value)
{
  value = node_ungrouped(value);
  if (value->kind == NODE_STRING)
    return value->string->text;
  const Symbol *symbol = value->kind == NODE_NAME ? value->symbol : NULL;
  return symbol && symbol->kind == SYMBOL_CONSTANT && symbol->constant.kind == KINDS_STRING
             ? symbol->constant.string->text
             : NULL;
}

static bool
is_another_player(const Node *player)
{
  return player && player->kind == NODE_NUMBER && player->number >= 2;
}

/* False unless the node asks for a key, button or axis. `*name` is NULL if it is worked out. */
static bool
is_question(const Node *node, UsedKind *kind, const char **name)
{
  const Builtin *builtin = builtin_of(node);
  if (!builtin || builtin->form != BUILTIN_FUNCTION || !(builtin->flags & BUILTIN_READS_FRAME) ||
      node->kind != NODE_CALL || !node->items || !builtin->arguments[0].name)
    return false;
  const Argument *first = &builtin->arguments[0];
  *kind = first->role == ROLE_BUTTON         ? USED_BUTTON
          : first->choices == pad_axis_names ? USED_AXIS
                                             : USED_KEY;
  *name = text_of(node->items);
  return *kind != USED_KEY || strcmp(first->name, "key") == 0;
}

static void
note_question(const Survey *survey, const Node *call, UsedKind kind, const char *name)
{
  UsedInput input = {kind,
                     .is_spare = survey->is_after_another || is_another_player(call->items->next)};
  if (kind == USED_BUTTON)
    input.name = (char *)name;
  else if (kind == USED_KEY)
    input.code = control_named(name);
  else if (pad_axis_named(name) >= 0)
    input.code = (uint32_t)pad_axis_named(name);
  else
    return;
  add(survey->usage, input, true);
}

/* Whether a touch control can make this true by itself. */
static bool
can_be_touched(const Node *condition)
{
  UsedKind kind;
  const char *name;
  condition = node_ungrouped(condition);
  if (condition->kind == NODE_BINARY && condition->op == OP_OR)
    return can_be_touched(condition->left) || can_be_touched(condition->right);
  return is_question(condition, &kind, &name) && name &&
         !is_another_player(condition->items->next) &&
         (kind != USED_KEY || control_kind(control_named(name)) != CONTROL_MOUSE);
}

static bool
visit(Node *node, void *context)
{
  Survey *survey = context;
  Usage *usage = survey->usage;
  if (node->kind == NODE_BINARY && node->op == OP_OR) {
    node_walk(node->left, visit, survey);
    node_walk(node->right, visit,
              &(Survey){usage, survey->is_after_another || can_be_touched(node->left)});
    return false;
  }

  UsedKind kind;
  const char *name;
  if (is_question(node, &kind, &name)) {
    usage->has_unknown_names |= !name;
    if (name)
      note_question(survey, node, kind, name);
  } else if (builtin_of(node)) {
    name = builtin_of(node)->name;
    usage->uses_pointer |= strcmp(name, "MOUSE") == 0 || strcmp(name, "TOUCHES") == 0;
    usage->uses_wheel |= strcmp(name, "WHEEL") == 0;
    usage->uses_typed |= strcmp(name, "TYPED") == 0;
    usage->uses_typeinto |= strcmp(name, "TYPEINTO") == 0;
    for (int way = 0; way < 4 && strcmp(name, "STICK") == 0; way++)
      add(usage,
          (UsedInput){USED_BUTTON, .name = (char *)ready_button_names[way],
                      .is_spare = is_another_player(node->items)},
          true);
  }
  return true;
}

static void
release(void *state)
{
  Usage *usage = state;
  EACH_ITEM (UsedInput, input, &usage->inputs)
    free(input->name);
  ARRAY_FREE(&usage->inputs);
}

static void
follow_program(Engine *engine, void *state)
{
  release(state);
  *(Usage *)state = (Usage){0};
  node_walk(engine_program(engine)->statements, visit, &(Survey){state});
}

const GamePart usage_part = {
    .size = sizeof(Usage),
    .release = release,
    .follow_program = follow_program,
};

static bool
answers_to(const Engine *engine, const UsedInput *input, Held held)
{
  if (input->kind == USED_KEY)
    return held_matches(held, input->code);
  const Button *button = input->name ? buttons_find(engine, input->name) : NULL;
  for (int i = 0; button && i < LIMIT_BUTTON_CONTROLS && button->controls[i]; i++)
    if (held_matches(held, button->controls[i]))
      return true;
  return false;
}

bool
engine_reads(const Engine *engine, InputEvent event)
{
  const Usage *usage = usage_of(engine);
  if (event.kind == INPUT_WHEEL)
    return usage->uses_wheel;
  if (event.kind == INPUT_TOUCH)
    return usage->uses_pointer || usage->inputs.count || usage->has_unknown_names;
  if (event.kind == INPUT_TEXT)
    return usage->uses_typed || usage->uses_typeinto;
  EACH_ITEM (const UsedInput, input, &usage->inputs)
    if (answers_to(engine, input, (Held){event.control, event.place}))
      return true;
  return false;
}
