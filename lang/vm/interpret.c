/* The interpreter. Each instruction handles its usual kinds of value here, and leaves the rest to a
 * slow path in another file.
 *
 * The rules:
 * - `at` is written back to the innermost Activation before anything that may fail or look at it.
 * - Garbage is collected only after an instruction has put its result in a register.
 * - Only the CALLs of routines and TRAP move the stack. The calls may also move in a built-in.
 * - An instruction that finds the fuel spent has changed nothing, and runs again later.
 * - Whatever goes into a list or map goes through store(), for the collector's sake. */
#if defined(__GNUC__) && !defined(__clang__)
/* These would join the handlers' jumps into one that cannot be predicted, and widen the loads. */
#pragma GCC optimize("no-crossjumping", "no-gcse", "no-tree-slp-vectorize", "fp-contract=off")
#endif

#include "base/elementary.h"
#include "lang/vm/quick.h"

#define REGISTER(base, offset) ((Value *)((char *)(base) + (offset)))
#define A REGISTER(registers, at->a)
#define B REGISTER(registers, at->b)
#define C REGISTER(registers, at->c)
#define D REGISTER(registers, at->d)
#define IS_NUMBER(value) LIKELY((value)->kind == KINDS_NUMBER)
#define ARE_NUMBERS(left, right) (IS_NUMBER(left) && IS_NUMBER(right))

/* NOLINTBEGIN(bugprone-macro-parentheses): these take operators and labels. */
#define DISPATCH() goto *handlers[at->opcode]
#define NEXT()  \
  do {          \
    at++;       \
    DISPATCH(); \
  } while (0)
#define JUMP()                                \
  do {                                        \
    at = (Instruction *)((char *)at + at->c); \
    DISPATCH();                               \
  } while (0)
#define JUMP_IF(condition) \
  do {                     \
    if (condition)         \
      JUMP();              \
    NEXT();                \
  } while (0)
#define TRY(succeeds)          \
  do {                         \
    vm->call->at = at;         \
    if (UNLIKELY(!(succeeds))) \
      return VM_FAILED;        \
  } while (0)
/* Ends an instruction that may have taken memory. */
#define COLLECT_AND_NEXT()                             \
  do {                                                 \
    if (UNLIKELY(vm->heap.bytes > vm->heap.threshold)) \
      TRY(vm_collect(vm));                             \
    NEXT();                                            \
  } while (0)
#define SPEND_PASS()             \
  do {                           \
    if (UNLIKELY(vm->fuel == 0)) \
      goto pause;                \
    vm->fuel--;                  \
  } while (0)

#define ARITHMETIC(name, op)                                           \
  name : {                                                             \
    const Value *b = B, *c = C;                                        \
    if (ARE_NUMBERS(b, c)) {                                           \
      set_number(A, b->number op c->number);                           \
      NEXT();                                                          \
    }                                                                  \
    if (b->kind == KINDS_PAIR && c->kind == KINDS_PAIR)                \
      set_pair(A, b->pair[0] op c->pair[0], b->pair[1] op c->pair[1]); \
    else if (b->kind == KINDS_PAIR && c->kind == KINDS_NUMBER)         \
      set_pair(A, b->pair[0] op c->number, b->pair[1] op c->number);   \
    else if (b->kind == KINDS_NUMBER && c->kind == KINDS_PAIR)         \
      set_pair(A, b->number op c->pair[0], b->number op c->pair[1]);   \
    else                                                               \
      goto operate_slowly;                                             \
    NEXT();                                                            \
  }

#define ARITHMETIC_K(name, op)                             \
  name : {                                                 \
    const Value *b = B;                                    \
    if (IS_NUMBER(b)) {                                    \
      set_number(A, b->number op at->k);                   \
      NEXT();                                              \
    }                                                      \
    if (b->kind != KINDS_PAIR)                             \
      goto operate_k_slowly;                               \
    set_pair(A, b->pair[0] op at->k, b->pair[1] op at->k); \
    NEXT();                                                \
  }

