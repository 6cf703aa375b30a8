/* The inside of a Vm, shared by the files of the VM and of its library. */
#pragma once

#include "base/i18n.h"
#include "lang/vm/code.h"
#include "lang/vm/heap.h"
#include "lang/vm/native.h"

enum {
  LIMIT_STACK_BYTES = 256 << 20,     /* of the variables of all the calls together */
  LIMIT_VALUE_TEXT_BYTES = 16 << 20, /* of one list or map that is printed or made into a string */
};

/* A routine that has not returned, or the top level. */
typedef struct {
  Instruction *at; /* the next to run; in all but the innermost, a call that is under way */
  Value *registers;
  const Code *code;
} Activation;

/* A place in a string that is not ASCII. */
typedef struct {
  const String *string;
  size_t index, offset;
} Bookmark;

/* No entry before `at` has the name in any letter case. */
typedef struct {
  const Map *map;
  const String *name;
  size_t at;
} CaseSearch;

typedef struct Debugger Debugger;

/* Of a variable in that routine; or of the routine itself, if that is `from`. All are hashes. */
typedef struct {
  uint64_t routine, from, to;
} Renaming;

struct Vm {
  /* The passes that are left in this frame are `fuel` + `reserve`. The interpreter only counts down
   * the fuel, and comes back when that is spent. */
  int32_t fuel, reserve;
  Value *stack, *stack_end;
  Activation *calls, *call, *calls_end; /* the outermost, the innermost, and past the room */
  uint32_t statements_to_sample;
  Heap heap;

  VmOptions options;
  Program *program;
  Unit *unit;
  VmStatus status; /* what vm_run last gave */
  bool has_started;
  uint64_t frame;
  bool has_left_frame_loop; /* in this frame */
  double frames_to_wait;
  bool is_retry; /* the next instruction is a built-in that asked to be called again */
  uint64_t random;
  Map *cooldowns;
  ARRAY(Renaming) renamings; /* the oldest first */

  bool is_instant;   /* a behavior or a debugger's line is running, and cannot wait */
  bool holds_values; /* C code holds values, so nothing may be collected */
  const Unit *line;  /* the debugger's line that is running */
  const Source *line_source;
  Debugger *debugger; /* NULL until it is used */

  String *empty, *characters[128];
  Bookmark bookmarks[4];
  CaseSearch case_searches[16];
  size_t next_case_search;
  Buffer scratch;
  VmError error;
};

/* vm.c */

/* Makes room for one more call, and for `size` bytes of registers from `start`, which is counted
 * from the top level's first. Both the calls and the registers may move. */
bool vm_make_room(Vm *vm, size_t start, size_t size);

/* The same with no regard for the limits, and with a `start` of 0. */
void vm_grow(Vm *vm, size_t size);

/* Runs a statement, or an expression if there is a `result`, with the variables of the call at that
 * depth. It leaves the program where it stands, and an error does not fail that. `source` is the
 * node's, unless it is one of the program's. */
bool vm_run_line(Vm *vm, const Node *node, const Source *source, size_t depth, Value *result,
                 Problem *problem);

/* Does some collecting, once the heap is past its threshold. Gives false if what is alive is over
 * the limit. */
bool vm_collect(Vm *vm);

/* Whether that many more bytes may be taken. If not, the program has failed. */
bool vm_has_room(Vm *vm, double bytes);

/* As native_charge. */
void vm_charge(Vm *vm, size_t effort);

enum { LONG_STRING = 1024 };

/* For comparing or hashing the value that many times, which is slow only for a long string. */
static inline void
vm_charge_reading(Vm *vm, const Value *value, size_t times)
{
  if (value->kind == KINDS_STRING && UNLIKELY(value->string->size >= LONG_STRING))
    vm_charge(vm, value->string->size / 128 * (times < UINT8_MAX ? times : UINT8_MAX));
}

/* 0, or "" for a name that ends in $. */
Value vm_blank_value(Vm *vm, const Symbol *variable);

/* Before any statement has run: a constant's value, a default, or else the blank value. */
Value vm_first_value(Vm *vm, const Symbol *variable);

Value value_of_constant(Vm *vm, Constant constant);
void vm_seed(Vm *vm, double seed);

/* interpret.c: runs from the innermost call until the fuel is spent or something else ends it. */
VmStatus vm_interpret(Vm *vm);

