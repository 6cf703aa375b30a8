/* Checks a shader's statements. */
#include <string.h>

#include "lang/shader/checker.h"

/* Where the next action goes. */
typedef struct {
  Action *first, **end;
} Actions;

static Action *
new_action(Checker *checker, ActionKind kind, const Node *node, const Term *value)
{
  Action *action = ARENA_NEW(&checker->program->arena, Action);
  *action = (Action){.kind = kind, .node = node, .value = value};
  return action;
}

static Action *
append(Actions *actions, Action *action)
{
  *(actions->first ? actions->end : &actions->first) = action;
  actions->end = &action->next;
  return action;
}

static Action *
new_assignment(Checker *checker, const Node *node, const Variable *variable, const Term *value)
{
  Action *action = new_action(checker, ACTION_ASSIGN, node, value);
  action->variable = variable;
  return action;
}

/* Works `value` out once, into a variable that has no name. */
static const Variable *
hold(Checker *checker, Actions *actions, const Term *value)
{
  const Variable *variable = shader_new_variable(checker, value->width);
  append(actions, new_assignment(checker, NULL, variable, value));
  return variable;
}

static Term *
held(Checker *checker, const Variable *variable)
{
  return shader_variable(checker, NULL, variable);
}

/* An operation that the text does not spell out. Its faults are reported at `node`. */
static Term *
imply(Checker *checker, const Node *node, Operator op, Term *left, Term *right)
{
  Term *term = shader_operate(checker, node, op, left, right);
  term->node = NULL;
  return term;
}

Term *
shader_check_assigned(Checker *checker, Node *statement)
{
  if (statement->kind == NODE_DIM || (statement->kind == NODE_LOCAL && !statement->value))
    return shader_number(checker, 0);
  if (statement->kind == NODE_CONST)
    return shader_check_argument(checker, statement->value);
  if (statement->kind != NODE_ASSIGN || statement->op == OP_NONE)
    return shader_check_value(checker, statement->value);
  Term *old = shader_check_value(checker, statement->target);
  return imply(checker, statement, statement->op, old,
               shader_check_value(checker, statement->value));
}

/* The variable that `name` lets `statement` set, or NULL after an error. */
static Local *
find_target(Checker *checker, Node *name, const Node *statement)
{
  Local *local = name->name ? shader_find_local(checker, name->name) : NULL;
  bool is_constant = local && (local->statement ? local->statement->kind == NODE_CONST
                                                : local->variable->handle != NULL);
  if (local)
    shader_note_symbol(checker, name, local->symbol);
  if (local && (local->statement == statement || (!is_constant && statement->kind != NODE_CONST)))
    return local;

  if (!name->name || (!local && shader_read_name(checker, name)->width == 0))
    checker->shader->is_broken = true;
  else if (local && !is_constant)
    shader_error(checker, node_name_span(name),
                 _("“%s” is already a variable. Give the constant another name"),
                 shader_spelling(checker, name));
  else
    shader_error(
        checker, node_name_span(name),
        _("“%s” is a parameter or constant, which a shader cannot change. Copy it to a variable with another name"),
        shader_spelling(checker, name));
  return NULL;
}

static void
note_assignment(Checker *checker, Local *local, const Node *name, uint32_t width)
{
  if (!local->is_typed)
    shader_settle_width(checker, local, width);
  else if (width && local->variable->width && width != local->variable->width)
    shader_error(
        checker, node_name_span(name),
        _("“%s” holds %s, and cannot be given %s. Use another variable, or pick parts such as .x or .rgb"),
        local->symbol->spelling, shader_describe_width(local->variable->width),
        shader_describe_width(width));
  local->assignments++;
}

static void
check_whole_assignment(Checker *checker, Actions *actions, Node *statement, Node *name)
{
  Term *value = shader_check_assigned(checker, statement);
  Local *local = find_target(checker, name, statement);
  if (!local)
    return;
  note_assignment(checker, local, name, value->width);
  if (statement->kind == NODE_CONST)
    local->constant = shader_fold(checker, value, local->symbol);
  if (!term_is_handle(value))
    append(actions, new_assignment(checker, statement, local->variable, value));
}

