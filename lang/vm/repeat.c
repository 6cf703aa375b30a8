/* Running a statement again: an assignment because a file that it read has changed, or one that
 * makes an asset because it has been edited. */
#include "lang/vm/repeat.h"

#include "lang/asset-statements.h"
#include "lang/vm/state.h"

/* The top-level variable that a statement sets from top-level values alone, or NULL. */
static const Symbol *
repeatable_variable(const Node *statement)
{
  const Symbol *variable = statement ? variable_set_by(statement) : NULL;
  if (!variable || variable->routine || statement->kind == NODE_DIM || !statement->value)
    return NULL;
  return !node_find_symbol(statement->value, variable) && node_is_repeatable(statement->value)
             ? variable
             : NULL;
}

const Node *
native_statement(const NativeCall *call)
{
  return vm_statement(call->vm);
}

bool
native_assignment(const NativeCall *call, VmAssignment *assignment)
{
  const Node *statement = native_statement(call);
  const Symbol *variable = repeatable_variable(statement);
  if (variable)
    *assignment = (VmAssignment){vm_name_before_renames(call->vm, state_name_of_variable(variable)),
                                 node_fingerprint(statement->value)};
  return variable;
}

typedef struct {
  const Vm *vm;
  VmAssignment wanted;
  const Node *found;
} Search;

static bool
find_statement(Node *node, void *context)
{
  Search *search = context;
  if (node->kind == NODE_SHADER)
    return false;
  const Symbol *variable = search->found ? NULL : repeatable_variable(node);
  if (variable && node_fingerprint(node->value) == search->wanted.value &&
      vm_name_before_renames(search->vm, state_name_of_variable(variable)) ==
          search->wanted.variable)
    search->found = node;
  return !search->found;
}

bool
vm_repeat_assignment(Vm *vm, VmAssignment assignment, Problem *problem)
{
  Search search = {vm, {vm_name_before_renames(vm, assignment.variable), assignment.value}};
  node_walk(vm->program->statements, find_statement, &search);
  return !search.found || vm_run_line(vm, search.found, NULL, 0, NULL, problem);
}

/* A call with literals in the place of the variables that hold them. */
typedef struct {
  Node call, arguments[BUILTIN_MAX_ARGUMENTS];
} SpeltOut;

static void
spell_out(const Program *program, const Node *call, SpeltOut *spelt)
{
  Node *copy = spelt->arguments;
  spelt->call = *call;
  spelt->call.next = NULL;
  spelt->call.items = copy;
  for (const Node *argument = call->items; argument; argument = argument->next, copy++) {
    const Node *literal = asset_argument_literal(program, call, argument);
    *copy = *(literal ? literal : argument);
    copy->next = argument->next ? copy + 1 : NULL;
  }
}

uint64_t
asset_call_fingerprint(const Program *program, const Node *call)
{
  SpeltOut spelt;
  spell_out(program, call, &spelt);
  spelt.call.symbol = NULL; /* or its values would not count */
  return node_fingerprint(&spelt.call);
}

bool
vm_has_passed(Vm *vm, const Node *statement)
{
  State state;
  PassedList passed = {0};
  bool is_there = false;
  state_take(vm, &state);
  ResumePoint *points = state_fit(&state, vm->program, vm->unit, NULL);
  if (points)
    list_passed(vm->program, points, state.calls.count, &passed);
  EACH_ITEM (const Passed, one, &passed)
    is_there |= one->statement == statement;
  ARRAY_FREE(&passed);
  free(points);
  state_free(&state);
  return is_there;
}

bool
vm_repeat_asset_call(Vm *vm, const Node *call, Problem *problem)
{
  SpeltOut spelt;
  spell_out(vm->program, call, &spelt);
  return !asset_call_is_repeatable(&spelt.call) ||
         vm_run_line(vm, &spelt.call, NULL, 0, NULL, problem);
}