/* Makes both the IF_ and the UNLESS_ instruction. `otherwise` sets `holds`. */
#define BRANCH(name, is_usual, usually, otherwise)   \
  IF_##name : if (is_usual) JUMP_IF(usually);        \
  otherwise;                                         \
  JUMP_IF(holds);                                    \
  UNLESS_##name : if (is_usual) JUMP_IF(!(usually)); \
  otherwise;                                         \
  JUMP_IF(!holds);

#define ORDER(name, op)                                   \
  BRANCH(name, ARE_NUMBERS(A, B), A->number op B->number, \
         TRY(vm_compare(vm, at->variant, *A, *B, &holds)))

#define ORDER_K(name, op)                        \
  BRANCH(name, IS_NUMBER(A), A->number op at->k, \
         TRY(vm_compare(vm, at->variant, *A, value_number(at->k), &holds)))

#define INTRINSIC(name, is_usual, number) \
  name:                                   \
  if (UNLIKELY(!(is_usual)))              \
    goto call_slowly;                     \
  set_number(A, number);                  \
  NEXT();

/* For instructions that do two. `alone` is the handler of the first. */
#define SECOND(operand) REGISTER(registers, at[1].operand)
#define AFTER_BOTH() \
  at++;              \
  NEXT()
#define GET_THROUGH(place, alone) \
  do {                            \
    const Value *found = (place); \
    if (UNLIKELY(!found))         \
      goto alone;                 \
    copy(SECOND(a), found);       \
    AFTER_BOTH();                 \
  } while (0)
#define COMBINE(is_usual, other, op, first, alone)          \
  do {                                                      \
    if (UNLIKELY(!(is_usual)) || !IS_NUMBER(SECOND(other))) \
      goto alone;                                           \
    set_number(SECOND(a), SECOND(other)->number op(first)); \
    AFTER_BOTH();                                           \
  } while (0)
#define SET_FIELD_TO(is_usual, first, alone)        \
  do {                                              \
    Value *field = hinted_field(SECOND(b), at + 1); \
    if (UNLIKELY(!field || !(is_usual)))            \
      goto alone;                                   \
    set_number(field, first);                       \
    AFTER_BOTH();                                   \
  } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

static void
change_frame_loop(Vm *vm)
{
  if (vm->options.change_frame_loop && !vm->is_instant)
    vm->options.change_frame_loop(vm->options.host);
}