static void
check_partial_assignment(Checker *checker, Actions *actions, Node *statement)
{
  Node *field = statement->target, *name = field->target;
  Term *value = shader_check_assigned(checker, statement);
  uint32_t width = shader_refuse_handle(checker, name, shader_read_name(checker, name))->width;
  Local *local = find_target(checker, name, statement);
  if (!local)
    return;
  note_assignment(checker, local, name, width);

  Action *action = append(actions, new_assignment(checker, statement, local->variable, value));
  uint32_t count = shader_check_picks(checker, field, width, action->picks);
  action->is_partial = true;
  for (uint32_t i = 1; i < count; i++)
    if (memchr(action->picks, action->picks[i], i))
      shader_error(checker, node_name_span(field),
                   _("this sets the same part twice. Name each part once"));
  if (count && value->width && value->width != count)
    shader_error(checker, statement->value->span,
                 _("“.%s” needs %s, but this is %s. Give it one number for each part"),
                 field->name->text, shader_describe_width(count),
                 shader_describe_width(value->width));
}

static void
check_assignment(Checker *checker, Actions *actions, Node *statement)
{
  Node *target = statement->target;
  if (target->kind == NODE_NAME)
    check_whole_assignment(checker, actions, statement, target);
  else if (target->kind == NODE_FIELD && target->target->kind == NODE_NAME)
    check_partial_assignment(checker, actions, statement);
  else
    shader_error(
        checker, target->span,
        _("a shader cannot set this. Set a variable, or parts of one such as v.x or c.rgb"));
}

static void
check_set_color(Checker *checker, Actions *actions, Node *statement)
{
  Term *value = shader_check_value(checker, statement->value);
  if (checker->scope->function->node->kind != NODE_WHEN)
    shader_error(
        checker, statement->span,
        _("SET COLOR belongs in WHEN DRAWING; RETURN the color from this function instead"));
  else if (value->width == 2)
    shader_error(
        checker, statement->value->span,
        _("SET COLOR needs a color, but this is %s. Make one with RGB(red, green, blue) or RGBA(red, green, blue, alpha)"),
        shader_describe_width(value->width));
  else if (value->width == 1 || value->width == 3)
    value = shader_opaque(checker, value);
  append(actions, new_action(checker, ACTION_SET_COLOR, statement, value));
}

static void
check_return(Checker *checker, Actions *actions, Node *statement)
{
  Function *function = checker->scope->function;
  const Term *value = statement->value ? shader_check_value(checker, statement->value) : NULL;
  append(actions, new_action(checker, ACTION_RETURN, statement, value));
  if (!value)
    return;

  if (function->node->kind == NODE_WHEN)
    shader_error(checker, statement->span,
                 _("WHEN DRAWING returns nothing. Write SET COLOR = instead of RETURN"));
  else if (function->width && value->width && value->width != function->width)
    shader_error(
        checker, statement->value->span,
        _("this function has already returned %s, but this is %s. Return the same kind of value everywhere"),
        shader_describe_width(function->width), shader_describe_width(value->width));
  else if (value->width)
    function->width = value->width;
  checker->scope->has_returned = true;
}

static Term *
check_test(Checker *checker, Node *test, const Variable *subject)
{
  Term *first = shader_check_value(checker, test->left);
  if (test->op != OP_NONE)
    return imply(checker, test, test->op, held(checker, subject), first);
  Term *above = imply(checker, test, OP_GREATER_EQUAL, held(checker, subject), first);
  Term *last = shader_check_value(checker, test->right);
  return imply(checker, test, OP_AND, above,
               imply(checker, test, OP_LESS_EQUAL, held(checker, subject), last));
}

/* NULL for CASE ELSE. */
static Term *
check_tests(Checker *checker, Node *branch, const Variable *subject)
{
  Term *condition = NULL;
  uint32_t count = 0;
  EACH_NODE (test, branch->items) {
    Term *matches = check_test(checker, test, subject);
    condition = condition ? imply(checker, test, OP_OR, condition, matches) : matches;
    shader_spend(checker, test->span, (Cost){.depth = ++count});
  }
  return condition;
}

