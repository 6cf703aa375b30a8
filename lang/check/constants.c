/* Values that are known without running. */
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

Constant
constant_make_opaque(Constant color)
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
      return color.kind == KINDS_TRIPLE ? constant_make_opaque(color) : unknown;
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
