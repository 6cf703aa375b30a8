#include "lang/glsl/formula.h"

#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "base/number.h"

typedef struct {
  const char *text;
  uint32_t at;
  FormulaLookup *lookup;
  const void *context;
  bool failed;
} Formula;

static const struct {
  const char *name;
  double (*of_one)(double);
  double (*of_two)(double, double);
} functions[] = {
    {"", NULL, NULL},    {"floor", floor},    {"ceil", ceil},
    {"round", round},    {"abs", fabs},       {"sqrt", sqrt},
    {"min", NULL, fmin}, {"max", NULL, fmax}, {"pow", NULL, elementary_pow},
};

static bool
accept(Formula *formula, char mark)
{
  formula->at += (uint32_t)strspn(formula->text + formula->at, " \t");
  bool is_there = formula->text[formula->at] == mark;
  formula->at += is_there;
  return is_there;
}

static GlslRange
take_word(Formula *formula)
{
  uint32_t start = formula->at;
  formula->at += (uint32_t)glsl_word_size(formula->text + start);
  return (GlslRange){start, formula->at};
}

static double take_sum(Formula *formula);

/* Plain brackets are a call of the function with no name. */
static double
take_call(Formula *formula)
{
  GlslRange name = take_word(formula);
  size_t i = 0;
  while (i < COUNT_OF(functions) && !glsl_range_is(formula->text, name, functions[i].name))
    i++;
  formula->failed |= i == COUNT_OF(functions) || !accept(formula, '(');
  if (formula->failed)
    return 0;
  double value = take_sum(formula);
  while (functions[i].of_two && accept(formula, ','))
    value = functions[i].of_two(value, take_sum(formula));
  formula->failed |= !accept(formula, ')');
  return functions[i].of_one ? functions[i].of_one(value) : value;
}

static double
take_operand(Formula *formula)
{
  double value = 0;
  if (accept(formula, '-'))
    return -take_operand(formula);
  if (accept(formula, '$')) {
    formula->failed |=
        !formula->lookup(formula->context, formula->text, take_word(formula), &value);
    return value;
  }
  const char *rest = formula->text + formula->at;
  size_t size = number_parse(rest, strlen(rest), &value);
  if (size == 0)
    return take_call(formula);
  formula->at += (uint32_t)size + (rest[size] == '.');
  return value;
}

static double
take_product(Formula *formula)
{
  for (double value = take_operand(formula);;) {
    if (accept(formula, '*'))
      value *= take_operand(formula);
    else if (accept(formula, '/'))
      value /= take_operand(formula);
    else if (accept(formula, '%'))
      value = fmod(value, take_operand(formula));
    else
      return value;
  }
}

static double
take_sum(Formula *formula)
{
  for (double value = take_product(formula);;) {
    if (accept(formula, '+'))
      value += take_product(formula);
    else if (accept(formula, '-'))
      value -= take_product(formula);
    else
      return value;
  }
}

bool
glsl_formula_evaluate(const char *formula, FormulaLookup *lookup, const void *context,
                      double *result)
{
  if (strlen(formula) > LIMIT_FORMULA_BYTES)
    return false;
  Formula state = {formula, 0, lookup, context};
  *result = take_sum(&state);
  return !state.failed && accept(&state, '\0');
}