/* clang-format off */
VmStatus
vm_interpret(Vm *vm)
{
  static const void *const handlers[] = {
#define OPCODE(name) &&name, /* NOLINT(bugprone-macro-parentheses): it is a label. */
#include "lang/vm/opcodes.h"
#undef OPCODE
  };
  Instruction *at = vm->call->at;
  Value *registers = vm->call->registers;
  const Code *code;
  bool holds = false;
  DISPATCH();

MOVE:
  copy(A, B);
  NEXT();
LOAD_K:
  set_number(A, at->k);
  NEXT();
LOAD_CONSTANT:
  copy(A, at->constant);
  NEXT();
GET_GLOBAL:
  copy(A, REGISTER(vm->stack, at->b));
  NEXT();
SET_GLOBAL:
  copy(REGISTER(vm->stack, at->a), B);
  NEXT();

  ARITHMETIC(ADD, +)
  ARITHMETIC(SUBTRACT, -)
  ARITHMETIC(MULTIPLY, *)
DIVIDE:
  if (!IS_NUMBER(C) || UNLIKELY(C->number == 0))
    goto operate_slowly;
  if (IS_NUMBER(B))
    set_number(A, B->number / C->number);
  else if (B->kind == KINDS_PAIR)
    set_pair(A, B->pair[0] / C->number, B->pair[1] / C->number);
  else
    goto operate_slowly;
  NEXT();
FLOOR_DIVIDE:
  if (!ARE_NUMBERS(B, C) || UNLIKELY(C->number == 0))
    goto operate_slowly;
  set_number(A, round_down(B->number / C->number));
  NEXT();
MOD:
  if (!IS_NUMBER(B) || !is_index(C) || C->number < 1 || C->number != (double)(int64_t)C->number)
    goto operate_slowly;
  set_number(A, whole_mod(B->number, (int64_t)C->number));
  NEXT();
POWER:
  if (ARE_NUMBERS(B, C)) {
    set_number(A, elementary_pow(B->number, C->number));
    NEXT();
  }
operate_slowly:
  TRY(vm_operate(vm, at->variant, *B, *C, A));
  COLLECT_AND_NEXT();

  ARITHMETIC_K(ADD_K, +)
  ARITHMETIC_K(MULTIPLY_K, *)
  ARITHMETIC_K(DIVIDE_K, /)
FLOOR_DIVIDE_K:
  if (!IS_NUMBER(B))
    goto operate_k_slowly;
  set_number(A, round_down(B->number / at->k));
  NEXT();
MOD_K:
  if (!IS_NUMBER(B))
    goto operate_k_slowly;
  set_number(A, whole_mod(B->number, at->c));
  NEXT();
SUBTRACT_FROM_K:
  if (!IS_NUMBER(B))
    goto operate_k_slowly;
  set_number(A, at->k - B->number);
  NEXT();
operate_k_slowly:
  TRY(vm_operate(vm, at->variant, *B, value_number(at->variant == OP_SUBTRACT ? -at->k : at->k), A));
  COLLECT_AND_NEXT();

NEGATE:
  if (IS_NUMBER(B))
    set_number(A, -B->number);
  else if (B->kind == KINDS_PAIR)
    set_pair(A, -B->pair[0], -B->pair[1]);
  else
    TRY(vm_negate(vm, *B, A));
  NEXT();
JOIN: {
  String *joined;
  TRY(joined = string_join(vm, B, (size_t)at->c));
  set_object(A, joined, KINDS_STRING);
  COLLECT_AND_NEXT();
}

JUMP:
  JUMP();
  BRANCH(TRUE, !(A->kind & KINDS_VECTOR), value_is_true(*A),
         TRY(vm_test_truth(vm, vm_node(vm), *A, &holds)))
  BRANCH(EQUAL, ARE_NUMBERS(A, B), A->number == B->number, holds = are_equal(vm, A, B))
  ORDER(LESS, <)
  ORDER(AT_MOST, <=)
  BRANCH(EQUAL_K, IS_NUMBER(A), A->number == at->k, holds = false)
  ORDER_K(LESS_K, <)
  ORDER_K(AT_MOST_K, <=)
  ORDER_K(GREATER_K, >)
  ORDER_K(AT_LEAST_K, >=)
  BRANCH(EQUAL_STRING, A->kind == KINDS_STRING, string_equal(A->string, at->string), holds = false)
UNLESS_VECTOR:
  JUMP_IF(!(A->kind & KINDS_VECTOR));

LOOP:
  SPEND_PASS();
  JUMP();
FOR_START:
  if (!ARE_NUMBERS(A, B) || !IS_NUMBER(B + 1) || UNLIKELY(B[1].number == 0))
    TRY(vm_check_counting(vm, A, B));
  JUMP_IF(!(B[1].number > 0 ? A->number <= B->number : A->number >= B->number));
FOR_NEXT:
  if (!IS_NUMBER(A))
    TRY(vm_check_counting(vm, A, B));
  SPEND_PASS();
  A->number += B[1].number;
  JUMP_IF(B[1].number > 0 ? A->number <= B->number : A->number >= B->number);
FOR_NEXT_K:
  if (!IS_NUMBER(A))
    TRY(vm_check_counting(vm, A, B));
  SPEND_PASS();
  JUMP_IF(LIKELY((A->number += at->k) <= B->number));
WALK_START:
  TRY(vm_start_walk(vm, *B, A));
  if (vm->heap.bytes > vm->heap.threshold)
    TRY(vm_collect(vm));
  JUMP();
WALK_NEXT: {
  Value *walk = B;
  if (walk->walk.next == walk->walk.end)
    NEXT();
  SPEND_PASS();
  copy(A, &walk->walk.list->items[walk->walk.next++]);
  JUMP();
}
WALK_END:
  A->walk.list->walks -= A->walk.list->walks > 0;
  set_number(A, 0);
  NEXT();
SORT_NEXT:
  JUMP_IF(!vm_next_to_sort(vm, A));
FRAME_START:
  change_frame_loop(vm);
  set_number(A, (double)vm->frame);
  NEXT();
FRAME_END:
  vm->has_left_frame_loop |= !vm->is_instant;
  NEXT();
FRAME_NEXT:
  if (A->number != (double)vm->frame) {
    if (vm->has_left_frame_loop)
      change_frame_loop(vm);
    set_number(A, (double)vm->frame);
    JUMP();
  }
  TRY(!vm->is_instant ||
      vm_fail(vm, _("this loop lets frames go by, which cannot be done from here")));
  return VM_FRAME_ENDED;

NEW_PAIR:
  if (ARE_NUMBERS(B, C))
    set_pair(A, B->number, C->number);
  else
    TRY(vm_make_vector(vm, (Value[]){*B, *C}, 2, A));
  NEXT();
NEW_VECTOR:
  TRY(vm_make_vector(vm, B, (size_t)at->c, A));
  NEXT();
NEW_LIST: {
  List *list;
  TRY(list = list_of(vm, B, (size_t)at->c));
  set_object(A, list, KINDS_LIST);
  COLLECT_AND_NEXT();
}
NEW_MAP:
  set_object(A, at->c ? make_map(vm, at->constant, B, (uint32_t)at->c) : map_new(vm, 0), KINDS_MAP);
  COLLECT_AND_NEXT();
NEW_DIM:
  TRY(vm_make_dimensions(vm, B, (size_t)at->c, A));
  COLLECT_AND_NEXT();

GET_INDEX: {
  const Value *item = item_at(B, C);
  if (LIKELY(item)) {
    copy(A, item);
    NEXT();
  }
  const Entry *entry = entry_at(B, C);
  if (entry)
    copy(A, &entry->item);
  else if (B->kind == KINDS_MAP && is_key(C))
    A->kind = KINDS_NOTHING;
  else
    TRY(vm_get_index(vm, *B, *C, A));
  NEXT();
}
SET_INDEX: {
  Value *item = item_at(B, C);
  if (LIKELY(item && B->list->walks == 0)) {
    store(vm, item, A);
    NEXT();
  }
  Entry *entry = entry_at(B, C);
  if (entry) {
    store(vm, &entry->item, A);
    NEXT();
  }
  TRY(vm_set_index(vm, *B, *C, *A));
  COLLECT_AND_NEXT();
}
GET_INDEX_K:
  if (LIKELY(B->kind == KINDS_LIST && (uint32_t)at->c < B->list->count))
    copy(A, &B->list->items[at->c]);
  else
    TRY(vm_get_index(vm, *B, value_number(at->c), A));
  NEXT();
GET_FIELD: {
  const Value *field = hinted_field(B, at);
  if (LIKELY(field)) {
    copy(A, field);
    NEXT();
  }
  if (B->kind == KINDS_PAIR && at->variant)
    set_number(A, B->pair[at->variant - 1]);
  else
    TRY(vm_get_field(vm, at, *B, A));
  NEXT();
}
SET_FIELD: {
  Value *field = hinted_field(B, at);
  if (LIKELY(field)) {
    store(vm, field, A);
    NEXT();
  }
  if (B->kind == KINDS_PAIR && at->variant && IS_NUMBER(A)) {
    B->pair[at->variant - 1] = A->number;
    NEXT();
  }
  TRY(vm_set_field(vm, at, B, *A));
  COLLECT_AND_NEXT();
}
APPEND:
  for (Register i = 0; i < at->c && A->kind == KINDS_LIST; i++)
    TRY(list_push(vm, A->list, B[i]));
  COLLECT_AND_NEXT();

CALL_VALUE:
  if (UNLIKELY(vm->fuel == 0))
    goto pause;
  TRY(code = vm_prepare_call(vm, at));
  registers = vm->call->registers;
  goto enter;
CALL:
  code = at->code;
enter: {
  Activation *call = vm->call;
  SPEND_PASS();
  call->at = at;
  registers = B;
  if (UNLIKELY(call + 1 == vm->calls_end || (char *)vm->stack_end - (char *)registers < code->size)) {
    size_t start = (size_t)((char *)registers - (char *)vm->stack);
    TRY(vm_make_room(vm, start, (size_t)code->size));
    registers = REGISTER(vm->stack, start);
    call = vm->call;
  }
  vm->call = ++call;
  call->registers = registers;
  call->code = code;
  for (Register local = code->parameters_end; local < code->variables_end; local += REGISTER_SIZE)
    set_number(REGISTER(registers, local), 0);
  at = code->instructions;
  DISPATCH();
}
RETURN: {
  const Value *result = A;
  const Activation *call = --vm->call;
  at = call->at;
  registers = call->registers;
  copy(A, result);
  NEXT();
}
RETURN_NOTHING: {
  const Activation *call = --vm->call;
  at = call->at;
  registers = call->registers;
  A->kind = KINDS_NOTHING;
  NEXT();
}
CALL_NATIVE:
  TRY(vm_call_native(vm, at->site, B, A));
  if (UNLIKELY(vm->status == VM_FRAME_ENDED)) {
    vm->call->at += !vm->is_retry;
    return VM_FRAME_ENDED;
  }
  COLLECT_AND_NEXT();
RESUME:
  NEXT();
PRINT:
  TRY(vm_print_value(vm, at->b ? A : NULL, (char)at->c));
  NEXT();
END:
  TRY(!vm->is_instant || vm_fail(vm, _("END stops the program, which cannot be done from here")));
  return VM_FINISHED;
FINISH:
  return VM_FINISHED;
TRAP:
  vm->call->at = at;
  if (debugger_stops(vm))
    return VM_STOPPED;
  registers = vm->call->registers;
SAMPLE:
  if (UNLIKELY(--vm->statements_to_sample == 0)) {
    vm->call->at = at;
    debugger_sample(vm);
  }
  goto *handlers[at->plain];

  INTRINSIC(ABS, IS_NUMBER(B), fabs(B->number))
  INTRINSIC(FLOOR, IS_NUMBER(B), round_down(B->number))
  INTRINSIC(SQRT, IS_NUMBER(B), B->number > 0 ? sqrt(B->number) : 0)
  INTRINSIC(MIN, ARE_NUMBERS(B, C), C->number < B->number ? C->number : B->number)
  INTRINSIC(MAX, ARE_NUMBERS(B, C), C->number > B->number ? C->number : B->number)
  INTRINSIC(MATHS, ARE_NUMBERS(B, C) && IS_NUMBER(D),
            maths_apply(at->variant, B->number, C->number, D->number))
  INTRINSIC(LEN, B->kind & (KINDS_LIST | KINDS_STRING),
            B->kind == KINDS_LIST ? B->list->count : B->string->length)
  INTRINSIC(HAS, B->kind == KINDS_MAP && is_key(C), map_look_up(B->map, C) != NULL)
  INTRINSIC(LENGTH, B->kind == KINDS_PAIR, pair_length(B->pair[0], B->pair[1]))
  INTRINSIC(DISTANCE, B->kind == KINDS_PAIR && C->kind == KINDS_PAIR,
            pair_length(B->pair[0] - C->pair[0], B->pair[1] - C->pair[1]))
  INTRINSIC(DOT, B->kind == KINDS_PAIR && C->kind == KINDS_PAIR,
            0 + B->pair[0] * C->pair[0] + B->pair[1] * C->pair[1])
NORMALIZE: {
  double length = B->kind == KINDS_PAIR ? pair_length(B->pair[0], B->pair[1]) : 0;
  if (UNLIKELY(!(length > 0)))
    goto call_slowly;
  set_pair(A, B->pair[0] / length, B->pair[1] / length);
  NEXT();
}
PUSH:
  if (UNLIKELY(B->kind != KINDS_LIST || B->list->count == B->list->capacity))
    goto call_slowly;
  store(vm, &B->list->items[B->list->count++], C);
  NEXT();
MID:
  if (B->kind == KINDS_STRING && is_index(C) && IS_NUMBER(D) && D->number == 1) {
    const String *string = B->string;
    size_t place = (size_t)(int64_t)C->number - 1;
    if (string->size == string->length && place < string->size &&
        vm->characters[(uint8_t)string->text[place]]) {
      set_object(A, vm->characters[(uint8_t)string->text[place]], KINDS_STRING);
      NEXT();
    }
  }
call_slowly:
  TRY(vm_call_intrinsic(vm, at, registers));
  COLLECT_AND_NEXT();

ADD_K_THEN_GET_INDEX: {
  Value index = {.number = B->number + at->k, .kind = B->kind};
  GET_THROUGH(item_at(SECOND(b), &index), ADD_K);
}
GET_GLOBAL_THEN_GET_INDEX:
  GET_THROUGH(item_at(REGISTER(vm->stack, at->b), SECOND(c)), GET_GLOBAL);
GET_INDEX_THEN_GET_INDEX: {
  const Value *row = item_at(B, C);
  GET_THROUGH(row ? item_at(row, SECOND(c)) : NULL, GET_INDEX);
}
GET_INDEX_THEN_GET_FIELD: {
  const Value *whole = item_at(B, C);
  GET_THROUGH(whole ? hinted_field(whole, at + 1) : NULL, GET_INDEX);
}
GET_INDEX_THEN_SET_INDEX: {
  const Value *row = item_at(B, C);
  Value *item = row ? item_at(row, SECOND(c)) : NULL;
  if (UNLIKELY(!item || row->list->walks > 0))
    goto GET_INDEX;
  store(vm, item, SECOND(a));
  AFTER_BOTH();
}
GET_INDEX_THEN_ADD: {
  const Value *item = item_at(B, C);
  COMBINE(item && IS_NUMBER(item), b, +, item->number, GET_INDEX);
}
GET_FIELD_THEN_ADD: {
  const Value *field = hinted_field(B, at);
  COMBINE(field && IS_NUMBER(field), b, +, field->number, GET_FIELD);
}
MULTIPLY_THEN_ADD_LEFT:
  COMBINE(ARE_NUMBERS(B, C), c, +, B->number * C->number, MULTIPLY);
MULTIPLY_THEN_ADD:
  COMBINE(ARE_NUMBERS(B, C), b, +, B->number * C->number, MULTIPLY);
MULTIPLY_THEN_SUBTRACT:
  COMBINE(ARE_NUMBERS(B, C), b, -, B->number * C->number, MULTIPLY);
MULTIPLY_K_THEN_ADD:
  if (B->kind == KINDS_PAIR && SECOND(b)->kind == KINDS_PAIR) {
    const double *start = SECOND(b)->pair;
    set_pair(SECOND(a), start[0] + B->pair[0] * at->k, start[1] + B->pair[1] * at->k);
    AFTER_BOTH();
  }
  COMBINE(IS_NUMBER(B), b, +, B->number * at->k, MULTIPLY_K);
ADD_THEN_SET_FIELD:
  SET_FIELD_TO(ARE_NUMBERS(B, C), B->number + C->number, ADD);
ADD_K_THEN_SET_FIELD:
  SET_FIELD_TO(IS_NUMBER(B), B->number + at->k, ADD_K);

pause:
  vm->call->at = at;
  return VM_PAUSED;
}
/* clang-format on */
