/* Questions about a checked shader, and its parameters. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"
#include "lang/shader/code.h"

const Shader *
program_find_shader(const Program *program, const char *name)
{
  EACH_ITEM (Shader *, shader, &program->shaders)
    if (ascii_equal_ignoring_case((*shader)->name->text, name))
      return *shader;
  return NULL;
}

const Shader *
program_shader_at(const Program *program, uint32_t file, uint32_t offset)
{
  EACH_ITEM (Shader *, shader, &program->shaders) {
    const Node *block = (*shader)->node;
    if (block ? span_touches(block->span, file, offset) : (*shader)->source->file == file)
      return *shader;
  }
  return NULL;
}

const ShaderParameter *
shader_find_parameter(const Shader *shader, const char *name)
{
  for (size_t i = 0; i < shader->parameter_count; i++)
    if (ascii_equal_ignoring_case(shader->parameters[i].parameter->name->text, name))
      return &shader->parameters[i];
  return NULL;
}

const char *
shader_describe_width(uint32_t width)
{
  switch (width) {
  case 1: return _("a number");
  case 2: return _("a pair (2 numbers)");
  case 3: return _("a vector of 3 numbers");
  default: return _("a color (4 numbers)");
  }
}

/* What the GPU cannot hold becomes the nearest thing that it can. */
static float
finite_part(double number)
{
  return isnan(number) ? 0 : (float)fmin(fmax(number, -FLT_MAX), FLT_MAX);
}

bool
shader_set_parameter(const ShaderParameter *parameter, const double *parts, size_t count,
                     ShaderNumbers *numbers, Problem *problem)
{
  const char *name = parameter->parameter->spelling;
  bool is_opaque_color = count == 3 && parameter->parameter->use == USE_COLOR;
  if (parameter->width == 0)
    return problem_set(
        problem, _("the parameter “%s” is an image. Give it an image’s name in quotes"), name);
  if (count != parameter->width && !is_opaque_color)
    return problem_set(problem, _("the parameter “%s” needs %s, but is given %s"), name,
                       shader_describe_width(parameter->width),
                       shader_describe_width((uint32_t)count));
  for (size_t i = 0; i < parameter->width; i++)
    numbers->at[parameter->index + i] = i < count ? finite_part(parts[i]) : 1;
  return true;
}

bool
shader_add_parameter(Shader *shader, ShaderParameter *slot, const Parameter *parameter,
                     Diagnostics *diagnostics)
{
  bool is_image = parameter->use == USE_IMAGE;
  ShaderValue value = shader_value_of_constant(parameter->value);
  if (is_image && shader->image_count == LIMIT_SHADER_IMAGES) {
    diagnostics_error(diagnostics, parameter->span,
                      _("a shader can have at most %d USE IMAGE lines. Remove one"),
                      LIMIT_SHADER_IMAGES);
  } else if (shader->number_count + value.width > LIMIT_SHADER_NUMBERS) {
    diagnostics_error(
        diagnostics, parameter->span,
        _("a shader’s parameters can hold at most %d numbers, where a color counts as 4. Make some of them constants"),
        LIMIT_SHADER_NUMBERS);
  } else if (is_image || value.width) {
    size_t index = is_image ? shader->image_count++ : shader->number_count;
    *slot = (ShaderParameter){parameter, (uint32_t)index, value.width};
    for (uint32_t i = 0; i < value.width; i++)
      shader->defaults.at[shader->number_count++] = value.parts[i];
    shader->parameter_count++;
    return true;
  }
  shader->is_broken = true;
  return false;
}

ShaderValue
shader_value_of_constant(Constant constant)
{
  ShaderValue value = {width_of_kinds(constant.kind)};
  for (uint32_t i = 0; i < value.width; i++)
    value.parts[i] = finite_part(constant.parts[i]);
  return value;
}

ShaderValue
tunables_read(const Tunables *tunables, const Parameter *tunable)
{
  Constant present = tunables->read ? tunables->read(tunables->context, tunable) : tunable->value;
  /* The shader was checked for the default's size. */
  return shader_value_of_constant(present.kind == tunable->value.kind ? present : tunable->value);
}

double
shader_part_as_written(float part)
{
  for (int digits = 1; digits < FLT_DECIMAL_DIG && isfinite(part); digits++) {
    NumberText written = number_format_digits(fabsf(part), digits);
    double size = 0;
    number_parse(written.text, strlen(written.text), &size);
    if (size <= FLT_MAX && (float)size == fabsf(part))
      return part < 0 ? -size : size;
  }
  return part;
}

float
shader_time(uint64_t frame)
{
  enum { FRAMES_A_SECOND = 60 };
  return (float)((double)(frame % (SHADER_TIME_PERIOD * FRAMES_A_SECOND)) / FRAMES_A_SECOND);
}

static uint32_t
width_in_term(const Term *term, const Node *node)
{
  uint32_t width = term->node == node ? term->width : 0;
  for (const Term *operand = term->operands; operand && !width; operand = operand->next)
    width = width_in_term(operand, node);
  return width;
}

static uint32_t
width_in_actions(const Action *action, const Node *node)
{
  uint32_t width = 0;
  for (; action && !width; action = action->next) {
    if (action->node == node && action->value)
      return action->variable ? action->variable->width : action->value->width;
    width = action->value ? width_in_term(action->value, node) : 0;
    width = width ? width : width_in_actions(action->body, node);
  }
  return width;
}

uint32_t
shader_width_of(const Shader *shader, const Node *node)
{
  node = node_ungrouped(node);
  if (node->kind == NODE_NUMBER)
    return 1;
  for (const Function *function = shader->code->functions; function; function = function->next) {
    uint32_t width = width_in_actions(function->body, node);
    if (width)
      return width;
  }
  bool is_named = node->kind == NODE_NAME || node->kind == NODE_USE || node->kind == NODE_CONST;
  return is_named && node->symbol ? width_of_kinds(node->symbol->kinds) : 0;
}
