/* The defaults and ranges of USE lines. */
#include <math.h>

#include "lang/check/checker.h"

static bool
is_unreadable(const Node *node)
{
  return node->kind == NODE_ERROR ||
         ((node->kind == NODE_NAME || node->kind == NODE_CALL) && !node->symbol);
}

/* Reports a value that is not of those kinds, unless something in it has been reported already. */
static bool
evaluate_as(Program *program, Node *node, Kinds kinds, const char *advice, Constant *value)
{
  Constant found = constant_evaluate(node);
  if (found.kind & kinds) {
    *value = found;
    return true;
  }
  Node alone = *node;
  alone.next = NULL;
  if (!node_find(&alone, is_unreadable))
    diagnostics_error(&program->diagnostics, node->span, "%s", _(advice));
  return false;
}

static void
check_range(Program *program, Parameter *parameter, const Node *range)
{
  static const char advice[] =
      N_("a slider’s range is made of plain numbers or constants, as in FROM 0 TO 10 STEP 1");
  Constant from, to, step = {KINDS_NUMBER};
  if (parameter->use == USE_COLOR || parameter->use == USE_IMAGE) {
    diagnostics_error(&program->diagnostics, range->span,
                      _("only a number or a vector has a range. Remove FROM and what follows it"));
    return;
  }
  if (!evaluate_as(program, range->from, KINDS_NUMBER, advice, &from) ||
      !evaluate_as(program, range->limit, KINDS_NUMBER, advice, &to) ||
      (range->step && !evaluate_as(program, range->step, KINDS_NUMBER, advice, &step)))
    return;

  /* A range only guides the slider, so a useless one does not stop the program. */
  if (from.parts[0] == to.parts[0]) {
    diagnostics_warning(
        &program->diagnostics, range->span,
        _("this range is empty, so the slider ignores it. Give it two different ends"));
    return;
  }
  parameter->has_range = true;
  parameter->from = fmin(from.parts[0], to.parts[0]);
  parameter->to = fmax(from.parts[0], to.parts[0]);
  parameter->step = fabs(step.parts[0]);
}

/* The first item tells the size of them all. */
static void
check_items(Program *program, Parameter *parameter, const Node *list)
{
  static const char advice[] = N_(
      "the default of a USE LIST is a list of plain numbers or vectors of one size, at least one, as in DEFAULT [(160, 120, 40)]");
  if (!list || list->kind != NODE_LIST || !list->items) {
    if (!list || list->kind != NODE_ERROR)
      diagnostics_error(&program->diagnostics, list ? list->span : parameter->span, "%s",
                        _(advice));
    return;
  }
  Constant *items = ARENA_NEW_MANY(&program->arena, Constant, node_count(list->items));
  parameter->items = items;
  EACH_NODE (item, list->items) {
    Kinds kinds = parameter->item_count ? items[0].kind : KINDS_NUMERIC;
    if (!evaluate_as(program, item, kinds, advice, &items[parameter->item_count]))
      return;
    parameter->item_count++;
    parameter->value = items[0];
  }
}

static ParameterControl
control_of(const Parameter *parameter, const Node *value)
{
  Intrinsic intrinsic = value ? node_intrinsic(value) : INTRINSIC_NONE;
  bool is_truth = intrinsic == INTRINSIC_TRUE || intrinsic == INTRINSIC_FALSE;
  return is_truth && !parameter->has_range ? CONTROL_SWITCH : CONTROL_PLAIN;
}

Parameter *
parameter_check(Program *program, const Node *use)
{
  static const struct {
    Kinds accepted;
    Constant otherwise;
    const char *advice;
  } uses[] = {
      [USE_NUMBER] =
          {KINDS_NUMBER,
           {KINDS_NUMBER},
           N_("the default of a USE NUMBER is a plain number or a constant, as in DEFAULT 0.5")},
      [USE_VECTOR] =
          {KINDS_VECTOR,
           {KINDS_PAIR},
           N_("the default of a USE VECTOR is made of plain numbers, as in DEFAULT (0.5, 0.5)")},
      [USE_COLOR] = {KINDS_COLOR,
                     {KINDS_QUAD, {1, 1, 1, 1}},
                     N_("the default of a USE COLOR is a plain color, as in DEFAULT #FF8000")},
      [USE_IMAGE] =
          {KINDS_STRING,
           {KINDS_STRING},
           N_("the default of a USE IMAGE is an image’s name in quotes, as in DEFAULT \"clouds\"")},
      [USE_LIST] = {.otherwise = {KINDS_NUMBER}},
  };

  Parameter *parameter = ARENA_NEW(&program->arena, Parameter);
  *parameter = (Parameter){
      .name = use->name,
      .spelling =
          arena_copy(&program->arena, program_source(program, use->span)->text + use->name_start,
                     use->name_end - use->name_start),
      .use = use->use,
      .span = use->span,
      .default_span =
          use->value ? use->value->span : (Span){use->span.file, use->name_end, use->name_end},
      .value = uses[use->use].otherwise,
  };
  if (use->use == USE_IMAGE)
    parameter->value.string = names_add_exact(&program->names, "", 0);
  if (use->use == USE_LIST)
    check_items(program, parameter, use->value);
  else if (use->value)
    evaluate_as(program, use->value, uses[use->use].accepted, uses[use->use].advice,
                &parameter->value);
  if (use->use == USE_COLOR && parameter->value.kind == KINDS_TRIPLE)
    parameter->value = constant_make_opaque(parameter->value);
  if (use->range)
    check_range(program, parameter, use->range);
  parameter->control = control_of(parameter, use->value);
  return parameter;
}
