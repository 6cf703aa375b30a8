/* A Vm's life: its frames, its stack, and when it collects. */
#include <math.h>

#include "lang/check/shaders.h"
#include "lang/vm/machine.h"

enum {
  BYTES_BETWEEN_STEPS = 128 << 10, /* that the program takes, while a collection is under way */
  USUAL_CODE_LENGTH = 1000,        /* in instructions */
  MARKING_PACE = 4,                /* bytes that are marked for each that is taken */
};

enum { EFFORT_A_PASS = 5, BYTES_AN_EFFORT = 64, FIRST_CALLS = 32, SPARE_REGISTERS = 256 };

Value
value_of_constant(Vm *vm, Constant constant)
{
  return constant.kind == KINDS_STRING
             ? value_string(vm, constant.string->text, constant.string->size)
             : value_from_parts(constant.parts, constant_width(&constant));
}

static Value
value_of_default(Vm *vm, const Node *value)
{
  if (value->flags & NODE_IS_REFERENCE)
    return value_routine(value_string(vm, value->name->text, value->name->size).string, 0);
  Constant constant = constant_evaluate(value);
  return constant.kind ? value_of_constant(vm, constant) : value_nothing();
}

Value
vm_blank_value(Vm *vm, const Symbol *variable)
{
  return name_is_for_strings(variable->name) ? value_of(&vm->empty->object) : value_number(0);
}

Value
vm_first_value(Vm *vm, const Symbol *variable)
{
  if (variable->kind == SYMBOL_TUNABLE)
    return value_of_constant(vm, variable->parameter->value);
  if (variable->constant.kind)
    return value_of_constant(vm, variable->constant);
  if (variable->definition->kind == NODE_NAME && variable->definition->value)
    return value_of_default(vm, variable->definition->value);
  return vm_blank_value(vm, variable);
}

Vm *
vm_new(Program *program, const VmOptions *options)
{
  Vm *vm = NEW(Vm);
  vm->options = *options;
  vm->program = program_ref(program);
  vm->status = VM_PAUSED;
  vm->reserve = LIMIT_FRAME_PASSES;
  heap_start(&vm->heap, options->collect_always);
  vm->empty = string_new(vm, 0, 0);
  vm->cooldowns = map_new(vm, 0);
  vm_seed(vm, options->seed);
  vm->unit = compile_program(vm, program);

  const Code *top = unit_top_level(vm->unit);
  size_t registers = (size_t)top->size / sizeof(Value) + SPARE_REGISTERS;
  vm->stack = NEW_MANY(Value, registers);
  vm->stack_end = vm->stack + registers;
  vm->call = vm->calls = NEW_MANY(Activation, FIRST_CALLS);
  vm->calls_end = vm->calls + FIRST_CALLS;
  *vm->call = (Activation){top->instructions, vm->stack, top};
  EACH_ITEM (Symbol *, global, &program->globals)
    vm->stack[(*global)->slot] = vm_first_value(vm, *global);
  return vm;
}

void
vm_free(Vm *vm)
{
  if (!vm)
    return;
  debugger_free(vm->debugger);
  vm_forget_error(vm);
  unit_free(vm->unit);
  heap_free(&vm->heap);
  buffer_free(&vm->scratch);
  ARRAY_FREE(&vm->renamings);
  free(vm->stack);
  free(vm->calls);
  program_unref(vm->program);
  free(vm);
}

Program *
vm_program(const Vm *vm)
{
  return vm->program;
}

uint64_t
vm_frame(const Vm *vm)
{
  return vm->frame;
}

size_t
vm_memory(const Vm *vm)
{
  return vm->heap.bytes;
}

void
vm_set_tunable(Vm *vm, const Parameter *tunable, Constant value)
{
  vm->stack[tunable->name->global->slot] = value_of_constant(vm, value);
}

void
vm_seed(Vm *vm, double seed)
{
  vm->random = isnan(seed) ? 0 : value_number(seed + 0.0).bits;
}

/* SplitMix64. Programs rely on these very numbers. */
double
vm_random(Vm *vm)
{
  uint64_t z = vm->random += UINT64_C(0x9E3779B97F4A7C15);
  z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
  return (double)(int64_t)((z ^ z >> 31) >> 11) * 0x1p-53;
}

static void
grow_stack(Vm *vm, size_t count)
{
  Value *stack = NEW_MANY(Value, count);
  memcpy(stack, vm->stack, (size_t)(vm->stack_end - vm->stack) * sizeof *stack);
  for (Activation *call = vm->calls; call <= vm->call; call++)
    call->registers = stack + (call->registers - vm->stack);
  free(vm->stack);
  vm->stack = stack;
  vm->stack_end = stack + count;
}

