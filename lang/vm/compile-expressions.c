/* Values and conditions. Only the last instruction of an expression writes to its destination,
 * which may therefore be a variable that the expression reads. */
#include "lang/check/shaders.h"
#include "lang/maths.h"
#include "lang/vm/compiler.h"

enum {
  MOST_AT_ONCE = 32, /* values that one instruction joins, or puts in a list */
  FOLDED_DEPTH = 6,  /* of the operators in a constant that is looked for */
};

/* A quick look, so that a long chain of operators is not evaluated again from each of its links. */
static bool
looks_constant(const Node *node, int depth)
{
  switch (node->kind) {
  case NODE_NUMBER:
  case NODE_STRING:
  case NODE_COLOR: return true;
  case NODE_NAME: return node->symbol->constant.kind || node->symbol->kind == SYMBOL_BUILTIN;
  case NODE_GROUP:
  case NODE_UNARY: return depth > 0 && looks_constant(node->value, depth - 1);
  case NODE_BINARY:
    return depth > 0 && looks_constant(node->right, depth - 1) &&
           looks_constant(node->left, depth - 1);
  case NODE_CALL:
  case NODE_VECTOR:
    EACH_NODE (item, node->items)
      if (depth == 0 || !looks_constant(item, depth - 1))
        return false;
    return true;
  default: return false;
  }
}

static Constant
known_value(const Node *node)
{
  return looks_constant(node, FOLDED_DEPTH) ? constant_evaluate(node) : (Constant){0};
}

bool
known_number(const Node *node, double *number)
{
  Constant constant = known_value(node);
  *number = constant.parts[0];
  return constant.kind == KINDS_NUMBER;
}

Register
compile_to_top(Compiler *compiler, const Node *node)
{
  Register mark = compiler->top, found = compile_expression(compiler, node, ANYWHERE);
  return found == mark
             ? found
             : emit_result(compiler, node, (Instruction){DO_MOVE, .b = found}, mark, ANYWHERE);
}

int32_t
compile_all_to_top(Compiler *compiler, const Node *first)
{
  int32_t count = 0;
  for (const Node *node = first; node; node = node->next, count++)
    compile_to_top(compiler, node);
  return count;
}

bool
is_routine_call(const Node *node)
{
  return node->kind == NODE_CALL &&
         (node->symbol->kind == SYMBOL_ROUTINE || node_intrinsic(node) == INTRINSIC_INVOKE);
}

/* The top level uses its variables in place, but a routine may change one in mid-expression. */
Register
compile_operand(Compiler *compiler, const Node *node, const Node *later)
{
  const Node *bare = node_ungrouped(node);
  bool may_change = compiler->is_top_level && bare->kind == NODE_NAME &&
                    bare->symbol->kind == SYMBOL_GLOBAL && node_find(later, is_routine_call);
  return may_change ? compile_to_top(compiler, node) : compile_expression(compiler, node, ANYWHERE);
}

/* The instruction for `register op k`, or DO_MOVE if there is none. */
static Instruction
with_number(Operator op, double k)
{
  Instruction instruction = {DO_MOVE, .variant = op, .k = op == OP_SUBTRACT ? -k : k};
  if (op == OP_ADD || op == OP_SUBTRACT)
    instruction.opcode = DO_ADD_K;
  else if (op == OP_MULTIPLY)
    instruction.opcode = DO_MULTIPLY_K;
  else if ((op == OP_DIVIDE || op == OP_FLOOR_DIVIDE) && k != 0)
    instruction.opcode = op == OP_DIVIDE ? DO_DIVIDE_K : DO_FLOOR_DIVIDE_K;
  else if (op == OP_MOD && k >= 1 && k <= INT32_MAX && k == floor(k))
    instruction = (Instruction){DO_MOD_K, .variant = op, .c = (int32_t)k, .k = k};
  return instruction;
}