/* errors.c. Those that give a bool give false. */

/* What the running instruction came from. */
static inline const Node *
vm_node(const Vm *vm)
{
  return vm->call->code->nodes[vm->call->at - vm->call->code->instructions];
}

/* The statement that it is in; NULL in a debugger's expression. */
static inline const Node *
vm_statement(const Vm *vm)
{
  return code_find_stop(vm->call->code, vm->call->at + 1)[-1].statement;
}

PRINTF_LIKE(3, 4) bool vm_fail_at(Vm *vm, Span span, const char *format, ...);
PRINTF_LIKE(3, 0) bool vm_vfail_at(Vm *vm, Span span, const char *format, va_list arguments);
void vm_forget_error(Vm *vm);

/* Sets where the error is, and lists its calls. */
void vm_place_error(Vm *vm, Span span);

/* Where a call has got to. */
Span activation_span(const Activation *call);

typedef struct {
  char text[256];
} Phrase;

/* Such as: “hero.speed” */
Phrase vm_quote(const Vm *vm, const Node *node);

/* Such as: “hero.speed” is a string ("fast") */
Phrase vm_describe(const Vm *vm, const Node *node, Value value);

/* Fails with "<need>, but <description>. <advice>". For NOTHING, the advice is about where that
 * comes from. Both texts are marked with N_(). */
bool vm_fail_kind(Vm *vm, const Node *node, Value value, const char *need, const char *advice);

/* operate.c, parts.c and native.c: the slow paths, which take every kind of value. `result` may be
 * one of the operands. Those that give false have reported an error. */

bool vm_operate(Vm *vm, unsigned variant, Value left, Value right, Value *result);
bool vm_negate(Vm *vm, Value value, Value *result);
bool vm_compare(Vm *vm, unsigned variant, Value left, Value right, bool *holds);
bool vm_test_truth(Vm *vm, const Node *node, Value value, bool *is_true);
bool vm_make_vector(Vm *vm, const Value *values, size_t count, Value *result);
bool vm_check_counting(Vm *vm, const Value *counter, const Value *limit_and_step);
bool vm_start_walk(Vm *vm, Value through, Value *walk);

/* Adds the value as PRINT writes it, within the limits. */
bool vm_add_text(Vm *vm, Value value, Buffer *text);
bool vm_print_value(Vm *vm, const Value *value, char after);

bool vm_make_dimensions(Vm *vm, const Value *lasts, size_t count, Value *result);
bool vm_get_index(Vm *vm, Value whole, Value index, Value *result);
bool vm_set_index(Vm *vm, Value whole, Value index, Value item);
bool vm_get_field(Vm *vm, Instruction *instruction, Value whole, Value *result);
bool vm_set_field(Vm *vm, Instruction *instruction, Value *whole, Value item);

/* 0 if the name is no swizzle. */
Swizzle swizzle_of(const char *name);

bool vm_call_native(Vm *vm, const NativeSite *site, const Value *values, Value *result);

/* For an instruction that stands for a built-in. */
bool vm_call_intrinsic(Vm *vm, const Instruction *instruction, Value *registers);

/* Checks an argument that is the index of an item, or one of `spare` places past the last. */
bool native_index(NativeCall *call, size_t argument, const List *list, size_t spare, size_t *index);

/* Checks an argument that is a key. */
bool native_key(NativeCall *call, size_t argument);

bool vm_check_key(Vm *vm, const Node *node, Value key);
bool vm_check_index(Vm *vm, const Node *list_node, const Node *node, size_t count, size_t spare,
                    Value index);

/* routines.c */

/* Checks a CALL_VALUE, and fills in the defaults. The registers may move. NULL after an error. */
const Code *vm_prepare_call(Vm *vm, const Instruction *call);

/* `sort` is SORT's list, its key, and the keys so far. If the key is a routine and an item is left
 * to ask it about, puts those two in the next registers. */
bool vm_next_to_sort(Vm *vm, Value *sort);

/* debug.c */

/* At a TRAP: whether to stop there. */
bool debugger_stops(Vm *vm);

/* When `statements_to_sample` has run out. */
void debugger_sample(Vm *vm);

/* After each run, after the calls have been replaced, and after the code has. */
void debugger_run_ended(Vm *vm);
void debugger_state_replaced(Vm *vm);
void debugger_code_replaced(Vm *vm);
void debugger_free(Debugger *debugger);