static void
grow_calls(Vm *vm, size_t count)
{
  size_t depth = (size_t)(vm->call - vm->calls);
  vm->calls = memory_resize(vm->calls, count, sizeof *vm->calls);
  vm->call = vm->calls + depth;
  vm->calls_end = vm->calls + count;
}

void
vm_grow(Vm *vm, size_t size)
{
  size_t depth = (size_t)(vm->call - vm->calls), wanted = size / sizeof(Value);
  if (vm->call + 1 == vm->calls_end)
    grow_calls(vm, depth * 2 < LIMIT_CALL_DEPTH ? depth * 2 : LIMIT_CALL_DEPTH + 1);
  if (wanted > (size_t)(vm->stack_end - vm->stack))
    grow_stack(vm, wanted + wanted / 2);
}

bool
vm_make_room(Vm *vm, size_t start, size_t size)
{
  if (vm->call - vm->calls >= LIMIT_CALL_DEPTH)
    return vm_fail(
        vm,
        _("routines are calling each other more than %d deep, which is the limit. A routine that calls itself needs an IF that ends the recursion"),
        LIMIT_CALL_DEPTH);
  if (start + size > LIMIT_STACK_BYTES)
    return vm_fail(
        vm,
        _("the calls go so deep that their variables take more than the limit of %d MiB. A routine that calls itself needs an IF that ends the recursion"),
        LIMIT_STACK_BYTES >> 20);

  vm_grow(vm, start + size);
  return true;
}

void
vm_charge(Vm *vm, size_t effort)
{
  size_t passes = effort / EFFORT_A_PASS;
  int32_t taken = passes < (size_t)vm->fuel ? (int32_t)passes : vm->fuel;
  vm->fuel -= taken;
  vm->reserve += taken;
}

static bool
refuse_data(Vm *vm)
{
  return vm_fail(
      vm,
      _("the program’s strings, lists and maps would take more than the limit of %d MiB of memory. Make them smaller, or look for one that grows without end"),
      LIMIT_DATA_BYTES >> 20);
}

/* Garbage cannot be collected in the middle of an instruction, so there is a margin for it. */
bool
vm_has_room(Vm *vm, double bytes)
{
  if (!(bytes <= LIMIT_DATA_BYTES) || (double)vm->heap.bytes + bytes > 2.125 * LIMIT_DATA_BYTES)
    return refuse_data(vm);
  vm_charge(vm, (size_t)bytes / BYTES_AN_EFFORT);
  return true;
}

static void
mark_object(Vm *vm, void *object)
{
  if (object)
    heap_mark(&vm->heap, (Value[]){value_of(object)}, 1);
}

/* A temporary that is no longer in use may still hold a value. Each register is therefore either
 * marked or cleared, so that none is left pointing at a freed object. */
static void
mark_roots(Vm *vm)
{
  Heap *heap = &vm->heap;
  Value *top = vm->call->registers + vm->call->code->size / REGISTER_SIZE;
  memset(top, 0, (size_t)(vm->stack_end - top) * sizeof *top);
  memset(vm->bookmarks, 0, sizeof vm->bookmarks);
  memset(vm->case_searches, 0, sizeof vm->case_searches);

  heap_mark(heap, vm->stack, (size_t)(top - vm->stack));
  if (vm->unit->strings.count > 0)
    heap_mark(heap, vm->unit->strings.items, vm->unit->strings.count);
  if (vm->line && vm->line->strings.count > 0)
    heap_mark(heap, vm->line->strings.items, vm->line->strings.count);
  mark_object(vm, vm->empty);
  mark_object(vm, vm->cooldowns);
  for (size_t i = 0; i < COUNT_OF(vm->characters); i++)
    mark_object(vm, vm->characters[i]);
}

/* Gives whether all that is alive has been marked. */
static bool
mark(Vm *vm, size_t budget)
{
  if (!heap_begin_collection(&vm->heap, budget) || !heap_mark_more(&vm->heap, budget))
    return false;
  mark_roots(vm);
  return heap_mark_more(&vm->heap, budget);
}

/* A collection that was under way may have marked what has died since, so it does not count. */
static bool
collect_at_once(Vm *vm)
{
  for (int rounds = 1 + vm->heap.is_marking; rounds > 0; rounds--) {
    mark(vm, SIZE_MAX);
    heap_finish_collection(&vm->heap);
  }
  vm_charge(vm, vm->heap.bytes / BYTES_AN_EFFORT);
  /* With everything marked, any store that the collector is not told of shows up next time. */
  if (vm->options.collect_always)
    mark(vm, SIZE_MAX);
  return vm->heap.bytes <= LIMIT_DATA_BYTES || refuse_data(vm);
}