Register
compile_operator(Compiler *compiler, const Node *node, Register left, const Node *right,
                 Register mark, Register to)
{
  static const uint8_t opcodes[] = {[OP_POWER] = DO_POWER,      [OP_MULTIPLY] = DO_MULTIPLY,
                                    [OP_DIVIDE] = DO_DIVIDE,    [OP_FLOOR_DIVIDE] = DO_FLOOR_DIVIDE,
                                    [OP_MOD] = DO_MOD,          [OP_ADD] = DO_ADD,
                                    [OP_SUBTRACT] = DO_SUBTRACT};
  double k;
  bool is_known = known_number(right, &k);
  Instruction instruction = is_known ? with_number(node->op, k) : (Instruction){DO_MOVE};
  if (is_known && node->op == OP_POWER && k == 2)
    instruction = (Instruction){DO_MULTIPLY, .variant = OP_POWER | VARIANT_SQUARE, .c = left};
  else if (instruction.opcode == DO_MOVE)
    instruction = (Instruction){opcodes[node->op], .variant = node->op,
                                .c = compile_expression(compiler, right, ANYWHERE)};
  instruction.b = left;
  return emit_result(compiler, node, instruction, mark, to);
}

static bool
is_sum(const Node *node)
{
  return node->kind == NODE_BINARY && node->op == OP_ADD;
}

static bool
is_text(const Node *node)
{
  return node->kind == NODE_STRING ||
         (node->kind == NODE_CALL && node->symbol->kinds == KINDS_STRING &&
          node->symbol->kind == SYMBOL_BUILTIN);
}

/* Once a string has come into a chain of +, all the rest are joins. Gives how many pieces there are
 * from that point on, or 0. */
static int32_t
count_pieces(const Node *node)
{
  int32_t pieces = 0;
  for (int32_t links = 2; is_sum(node) && links <= MOST_AT_ONCE; node = node->left, links++)
    if (is_text(node->right) || is_text(node->left))
      pieces = links;
  return pieces;
}

static void
compile_pieces(Compiler *compiler, const Node *node, int32_t count)
{
  if (count > 1)
    compile_pieces(compiler, node->left, count - 1);
  compile_to_top(compiler, count > 1 ? node->right : node);
}

static bool
is_impure_call(const Node *node)
{
  return node->kind == NODE_CALL &&
         (node->symbol->kind == SYMBOL_ROUTINE || !(node->symbol->builtin->flags & BUILTIN_PURE));
}

/* A list is joined as it is when its turn comes, so nothing after it may change it. */
static bool
can_join_at_once(const Node *node, int32_t pieces)
{
  for (; pieces > 2; pieces--, node = node->left)
    if (node_find(node->right, is_impure_call))
      return false;
  return true;
}

static Register
compile_arithmetic(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  int32_t pieces = count_pieces(node);
  if (pieces > 0 && can_join_at_once(node, pieces)) {
    compile_pieces(compiler, node, pieces);
    return emit_result(compiler, node, (Instruction){DO_JOIN, .b = mark, .c = pieces}, mark, to);
  }

  double k;
  Operator op = node->op;
  if ((op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY) && known_number(node->left, &k)) {
    Instruction instruction = {op == OP_ADD        ? DO_ADD_K
                               : op == OP_SUBTRACT ? DO_SUBTRACT_FROM_K
                                                   : DO_MULTIPLY_K,
                               .variant = (uint8_t)(op | VARIANT_SWAPPED),
                               .b = compile_expression(compiler, node->right, ANYWHERE), .k = k};
    return emit_result(compiler, node, instruction, mark, to);
  }
  return compile_operator(compiler, node, compile_operand(compiler, node->left, node->right),
                          node->right, mark, to);
}

