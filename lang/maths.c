#include "lang/maths.h"

#include "base/elementary.h"

static double
clamp(double value, double low, double high)
{
  value = value < low ? low : value;
  return value > high ? high : value;
}

static double
smoothstep(double from, double to, double value)
{
  if (from == to)
    return value >= from;
  double t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/* Rounds down, to two's complement. What is too large for that has no bits worth keeping. */
static int64_t
bits_of(double value)
{
  return fabs(value) < 0x1p63 ? (int64_t)floor(value) : 0;
}

/* The exponent is split off first, so that a power of two gives a whole number. */
static double
binary_log(double x)
{
  int exponent = 0;
  double fraction = x > 0 && isfinite(x) ? 2 * frexp(x, &exponent) : x;
  return exponent - 1 + elementary_log(fraction) / elementary_log(2);
}

/* Near 0 the quotient loses digits, and the series does not. */
static double
hyperbolic_tangent(double x)
{
  if (fabs(x) < 0.01)
    return x * (1 + x * x * (-1.0 / 3 + x * x * (2.0 / 15 - x * x * 17 / 315)));
  double shrunk = elementary_exp(-2 * fabs(x));
  return copysign((1 - shrunk) / (1 + shrunk), x);
}

double
maths_operate(Operator op, double a, double b)
{
  switch (op) {
  case OP_ADD: return a + b;
  case OP_SUBTRACT: return a - b;
  case OP_MULTIPLY: return a * b;
  case OP_DIVIDE: return b == 0 ? NAN : a / b;
  case OP_FLOOR_DIVIDE: return b == 0 ? NAN : floor(a / b);
  case OP_MOD: return b == 0 ? NAN : maths_mod(a, b);
  case OP_POWER: return elementary_pow(a, b);
  default: return NAN;
  }
}

double
maths_apply(Intrinsic intrinsic, double a, double b, double c)
{
  switch (intrinsic) {
  case INTRINSIC_ABS: return fabs(a);
  case INTRINSIC_SIGN: return (a > 0) - (a < 0);
  case INTRINSIC_FLOOR: return floor(a);
  case INTRINSIC_CEIL: return ceil(a);
  case INTRINSIC_ROUND: return round(a);
  case INTRINSIC_FRACT: return a - floor(a);
  case INTRINSIC_SQRT: return a > 0 ? sqrt(a) : 0;
  case INTRINSIC_EXP: return elementary_exp(a);
  case INTRINSIC_LOG: return elementary_log(a);
  case INTRINSIC_SIN: return elementary_sin(a);
  case INTRINSIC_COS: return elementary_cos(a);
  case INTRINSIC_TAN: return elementary_tan(a);
  case INTRINSIC_ASIN: return elementary_asin(a);
  case INTRINSIC_ACOS: return elementary_acos(a);
  case INTRINSIC_ATAN: return elementary_atan2(a, 1);
  case INTRINSIC_DEG: return a * 180 / MATHS_PI;
  case INTRINSIC_RAD: return a * MATHS_PI / 180;
  case INTRINSIC_TANH: return hyperbolic_tangent(a);
  case INTRINSIC_EXP2: return elementary_pow(2, a);
  case INTRINSIC_LOG2: return binary_log(a);
  case INTRINSIC_POW: return elementary_pow(a, b);
  case INTRINSIC_ATAN2: return elementary_atan2(a, b);
  case INTRINSIC_MIN: return b < a ? b : a;
  case INTRINSIC_MAX: return b > a ? b : a;
  case INTRINSIC_STEP: return b >= a;
  case INTRINSIC_BITAND: return (double)(bits_of(a) & bits_of(b));
  case INTRINSIC_BITOR: return (double)(bits_of(a) | bits_of(b));
  case INTRINSIC_BITXOR: return (double)(bits_of(a) ^ bits_of(b));
  case INTRINSIC_CLAMP: return clamp(a, b, c);
  case INTRINSIC_MIX: return a + (b - a) * c;
  case INTRINSIC_SMOOTHSTEP: return smoothstep(a, b, c);
  default: return 0;
  }
}
