/* Calls of routines and of built-ins. */
#include "base/hash.h"
#include "lang/maths.h"
#include "lang/vm/compiler.h"

static NativeSite *
new_site(Compiler *compiler, const Builtin *builtin, size_t count, size_t property_count)
{
  Arena *arena = &compiler->unit->arena;
  NativeSite *site = ARENA_NEW(arena, NativeSite);
  *site = (NativeSite){.builtin = builtin,
                       .properties = ARENA_NEW_MANY(arena, const Property *, property_count),
                       .count = (uint32_t)count,
                       .kinds = ARENA_NEW_MANY(arena, uint16_t, count + property_count)};
  for (size_t i = 0; i < count; i++) {
    const Argument *described = builtin_argument(builtin, i);
    site->kinds[i] = (uint16_t)(described && described->kinds ? described->kinds : KINDS_ANY);
  }
  return site;
}

static void
add_property(NativeSite *site, const Property *property)
{
  Kinds kinds = property->value.kinds;
  site->kinds[site->count + site->property_count] = (uint16_t)(kinds ? kinds : KINDS_ANY);
  site->properties[site->property_count++] = property;
}

/* A COOLDOWN is known by its routine and its number there, so its timer outlasts a hot swap. */
static double
cooldown_identity(Compiler *compiler)
{
  const Routine *routine = compiler->code->routine;
  uint64_t hash = hash_byte(HASH_START, compiler->is_top_level);
  if (routine)
    hash = hash_bytes(hash_byte(hash, routine->node->kind), routine->node->name->text,
                      routine->node->name->size);
  return (double)((hash >> 12) + compiler->cooldowns++);
}

static Register
compile_native(Compiler *compiler, const Node *node, Register to)
{
  const Builtin *builtin = node->symbol->builtin;
  Register first = compiler->top;
  NativeSite *site = new_site(compiler, builtin, (size_t)compile_all_to_top(compiler, node->items),
                              node_count(node->properties));
  EACH_NODE (property, node->properties) {
    compile_to_top(compiler, property->value);
    add_property(site, property->property);
  }
  if (builtin->intrinsic == INTRINSIC_COOLDOWN)
    site->identity = cooldown_identity(compiler);

  if (builtin->flags & BUILTIN_WAITS)
    add_stop(compiler, STOP_RETRY, node, compiler->top);
  to = emit_result(compiler, node, (Instruction){DO_CALL_NATIVE, .b = first, .site = site}, first,
                   to);
  if (builtin->flags & BUILTIN_WAITS) {
    add_stop(compiler, STOP_RESUME, node, compiler->top);
    emit(compiler, node, (Instruction){DO_RESUME});
  }
  return to;
}

Register
compile_builtin_value(Compiler *compiler, const Node *node, Register to)
{
  if (node->symbol->builtin->intrinsic == INTRINSIC_NOTHING)
    return emit_value(compiler, node, value_nothing(), to);
  return compile_native(compiler, node, to);
}

Register
emit_object_access(Compiler *compiler, const Node *field, bool sets, Register first, Register to)
{
  const Builtin *object = field->target->symbol->builtin;
  NativeSite *site =
      new_site(compiler, sets ? object->setter : object, node_count(field->target->items), sets);
  if (sets)
    add_property(site, field->property);
  else
    site->asked = field->property;
  return emit_result(compiler, field, (Instruction){DO_CALL_NATIVE, .b = first, .site = site},
                     compiler->top, to);
}

static void
compile_print(Compiler *compiler, const Node *node)
{
  Register mark = compiler->top;
  if (!node->items)
    emit(compiler, node, (Instruction){DO_PRINT, .c = '\n'});
  EACH_NODE (item, node->items) {
    Register value = compile_expression(compiler, item, ANYWHERE);
    char after = item->flags & NODE_THEN_JOIN                ? '\0'
                 : item->flags & NODE_THEN_TAB || item->next ? '\t'
                                                             : '\n';
    emit(compiler, item, (Instruction){DO_PRINT, .a = value, .b = 1, .c = after});
    compiler->top = mark;
  }
}

/* DO_CALL_NATIVE if there is no instruction for it. */
static Opcode
opcode_for(Intrinsic intrinsic, size_t count)
{
  switch (intrinsic) {
  case INTRINSIC_ABS: return DO_ABS;
  case INTRINSIC_FLOOR: return DO_FLOOR;
  case INTRINSIC_SQRT: return DO_SQRT;
  case INTRINSIC_MIN: return DO_MIN;
  case INTRINSIC_MAX: return DO_MAX;
  case INTRINSIC_LENGTH: return DO_LENGTH;
  case INTRINSIC_DISTANCE: return DO_DISTANCE;
  case INTRINSIC_DOT: return DO_DOT;
  case INTRINSIC_NORMALIZE: return DO_NORMALIZE;
  case INTRINSIC_LEN: return DO_LEN;
  case INTRINSIC_PUSH: return DO_PUSH;
  case INTRINSIC_HAS: return DO_HAS;
  case INTRINSIC_MID: return count == 3 ? DO_MID : DO_CALL_NATIVE;
  default: return intrinsic_is_part_by_part(intrinsic) ? DO_MATHS : DO_CALL_NATIVE;
  }
}