bool
vm_collect(Vm *vm)
{
  Heap *heap = &vm->heap;
  if (vm->holds_values)
    return true;
  if (vm->options.collect_always || heap->bytes > LIMIT_DATA_BYTES)
    return collect_at_once(vm);

  size_t budget = (heap->bytes - heap->threshold + BYTES_BETWEEN_STEPS) * MARKING_PACE;
  vm_charge(vm, budget / BYTES_AN_EFFORT);
  if (mark(vm, budget))
    heap_finish_collection(heap);
  else
    heap->threshold = heap->bytes + BYTES_BETWEEN_STEPS;
  return true;
}

/* Gives whether anything runs in it. */
static bool
start_frame(Vm *vm)
{
  vm->frame++;
  vm->has_left_frame_loop = false;
  vm->reserve = LIMIT_FRAME_PASSES;
  if (vm->frames_to_wait < 1)
    return true;
  vm->frames_to_wait--;
  return false;
}

VmStatus
vm_run(Vm *vm, uint32_t budget)
{
  if (vm->status == VM_FINISHED || vm->status == VM_FAILED ||
      (vm->status == VM_FRAME_ENDED && !start_frame(vm)))
    return vm->status;

  /* One pass through very long code is slow, and the host still has to get its turn. */
  if (budget > 0 && vm->unit->longest > USUAL_CODE_LENGTH)
    budget = (uint32_t)((uint64_t)budget * USUAL_CODE_LENGTH / vm->unit->longest) + 1;
  vm->has_started = true;
  do {
    vm->fuel = budget > 0 && budget < (uint32_t)vm->reserve ? (int32_t)budget : vm->reserve;
    vm->reserve -= vm->fuel;
    vm->status = VM_PAUSED;
    vm->status = vm_interpret(vm);
    vm->reserve += vm->fuel;
    vm->fuel = 0;
    if (vm->status == VM_PAUSED && vm->reserve == 0)
      vm->status = VM_FRAME_ENDED;
  } while (vm->status == VM_PAUSED && budget == 0);

  if (vm->debugger)
    debugger_run_ended(vm);
  return vm->status;
}

/* Runs code that cannot wait, in registers that the caller has found for it. */
static bool
run_instantly(Vm *vm, const Code *code, Value *registers)
{
  int32_t fuel = vm->fuel, reserve = vm->reserve;
  VmStatus status = vm->status;
  bool was_instant = vm->is_instant, is_retry = vm->is_retry;
  ptrdiff_t depth = vm->call - vm->calls;

  *++vm->call = (Activation){code->instructions, registers, code};
  vm->fuel = LIMIT_INSTANT_PASSES;
  vm->status = VM_PAUSED;
  vm->is_instant = true;
  vm->is_retry = false;
  VmStatus outcome = vm_interpret(vm);
  if (outcome == VM_PAUSED)
    vm_fail(
        vm,
        _("this has not finished after the limit of %d loop passes and calls. Look for a loop that never ends"),
        LIMIT_INSTANT_PASSES);

  vm->call = vm->calls + depth;
  vm->fuel = fuel;
  vm->reserve = reserve;
  vm->is_instant = was_instant;
  vm->is_retry = is_retry;
  if (vm->status == VM_FAILED)
    return false;
  vm->status = status;
  return true;
}

/* A behavior calls no routine, so its registers can lie apart from the stack, which stays put. */
bool
vm_run_behavior(Vm *vm, const Routine *behavior)
{
  if (vm->status == VM_FAILED || !vm_make_room(vm, 0, 0))
    return false;
  const Code *code = &vm->unit->codes[behavior->index];
  Value *registers = NEW_MANY(Value, (size_t)code->size / sizeof(Value) + 1);
  bool held = vm->holds_values;
  vm->holds_values = true;
  bool has_run = run_instantly(vm, code, registers);
  vm->holds_values = held;
  free(registers);
  return has_run;
}

bool
vm_run_line(Vm *vm, const Node *node, const Source *source, size_t depth, Value *result,
            Problem *problem)
{
  VmStatus status = vm->status;
  VmError error = vm->error;
  vm->status = VM_PAUSED;
  vm->error = (VmError){0};

  Register locals = (Register)(vm->calls[depth].registers - vm->stack) * REGISTER_SIZE;
  Unit *line = compile_line(vm, node, result != NULL, locals);
  size_t start = (size_t)(vm->call->registers - vm->stack + vm->call->code->size / REGISTER_SIZE);
  vm->line = line;
  vm->line_source = source;
  bool has_run = vm_make_room(vm, start * sizeof(Value), (size_t)line->codes->size) &&
                 run_instantly(vm, line->codes, vm->stack + start);
  if (!has_run)
    problem_set(problem, "%s", vm->error.diagnostic.message);
  else if (result)
    *result = vm->stack[start];
  vm->line = NULL;
  unit_free(line);

  vm_forget_error(vm);
  vm->error = error;
  vm->status = status;
  return has_run;
}
