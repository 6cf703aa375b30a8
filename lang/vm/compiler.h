/* What the files of the bytecode compiler share.
 *
 * Temporaries are taken and given back like a stack, and one is only taken as its value is made. So
 * at any call, all those below the top hold live values, which snapshots rely on. */
#pragma once

#include "lang/vm/machine.h"

/* In place of a register: wherever suits, which may be a variable's own. */
enum { ANYWHERE = -1 };

/* Jumps that have no target yet, linked through their `c`. It holds an instruction's number + 1. */
typedef int32_t Jumps;

typedef struct Loop {
  const Node *node;
  Register first; /* of its own temporaries */
  Jumps exits, continues;
  struct Loop *outer;
} Loop;

typedef struct {
  Vm *vm;
  Unit *unit;
  const Code *routines;
  ARRAY(const Value *) strings; /* by the id of their Name */

  Code *code;
  ARRAY(Instruction) instructions;
  ARRAY(const Node *) nodes;
  ARRAY(Stop) stops;
  bool is_top_level;
  Register outer_locals; /* in a debugger's line, where the locals are; otherwise ANYWHERE */
  Register top;          /* the first free temporary */
  Loop *loop;
  const Node *statement, *previous;
  uint32_t layout;
  uint32_t cooldowns;
} Compiler;

/* compile.c */

void emit(Compiler *compiler, const Node *node, Instruction instruction);
void emit_jump(Compiler *compiler, const Node *node, Instruction instruction, Jumps *jumps);
void emit_jump_back(Compiler *compiler, const Node *node, Instruction instruction, size_t target);

/* Makes the jumps go to the next instruction. */
void patch_jumps(Compiler *compiler, Jumps jumps);

/* Notes that a program may stand at the next instruction, with the temporaries below `top`. */
void add_stop(Compiler *compiler, StopKind kind, const Node *node, Register top);

/* Makes one of the last two instructions, if there is such a one. No register from `spent` on is
 * read after them. */
void fuse_instructions(Compiler *compiler, Register spent);

Register take_temporary(Compiler *compiler);

/* Gives back the temporaries from `mark` on, and emits an instruction whose result goes to `to`. */
Register emit_result(Compiler *compiler, const Node *node, Instruction instruction, Register mark,
                     Register to);

Register emit_value(Compiler *compiler, const Node *node, Value value, Register to);
const Value *string_constant(Compiler *compiler, const Name *text);

/* The variable's own register, or ANYWHERE if it has none in this code. */
Register variable_register(const Compiler *compiler, const Symbol *variable);
Register load_variable(Compiler *compiler, const Node *node, const Symbol *variable, Register to);
void store_variable(Compiler *compiler, const Node *node, const Symbol *variable, Register from);

/* compile-expressions.c */

Register compile_expression(Compiler *compiler, const Node *node, Register to);

/* Into a new temporary. */
Register compile_to_top(Compiler *compiler, const Node *node);

/* Likewise for each of the nodes. Gives how many there are. */
int32_t compile_all_to_top(Compiler *compiler, const Node *first);

/* For a value that must stay as it is while `later` and the nodes after that are worked out. */
Register compile_operand(Compiler *compiler, const Node *node, const Node *later);

/* `left` op `right`. The temporaries from `mark` on are given back. */
Register compile_operator(Compiler *compiler, const Node *node, Register left, const Node *right,
                          Register mark, Register to);

/* Jumps if the condition's truth is `sense`. */
void compile_branch(Compiler *compiler, const Node *condition, bool sense, Jumps *jumps);
void compile_comparison(Compiler *compiler, const Node *node, Operator op, Register left,
                        const Node *right, bool sense, Jumps *jumps);

/* By its name, or as a value. */
bool is_routine_call(const Node *node);

/* Whether it is a number that is known without running. */
bool known_number(const Node *node, double *number);

/* compile-calls.c */

Register compile_call(Compiler *compiler, const Node *node, Register to);
Register compile_builtin_value(Compiler *compiler, const Node *node, Register to);

/* Reads SPRITE(n).x, or sets it to the register after the arguments, which start at `first`. */
Register emit_object_access(Compiler *compiler, const Node *field, bool sets, Register first,
                            Register to);

/* compile-places.c */

Register compile_part(Compiler *compiler, const Node *node, Register to);
void compile_assignment(Compiler *compiler, const Node *statement);
void compile_swap(Compiler *compiler, const Node *one, const Node *other);

/* compile-statements.c */

void compile_block(Compiler *compiler, const Node *first);
void compile_statement(Compiler *compiler, const Node *statement);
