#include "lang/shader/grain.h"

#include <math.h>

static bool
is_input(const Term *term, Intrinsic intrinsic)
{
  return term->kind == TERM_INPUT && term->intrinsic == intrinsic;
}

static bool
is_call(const Term *term, Intrinsic intrinsic)
{
  return term->kind == TERM_BUILTIN && term->intrinsic == intrinsic;
}

static bool
is_whole(const Term *term)
{
  bool whole = true;
  if (term->kind == TERM_LITERAL)
    for (uint32_t i = 0; i < term->width; i++)
      whole &= term->value.parts[i] == floorf(term->value.parts[i]);
  else if (term->kind == TERM_JOIN)
    EACH_OPERAND (operand, term)
      whole &= is_whole(operand);
  else
    whole = is_call(term, INTRINSIC_FLOOR) || is_call(term, INTRINSIC_CEIL) ||
            is_call(term, INTRINSIC_ROUND);
  return whole;
}

static bool
is_size(const Term *term)
{
  return is_input(term, INTRINSIC_SCREEN_SIZE) || is_input(term, INTRINSIC_OWN_SIZE);
}

/* What the operator joins to UV, or NULL. */
static const Term *
beside_uv(const Term *term, Operator op)
{
  if (term->kind != TERM_OPERATOR || term->op != op)
    return NULL;
  const Term *left = term->operands, *right = left->next;
  if (is_input(left, INTRINSIC_UV))
    return right;
  return is_input(right, INTRINSIC_UV) ? left : NULL;
}

/* Whether its pixels are those of the own picture. */
static bool
has_own_grain(const Shader *shader, const Term *picture)
{
  if (picture->picture == SHADER_PICTURE_OWN)
    return true;
  return picture->picture >= SHADER_PICTURE_FIRST_PASS &&
         shader->passes[picture->picture - SHADER_PICTURE_FIRST_PASS].scale == 1;
}

bool
term_rounds_uv(const Shader *shader, const Term *call)
{
  const Term *argument = call->operands;
  bool reads_pixel = call->intrinsic == INTRINSIC_OWNTEXTURE;
  if (call->intrinsic == INTRINSIC_TEXTURE) {
    reads_pixel = has_own_grain(shader, argument);
    argument = argument->next;
  }
  if (argument && argument->kind == TERM_JOIN && argument->operands && !argument->operands->next)
    argument = argument->operands;
  if (argument && call->intrinsic == INTRINSIC_FLOOR) {
    const Term *factor = beside_uv(argument, OP_MULTIPLY);
    return factor && is_size(factor);
  }
  if (!argument || !reads_pixel)
    return false;
  const Term *step = beside_uv(argument, argument->op == OP_SUBTRACT ? OP_SUBTRACT : OP_ADD);
  return is_input(argument, INTRINSIC_UV) ||
         (step && is_call(step, INTRINSIC_PX) && is_whole(step->operands));
}
