/* Statements and blocks. */
#include "lang/vm/compiler.h"

/* Sets a variable to an expression, or else to its blank value. */
static void
compile_setting(Compiler *compiler, const Node *statement, const Node *value)
{
  const Symbol *variable = statement->symbol;
  Register to = variable_register(compiler, variable);
  store_variable(compiler, statement, variable,
                 value
                     ? compile_expression(compiler, value, to)
                     : emit_value(compiler, statement, vm_blank_value(compiler->vm, variable), to));
}

static void
compile_dim(Compiler *compiler, const Node *statement)
{
  const Symbol *variable = statement->symbol;
  Register first = compiler->top;
  int32_t count = compile_all_to_top(compiler, statement->items);
  emit_value(compiler, statement, vm_blank_value(compiler->vm, variable), ANYWHERE);
  store_variable(compiler, statement, variable,
                 emit_result(compiler, statement, (Instruction){DO_NEW_DIM, .b = first, .c = count},
                             first, variable_register(compiler, variable)));
}

static void
compile_if(Compiler *compiler, const Node *statement)
{
  Jumps done = 0;
  EACH_NODE (branch, statement->items) {
    Jumps skip = 0;
    if (branch->condition && branch != statement->items)
      add_stop(compiler, STOP_STATEMENT, branch, compiler->top);
    if (branch->condition)
      compile_branch(compiler, branch->condition, false, &skip);
    compile_block(compiler, branch->body);
    if (branch->next)
      emit_jump(compiler, branch, (Instruction){DO_JUMP}, &done);
    patch_jumps(compiler, skip);
  }
  patch_jumps(compiler, done);
}

/* Jumps if whether the value passes the test is `sense`. */
static void
compile_test(Compiler *compiler, const Node *select, const Node *test, Register value, bool sense,
             Jumps *jumps)
{
  if (test->op != OP_NONE) {
    compile_comparison(compiler, select, test->op, value, test->left, sense, jumps);
    return;
  }
  Jumps below = 0;
  compile_comparison(compiler, select, OP_GREATER_EQUAL, value, test->left, false,
                     sense ? &below : jumps);
  compile_comparison(compiler, select, OP_LESS_EQUAL, value, test->right, sense, jumps);
  patch_jumps(compiler, below);
}

/* The value is not needed once a case has been chosen, so the bodies may use its register. */
static void
compile_select(Compiler *compiler, const Node *select)
{
  Register mark = compiler->top, value = compile_to_top(compiler, select->value);
  Jumps done = 0;
  EACH_NODE (branch, select->body) {
    Jumps chosen = 0, skip = 0;
    compiler->top = mark + REGISTER_SIZE;
    EACH_NODE (test, branch->items)
      compile_test(compiler, select, test, value, test->next, test->next ? &chosen : &skip);
    patch_jumps(compiler, chosen);
    compiler->top = mark;
    compile_block(compiler, branch->body);
    if (branch->next)
      emit_jump(compiler, branch, (Instruction){DO_JUMP}, &done);
    patch_jumps(compiler, skip);
  }
  patch_jumps(compiler, done);
}

/* Compiles the loop's body, once its own temporaries have been taken. */
static void
compile_body(Compiler *compiler, Loop *loop)
{
  Register own = compiler->top - loop->first;
  if (own > 0)
    compiler->layout = compiler->layout * 31 +
                       (loop->node->kind == NODE_WHILE ? NODE_DO : loop->node->kind) * 1021U +
                       (uint32_t)own;
  compiler->loop = loop;
  compile_block(compiler, loop->node->body);
  compiler->loop = loop->outer;
  patch_jumps(compiler, loop->continues);
}

static void
emit_loop_end(Compiler *compiler, const Loop *loop, Instruction instruction, size_t target)
{
  add_stop(compiler, STOP_LOOP_END, loop->node, compiler->top);
  emit_jump_back(compiler, loop->node, instruction, target);
}

/* A global that a routine counts with has no register there, so a temporary stands in for it. */
static void
compile_for(Compiler *compiler, Loop *loop)
{
  const Node *node = loop->node;
  const Symbol *variable = node->symbol;
  Register counter = variable_register(compiler, variable);
  bool is_own = counter != ANYWHERE;
  Register from = compile_to_top(compiler, node->from),
           limit = compile_to_top(compiler, node->limit);
  double step = 1;
  bool goes_up = (!node->step || known_number(node->step, &step)) && step > 0;
  if (node->step)
    compile_to_top(compiler, node->step);
  else
    emit_value(compiler, node, value_number(step), ANYWHERE);
  store_variable(compiler, node, variable, from);
  counter = is_own ? counter : from;
  emit_jump(compiler, node, (Instruction){DO_FOR_START, .variant = true, .a = counter, .b = limit},
            &loop->exits);

  size_t start = compiler->instructions.count;
  store_variable(compiler, node, variable, counter);
  compile_body(compiler, loop);
  if (!is_own)
    load_variable(compiler, node, variable, counter);
  emit_loop_end(
      compiler, loop,
      (Instruction){goes_up ? DO_FOR_NEXT_K : DO_FOR_NEXT, .a = counter, .b = limit, .k = step},
      start);
  store_variable(compiler, node, variable, counter);
  patch_jumps(compiler, loop->exits);
}

