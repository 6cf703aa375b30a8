/* The language's arithmetic on single numbers, shared by the VM and by constant folding. */
#pragma once

#include <math.h>

#include "lang/syntax/tree.h"

#define MATHS_PI 3.14159265358979323846

/* Takes the sign of `divisor`, which is not 0. */
static inline double
maths_mod(double value, double divisor)
{
  double rest = fmod(value, divisor);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static inline bool
intrinsic_is_part_by_part(Intrinsic intrinsic)
{
  return intrinsic >= INTRINSIC_ABS && intrinsic <= INTRINSIC_SMOOTHSTEP;
}

/* An arithmetic operator. Dividing by 0 gives NAN, and so does any other operator. */
double maths_operate(Operator op, double a, double b);

/* One part of a part-by-part built-in. Arguments that it does not take are ignored. */
double maths_apply(Intrinsic intrinsic, double a, double b, double c);

enum { MATHS_MOST_ARGUMENTS = 5 };

/* A number or a vector. */
typedef struct {
  size_t width;
  double parts[4];
} MathsVector;

static inline bool
intrinsic_is_on_vectors(Intrinsic intrinsic)
{
  return intrinsic >= INTRINSIC_CROSS && intrinsic <= INTRINSIC_CELLS;
}

/* The arguments have the widths that the built-in takes, or 0 where it takes none. NOISE, CELLS
 * and HSV have theirs joined into one. */
MathsVector maths_apply_to_vectors(Intrinsic intrinsic,
                                   const MathsVector arguments[MATHS_MOST_ARGUMENTS]);

/* How far `t` has come from one place of a RAMP to the next, from 0 to 1. */
double maths_share(double from, double to, double t);
