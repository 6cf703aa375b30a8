/* Compiles whole programs and lines, and holds what all the compiler's parts need. */
#include "lang/vm/compiler.h"

void
emit(Compiler *compiler, const Node *node, Instruction instruction)
{
  ARRAY_PUSH(&compiler->instructions, instruction);
  ARRAY_PUSH(&compiler->nodes, node);
}

void
emit_jump(Compiler *compiler, const Node *node, Instruction instruction, Jumps *jumps)
{
  instruction.c = *jumps;
  emit(compiler, node, instruction);
  *jumps = (Jumps)compiler->instructions.count;
}

static int32_t
distance(size_t from, size_t to)
{
  return ((int32_t)to - (int32_t)from) * (int32_t)sizeof(Instruction);
}

void
emit_jump_back(Compiler *compiler, const Node *node, Instruction instruction, size_t target)
{
  instruction.c = distance(compiler->instructions.count, target);
  emit(compiler, node, instruction);
}

void
patch_jumps(Compiler *compiler, Jumps jumps)
{
  while (jumps) {
    size_t from = (size_t)jumps - 1;
    jumps = compiler->instructions.items[from].c;
    compiler->instructions.items[from].c = distance(from, compiler->instructions.count);
  }
}

void
add_stop(Compiler *compiler, StopKind kind, const Node *node, Register top)
{
  ARRAY_PUSH(
      &compiler->stops,
      (Stop){.node = node,
             .statement = compiler->statement,
             .previous = compiler->previous,
             .loop = compiler->loop ? compiler->loop->node : NULL,
             .at = (uint32_t)compiler->instructions.count,
             .temporaries = (uint32_t)((top - compiler->code->variables_end) / REGISTER_SIZE),
             .layout = compiler->layout,
             .kind = kind});
}

Register
take_temporary(Compiler *compiler)
{
  compiler->top += REGISTER_SIZE;
  if (compiler->top > compiler->code->size)
    compiler->code->size = compiler->top;
  return compiler->top - REGISTER_SIZE;
}

void
fuse_instructions(Compiler *compiler, Register spent)
{
  enum { IN_A, IN_B, IN_C };
  static const struct {
    uint8_t first, second, operand, both;
  } pairs[] = {
      {DO_ADD_K, DO_GET_INDEX, IN_C, DO_ADD_K_THEN_GET_INDEX},
      {DO_GET_INDEX, DO_GET_INDEX, IN_B, DO_GET_INDEX_THEN_GET_INDEX},
      {DO_GET_INDEX, DO_SET_INDEX, IN_B, DO_GET_INDEX_THEN_SET_INDEX},
      {DO_GET_INDEX, DO_GET_FIELD, IN_B, DO_GET_INDEX_THEN_GET_FIELD},
      {DO_GET_INDEX, DO_ADD, IN_C, DO_GET_INDEX_THEN_ADD},
      {DO_GET_FIELD, DO_ADD, IN_C, DO_GET_FIELD_THEN_ADD},
      {DO_MULTIPLY, DO_ADD, IN_B, DO_MULTIPLY_THEN_ADD_LEFT},
      {DO_MULTIPLY, DO_ADD, IN_C, DO_MULTIPLY_THEN_ADD},
      {DO_MULTIPLY, DO_SUBTRACT, IN_C, DO_MULTIPLY_THEN_SUBTRACT},
      {DO_MULTIPLY_K, DO_ADD, IN_C, DO_MULTIPLY_K_THEN_ADD},
      {DO_GET_GLOBAL, DO_GET_INDEX, IN_B, DO_GET_GLOBAL_THEN_GET_INDEX},
      {DO_ADD, DO_SET_FIELD, IN_A, DO_ADD_THEN_SET_FIELD},
      {DO_ADD_K, DO_SET_FIELD, IN_A, DO_ADD_K_THEN_SET_FIELD},
  };
  if (compiler->instructions.count < 2)
    return;
  Instruction *second = &ARRAY_LAST(&compiler->instructions), *first = second - 1;
  const Register operands[] = {second->a, second->b, second->c};
  for (size_t i = 0; first->a >= spent && i < COUNT_OF(pairs); i++)
    if (pairs[i].first == first->opcode && pairs[i].second == second->opcode &&
        operands[pairs[i].operand] == first->a)
      first->opcode = pairs[i].both;
}

Register
emit_result(Compiler *compiler, const Node *node, Instruction instruction, Register mark,
            Register to)
{
  compiler->top = mark;
  instruction.a = to == ANYWHERE ? take_temporary(compiler) : to;
  emit(compiler, node, instruction);
  fuse_instructions(compiler, mark);
  return instruction.a;
}

static const Value *
keep(Compiler *compiler, Value value)
{
  if (value.kind & KINDS_COLLECTED)
    ARRAY_PUSH(&compiler->unit->strings, value);
  return arena_copy(&compiler->unit->arena, &value, sizeof value);
}

Register
emit_value(Compiler *compiler, const Node *node, Value value, Register to)
{
  return emit_result(compiler, node,
                     value.kind == KINDS_NUMBER
                         ? (Instruction){DO_LOAD_K, .k = value.number}
                         : (Instruction){DO_LOAD_CONSTANT, .constant = keep(compiler, value)},
                     compiler->top, to);
}

const Value *
string_constant(Compiler *compiler, const Name *text)
{
  while (compiler->strings.count <= text->id)
    ARRAY_PUSH(&compiler->strings, NULL);
  const Value **known = &compiler->strings.items[text->id];
  if (!*known) {
    *known = keep(compiler, value_string(compiler->vm, text->text, text->size));
    string_hash((*known)->string);
  }
  return *known;
}

