/* The frame rule. What a piece of code mentions spreads to the loops round it and to its callers,
 * until nothing more changes; the loops that it reaches are the frame loops. */
#include "lang/check/checker.h"

typedef enum { READS_FRAME = 1 << 0, WAITS = 1 << 1 } Effects;

typedef struct Link {
  Region *region;
  struct Link *next;
} Link;

struct Region {
  Effects effects;
  Link *outer;      /* the regions that hold it or call it */
  Node *decides;    /* the loop that is a frame loop if this reads the frame */
  Node *while_loop; /* the WHILE whose body this is, unless another loop holds it */
};

static Region *
new_region(Checker *checker)
{
  Region *region = ARENA_NEW(checker->arena, Region);
  ARRAY_PUSH(&checker->regions, region);
  return region;
}

static void
spread_to(Checker *checker, Region *inner, Region *outer)
{
  if (!outer || (inner->outer && inner->outer->region == outer))
    return;
  Link *link = ARENA_NEW(checker->arena, Link);
  *link = (Link){outer, inner->outer};
  inner->outer = link;
}

void
frames_start(Checker *checker)
{
  for (size_t i = 0; i < checker->program->routines.count; i++)
    new_region(checker);
  checker->referenced = new_region(checker);
}

void
frames_enter_routine(Checker *checker, const Routine *routine)
{
  checker->region = routine ? checker->regions.items[routine->index] : NULL;
}

void
frames_note_builtin(Checker *checker, const Builtin *builtin)
{
  if (checker->is_snippet)
    return;
  checker->program->needs_window |= builtin->flags & BUILTIN_NEEDS_WINDOW;
  if (checker->region)
    checker->region->effects |= (builtin->flags & BUILTIN_READS_FRAME ? READS_FRAME : 0) |
                                (builtin->flags & BUILTIN_WAITS ? WAITS : 0);
}

void
frames_note_call(Checker *checker, const Routine *routine)
{
  if (!checker->is_snippet)
    spread_to(checker, routine ? checker->regions.items[routine->index] : checker->referenced,
              checker->region);
}

void
frames_note_reference(Checker *checker, const Routine *routine)
{
  if (!checker->is_snippet)
    spread_to(checker, checker->regions.items[routine->index], checker->referenced);
}

static Region *
enter_region(Checker *checker, Region *outer)
{
  checker->region = new_region(checker);
  spread_to(checker, checker->region, outer);
  return checker->region;
}

static void
make_frame_loop(Checker *checker, Region *region)
{
  region->effects |= WAITS;
  region->decides->flags |= NODE_IS_FRAME_LOOP;
  ARRAY_PUSH(&checker->program->frame_loops, region->decides);
  region->decides = NULL;
}

void
frames_check_loop(Checker *checker, Node *loop, void (*check_body)(Checker *, Node *))
{
  Region *outer = checker->region, *deciding = enter_region(checker, outer);
  deciding->decides = loop;
  check_expressions(checker, loop->condition);

  if (loop->kind == NODE_WHILE)
    enter_region(checker, outer)->while_loop = checker->loop_depth == 0 ? loop : NULL;
  else if (!loop->condition && !(loop->flags & NODE_IS_LEFT_EARLY))
    make_frame_loop(checker, deciding);
  check_body(checker, loop->body);
  checker->region = outer;
}

static void
spread_effects(Checker *checker)
{
  ARRAY(Region *) changed = {0};
  EACH_ITEM (Region *, region, &checker->regions)
    if ((*region)->effects)
      ARRAY_PUSH(&changed, *region);

  while (changed.count > 0) {
    Region *region = changed.items[--changed.count];
    if (region->decides && region->effects & READS_FRAME)
      make_frame_loop(checker, region);
    for (const Link *link = region->outer; link; link = link->next) {
      if (region->effects & ~link->region->effects) {
        link->region->effects |= region->effects;
        ARRAY_PUSH(&changed, link->region);
      }
    }
  }
  ARRAY_FREE(&changed);
}

/* A loop that sets a variable of its condition on every pass is working its way to an end. */
static bool
makes_progress(const Node *loop)
{
  EACH_NODE (statement, loop->body)
    if (statement->kind == NODE_ASSIGN && statement->target->kind == NODE_NAME &&
        node_find_symbol(loop->condition, statement->target->symbol))
      return true;
  return false;
}

static void
warn_of_game_loop(Checker *checker, const Region *body)
{
  const Node *loop = body->while_loop;
  if (!loop || body->effects & WAITS || loop->flags & NODE_IS_FRAME_LOOP)
    return;
  Constant condition = constant_evaluate(loop->condition);
  bool is_endless = condition.kind == KINDS_NUMBER && condition.parts[0] != 0 &&
                    !(loop->flags & NODE_IS_LEFT_EARLY);
  if (is_endless || (body->effects & READS_FRAME && !makes_progress(loop)))
    checker_warning(
        checker, span_join(loop->span, loop->condition->span),
        _("this looks like a game loop, but a WHILE does not wait for the next frame, so input and the clock stand still. Write DO WHILE … LOOP, or put WAIT inside"));
}

static int
compare_loops(const void *first, const void *second)
{
  return span_compare((*(const Node *const *)first)->span, (*(const Node *const *)second)->span);
}

void
frames_settle(Checker *checker)
{
  Program *program = checker->program;
  spread_effects(checker);
  if (program->frame_loops.count > 1)
    qsort(program->frame_loops.items, program->frame_loops.count, sizeof(Node *), compare_loops);

  if (!program_has_errors(program))
    EACH_ITEM (Region *, region, &checker->regions)
      warn_of_game_loop(checker, *region);
  ARRAY_FREE(&checker->regions);
}