static void
check_choice(Checker *checker, Actions *actions, Node *statement)
{
  bool is_select = statement->kind == NODE_SELECT;
  const Variable *subject =
      is_select ? hold(checker, actions, shader_check_value(checker, statement->value)) : NULL;

  Actions branches = {0};
  uint32_t count = 0;
  EACH_NODE (branch, is_select ? statement->body : statement->items) {
    /* To the driver, each branch hangs on the one before. */
    shader_spend(checker, shader_first_line(checker, branch), (Cost){.depth = ++count});
    const Term *condition = NULL;
    if (is_select)
      condition = check_tests(checker, branch, subject);
    else if (branch->condition)
      condition = shader_check_condition(checker, branch->condition);
    append(&branches, new_action(checker, ACTION_BRANCH, branch, condition))->body =
        shader_check_block(checker, branch->body);
  }
  append(actions, new_action(checker, ACTION_IF, statement, NULL))->body = branches.first;
}

static Action *
open_loop(Checker *checker, Actions *actions, const Node *statement)
{
  Scope *scope = checker->scope;
  Action *loop = append(actions, new_action(checker, ACTION_LOOP, statement, NULL));
  loop->loop = scope->loop;
  loop->depth = scope->loop ? scope->loop->depth + 1 : 0;
  loop->number = ++checker->code->loop_count;
  return scope->loop = loop;
}

static Term *
check_bound(Checker *checker, Node *node)
{
  Term *term = shader_check_value(checker, node);
  if (term->width <= 1)
    return term;
  shader_error(checker, node->span,
               _("FOR counts with single numbers, but this is %s. Pick one part, such as .x"),
               shader_describe_width(term->width));
  return shader_fault(checker);
}

static Term *
apply(Checker *checker, Intrinsic intrinsic, Term *operand)
{
  Term *term = shader_new_term(checker, TERM_BUILTIN, NULL, 1);
  term->intrinsic = intrinsic;
  return shader_with_operands(term, operand);
}

/* The condition to go on, for a FOR that has a STEP of either sign. */
static Term *
stepped_condition(Checker *checker, const Node *node, const Variable *counter,
                  const Variable *limit, const Variable *step)
{
  Term *left = imply(checker, node, OP_SUBTRACT, held(checker, limit), held(checker, counter));
  Term *ahead =
      imply(checker, node, OP_MULTIPLY, left, apply(checker, INTRINSIC_SIGN, held(checker, step)));
  Term *fraction =
      apply(checker, INTRINSIC_FRACT, apply(checker, INTRINSIC_ABS, held(checker, step)));
  Term *slack = imply(checker, node, OP_MULTIPLY, fraction, shader_number(checker, -STEP_SLACK));
  return imply(checker, node, OP_GREATER_EQUAL, ahead, slack);
}

static void
check_for(Checker *checker, Actions *actions, Node *node)
{
  Term *from = check_bound(checker, node->from), *end = check_bound(checker, node->limit);
  Term *stride = node->step ? check_bound(checker, node->step) : shader_number(checker, 1);
  if (node->step && stride->is_constant && term_evaluate(stride).parts[0] == 0)
    shader_error(checker, node->step->span,
                 _("with a STEP of 0 this loop would never end. Use another number"));
  Local *local = find_target(checker, node, node);
  if (!local) {
    shader_check_block(checker, node->body);
    return;
  }
  note_assignment(checker, local, node, 1);

  const Variable *counter = local->variable, *limit = hold(checker, actions, end);
  const Variable *step = node->step ? hold(checker, actions, stride) : NULL;
  append(actions, new_assignment(checker, node, counter, from));
  Action *loop = open_loop(checker, actions, node);
  if (counter->width == 1) {
    loop->value =
        step ? stepped_condition(checker, node, counter, limit, step)
             : imply(checker, node, OP_LESS_EQUAL, held(checker, counter), held(checker, limit));
    Term *next =
        imply(checker, node, OP_ADD, held(checker, counter), step ? held(checker, step) : stride);
    loop->advance = new_assignment(checker, node, counter, next);
  }

  uint32_t assignments = local->assignments;
  loop->body = shader_check_block(checker, node->body);
  checker->scope->loop = loop->loop;
  if (loop->advance && local->assignments == assignments) {
    loop->end = held(checker, limit);
    loop->step = step ? held(checker, step) : shader_number(checker, 1);
  }
}

