/* The statements that lie behind the place where a program stands. */
#include "lang/asset-statements.h"
#include "lang/vm/state.h"

typedef struct {
  const Program *program;
  const Node *goal;
  size_t depth;
  bool has_met_loop;
  PassedList *passed;
} Search;

static bool
is_loop(const Node *node)
{
  return node->kind >= NODE_FOR && node->kind <= NODE_DO;
}

static bool search_block(Search *search, const Node *first, bool in_loop);

/* What is listed inside a statement is taken back unless the goal is in there. */
static bool
search_inside(Search *search, const Node *statement, bool in_loop)
{
  size_t count = search->passed->count;
  if (statement->kind == NODE_IF || statement->kind == NODE_SELECT) {
    EACH_NODE (branch, statement->kind == NODE_IF ? statement->items : statement->body) {
      if (search_block(search, branch->body, in_loop))
        return true;
      search->passed->count = count;
    }
  } else if (is_loop(statement)) {
    if (search_block(search, statement->body, true))
      return true;
    search->passed->count = count;
  }
  return false;
}

static bool
search_block(Search *search, const Node *first, bool in_loop)
{
  for (const Node *statement = first; statement; statement = statement->next) {
    if (statement == search->goal) {
      search->has_met_loop = in_loop || is_loop(statement);
      return true;
    }
    if (statement->kind == NODE_INCLUDE ? search_block(search, statement->body, in_loop)
                                        : search_inside(search, statement, in_loop))
      return true;
    bool may_run_again = in_loop || asset_call_is_repeatable(statement) ||
                         asset_calls_own_assignment(search->program, statement);
    if (statement->kind < NODE_ROUTINE)
      ARRAY_PUSH(search->passed, (Passed){statement, search->depth, !may_run_again});
  }
  return false;
}

void
list_passed(const Program *program, const ResumePoint *points, size_t count, PassedList *passed)
{
  Search search = {program, .passed = passed};
  for (; search.depth < count; search.depth++) {
    const ResumePoint *point = &points[search.depth];
    if (point->stop && point->stop->kind == STOP_ENTRY)
      continue;
    search.goal = point->stop ? point->stop->statement : NULL;
    const Routine *routine = point->code->routine;
    search_block(&search, routine ? routine->node->body : program->statements, search.has_met_loop);
  }
}

const Symbol *
variable_set_by(const Node *statement)
{
  switch (statement->kind) {
  case NODE_ASSIGN:
    return statement->op == OP_NONE && statement->target->kind == NODE_NAME
               ? statement->target->symbol
               : NULL;
  case NODE_CONST:
  case NODE_GLOBAL:
  case NODE_LOCAL:
  case NODE_DIM: return statement->symbol;
  default: return NULL;
  }
}
