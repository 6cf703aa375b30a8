/* The built-ins that work on a number, and on a vector part by part. */
#include "lang/library/library.h"
#include "lang/maths.h"

size_t
spread_arguments(NativeCall *call, double parts[][4])
{
  size_t width = 1;
  for (size_t i = 0; i < call->count; i++) {
    size_t own = value_parts(call->arguments[i], parts[i]);
    if (own == 1)
      parts[i][1] = parts[i][2] = parts[i][3] = parts[i][0];
    else if (width == 1 || width == own)
      width = own;
    else
      return native_fail_argument(
          call, i,
          _("%s needs vectors of one length, but these have %zu and %zu parts. Pick the parts that you mean, as in v.xy or c.rgb"),
          call->builtin->name, width, own);
  }
  return width;
}

static bool
call_part_by_part(NativeCall *call)
{
  double parts[3][4] = {0};
  size_t width = spread_arguments(call, parts);
  for (size_t i = 0; i < width; i++)
    parts[0][i] = maths_apply(call->builtin->intrinsic, parts[0][i], parts[1][i], parts[2][i]);
  return width > 0 && native_give(call, value_from_parts(parts[0], width));
}

#define PART_BY_PART(which)                                               \
  .form = BUILTIN_FUNCTION, .flags = EVERYWHERE, .result = KINDS_NUMERIC, \
  .intrinsic = INTRINSIC_##which, .call = call_part_by_part
#define OF_ONE(which) PART_BY_PART(which), .arguments = {{"x", KINDS_NUMERIC}}
#define OF_ANGLE(which) PART_BY_PART(which), .arguments = {{"radians", KINDS_NUMERIC, ROLE_RADIANS}}
#define OF_TWO(which, a, b) \
  PART_BY_PART(which), .arguments = {{a, KINDS_NUMERIC}, {b, KINDS_NUMERIC}}
#define OF_THREE(which, a, b, c) \
  PART_BY_PART(which), .arguments = {{a, KINDS_NUMERIC}, {b, KINDS_NUMERIC}, {c, KINDS_NUMERIC}}

