/* Routines as values. One is only its name, so it outlasts a hot swap and can be saved. */
#include "lang/vm/machine.h"

enum { MOST_VECTOR_PARTS = 4 };

/* NULL if the program has none of that name. */
static const Code *
find_routine(const Vm *vm, Value routine)
{
  const Unit *unit = vm->unit;
  if (routine.routine.hint < unit->count &&
      unit->codes[routine.routine.hint].name == routine.string)
    return &unit->codes[routine.routine.hint];
  const Name *name = names_find(&vm->program->names, routine.string->text, routine.string->size);
  return name && name->routine ? &unit->codes[name->routine->routine->index] : NULL;
}

/* What gave the routine: SORT's key, or what stands before the brackets. */
static const Node *
callee_node(const Vm *vm)
{
  const Node *call = vm_node(vm);
  return call->symbol->builtin->intrinsic == INTRINSIC_SORT ? call->items->next : call->items;
}

/* As in a call by name, `item.spawn(10, 20)` passes a pair to a routine that takes one value. */
static size_t
gather_vector(const Vm *vm, Value *values, size_t count)
{
  double parts[MOST_VECTOR_PARTS];
  if (count < 2 || count > MOST_VECTOR_PARTS || !(vm_node(vm)->flags & NODE_CALLS_VALUE))
    return count;
  for (size_t i = 0; i < count; i++) {
    if (values[i].kind != KINDS_NUMBER)
      return count;
    parts[i] = values[i].number;
  }
  *values = value_from_parts(parts, count);
  return 1;
}

static void
refuse_count(Vm *vm, const Routine *routine, size_t count)
{
  Buffer signature = {0};
  routine_signature(vm->program, routine->node, &signature);
  vm_fail_at(vm, callee_node(vm)->span,
             PLURAL("this routine is %s, but it is given %zu value here",
                    "this routine is %s, but it is given %zu values here", count),
             signature.data, count);
  buffer_free(&signature);
}

const Code *
vm_prepare_call(Vm *vm, const Instruction *call)
{
  size_t start = (size_t)(vm->call->registers - vm->stack + call->b / REGISTER_SIZE);
  Value callee = vm->stack[start - 1];
  if (callee.kind != KINDS_ROUTINE) {
    vm_fail_kind(vm, callee_node(vm), callee, N_("only a routine can be called"),
                 N_("To use a routine as a value, write @ before its name"));
    return NULL;
  }
  const Code *code = find_routine(vm, callee);
  if (!code) {
    vm_fail_at(vm, callee_node(vm)->span,
               _("%s, but the program has no routine of that name any more. Write it again"),
               vm_describe(vm, callee_node(vm), callee).text);
    return NULL;
  }

  const Routine *routine = code->routine;
  size_t count = (size_t)call->c;
  if (routine->parameter_count == 1)
    count = gather_vector(vm, vm->stack + start, count);
  if (count < routine->least_arguments || count > routine->parameter_count) {
    refuse_count(vm, routine, count);
    return NULL;
  }
  if (count < routine->parameter_count &&
      !vm_make_room(vm, start * sizeof(Value), (size_t)code->size))
    return NULL;
  for (; count < routine->parameter_count; count++)
    vm->stack[start + count] = vm_first_value(vm, routine->locals.items[count]);
  return code;
}

bool
vm_next_to_sort(Vm *vm, Value *sort)
{
  enum { LIST, ROUTINE, KEYS, CALLEE, ITEM };
  if (sort[LIST].kind != KINDS_LIST || sort[ROUTINE].kind != KINDS_ROUTINE)
    return false;
  if (sort[KEYS].kind != KINDS_LIST)
    sort[KEYS] = value_list(vm);
  if (sort[KEYS].list->count >= sort[LIST].list->count)
    return false;
  sort[CALLEE] = sort[ROUTINE];
  sort[ITEM] = sort[LIST].list->items[sort[KEYS].list->count];
  return true;
}
