/* Values that are known without running: constants, and the defaults and ranges of USE lines. */
#include <string.h>

#include "lang/check/checker.h"
#include "lang/maths.h"

static const Constant unknown = {0};

static Constant
number(double value)
{
  return (Constant){KINDS_NUMBER, {value}};
}

/* Gives the parts their kind. Vectors longer than a pair hold 32-bit floats. */
static Constant
of_width(Constant value, size_t width)
{
  if (width < 1 || width > COUNT_OF(value.parts))
    return unknown;
  value.kind = KINDS_NUMBER << (width - 1);
  for (size_t i = 0; i < width; i++) {
    if (width > 2)
      value.parts[i] = (float)value.parts[i];
    if (!isfinite(value.parts[i]))
      return unknown;
  }
  return value;
}

/* Lays the items' parts end to end. */
static Constant
flatten(const Node *items)
{
  Constant whole = {0};
  size_t width = 0;
  for (const Node *item = items; item; item = item->next) {
    Constant value = constant_evaluate(item);
    if (constant_width(&value) == 0 || width + constant_width(&value) > COUNT_OF(whole.parts))
      return unknown;
    for (size_t i = 0; i < constant_width(&value); i++)
      whole.parts[width++] = value.parts[i];
  }
  return of_width(whole, width);
}

static Constant
opaque(Constant color)
{
  color.kind = KINDS_QUAD;
  color.parts[3] = 1;
  return color;
}

/* The width that values of one width, and numbers, have together; 0 if they do not go together. */
static size_t
common_width(const Constant *values, size_t count)
{
  size_t width = 1;
  for (size_t i = 0; i < count; i++) {
    size_t own = constant_width(&values[i]);
    if (own == 0 || (own > 1 && width > 1 && own != width))
      return 0;
    width = own > width ? own : width;
  }
  return width;
}

static double
part_of(const Constant *value, size_t index)
{
  return value->parts[value->kind == KINDS_NUMBER ? 0 : index];
}

/* What would be a run-time error is not a number here, which leaves it to the run. */
static Constant
evaluate_operator(Operator op, Constant left, Constant right)
{
  Constant result = {0};
  size_t width = common_width((Constant[]){left, right}, 2);
  for (size_t i = 0; i < width; i++)
    result.parts[i] = maths_operate(op, part_of(&left, i), part_of(&right, i));
  return of_width(result, width);
}

static Constant
evaluate_part_by_part(Intrinsic intrinsic, const Node *items)
{
  Constant arguments[] = {number(0), number(0), number(0)}, result = {0};
  size_t count = 0;
  for (const Node *item = items; item; item = item->next) {
    if (count == COUNT_OF(arguments))
      return unknown;
    arguments[count++] = constant_evaluate(item);
  }
  if (count != 1U + (intrinsic >= INTRINSIC_POW) + (intrinsic >= INTRINSIC_CLAMP))
    return unknown;

  size_t width = common_width(arguments, count);
  for (size_t i = 0; i < width; i++)
    result.parts[i] = maths_apply(intrinsic, part_of(&arguments[0], i), part_of(&arguments[1], i),
                                  part_of(&arguments[2], i));
  return of_width(result, width);
}

static Constant
evaluate_builtin(Intrinsic intrinsic, const Node *items)
{
  switch (intrinsic) {
  case INTRINSIC_PI: return number(MATHS_PI);
  case INTRINSIC_TRUE: return number(1);
  case INTRINSIC_FALSE: return number(0);
  case INTRINSIC_RGB:
  case INTRINSIC_RGBA: {
    Constant color = flatten(items);
    if (intrinsic == INTRINSIC_RGB && color.kind == KINDS_NUMBER)
      color = of_width((Constant){.parts = {color.parts[0], color.parts[0], color.parts[0]}}, 3);
    if (intrinsic == INTRINSIC_RGB)
      return color.kind == KINDS_TRIPLE ? opaque(color) : unknown;
    return color.kind == KINDS_QUAD ? color : unknown;
  }
  case INTRINSIC_HSV: {
    Constant hsv = flatten(items), color = {0};
    MathsVector arguments[MATHS_MOST_ARGUMENTS] = {{3, {hsv.parts[0], hsv.parts[1], hsv.parts[2]}}};
    memcpy(color.parts, maths_apply_to_vectors(intrinsic, arguments).parts, sizeof color.parts);
    return hsv.kind == KINDS_TRIPLE ? of_width(color, 4) : unknown;
  }
  default:
    return intrinsic_is_part_by_part(intrinsic) ? evaluate_part_by_part(intrinsic, items) : unknown;
  }
}

Constant
constant_evaluate(const Node *value)
{
  switch (value->kind) {
  case NODE_NUMBER: return number(value->number);
  case NODE_STRING: return (Constant){.kind = KINDS_STRING, .string = value->string};
  case NODE_COLOR: {
    Constant color = {0};
    for (size_t i = 0; i < 4; i++)
      color.parts[i] = (value->color >> (24 - 8 * i) & 0xFF) / 255.0;
    return of_width(color, 4);
  }
  case NODE_GROUP: return constant_evaluate(value->value);
  case NODE_VECTOR: return flatten(value->items);
  case NODE_UNARY:
    return value->op == OP_NEGATE
               ? evaluate_operator(OP_MULTIPLY, number(-1), constant_evaluate(value->value))
               : unknown;
  case NODE_BINARY: {
    Constant right = constant_evaluate(value->right);
    return right.kind ? evaluate_operator(value->op, constant_evaluate(value->left), right)
                      : unknown;
  }
  case NODE_NAME:
  case NODE_CALL:
    if (!value->symbol)
      return unknown;
    if (value->symbol->kind == SYMBOL_BUILTIN)
      return evaluate_builtin(value->symbol->builtin->intrinsic, value->items);
    return value->kind == NODE_NAME ? value->symbol->constant : unknown;
  default: return unknown;
  }
}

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
  Constant from, to, step = number(0);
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
    parameter->value = opaque(parameter->value);
  if (use->range)
    check_range(program, parameter, use->range);
  parameter->control = control_of(parameter, use->value);
  return parameter;
}
