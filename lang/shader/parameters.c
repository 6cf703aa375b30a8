/* Where a shader's parameters lie in its numbers, and how they are set. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "lang/shader/code.h"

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
  if (parameter->parameter->use == USE_LIST)
    return problem_set(problem, _("the parameter “%s” is a list. Put its items in [ and ]"), name);
  if (count != parameter->width && !is_opaque_color)
    return problem_set(problem, _("the parameter “%s” needs %s, but is given %s"), name,
                       shader_describe_width(parameter->width),
                       shader_describe_width((uint32_t)count));
  for (size_t i = 0; i < parameter->width; i++)
    numbers->at[parameter->index + i] = i < count ? finite_part(parts[i]) : 1;
  return true;
}

static bool
is_list(const ShaderParameter *parameter)
{
  return parameter->parameter->use == USE_LIST;
}

size_t
shader_list_length(const ShaderParameter *list, const ShaderNumbers *numbers)
{
  return (size_t)numbers->at[list->index + 1];
}

static const float *
list_items(const ShaderParameter *list, const ShaderNumbers *numbers)
{
  return numbers->at + (size_t)numbers->at[list->index] * 4;
}

ShaderValue
shader_list_item(const ShaderParameter *list, const ShaderNumbers *numbers, size_t index)
{
  ShaderValue item = {list->width};
  if (index < shader_list_length(list, numbers))
    memcpy(item.parts, list_items(list, numbers) + index * 4, list->width * sizeof(float));
  return item;
}

/* Leaves out one parameter, which may be NULL. */
static size_t
count_values(const Shader *shader, const ShaderNumbers *numbers, const ShaderParameter *but)
{
  size_t count = 0;
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const ShaderParameter *parameter = &shader->parameters[i];
    if (parameter != but && parameter->width)
      count += is_list(parameter) ? shader_list_length(parameter, numbers) : 1;
  }
  return count;
}

/* The lists lie one below the other from the last slot down, so all of them may move. */
bool
shader_set_list(const Shader *shader, const ShaderParameter *list, const float *items, size_t count,
                ShaderNumbers *numbers, Problem *problem)
{
  size_t room = LIMIT_SHADER_VALUES - count_values(shader, numbers, list);
  if (shader->imported && count > list->parameter->item_count)
    return problem_set(problem,
                       _("“%s” is given %zu items, but its array holds %zu. Give it fewer"),
                       list->parameter->spelling, count, list->parameter->item_count);
  if (count > room)
    return problem_set(
        problem,
        _("“%s” is given %zu items, but has room for %zu: a shader’s parameters hold %d numbers or vectors in all. Give it fewer"),
        list->parameter->spelling, count, room, LIMIT_SHADER_VALUES);

  ShaderNumbers before = *numbers;
  size_t slot = SHADER_SLOTS;
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const ShaderParameter *each = &shader->parameters[i];
    if (!is_list(each))
      continue;
    size_t length = each == list ? count : shader_list_length(each, &before);
    const float *parts = each == list ? items : list_items(each, &before);
    slot -= length;
    numbers->at[each->index] = (float)slot;
    numbers->at[each->index + 1] = (float)length;
    for (size_t part = 0; part < length * 4; part++)
      numbers->at[slot * 4 + part] = finite_part(parts[part]);
  }
  return true;
}

size_t
shader_slot_count(const Shader *shader)
{
  return shader->list_count ? SHADER_SLOTS : (shader->number_count + 3) / 4;
}

static bool
check_room(const Shader *shader, const Parameter *parameter, Diagnostics *diagnostics)
{
  size_t values = parameter->use == USE_LIST ? parameter->item_count : parameter->use != USE_IMAGE;
  if (parameter->use == USE_IMAGE && shader->image_count == LIMIT_SHADER_IMAGES)
    diagnostics_error(diagnostics, parameter->span,
                      _("a shader can have at most %d USE IMAGE lines. Remove one"),
                      LIMIT_SHADER_IMAGES);
  else if (parameter->use == USE_LIST && shader->list_count == LIMIT_SHADER_LISTS)
    diagnostics_error(diagnostics, parameter->span,
                      _("a shader can have at most %d USE LIST lines. Make some of them constants"),
                      LIMIT_SHADER_LISTS);
  else if (count_values(shader, &shader->defaults, NULL) + values > LIMIT_SHADER_VALUES)
    diagnostics_error(
        diagnostics, parameter->span,
        _("a shader’s parameters can hold at most %d numbers or vectors, counting each item of a list. Make some of them constants"),
        LIMIT_SHADER_VALUES);
  else
    return true;
  return false;
}

static void
set_default_list(Shader *shader, const ShaderParameter *list)
{
  const Parameter *parameter = list->parameter;
  float items[LIMIT_SHADER_VALUES][4];
  for (size_t i = 0; i < parameter->item_count; i++)
    memcpy(items[i], shader_value_of_constant(parameter->items[i]).parts, sizeof items[i]);
  shader_set_list(shader, list, items[0], parameter->item_count, &shader->defaults, NULL);
}

bool
shader_add_parameter(Shader *shader, ShaderParameter *slot, const Parameter *parameter,
                     Diagnostics *diagnostics)
{
  bool is_image = parameter->use == USE_IMAGE;
  ShaderValue value = shader_value_of_constant(parameter->value);
  if (!check_room(shader, parameter, diagnostics) || (!is_image && !value.width)) {
    shader->is_broken = true;
    return false;
  }

  size_t index = is_image ? shader->image_count++ : shader->number_count;
  *slot = (ShaderParameter){parameter, (uint32_t)index, value.width};
  shader->parameter_count++;
  if (parameter->use == USE_LIST) {
    shader->number_count += 2;
    shader->list_count++;
    set_default_list(shader, slot);
    return true;
  }
  for (uint32_t i = 0; i < value.width; i++)
    shader->defaults.at[shader->number_count++] = value.parts[i];
  return true;
}

ShaderValue
shader_value_of_constant(Constant constant)
{
  ShaderValue value = {width_of_kinds(constant.kind)};
  for (uint32_t i = 0; i < value.width; i++)
    value.parts[i] = finite_part(constant.parts[i]);
  return value;
}