void
compile_comparison(Compiler *compiler, const Node *node, Operator op, Register left,
                   const Node *right, bool sense, Jumps *jumps)
{
  static const uint8_t with_k[] = {[OP_EQUAL] = DO_IF_EQUAL_K,
                                   [OP_LESS] = DO_IF_LESS_K,
                                   [OP_LESS_EQUAL] = DO_IF_AT_MOST_K,
                                   [OP_GREATER] = DO_IF_GREATER_K,
                                   [OP_GREATER_EQUAL] = DO_IF_AT_LEAST_K};
  if (op == OP_NOT_EQUAL) {
    op = OP_EQUAL;
    sense = !sense;
  }

  Register mark = compiler->top;
  Constant known = known_value(right);
  Instruction instruction = {.variant = op, .a = left};
  if (known.kind == KINDS_NUMBER) {
    instruction.opcode = with_k[op];
    instruction.k = known.parts[0];
  } else if (known.kind == KINDS_STRING && op == OP_EQUAL) {
    instruction.opcode = DO_IF_EQUAL_STRING;
    instruction.string = string_constant(compiler, known.string)->string;
  } else {
    instruction.b = compile_expression(compiler, right, ANYWHERE);
    instruction.opcode = op == OP_EQUAL                      ? DO_IF_EQUAL
                         : op == OP_LESS || op == OP_GREATER ? DO_IF_LESS
                                                             : DO_IF_AT_MOST;
    if (op >= OP_GREATER)
      instruction = (Instruction){instruction.opcode, (uint8_t)(op | VARIANT_SWAPPED),
                                  .a = instruction.b, .b = left};
  }
  instruction.opcode += !sense; /* each UNLESS_ follows its IF_ */
  emit_jump(compiler, node, instruction, jumps);
  compiler->top = mark;
}

void
compile_branch(Compiler *compiler, const Node *condition, bool sense, Jumps *jumps)
{
  const Node *node = node_ungrouped(condition);
  Operator op = node->kind == NODE_BINARY || node->kind == NODE_UNARY ? node->op : OP_NONE;
  Register mark = compiler->top;
  double k;
  if (op == OP_NOT) {
    compile_branch(compiler, node->value, !sense, jumps);
  } else if (op == OP_AND || op == OP_OR) {
    Jumps decided = 0;
    bool deciding = op == OP_OR;
    compile_branch(compiler, node->left, deciding, deciding == sense ? jumps : &decided);
    compile_branch(compiler, node->right, sense, jumps);
    patch_jumps(compiler, decided);
  } else if (operator_compares(op)) {
    compile_comparison(compiler, node, op, compile_operand(compiler, node->left, node->right),
                       node->right, sense, jumps);
  } else if (!known_number(node, &k)) {
    Register value = compile_expression(compiler, node, ANYWHERE);
    emit_jump(compiler, node, (Instruction){sense ? DO_IF_TRUE : DO_UNLESS_TRUE, .a = value},
              jumps);
  } else if ((k != 0) == sense) {
    emit_jump(compiler, node, (Instruction){DO_JUMP}, jumps);
  }
  compiler->top = mark;
}

static Register
compile_truth(Compiler *compiler, const Node *node, Register to)
{
  Jumps is_false = 0, done = 0;
  compile_branch(compiler, node, false, &is_false);
  to = emit_value(compiler, node, value_number(1), to);
  emit_jump(compiler, node, (Instruction){DO_JUMP}, &done);
  patch_jumps(compiler, is_false);
  emit_value(compiler, node, value_number(0), to);
  patch_jumps(compiler, done);
  return to;
}

static Register
compile_vector(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  const Node *first = node->items, *second = first->next;
  Instruction instruction = {DO_NEW_VECTOR, .b = mark};
  if (second->next) {
    instruction.c = compile_all_to_top(compiler, first);
  } else {
    instruction = (Instruction){DO_NEW_PAIR, .b = compile_operand(compiler, first, second)};
    instruction.c = compile_expression(compiler, second, ANYWHERE);
  }
  return emit_result(compiler, node, instruction, mark, to);
}

/* For a list or map that has been put together in the temporary `made`. */
static Register
hand_over(Compiler *compiler, const Node *node, Register made, Register to)
{
  return to == ANYWHERE ? made
                        : emit_result(compiler, node, (Instruction){DO_MOVE, .b = made}, made, to);
}