Register
variable_register(const Compiler *compiler, const Symbol *variable)
{
  bool is_here = variable->routine ? compiler->outer_locals == ANYWHERE : compiler->is_top_level;
  return is_here ? (Register)variable->slot * REGISTER_SIZE : ANYWHERE;
}

/* Counted from the top level's first register. */
static Register
outer_register(const Compiler *compiler, const Symbol *variable)
{
  return (Register)variable->slot * REGISTER_SIZE +
         (variable->routine ? compiler->outer_locals : 0);
}

Register
load_variable(Compiler *compiler, const Node *node, const Symbol *variable, Register to)
{
  Register own = variable_register(compiler, variable);
  if (own != ANYWHERE && to == ANYWHERE)
    return own;
  return emit_result(compiler, node,
                     own == ANYWHERE
                         ? (Instruction){DO_GET_GLOBAL, .b = outer_register(compiler, variable)}
                         : (Instruction){DO_MOVE, .b = own},
                     compiler->top, to);
}

void
store_variable(Compiler *compiler, const Node *node, const Symbol *variable, Register from)
{
  Register own = variable_register(compiler, variable);
  if (own == ANYWHERE)
    emit(compiler, node,
         (Instruction){DO_SET_GLOBAL, .a = outer_register(compiler, variable), .b = from});
  else if (own != from)
    emit(compiler, node, (Instruction){DO_MOVE, .a = own, .b = from});
}

static void
begin_code(Compiler *compiler, Code *code, size_t variables)
{
  compiler->code = code;
  compiler->top = code->size = code->variables_end = (Register)variables * REGISTER_SIZE;
  compiler->instructions.count = compiler->nodes.count = compiler->stops.count = 0;
  compiler->statement = compiler->previous = NULL;
  compiler->cooldowns = 0;
  add_stop(compiler, STOP_ENTRY, code->routine ? code->routine->node : NULL, compiler->top);
}

static void
end_code(Compiler *compiler, const Node *node, Opcode last)
{
  Code *code = compiler->code;
  Arena *arena = &compiler->unit->arena;
  emit(compiler, node, (Instruction){last});
  code->count = (uint32_t)compiler->instructions.count;
  if (code->count > compiler->unit->longest)
    compiler->unit->longest = code->count;
  code->stop_count = (uint32_t)compiler->stops.count;
  code->instructions =
      arena_copy(arena, compiler->instructions.items, code->count * sizeof(Instruction));
  code->nodes = arena_copy(arena, compiler->nodes.items, code->count * sizeof(Node *));
  code->stops = arena_copy(arena, compiler->stops.items, code->stop_count * sizeof(Stop));
  for (Instruction *at = code->instructions; at < code->instructions + code->count; at++)
    at->plain = at->opcode;
}

static void
compile_routine(Compiler *compiler, Code *code, const Routine *routine)
{
  code->routine = routine;
  code->name = string_constant(compiler, routine->node->name)->string;
  code->parameters_end = (Register)routine->parameter_count * REGISTER_SIZE;
  begin_code(compiler, code, routine->locals.count);

  /* A call sets the locals to 0. */
  for (size_t i = routine->parameter_count; i < routine->locals.count; i++) {
    const Symbol *local = routine->locals.items[i];
    Value first = vm_first_value(compiler->vm, local);
    if (!value_equal(first, value_number(0)))
      emit_value(compiler, local->definition, first, variable_register(compiler, local));
  }
  compile_block(compiler, routine->node->body);
  end_code(compiler, routine->node,
           routine->node->kind == NODE_BEHAVIOR ? DO_FINISH : DO_RETURN_NOTHING);
}

static Compiler
new_compiler(Vm *vm, size_t code_count, Register outer_locals)
{
  Unit *unit = NEW(Unit);
  unit->codes = NEW_MANY(Code, code_count);
  unit->count = code_count;
  return (Compiler){.vm = vm, .unit = unit, .routines = unit->codes, .outer_locals = outer_locals};
}

static Unit *
finish(Compiler *compiler)
{
  ARRAY_FREE(&compiler->strings);
  ARRAY_FREE(&compiler->instructions);
  ARRAY_FREE(&compiler->nodes);
  ARRAY_FREE(&compiler->stops);
  return compiler->unit;
}

Unit *
compile_program(Vm *vm, const Program *program)
{
  Compiler compiler = new_compiler(vm, program->routines.count + 1, ANYWHERE);
  EACH_ITEM (Routine *, routine, &program->routines)
    compile_routine(&compiler, &compiler.unit->codes[(*routine)->index], *routine);

  compiler.is_top_level = true;
  begin_code(&compiler, unit_top_level(compiler.unit), program->globals.count);
  compile_block(&compiler, program->statements);
  end_code(&compiler, NULL, DO_END);
  return finish(&compiler);
}

Unit *
compile_line(Vm *vm, const Node *node, bool is_expression, Register locals)
{
  Compiler compiler = new_compiler(vm, 1, locals);
  compiler.routines = vm->unit->codes;
  begin_code(&compiler, compiler.unit->codes, 1);
  if (is_expression) {
    compile_expression(&compiler, node, 0);
  } else {
    compiler.statement = node;
    add_stop(&compiler, STOP_STATEMENT, node, compiler.top);
    compile_statement(&compiler, node);
  }
  end_code(&compiler, node, DO_FINISH);
  return finish(&compiler);
}

void
unit_free(Unit *unit)
{
  if (!unit)
    return;
  free(unit->codes);
  ARRAY_FREE(&unit->strings);
  arena_free(&unit->arena);
  free(unit);
}

const Stop *
code_find_stop(const Code *code, const Instruction *at)
{
  size_t low = 0, high = code->stop_count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (code->instructions + code->stops[middle].at < at)
      low = middle + 1;
    else
      high = middle;
  }
  return &code->stops[low];
}
