/* Questions about a checked shader. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/utf8.h"
#include "lang/shader/code.h"
#include "lang/shader/imported.h"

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
    if (block ? span_touches(block->span, file, offset) : imported_has_file(*shader, file))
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

/* The slack keeps a scale of 0.1, which a float holds a little too large, from adding a pixel. */
void
shader_pass_size(const Shader *shader, size_t pass, const float *numbers, const float own[2],
                 int size[2])
{
  for (int i = 0; i < 2; i++) {
    double side = shader->imported
                      ? imported_pass_side(shader, pass, i, numbers, own)
                      : ceil((double)own[i] * shader->passes[pass].scale * (1 - 0x1p-22));
    size[i] = (int)fmin(fmax(side, 1), LIMIT_PASS_SIDE);
  }
}

/* It must be kept from one frame to the next if it or an earlier one reads it. */
static bool
keeps_pass(const Shader *shader, size_t pass)
{
  for (size_t reader = 0; reader <= pass; reader++)
    if (shader->passes[reader].pictures & 1U << (SHADER_PICTURE_FIRST_PASS + pass))
      return true;
  return false;
}

bool
shader_has_memory(const Shader *shader)
{
  for (size_t pass = 0; pass < shader->pass_count; pass++)
    if (keeps_pass(shader, pass))
      return true;
  return false;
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
  uint32_t width = term->node == node && term->kind < TERM_PICTURE ? term->width : 0;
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

static const Node *
find_loop(const Action *first, uint32_t number)
{
  EACH_ACTION (action, first) {
    const Node *found = action->kind == ACTION_LOOP && action->number == number
                            ? action->node
                            : find_loop(action->body, number);
    if (found)
      return found;
  }
  return NULL;
}

const Node *
shader_stopped_loop(const Shader *shader, uint32_t number)
{
  if (shader->imported)
    return number - 1 < shader->imported->loop_count ? &shader->imported->loops[number - 1] : NULL;
  const Node *found = NULL;
  for (const Function *function = shader->code->functions; function && !found;
       function = function->next)
    found = find_loop(function->body, number);
  return found;
}

void
shader_explain_log(const Shader *shader, const char *log, Diagnostics *diagnostics)
{
  diagnostics_error(diagnostics,
                    shader->node ? shader->node->value->span : source_line(shader->source, 1),
                    _("the graphics driver refused the shader “%s”: %.*s"), shader->name->text,
                    (int)utf8_valid_size(log, strcspn(log, "\n")), log);
}
