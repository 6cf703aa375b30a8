#include "lang/shader/arithmetic.h"

#include <float.h>

#include "base/elementary.h"
#include "lang/noise.h"

static float
refuse(Fault *fault, Fault why)
{
  *fault = why;
  return 0;
}

static float
floor_divide(float a, float b)
{
  float whole = floorf(a / b), rest = (a - whole * b) * (b < 0 ? -1.0F : 1.0F);
  return whole + (float)(rest >= fabsf(b)) - (float)(rest < 0);
}

static float
power(float base, float exponent, Fault *fault)
{
  if (base == 0 && exponent < 0)
    return refuse(fault, FAULT_DIVIDED_BY_ZERO);
  if (base < 0 && exponent != floorf(exponent))
    return refuse(fault, FAULT_NO_ANSWER);
  return (float)elementary_pow(base, exponent);
}

static float
operate(Operator op, float a, float b, Fault *fault)
{
  if (b == 0 && (op == OP_DIVIDE || op == OP_FLOOR_DIVIDE || op == OP_MOD))
    return refuse(fault, FAULT_DIVIDED_BY_ZERO);
  switch (op) {
  case OP_POWER: return power(a, b, fault);
  case OP_MULTIPLY: return a * b;
  case OP_DIVIDE: return a / b;
  case OP_FLOOR_DIVIDE: return floor_divide(a, b);
  case OP_MOD: return a - floor_divide(a, b) * b;
  case OP_ADD: return a + b;
  case OP_SUBTRACT: return a - b;
  case OP_LESS: return a < b;
  case OP_LESS_EQUAL: return a <= b;
  case OP_GREATER: return a > b;
  case OP_GREATER_EQUAL: return a >= b;
  case OP_AND: return a != 0 && b != 0;
  case OP_OR: return a != 0 || b != 0;
  case OP_NEGATE: return -a;
  default: return a == 0;
  }
}

/* The GPU's whole numbers have 32 bits. */
static float
fit_bits(float number)
{
  return fabsf(number) < 0x1p31F ? number : 0;
}

static float
apply(Intrinsic intrinsic, float a, float b, float c, Fault *fault)
{
  switch (intrinsic) {
  case INTRINSIC_POW: return power(a, b, fault);
  case INTRINSIC_LOG: return a > 0 ? (float)elementary_log(a) : refuse(fault, FAULT_NO_ANSWER);
  case INTRINSIC_LOG2:
    return a > 0 ? (float)maths_apply(intrinsic, a, 0, 0) : refuse(fault, FAULT_NO_ANSWER);
  case INTRINSIC_ASIN:
  case INTRINSIC_ACOS:
    if (fabsf(a) > 1)
      return refuse(fault, FAULT_NO_ANSWER);
    break;
  case INTRINSIC_BITAND:
  case INTRINSIC_BITOR:
  case INTRINSIC_BITXOR: return (float)maths_apply(intrinsic, fit_bits(a), fit_bits(b), 0);
  default: break;
  }
  return (float)maths_apply(intrinsic, a, b, c);
}

/* A number goes with every part of a vector. */
static float
part_of(const ShaderValue *value, uint32_t index)
{
  return value->parts[value->width > 1 ? index : 0];
}

static uint32_t
wider(const ShaderValue *a, const ShaderValue *b)
{
  return a->width > b->width ? a->width : b->width;
}

static float
dot(const ShaderValue *a, const ShaderValue *b)
{
  float sum = 0;
  for (uint32_t i = 0; i < wider(a, b); i++)
    sum += part_of(a, i) * part_of(b, i);
  return sum;
}

/* From `b` to `a`; an operand that is not given is 0. */
static float
distance(const ShaderValue *a, const ShaderValue *b)
{
  ShaderValue step = {wider(a, b)};
  for (uint32_t i = 0; i < step.width; i++)
    step.parts[i] = part_of(a, i) - part_of(b, i);
  return step.width == 1 ? fabsf(step.parts[0]) : sqrtf(dot(&step, &step));
}

static bool
are_equal(const ShaderValue *a, const ShaderValue *b)
{
  for (uint32_t i = 0; i < a->width; i++)
    if (a->parts[i] != b->parts[i])
      return false;
  return true;
}

static float
work_out_part(const Term *term, const ShaderValue *operands, uint32_t index, Fault *fault)
{
  const ShaderValue *a = &operands[0], *b = &operands[1];
  if (term->op == OP_EQUAL || term->op == OP_NOT_EQUAL)
    return are_equal(a, b) == (term->op == OP_EQUAL);
  if (term->kind == TERM_OPERATOR)
    return operate(term->op, part_of(a, index), part_of(b, index), fault);

  switch (term->intrinsic) {
  case INTRINSIC_LENGTH:
  case INTRINSIC_DISTANCE: return distance(a, b);
  case INTRINSIC_DOT: return dot(a, b);
  case INTRINSIC_NORMALIZE: return distance(a, b) > 0 ? a->parts[index] / distance(a, b) : 0;
  case INTRINSIC_RND: return noise_random(a->parts, a->width);
  case INTRINSIC_RGB: return a->parts[0];
  default:
    return apply(term->intrinsic, part_of(a, index), part_of(b, index),
                 part_of(&operands[2], index), fault);
  }
}

static ShaderValue
apply_to_vectors(const Term *term, const ShaderValue *operands)
{
  MathsVector arguments[MATHS_MOST_ARGUMENTS];
  for (size_t i = 0; i < MATHS_MOST_ARGUMENTS; i++) {
    arguments[i].width = operands[i].width;
    for (size_t part = 0; part < 4; part++)
      arguments[i].parts[part] = operands[i].parts[part];
  }
  MathsVector exact = maths_apply_to_vectors(term->intrinsic, arguments);
  ShaderValue result = {term->width};
  for (uint32_t i = 0; i < result.width; i++)
    result.parts[i] = (float)exact.parts[i];
  return result;
}

ShaderValue
arithmetic_apply(const Term *term, const ShaderValue operands[MATHS_MOST_ARGUMENTS], Fault *fault)
{
  bool is_whole = intrinsic_is_on_vectors(term->intrinsic);
  ShaderValue result = is_whole ? apply_to_vectors(term, operands) : (ShaderValue){term->width};
  for (uint32_t i = 0; i < result.width; i++) {
    float part = is_whole ? result.parts[i] : work_out_part(term, operands, i, fault);
    /* GPUs have no numbers between 0 and FLT_MIN. */
    result.parts[i] = fabsf(part) < FLT_MIN ? 0 : part;
  }
  return result;
}
