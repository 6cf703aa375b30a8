/* Running an assignment again, because a file that it read has changed. */
#include "base/hash.h"
#include "lang/vm/state.h"

static bool
find_obstacle(Node *node, void *found)
{
  const Symbol *symbol = node->kind == NODE_NAME || node->kind == NODE_CALL ? node->symbol : NULL;
  if (symbol && symbol->builtin)
    *(bool *)found |= node->kind == NODE_CALL && !(symbol->builtin->flags & BUILTIN_PURE);
  else if (symbol)
    *(bool *)found |= symbol->routine != NULL || symbol->kind == SYMBOL_ROUTINE;
  return !*(bool *)found;
}

/* The top-level variable that a statement sets from top-level values alone, or NULL. */
static const Symbol *
repeatable_variable(const Node *statement)
{
  const Symbol *variable = statement ? variable_set_by(statement) : NULL;
  if (!variable || variable->routine || statement->kind == NODE_DIM)
    return NULL;
  bool has_obstacle = node_find_symbol(statement->value, variable);
  node_walk(statement->value, find_obstacle, &has_obstacle);
  return has_obstacle ? NULL : variable;
}

bool
native_assignment(const NativeCall *call, VmAssignment *assignment)
{
  const Activation *running = call->vm->call;
  const Node *statement = code_find_stop(running->code, running->at + 1)[-1].statement;
  const Symbol *variable = repeatable_variable(statement);
  if (variable)
    *assignment = (VmAssignment){hash_bytes(HASH_START, variable->name->text, variable->name->size),
                                 fingerprint(statement)};
  return variable;
}

typedef struct {
  uint64_t wanted;
  const Node *found;
} Search;

static bool
find_statement(Node *node, void *context)
{
  Search *search = context;
  if (!search->found && repeatable_variable(node) && fingerprint(node) == search->wanted)
    search->found = node;
  return !search->found && node->kind != NODE_SHADER;
}

bool
vm_repeat_assignment(Vm *vm, VmAssignment assignment, Problem *problem)
{
  Search search = {assignment.statement};
  node_walk(vm->program->statements, find_statement, &search);
  return !search.found || vm_run_line(vm, search.found, NULL, 0, NULL, problem);
}
