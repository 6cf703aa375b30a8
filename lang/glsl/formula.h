/* The size of an ISF pass, which its file gives as a formula such as "floor($WIDTH / 4.0)". */
#pragma once

#include <stdbool.h>

#include "lang/glsl/tokens.h"

enum { LIMIT_FORMULA_BYTES = 500 };

/* Gives the value of the $name that `name` marks in `formula`, or false if there is none. */
typedef bool FormulaLookup(const void *context, const char *formula, GlslRange name, double *value);

/* False if the formula is not well formed. It has + - * / %, brackets, and the functions floor,
 * ceil, round, abs, sqrt, min, max and pow. */
bool glsl_formula_evaluate(const char *formula, FormulaLookup *lookup, const void *context,
                           double *result);