/* It becomes a FOR over the list's places, whose body starts by taking the item. */
static void
check_for_each(Checker *checker, Actions *actions, Node *node)
{
  const Term *list = shader_check_list(checker, node->value);
  Local *local = find_target(checker, node, node);
  if (!local) {
    shader_check_block(checker, node->body);
    return;
  }
  note_assignment(checker, local, node, list->width);

  const Variable *index = hold(checker, actions, shader_number(checker, 0));
  Action *loop = open_loop(checker, actions, node);
  loop->end = imply(checker, node, OP_SUBTRACT, shader_list_size(checker, NULL, list),
                    shader_number(checker, 1));
  loop->step = shader_number(checker, 1);
  loop->value =
      imply(checker, node, OP_LESS, held(checker, index), shader_list_size(checker, NULL, list));
  loop->advance =
      new_assignment(checker, NULL, index,
                     imply(checker, node, OP_ADD, held(checker, index), shader_number(checker, 1)));
  loop->body = new_assignment(checker, node, local->variable,
                              shader_item(checker, NULL, list, held(checker, index)));
  loop->body->next = shader_check_block(checker, node->body);
  checker->scope->loop = loop->loop;
}

static void
check_conditional_loop(Checker *checker, Actions *actions, Node *node)
{
  Action *loop = open_loop(checker, actions, node);
  loop->tests_last = node->flags & NODE_TESTS_LAST;
  if (loop->tests_last)
    loop->body = shader_check_block(checker, node->body);
  if (node->condition) {
    Term *condition = shader_check_condition(checker, node->condition);
    loop->value =
        node->flags & NODE_IS_UNTIL ? imply(checker, node, OP_NOT, condition, NULL) : condition;
  }
  if (!loop->tests_last)
    loop->body = shader_check_block(checker, node->body);
  checker->scope->loop = loop->loop;
}

static void
check_jump(Checker *checker, Actions *actions, const Node *statement)
{
  Action *loop = checker->scope->loop;
  while (loop && loop->node != statement->loop)
    loop = loop->loop;
  if (!loop) {
    /* The parser has said that there is no such loop. */
    checker->shader->is_broken = true;
    return;
  }
  ActionKind kind = statement->kind == NODE_EXIT ? ACTION_EXIT : ACTION_CONTINUE;
  append(actions, new_action(checker, kind, statement, NULL))->loop = loop;
  loop->is_left_by_nested |= loop != checker->scope->loop;
}

static void
check_statement(Checker *checker, Actions *actions, Node *node)
{
  switch (node->kind) {
  case NODE_ASSIGN: check_assignment(checker, actions, node); break;
  case NODE_DIM:
    if (node->items)
      shader_error(
          checker, node->span,
          _("a shader’s lists cannot be changed, so it has no DIM. Write CONST weights = [1, 2, 1], or add a USE LIST"));
    /* fall through */
  case NODE_CONST:
  case NODE_LOCAL: check_whole_assignment(checker, actions, node, node); break;
  case NODE_SET_COLOR: check_set_color(checker, actions, node); break;
  case NODE_RETURN: check_return(checker, actions, node); break;
  case NODE_IF:
  case NODE_SELECT: check_choice(checker, actions, node); break;
  case NODE_FOR: check_for(checker, actions, node); break;
  case NODE_FOR_EACH: check_for_each(checker, actions, node); break;
  case NODE_WHILE:
  case NODE_DO: check_conditional_loop(checker, actions, node); break;
  case NODE_EXIT:
  case NODE_CONTINUE: check_jump(checker, actions, node); break;
  case NODE_USE:
    shader_error(checker, node->span,
                 _("a USE line belongs at the top of the shader. Move it above WHEN DRAWING"));
    break;
  case NODE_CALL:
    shader_error(
        checker, shader_first_line(checker, node),
        _("a shader cannot give commands. Each of its lines sets a variable, or the pixel with SET COLOR"));
    break;
  default:
    shader_error(checker, shader_first_line(checker, node),
                 _("this statement does not work in a shader. Move it out into the program"));
  }
}

Action *
shader_check_block(Checker *checker, Node *first)
{
  Actions actions = {0};
  if (!first || !shader_descend(checker, shader_first_line(checker, first), SHADER_BLOCK_DEPTH))
    return NULL;
  bool was_muted = checker->is_muted;
  EACH_NODE (statement, first) {
    checker->is_muted = statement->flags & NODE_IS_BROKEN;
    checker->shader->is_broken |= checker->is_muted;
    shader_spend(checker, statement->span, (Cost){.operations = 1});
    if (checker->has_given_up)
      break;
    check_statement(checker, &actions, statement);
  }
  checker->is_muted = was_muted;
  checker->depth -= SHADER_BLOCK_DEPTH;
  return actions.first;
}
