/* Compiled code. The top level's registers are the program's globals and then its temporaries; a
 * routine's are its locals and then its temporaries. */
#pragma once

#include "lang/program.h"
#include "lang/vm/object.h"

typedef enum {
#define OPCODE(name) DO_##name,
#include "lang/vm/opcodes.h"
#undef OPCODE
} Opcode;

/* A register's distance from the first in bytes, which saves a multiplication at each use. */
typedef int32_t Register;
#define REGISTER_SIZE ((Register)sizeof(Value))

/* The parts that a field such as .bgr names: how many in the low byte, then two bits for each. */
typedef int32_t Swizzle;

static inline size_t
swizzle_count(Swizzle swizzle)
{
  return swizzle & 0xFF;
}

static inline size_t
swizzle_part(Swizzle swizzle, size_t index)
{
  return swizzle >> (8 + 2 * index) & 3;
}

/* Or'ed with an Operator in `variant`. */
enum {
  VARIANT_SWAPPED = 0x80, /* the program has the operands the other way round */
  VARIANT_SQUARE = 0x40,  /* it has x ^ 2, which is worked out as x * x */
};

typedef struct Code Code;

/* One place where a built-in is called. */
typedef struct {
  const Builtin *builtin;
  const Property *asked;
  const Property **properties;
  uint32_t count, property_count;
  uint16_t *kinds; /* what each argument and then each property may be */
  double identity; /* of a COOLDOWN, which outlasts most edits */
} NativeSite;

typedef struct {
  uint8_t opcode;
  uint8_t variant;
  uint8_t hint;  /* the entry at which a field was last found */
  uint8_t plain; /* the opcode, which a TRAP or SAMPLE may stand in for */
  Register a, b, c;
  union {
    double k;
    Register d;
    String *string;
    const Value *constant;
    const Code *code;
    const NativeSite *site;
  };
} Instruction;

typedef enum {
  STOP_ENTRY,     /* of a routine or of the program */
  STOP_STATEMENT, /* before one */
  STOP_LOOP_END,  /* before a loop goes round */
  STOP_CALL,      /* in a routine that has been called from here */
  STOP_RETRY,     /* before a built-in that waits, with its arguments worked out */
  STOP_RESUME,    /* after it */
} StopKind;

/* A place at which a program may stand between runs. */
typedef struct {
  const Node *node;                 /* the statement, loop or call */
  const Node *statement, *previous; /* the statement that it is in, and the one before that */
  const Node *loop;                 /* the innermost one round that statement */
  uint32_t at;                      /* the instruction */
  uint32_t temporaries;             /* how many are in use */
  uint32_t layout;                  /* a hash of what the blocks round it keep in them */
  uint8_t kind;                     /* StopKind */
} Stop;

struct Code {
  Instruction *instructions;
  Register parameters_end, variables_end, size;
  const Routine *routine; /* NULL for the top level and for a debugger's line */
  const String *name;     /* of the routine */
  const Node **nodes;     /* what each instruction came from */
  Stop *stops;            /* in the order of their instructions */
  uint32_t count, stop_count;
};

/* All the code of a program, or of one line that is run inside a program. */
typedef struct {
  Code *codes; /* one for each routine and then the top level's, or the line's alone */
  size_t count;
  uint32_t longest;     /* the most instructions in one of them */
  ARRAY(Value) strings; /* those that the instructions point to */
  Arena arena;
} Unit;

Unit *compile_program(Vm *vm, const Program *program);

/* Compiles a statement, or an expression whose value goes to register 0, to be run on top of the
 * program's calls. The locals that it mentions start at register `locals` of the top level. */
Unit *compile_line(Vm *vm, const Node *node, bool is_expression, Register locals);

void unit_free(Unit *unit);

static inline Code *
unit_top_level(const Unit *unit)
{
  return &unit->codes[unit->count - 1];
}

/* The first stop at or after the instruction. */
const Stop *code_find_stop(const Code *code, const Instruction *at);

typedef struct {
  Symbol *const *items;
  size_t count;
} Variables;

/* Those in the first registers of a routine or of the top level. */
static inline Variables
variables_of(const Program *program, const Code *code)
{
  return code->routine ? (Variables){code->routine->locals.items, code->routine->locals.count}
                       : (Variables){program->globals.items, program->globals.count};
}
