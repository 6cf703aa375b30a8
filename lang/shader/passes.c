/* Checks the headings of a shader's passes, and what each of them reads. */
#include <string.h>

#include "lang/shader/checker.h"

const Property shader_pass_scale = {
    {"scale", KINDS_NUMBER},
    .help = N_(
        "The size of the pass’s picture, as a share of OWN_SIZE: 1 at first. At 0.5 it is a quarter of the work.")};

bool
shader_add_pass(Checker *checker, Node *when)
{
  Shader *shader = checker->shader;
  if (shader->pass_count == LIMIT_SHADER_PASSES) {
    shader_give_up(
        checker, shader_first_line(checker, when),
        _("a shader can have at most %d passes. Join some, or run two shaders one after the other"),
        LIMIT_SHADER_PASSES);
    return false;
  }
  shader->passes[shader->pass_count++] = (ShaderPass){when->name, when, .scale = 1};
  return true;
}

static void
check_scale(Checker *checker, Node *value, ShaderPass *pass)
{
  Term *term = shader_check_value(checker, value);
  float scale = term->is_constant && term->width == 1 ? term_evaluate(term).parts[0] : 0;
  if (scale > 0 && scale <= LIMIT_PASS_SCALE)
    pass->scale = scale;
  else if (term->width)
    shader_error(
        checker, value->span,
        _("the scale of a pass is a plain number or a constant, above 0 and at most %d, as in scale(0.5)"),
        LIMIT_PASS_SCALE);
}

void
shader_check_pass_properties(Checker *checker, const Node *when, ShaderPass *pass)
{
  const char *scale = shader_pass_scale.value.name;
  EACH_NODE (property, when->properties) {
    Span name = node_name_span(property);
    if (!when->name) {
      shader_error(
          checker, name,
          _("only a pass has a scale, since the shader’s result fills its place. Give this WHEN DRAWING a name, and add another that reads it"));
    } else if (strcmp(property->name->text, scale) == 0) {
      property->property = &shader_pass_scale;
      check_scale(checker, property->value, pass);
    } else if (shader_error(checker, name, _("a pass has no property “%s”. Did you mean “%s”?"),
                            shader_spelling(checker, property), scale)) {
      diagnostics_offer_name(&checker->program->diagnostics, name, scale);
    }
  }
}

static bool
may_return(const Action *action)
{
  EACH_ACTION (inner, action->body)
    if (may_return(inner))
      return true;
  return action->kind == ACTION_RETURN;
}

static bool always_sets_color(const Action *first);

static bool
every_branch_sets_color(const Action *choice)
{
  EACH_ACTION (branch, choice->body) {
    if (!always_sets_color(branch->body))
      return false;
    if (!branch->value)
      return true;
  }
  return false;
}

static bool
always_sets_color(const Action *first)
{
  EACH_ACTION (action, first) {
    if (action->kind == ACTION_SET_COLOR ||
        (action->kind == ACTION_IF && every_branch_sets_color(action)))
      return true;
    if (may_return(action))
      return false;
  }
  return false;
}

void
shader_finish_pass(Checker *checker, ShaderPass *pass, const Function *drawing, Cost cost)
{
  pass->pictures = cost.pictures & ~(1U << SHADER_PICTURE_OWN);
  /* Where no SET COLOR is reached, a pixel keeps its value. */
  if (pass->name && !always_sets_color(drawing->body))
    pass->pictures |= 1U << (SHADER_PICTURE_FIRST_PASS + drawing->pass);
  if (__builtin_popcount(pass->pictures) > LIMIT_PASS_PICTURES)
    shader_error(
        checker, shader_first_line(checker, pass->node),
        _("one WHEN DRAWING can read at most %d pictures beside OWN. Join some of them in an earlier pass"),
        LIMIT_PASS_PICTURES);
}