static void
compile_for_each(Compiler *compiler, Loop *loop)
{
  const Node *node = loop->node;
  Register through = compile_expression(compiler, node->value, ANYWHERE);
  compiler->top = loop->first;
  Register walk = take_temporary(compiler), item = variable_register(compiler, node->symbol);
  if (item == ANYWHERE) {
    item = take_temporary(compiler);
    compiler->top = item;
  }
  emit_jump(compiler, node, (Instruction){DO_WALK_START, .a = walk, .b = through},
            &loop->continues);

  size_t start = compiler->instructions.count;
  store_variable(compiler, node, node->symbol, item);
  compile_body(compiler, loop);
  emit_loop_end(compiler, loop, (Instruction){DO_WALK_NEXT, .a = item, .b = walk}, start);
  patch_jumps(compiler, loop->exits);
  emit(compiler, node, (Instruction){DO_WALK_END, .a = walk});
}

static void
compile_conditional_loop(Compiler *compiler, Loop *loop)
{
  const Node *node = loop->node;
  bool until = node->flags & NODE_IS_UNTIL, tests_last = node->flags & NODE_TESTS_LAST;
  Instruction round = {DO_LOOP};
  if (node->flags & NODE_IS_FRAME_LOOP) {
    round = (Instruction){DO_FRAME_NEXT, .a = take_temporary(compiler)};
    emit(compiler, node, (Instruction){DO_FRAME_START, .a = round.a});
  }

  size_t start = compiler->instructions.count;
  if (node->condition && !tests_last)
    compile_branch(compiler, node->condition, until, &loop->exits);
  compile_body(compiler, loop);
  if (node->condition && tests_last) {
    add_stop(compiler, STOP_STATEMENT, node->condition, compiler->top);
    compile_branch(compiler, node->condition, until, &loop->exits);
  }
  emit_loop_end(compiler, loop, round, start);
  patch_jumps(compiler, loop->exits);
  if (node->flags & NODE_IS_FRAME_LOOP)
    emit(compiler, node, (Instruction){DO_FRAME_END});
}

static void
compile_loop(Compiler *compiler, const Node *node)
{
  Loop loop = {node, compiler->top, .outer = compiler->loop};
  uint32_t layout = compiler->layout;
  if (node->kind == NODE_FOR)
    compile_for(compiler, &loop);
  else if (node->kind == NODE_FOR_EACH)
    compile_for_each(compiler, &loop);
  else
    compile_conditional_loop(compiler, &loop);
  compiler->layout = layout;
}

/* Ends the loops inside `target`, or all loops if that is NULL. Gives its Loop. */
static Loop *
leave_loops(Compiler *compiler, const Node *statement, const Node *target)
{
  Loop *loop = compiler->loop;
  for (; loop && loop->node != target; loop = loop->outer)
    if (loop->node->kind == NODE_FOR_EACH)
      emit(compiler, statement, (Instruction){DO_WALK_END, .a = loop->first});
    else if (loop->node->flags & NODE_IS_FRAME_LOOP)
      emit(compiler, statement, (Instruction){DO_FRAME_END});
  return loop;
}

static void
compile_return(Compiler *compiler, const Node *statement)
{
  Instruction instruction = {DO_RETURN_NOTHING};
  if (statement->value)
    instruction =
        (Instruction){DO_RETURN, .a = compile_expression(compiler, statement->value, ANYWHERE)};
  leave_loops(compiler, statement, NULL);
  emit(compiler, statement, instruction);
}

void
compile_statement(Compiler *compiler, const Node *statement)
{
  switch (statement->kind) {
  case NODE_CALL: compile_call(compiler, statement, ANYWHERE); break;
  case NODE_ASSIGN: compile_assignment(compiler, statement); break;
  case NODE_CONST:
    if (!statement->symbol->constant.kind)
      compile_setting(compiler, statement, statement->value);
    break;
  case NODE_GLOBAL:
    if (statement->value)
      compile_setting(compiler, statement, statement->value);
    break;
  case NODE_LOCAL: compile_setting(compiler, statement, statement->value); break;
  case NODE_DIM:
    if (statement->items)
      compile_dim(compiler, statement);
    else
      compile_setting(compiler, statement, NULL);
    break;
  case NODE_IF: compile_if(compiler, statement); break;
  case NODE_SELECT: compile_select(compiler, statement); break;
  case NODE_FOR:
  case NODE_FOR_EACH:
  case NODE_WHILE:
  case NODE_DO: compile_loop(compiler, statement); break;
  case NODE_EXIT:
  case NODE_CONTINUE: {
    Loop *loop = leave_loops(compiler, statement, statement->loop);
    if (loop)
      emit_jump(compiler, statement, (Instruction){DO_JUMP},
                statement->kind == NODE_EXIT ? &loop->exits : &loop->continues);
    break;
  }
  case NODE_RETURN: compile_return(compiler, statement); break;
  case NODE_END: emit(compiler, statement, (Instruction){DO_END}); break;
  case NODE_INCLUDE: compile_block(compiler, statement->body); break;
  default: break;
  }
}

void
compile_block(Compiler *compiler, const Node *first)
{
  const Node *outer = compiler->statement, *before_outer = compiler->previous;
  Register top = compiler->top;
  compiler->previous = NULL;
  for (const Node *statement = first; statement; statement = statement->next) {
    size_t start = compiler->instructions.count, stops = compiler->stops.count;
    compiler->statement = statement;
    if (statement->kind != NODE_INCLUDE)
      add_stop(compiler, STOP_STATEMENT, statement, top);
    compile_statement(compiler, statement);
    compiler->top = top;
    if (compiler->instructions.count == start)
      compiler->stops.count = stops;
    else
      compiler->previous = statement;
  }
  compiler->statement = outer;
  compiler->previous = before_outer;
}