static Register
compile_intrinsic(Compiler *compiler, const Node *node, Opcode opcode, Register to)
{
  Register mark = compiler->top, operands[3] = {0};
  const Node *item = node->items;
  for (size_t i = 0; i < COUNT_OF(operands); i++, item = item ? item->next : NULL)
    operands[i] = item ? compile_operand(compiler, item, item->next) : operands[0];
  return emit_result(compiler, node,
                     (Instruction){opcode, node->symbol->builtin->intrinsic, .b = operands[0],
                                   .c = operands[1], .d = operands[2]},
                     mark, to);
}

/* Both sides end in one temporary. The move keeps what follows from being fused with the second. */
static Register
compile_iif(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  Jumps is_false = 0, done = 0;
  compile_branch(compiler, node->items, false, &is_false);
  compile_to_top(compiler, node->items->next);
  emit_jump(compiler, node, (Instruction){DO_JUMP}, &done);
  compiler->top = mark;
  patch_jumps(compiler, is_false);
  compile_to_top(compiler, node->items->next->next);
  patch_jumps(compiler, done);
  return emit_result(compiler, node, (Instruction){DO_MOVE, .b = mark}, mark, to);
}

/* The routine is in the temporary `callee`, and its values in those above it. */
static Register
emit_call_by_value(Compiler *compiler, const Node *node, Register callee, Register to)
{
  Register first = callee + REGISTER_SIZE;
  add_stop(compiler, STOP_CALL, node, compiler->top);
  return emit_result(
      compiler, node,
      (Instruction){DO_CALL_VALUE, .b = first, .c = (compiler->top - first) / REGISTER_SIZE},
      callee, to);
}

/* A key routine may wait or meet a breakpoint like any other, so it is called from a loop in the
 * program's own code. The built-in then gets the keys as a third argument. */
static Register
compile_sort(Compiler *compiler, const Node *node, Register to)
{
  Register first = compiler->top;
  Jumps done = 0;
  compile_all_to_top(compiler, node->items);
  Register keys = emit_value(compiler, node, value_nothing(), ANYWHERE);

  size_t start = compiler->instructions.count;
  emit_jump(compiler, node, (Instruction){DO_SORT_NEXT, .a = first}, &done);
  Register callee = take_temporary(compiler);
  take_temporary(compiler);
  emit_call_by_value(compiler, node, callee, ANYWHERE);
  emit(compiler, node, (Instruction){DO_APPEND, .a = keys, .b = callee, .c = 1});
  emit_jump_back(compiler, node, (Instruction){DO_JUMP}, start);
  patch_jumps(compiler, done);

  const NativeSite *site = new_site(compiler, node->symbol->builtin, 3, 0);
  return emit_result(compiler, node, (Instruction){DO_CALL_NATIVE, .b = first, .site = site}, first,
                     to);
}

Register
compile_call(Compiler *compiler, const Node *node, Register to)
{
  Register first = compiler->top;
  if (node->symbol->kind == SYMBOL_ROUTINE) {
    const Routine *routine = node->symbol->routine;
    for (size_t i = (size_t)compile_all_to_top(compiler, node->items); i < routine->parameter_count;
         i++)
      emit_value(compiler, node, vm_first_value(compiler->vm, routine->locals.items[i]), ANYWHERE);
    add_stop(compiler, STOP_CALL, node, compiler->top);
    const Code *code = &compiler->routines[routine->index];
    return emit_result(compiler, node, (Instruction){DO_CALL, .b = first, .code = code}, first, to);
  }

  Intrinsic intrinsic = node->symbol->builtin->intrinsic;
  if (intrinsic == INTRINSIC_PRINT) {
    compile_print(compiler, node);
    return to;
  }
  if (intrinsic == INTRINSIC_SWAP) {
    compile_swap(compiler, node->items, node->items->next);
    return to;
  }
  if (intrinsic == INTRINSIC_INVOKE) {
    compile_all_to_top(compiler, node->items);
    return emit_call_by_value(compiler, node, first, to);
  }
  if (intrinsic == INTRINSIC_SORT && node->items->next && node->items->next->kind != NODE_STRING)
    return compile_sort(compiler, node, to);
  if (intrinsic == INTRINSIC_IIF)
    return compile_iif(compiler, node, to);
  Opcode opcode = opcode_for(intrinsic, node_count(node->items));
  return opcode == DO_CALL_NATIVE ? compile_native(compiler, node, to)
                                  : compile_intrinsic(compiler, node, opcode, to);
}