static int32_t
compile_some_items(Compiler *compiler, const Node **next)
{
  int32_t count = 0;
  for (; *next && count < MOST_AT_ONCE; *next = (*next)->next, count++)
    compile_to_top(compiler, *next);
  return count;
}

static Register
compile_list(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  const Node *next = node->items;
  Instruction make = {DO_NEW_LIST, .b = mark, .c = compile_some_items(compiler, &next)};
  if (!next)
    return emit_result(compiler, node, make, mark, to);

  emit_result(compiler, node, make, mark, ANYWHERE);
  for (Register first = compiler->top; next; compiler->top = first)
    emit(compiler, node,
         (Instruction){DO_APPEND, .a = mark, .b = first, .c = compile_some_items(compiler, &next)});
  return hand_over(compiler, node, mark, to);
}

static bool
has_new_text_key(const Node *first, const Node *entry)
{
  for (; first != entry; first = first->next)
    if (first->target->string == entry->target->string)
      return false;
  return entry->target->kind == NODE_STRING;
}

/* The map is made whole from as many entries as can be, and the others are set afterwards. */
static Register
compile_map(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  Value keys[MAP_SMALL];
  int32_t count = 0;
  const Node *entry = node->items;
  for (; entry && count < MAP_SMALL && has_new_text_key(node->items, entry); entry = entry->next) {
    keys[count++] = *string_constant(compiler, entry->target->string);
    compile_to_top(compiler, entry->value);
  }
  Instruction make = {DO_NEW_MAP, .b = mark, .c = count,
                      .constant = arena_copy(&compiler->unit->arena, keys, count * sizeof *keys)};
  if (!entry)
    return emit_result(compiler, node, make, mark, to);

  emit_result(compiler, node, make, mark, ANYWHERE);
  for (Register top = compiler->top; entry; entry = entry->next, compiler->top = top) {
    Register item = compile_expression(compiler, entry->value, ANYWHERE);
    Register key = compile_expression(compiler, entry->target, ANYWHERE);
    emit(compiler, entry, (Instruction){DO_SET_INDEX, .a = item, .b = mark, .c = key});
  }
  return hand_over(compiler, node, mark, to);
}

Register
compile_expression(Compiler *compiler, const Node *node, Register to)
{
  Register mark = compiler->top;
  Constant known = known_value(node);
  if (known.kind == KINDS_STRING)
    return emit_result(
        compiler, node,
        (Instruction){DO_LOAD_CONSTANT, .constant = string_constant(compiler, known.string)}, mark,
        to);
  if (known.kind)
    return emit_value(compiler, node, value_of_constant(compiler->vm, known), to);

  switch (node->kind) {
  case NODE_NAME:
    if (node->flags & NODE_IS_REFERENCE)
      return emit_value(compiler, node,
                        value_routine(string_constant(compiler, node->name)->string,
                                      node->symbol->routine->index),
                        to);
    return node->symbol->kind == SYMBOL_BUILTIN ? compile_builtin_value(compiler, node, to)
                                                : load_variable(compiler, node, node->symbol, to);
  case NODE_GROUP: return compile_expression(compiler, node->value, to);
  case NODE_VECTOR: return compile_vector(compiler, node, to);
  case NODE_LIST: return compile_list(compiler, node, to);
  case NODE_MAP: return compile_map(compiler, node, to);
  case NODE_UNARY:
    if (node->op == OP_NOT)
      return compile_truth(compiler, node, to);
    return emit_result(
        compiler, node,
        (Instruction){DO_NEGATE, .b = compile_expression(compiler, node->value, ANYWHERE)}, mark,
        to);
  case NODE_BINARY:
    return node->op >= OP_EQUAL ? compile_truth(compiler, node, to)
                                : compile_arithmetic(compiler, node, to);
  case NODE_FIELD:
  case NODE_INDEX: return compile_part(compiler, node, to);
  default: return compile_call(compiler, node, to);
  }
}
