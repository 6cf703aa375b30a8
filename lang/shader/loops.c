/* Counts the loop passes of a pixel before it is drawn, where constants and parameters tell them.
 *
 * It walks the code once, with each call written out, and keeps the values of the variables that
 * are the same for every pixel. Whatever a branch or a loop assigns is forgotten, so which loops
 * can be counted does not depend on the parameters' values. */
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "lang/shader/code.h"

/* What a value depends on. Each includes those before it. */
typedef enum { ON_NOTHING, ON_PARAMETERS, ON_PIXEL } Dependence;

typedef struct {
  const ShaderNumbers *numbers;
  Tunables tunables;
  const Node *excess; /* the loop or call that went past the limit */
  double excess_count;
  bool has_tuned_loops, has_open_loops;
  uint32_t loops_seen;
  bool is_unreached; /* in a branch that these parameters rule out */
} Count;

/* One call of a function. */
typedef struct {
  Count *count;
  ShaderValue *values;
  Dependence *dependences;
} Call;

static double count_actions(Call *call, const Action *first);

static Dependence
wider(Dependence a, Dependence b)
{
  return a > b ? a : b;
}

static Dependence
dependence_of(const Call *call, const Term *term)
{
  switch (term->kind) {
  case TERM_VARIABLE: return call->dependences[term->variable->slot];
  case TERM_PARAMETER:
  case TERM_TUNABLE: return ON_PARAMETERS;
  case TERM_LIST: return term->list->parameter ? ON_PARAMETERS : ON_NOTHING;
  case TERM_INPUT:
  case TERM_PICTURE:
  case TERM_CALL: return ON_PIXEL;
  default: break;
  }
  if (term->intrinsic == INTRINSIC_OWNTEXTURE || term->intrinsic == INTRINSIC_PX)
    return ON_PIXEL;
  Dependence dependence = ON_NOTHING;
  EACH_OPERAND (operand, term)
    dependence = wider(dependence, dependence_of(call, operand));
  return dependence;
}

static ShaderValue
value_of(const Call *call, const Term *term)
{
  return term_evaluate_with(term, call->count->numbers, call->count->tunables, call->values);
}

static void
note_total(Count *count, const Node *node, double total)
{
  if (total > LIMIT_SHADER_LOOP_PASSES && node && !count->excess && !count->is_unreached) {
    count->excess = node;
    count->excess_count = total;
  }
}

/* `caller` works out the arguments. */
static double
count_function(const Call *caller, const Function *function, const Term *argument)
{
  Call call = {caller->count, NEW_MANY(ShaderValue, function->variable_count + 1),
               NEW_MANY(Dependence, function->variable_count + 1)};
  for (const Variable *variable = function->variables; variable; variable = variable->next) {
    Dependence *dependence = &call.dependences[variable->slot];
    call.values[variable->slot] = (ShaderValue){variable->width};
    *dependence = variable->initial ? ON_PIXEL : ON_NOTHING;
    if (!argument)
      continue;
    *dependence = dependence_of(caller, argument);
    if (*dependence != ON_PIXEL && !variable->handle)
      call.values[variable->slot] = value_of(caller, argument);
    argument = argument->next;
  }
  double passes = count_actions(&call, function->body);
  free(call.values);
  free(call.dependences);
  return passes;
}

static double
count_calls(const Call *call, const Term *term)
{
  if (!term)
    return 0;
  double passes =
      term->kind == TERM_CALL ? count_function(call, term->function, term->operands) : 0;
  EACH_OPERAND (operand, term)
    passes += count_calls(call, operand);
  return passes;
}

static void
forget_assigned(Call *call, const Action *first)
{
  EACH_ACTION (action, first) {
    if (action->kind == ACTION_ASSIGN)
      call->dependences[action->variable->slot] = ON_PIXEL;
    forget_assigned(call, action->advance);
    forget_assigned(call, action->body);
  }
}

static void
assign(Call *call, const Action *action)
{
  uint32_t slot = action->variable->slot;
  Dependence dependence = action->is_partial ? ON_PIXEL : dependence_of(call, action->value);
  if (dependence != ON_PIXEL)
    call->values[slot] = value_of(call, action->value);
  call->dependences[slot] = dependence;
}