static const Builtin builtins[] = {
    {"ABS", OF_ONE(ABS), .help = N_("The number without its minus sign."),
     .example = "PRINT ABS(-3)   ' expect: 3\n"},
    {"SIGN", "SGN", OF_ONE(SIGN),
     .help = N_("1 for a number above 0, -1 for one below, and 0 for 0."),
     .example = "PRINT SIGN(-8)   ' expect: -1\n"},
    {"FLOOR", "INT", OF_ONE(FLOOR), .help = N_("Rounds down to a whole number."),
     .example = "PRINT FLOOR(2.7); \" \"; FLOOR(-2.7)   ' expect: 2 -3\n"},
    {"CEIL", OF_ONE(CEIL), .help = N_("Rounds up to a whole number."),
     .example = "PRINT CEIL(2.1)   ' expect: 3\n"},
    {"ROUND", OF_ONE(ROUND), .help = N_("The nearest whole number. A half goes away from zero."),
     .example = "PRINT ROUND(2.5); \" \"; ROUND(-2.5)   ' expect: 3 -3\n"},
    {"FRACT", OF_ONE(FRACT),
     .help = N_("How far a number is above the whole number below it, from 0 up to 1."),
     .example = "PRINT FRACT(3.25); \" \"; FRACT(-0.25)   ' expect: 0.25 0.75\n"},
    {"SQRT", "SQR", OF_ONE(SQRT), .help = N_("The square root, or 0 for a number below 0."),
     .example = "PRINT SQRT(81)   ' expect: 9\n"},
    {"POW", OF_TWO(POW, "x", "power"), .help = N_("A number to a power, the same as x ^ power."),
     .example = "PRINT POW(2, 10)   ' expect: 1024\n"},
    {"EXP", OF_ONE(EXP), .help = N_("The number e, about 2.718, to the power x."),
     .example = "PRINT ROUND(EXP(1) * 1000)   ' expect: 2718\n"},
    {"LOG", OF_ONE(LOG),
     .help =
         N_("The natural logarithm, which undoes EXP. LOG(x) / LOG(2) is the logarithm to base 2."),
     .example = "PRINT LOG(1024) / LOG(2)   ' expect: 10\n"},
    {"EXP2", OF_ONE(EXP2), .help = N_("2 to the power x: each step of x doubles it."),
     .example = "PRINT EXP2(10)   ' expect: 1024\n"},
    {"LOG2", OF_ONE(LOG2), .help = N_("How often 1 must be doubled to reach x, which undoes EXP2."),
     .example = "PRINT LOG2(8)   ' expect: 3\n"},
    {"TANH", OF_ONE(TANH),
     .help = N_(
         "The hyperbolic tangent: about x near 0, and levelling off toward -1 and 1. It tames light that is too bright."),
     .example = "PRINT TANH(0); \" \"; TANH(100)   ' expect: 0 1\n"},
    {"SIN", OF_ANGLE(SIN),
     .help = N_("The sine of an angle in radians: a wave between -1 and 1 that starts at 0."),
     .example = "PRINT SIN(RAD(30))   ' expect: 0.5\n"},
    {"COS", OF_ANGLE(COS),
     .help = N_("The cosine of an angle in radians: a wave between -1 and 1 that starts at 1."),
     .example = "PRINT COS(PI)   ' expect: -1\n"},
    {"TAN", OF_ANGLE(TAN), .help = N_("The tangent of an angle in radians: its slope."),
     .example = "PRINT TAN(RAD(45))   ' expect: 1\n"},
    {"ASIN", OF_ONE(ASIN), .help = N_("The angle in radians whose sine is x, for x from -1 to 1."),
     .example = "PRINT DEG(ASIN(1))   ' expect: 90\n"},
    {"ACOS", OF_ONE(ACOS),
     .help = N_("The angle in radians whose cosine is x, for x from -1 to 1."),
     .example = "PRINT DEG(ACOS(-1))   ' expect: 180\n"},
    {"ATAN", OF_ONE(ATAN),
     .help =
         N_("The angle in radians whose tangent is x. For the direction to a point, use ATAN2."),
     .example = "PRINT DEG(ATAN(1))   ' expect: 45\n"},
    {"ATAN2", OF_TWO(ATAN2, "y", "x"),
     .help = N_(
         "The direction from (0, 0) to the point (x, y), in radians from -PI to PI. Note that y comes first."),
     .example = "PRINT DEG(ATAN2(10, 0))   ' expect: 90\n"},
    {"DEG", OF_ONE(DEG), .help = N_("Turns radians into degrees, as a sprite’s angle needs."),
     .example = "PRINT DEG(PI)   ' expect: 180\n"},
    {"RAD", OF_ONE(RAD), .help = N_("Turns degrees into radians, as SIN and COS need."),
     .example = "PRINT RAD(180) = PI   ' expect: 1\n"},
    {"PI", .form = BUILTIN_VALUE, .flags = EVERYWHERE, .result = KINDS_NUMBER,
     .intrinsic = INTRINSIC_PI, .help = N_("Half a turn in radians, about 3.14159."),
     .example = "PRINT PI   ' expect: 3.14159265358979\n"},
    {"MIN", OF_TWO(MIN, "a", "b"), .help = N_("The smaller of two numbers."),
     .example = "PRINT MIN(7, 3)   ' expect: 3\n"},
    {"MAX", OF_TWO(MAX, "a", "b"), .help = N_("The larger of two numbers."),
     .example = "PRINT MAX(7, 3)   ' expect: 7\n"},
    {"CLAMP", OF_THREE(CLAMP, "x", "low", "high"),
     .help = N_("Keeps a number from going below low or above high."),
     .example = "PRINT CLAMP(400, 0, 320)   ' expect: 320\n"},
    {"MIX", OF_THREE(MIX, "from", "to", "amount"),
     .help = N_(
         "A value part of the way between two others: the first at an amount of 0, and the second at 1."),
     .example = "PRINT MIX((0, 0), (8, 4), 0.25)   ' expect: (2, 1)\n"},
    {"STEP", OF_TWO(STEP, "edge", "x"),
     .help = N_("0 while x is below the edge, and 1 from there on."),
     .example = "PRINT STEP(5, 4); STEP(5, 5)   ' expect: 01\n"},
    {"SMOOTHSTEP", OF_THREE(SMOOTHSTEP, "from", "to", "x"),
     .help =
         N_("Goes from 0 to 1 as x goes from one edge to the other, starting and ending gently."),
     .example = "PRINT SMOOTHSTEP(0, 4, 1)   ' expect: 0.15625\n"},
    {"BITAND", OF_TWO(BITAND, "a", "b"),
     .help = N_("The bits that are set in both of two whole numbers."),
     .example = "PRINT BITAND(12, 10)   ' expect: 8\n"},
    {"BITOR", OF_TWO(BITOR, "a", "b"),
     .help = N_("The bits that are set in either of two whole numbers."),
     .example = "PRINT BITOR(12, 10)   ' expect: 14\n"},
    {"BITXOR", OF_TWO(BITXOR, "a", "b"),
     .help = N_("The bits that are set in just one of two whole numbers."),
     .example = "PRINT BITXOR(12, 10)   ' expect: 6\n"},
};

const Topic numbers_topic = {N_("Numbers"), builtins, COUNT_OF(builtins)};