/* Only one branch runs, so the dearest is all that counts. */
static double
count_choice(Call *call, const Action *choice)
{
  Count *count = call->count;
  bool was_unreached = count->is_unreached, is_settled = false, is_tuned = false;
  double tests = 0, most = 0;
  EACH_ACTION (branch, choice->body) {
    Dependence dependence = branch->value ? dependence_of(call, branch->value) : ON_PIXEL;
    bool is_known = dependence != ON_PIXEL;
    bool is_taken = is_known && value_of(call, branch->value).parts[0] != 0;
    uint32_t loops_before = count->loops_seen;
    is_tuned |= dependence == ON_PARAMETERS;
    tests += count_calls(call, branch->value);

    count->is_unreached = was_unreached || is_settled || (is_known && !is_taken);
    double passes = count_actions(call, branch->body);
    most = count->is_unreached ? most : fmax(most, passes);
    count->has_tuned_loops |= is_tuned && count->loops_seen != loops_before;
    is_settled |= is_taken;
    forget_assigned(call, branch->body);
  }
  count->is_unreached = was_unreached;
  return tests + most;
}

/* How often a FOR goes round, or -1 if only its pixel can tell. */
static double
count_rounds(const Call *call, const Action *loop)
{
  if (!loop->end)
    return -1;
  uint32_t counter = loop->advance->variable->slot;
  Dependence dependence = wider(call->dependences[counter], wider(dependence_of(call, loop->end),
                                                                  dependence_of(call, loop->step)));
  if (dependence == ON_PIXEL)
    return -1;
  call->count->has_tuned_loops |= dependence == ON_PARAMETERS;

  double step = value_of(call, loop->step).parts[0], size = fabs(step);
  double way = (double)value_of(call, loop->end).parts[0] - call->values[counter].parts[0];
  double ahead = (step < 0 ? -way : way) + (size - floor(size)) * STEP_SLACK;
  if (step == 0)
    return INFINITY;
  return ahead >= 0 ? floor(ahead / size) + 1 : 0;
}

static double
count_loop(Call *call, const Action *loop)
{
  Count *count = call->count;
  double rounds = count_rounds(call, loop);
  bool was_unreached = count->is_unreached;
  count->loops_seen++;
  count->has_open_loops |= rounds < 0;
  count->is_unreached |= rounds == 0;
  forget_assigned(call, loop->advance);
  forget_assigned(call, loop->body);
  double each = count_calls(call, loop->value) + count_actions(call, loop->body);
  forget_assigned(call, loop->body);
  count->is_unreached = was_unreached;
  return rounds < 0 ? each : rounds == 0 ? 0 : rounds * (1 + each);
}

static double
count_actions(Call *call, const Action *first)
{
  double total = 0;
  EACH_ACTION (action, first) {
    if (action->kind == ACTION_IF)
      total += count_choice(call, action);
    else if (action->kind == ACTION_LOOP)
      total += count_loop(call, action);
    else
      total += count_calls(call, action->value);
    if (action->kind == ACTION_ASSIGN)
      assign(call, action);
    note_total(call->count, action->node, total);
  }
  return total;
}

static Span
first_line(const Shader *shader, const Node *node)
{
  Span span = node->span;
  if (span.file == shader->source->file)
    span.end = span.start + (uint32_t)strcspn(shader->source->text + span.start, "\r\n");
  span.end = span.end < node->span.end ? span.end : node->span.end;
  return span;
}

static bool
count_shader(const Shader *shader, Count *count, Span *place, Problem *problem)
{
  for (size_t pass = 0; shader->code->loop_count && pass <= shader->pass_count; pass++)
    count_function(&(Call){count}, shader->code->drawings[pass], NULL);
  if (!count->excess)
    return true;
  *place = first_line(shader, count->excess);
  if (count->excess_count > 1e9)
    return problem_set(
        problem,
        _("with this, one pixel makes more than %d loop passes, which is the limit for all its loops together. Use fewer passes or a larger STEP"),
        LIMIT_SHADER_LOOP_PASSES);
  return problem_set(
      problem,
      _("with this, one pixel makes %d loop passes, and the limit for all its loops together is %d. Use fewer, or a larger STEP. A wide blur is quicker as two passes, one across and one down"),
      (int)count->excess_count, LIMIT_SHADER_LOOP_PASSES);
}

bool
shader_survey_loops(Shader *shader, Span *place, Problem *problem)
{
  Count count = {&shader->defaults};
  bool is_fine = count_shader(shader, &count, place, problem);
  shader->has_tuned_loops = count.has_tuned_loops;
  shader->has_open_loops = count.has_open_loops;
  return is_fine;
}

bool
shader_check_loops(const Shader *shader, const ShaderNumbers *numbers, Tunables tunables,
                   Span *place, Problem *problem)
{
  return !shader->has_tuned_loops ||
         count_shader(shader, &(Count){numbers, tunables}, place, problem);
}
