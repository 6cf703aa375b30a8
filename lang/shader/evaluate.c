#include "lang/shader/evaluate.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "lang/shader/arithmetic.h"

enum { VARIABLES_ON_STACK = 64 };

typedef struct {
  const ShaderInputs *inputs;
  ShaderObserver *observe;
  void *context;
  const Node *statement; /* answers for the faults of terms that have no node */
  uint32_t passes;
  ShaderValue color;
} Run;

/* One call of a function. */
typedef struct {
  Run *run;
  ShaderValue *variables;
  ShaderValue result;
  const Action *left_loop;
} Call;

typedef enum { FLOW_ON, FLOW_CONTINUE, FLOW_EXIT, FLOW_RETURN } Flow;

static ShaderValue evaluate(Call *call, const Term *term);
static Flow perform(Call *call, const Action *first);

static void
tell(const Run *run, ShaderEventKind kind, const Node *node, const Symbol *symbol,
     ShaderValue value)
{
  if (run->observe && node)
    run->observe(run->context, &(ShaderEvent){kind, node, symbol, value});
}

static ShaderValue
pair(const float parts[2])
{
  return (ShaderValue){2, {parts[0], parts[1]}};
}

static ShaderValue
read_picture(ShaderPicture picture, const float uv[2], bool has_edges)
{
  ShaderValue color = {4};
  const float size[2] = {(float)picture.width, (float)picture.height};
  size_t at[2];
  for (int i = 0; i < 2; i++) {
    float texel = floorf(uv[i] * size[i] + 1.0F / 256);
    if (!picture.pixels || (!has_edges && !(texel >= 0 && texel < size[i])))
      return color;
    at[i] = (size_t)fminf(fmaxf(texel, 0), size[i] - 1);
  }
  const uint8_t *pixel = picture.pixels + 4 * (at[1] * picture.width + at[0]);
  for (int i = 0; i < 4 && pixel[3]; i++)
    color.parts[i] = (float)pixel[i] / 255;
  return color;
}

static ShaderValue
read_input(const ShaderInputs *inputs, Intrinsic intrinsic)
{
  float density = inputs->density > 0 ? inputs->density : 1;
  switch (intrinsic) {
  case INTRINSIC_UV: return pair(inputs->uv);
  case INTRINSIC_IMAGE: return read_picture(inputs->own, inputs->uv, !inputs->is_sprite);
  case INTRINSIC_OWN_SIZE:
    return (ShaderValue){2,
                         {(float)inputs->own.width / density, (float)inputs->own.height / density}};
  case INTRINSIC_SCREEN_SIZE: return pair(inputs->screen_size);
  case INTRINSIC_CAMERA: return pair(inputs->camera);
  case INTRINSIC_ZOOM: return (ShaderValue){1, {inputs->zoom}};
  default: return (ShaderValue){1, {inputs->time}};
  }
}

static ShaderValue
in_pixels(const ShaderInputs *inputs, const float pixels[2])
{
  ShaderValue size =
      read_input(inputs, inputs->is_sprite ? INTRINSIC_OWN_SIZE : INTRINSIC_SCREEN_SIZE);
  return (ShaderValue){2, {pixels[0] / size.parts[0], pixels[1] / size.parts[1]}};
}

/* The set of FP_ classes that the parts of some values are in. */
static unsigned
classes_of(const ShaderValue *values, size_t count)
{
  unsigned classes = 0;
  for (const ShaderValue *value = values; value < values + count; value++)
    for (uint32_t i = 0; i < value->width; i++)
      classes |= 1U << fpclassify(value->parts[i]);
  return classes;
}

/* Only the operation that makes a faulty value is blamed, and not those that pass it on. */
static ShaderValue
calculate(const Run *run, const Term *term, const ShaderValue operands[3])
{
  Fault fault = FAULT_NONE;
  ShaderValue result = arithmetic_apply(term, operands, &fault);
  if (!run->observe)
    return result;

  const Node *node = term->node ? term->node : run->statement;
  unsigned made = classes_of(&result, 1) & ~classes_of(operands, 3);
  if (fault == FAULT_DIVIDED_BY_ZERO)
    tell(run, SHADER_EVENT_DIVIDED_BY_ZERO, node, NULL, result);
  else if (fault == FAULT_NO_ANSWER || made & 1U << FP_NAN)
    tell(run, SHADER_EVENT_NOT_A_NUMBER, node, NULL, result);
  else if (made & 1U << FP_INFINITE)
    tell(run, SHADER_EVENT_INFINITE, node, NULL, result);
  return result;
}

static ShaderValue
evaluate_operation(Call *call, const Term *term)
{
  const ShaderInputs *inputs = call->run->inputs;
  ShaderValue operands[3] = {0};
  size_t count = 0;
  EACH_OPERAND (operand, term) {
    operands[count++] = evaluate(call, operand);
    if (term->op == (operands[0].parts[0] == 0 ? OP_AND : OP_OR))
      break;
  }

  const float *place = operands[0].parts;
  switch (term->intrinsic) {
  case INTRINSIC_OWNTEXTURE: return read_picture(inputs->own, place, !inputs->is_sprite);
  case INTRINSIC_TEXTURE: return read_picture(inputs->images[term->parameter->index], place, true);
  case INTRINSIC_PX: return in_pixels(inputs, place);
  default: return calculate(call->run, term, operands);
  }
}

/* `caller` works out the arguments. */
static ShaderValue
call_function(Call *caller, const Function *function, const Term *argument)
{
  ShaderValue on_stack[VARIABLES_ON_STACK];
  Run *run = caller->run;
  const Node *statement = run->statement;
  Call call = {run, on_stack, {function->width}};
  if (function->variable_count > VARIABLES_ON_STACK)
    call.variables = NEW_MANY(ShaderValue, function->variable_count);

  const Node *parameter = argument ? function->node->items : NULL;
  for (const Variable *variable = function->variables; variable; variable = variable->next) {
    ShaderValue *value = &call.variables[variable->slot];
    const Term *start = argument ? argument : variable->initial;
    *value = start ? evaluate(caller, start) : (ShaderValue){variable->width};
    if (argument && parameter) {
      tell(run, SHADER_EVENT_ASSIGNED, parameter, variable->symbol, *value);
      argument = argument->next;
      parameter = parameter->next;
    }
  }
  perform(&call, function->body);

  run->statement = statement;
  if (call.variables != on_stack)
    free(call.variables);
  return call.result;
}

static ShaderValue
evaluate_by_kind(Call *call, const Term *term)
{
  const ShaderInputs *inputs = call->run->inputs;
  ShaderValue value = {0};
  switch (term->kind) {
  case TERM_LITERAL: return term->value;
  case TERM_VARIABLE: return call->variables[term->variable->slot];
  case TERM_TUNABLE: return tunables_read(&inputs->tunables, term->tunable);
  case TERM_INPUT: return read_input(inputs, term->intrinsic);
  case TERM_OPERATOR:
  case TERM_BUILTIN: return evaluate_operation(call, term);
  case TERM_CALL: return call_function(call, term->function, term->operands);
  case TERM_PARAMETER:
    for (; value.width < term->width; value.width++)
      value.parts[value.width] = inputs->numbers.at[term->parameter->index + value.width];
    break;
  case TERM_SWIZZLE:
    for (ShaderValue whole = evaluate(call, term->operands); value.width < term->width;
         value.width++)
      value.parts[value.width] = whole.parts[term->picks[value.width]];
    break;
  case TERM_JOIN:
    EACH_OPERAND (operand, term) {
      ShaderValue piece = evaluate(call, operand);
      memcpy(value.parts + value.width, piece.parts, piece.width * sizeof(float));
      value.width += piece.width;
    }
  }
  return value;
}

static ShaderValue
evaluate(Call *call, const Term *term)
{
  ShaderValue value = evaluate_by_kind(call, term);
  tell(call->run, SHADER_EVENT_VALUE, term->node, NULL, value);
  return value;
}

ShaderValue
term_evaluate(const Term *term)
{
  static const ShaderInputs none;
  return evaluate(&(Call){&(Run){&none}}, term);
}

static void
assign(Call *call, const Action *action)
{
  ShaderValue value = evaluate(call, action->value);
  ShaderValue *variable = &call->variables[action->variable->slot];
  for (uint32_t i = 0; i < value.width; i++)
    variable->parts[action->is_partial ? action->picks[i] : i] = value.parts[i];
  tell(call->run, SHADER_EVENT_ASSIGNED, action->node, action->variable->symbol, *variable);
}

static void
reach(Call *call, const Action *action)
{
  if (action->node)
    call->run->statement = action->node;
  tell(call->run, SHADER_EVENT_REACHED, action->node, NULL, (ShaderValue){0});
}

/* The condition of a branch or a loop. */
static bool
passes_test(Call *call, const Action *action)
{
  call->run->statement = action->node;
  bool passes = !action->value || evaluate(call, action->value).parts[0] != 0;
  tell(call->run, SHADER_EVENT_TESTED, action->node, NULL, (ShaderValue){1, {passes}});
  return passes;
}

static Flow
choose(Call *call, const Action *choice)
{
  EACH_ACTION (branch, choice->body) {
    reach(call, branch);
    if (passes_test(call, branch))
      return perform(call, branch->body);
  }
  return FLOW_ON;
}

static Flow
repeat(Call *call, const Action *loop)
{
  for (bool is_untested = loop->tests_last; is_untested || passes_test(call, loop);
       is_untested = false) {
    if (call->run->passes++ >= LIMIT_SHADER_PASSES) {
      tell(call->run, SHADER_EVENT_OUT_OF_PASSES, loop->node, NULL, (ShaderValue){0});
      break;
    }
    Flow flow = perform(call, loop->body);
    if (flow == FLOW_EXIT && call->left_loop == loop)
      break;
    if (flow == FLOW_EXIT || flow == FLOW_RETURN)
      return flow;
    if (loop->advance)
      assign(call, loop->advance);
  }
  return FLOW_ON;
}

static ShaderValue
evaluate_result(Call *call, const Action *action)
{
  ShaderValue value = evaluate(call, action->value);
  tell(call->run, SHADER_EVENT_RESULT, action->node, NULL, value);
  return value;
}

static Flow
perform(Call *call, const Action *first)
{
  Flow flow = FLOW_ON;
  for (const Action *action = first; action && flow == FLOW_ON; action = action->next) {
    /* A FOR is reached once, when its counter is set. */
    if (!action->advance)
      reach(call, action);
    switch (action->kind) {
    case ACTION_ASSIGN: assign(call, action); break;
    case ACTION_SET_COLOR: call->run->color = evaluate_result(call, action); break;
    case ACTION_IF:
    case ACTION_BRANCH: flow = choose(call, action); break;
    case ACTION_LOOP: flow = repeat(call, action); break;
    case ACTION_CONTINUE: return FLOW_CONTINUE;
    case ACTION_EXIT: call->left_loop = action->loop; return FLOW_EXIT;
    case ACTION_RETURN:
      if (action->value)
        call->result = evaluate_result(call, action);
      return FLOW_RETURN;
    }
  }
  return flow;
}

ShaderInputs
shader_inputs(const Shader *shader, ShaderPicture own)
{
  return (ShaderInputs){.own = own,
                        .screen_size = {(float)own.width, (float)own.height},
                        .zoom = 1,
                        .numbers = shader->defaults};
}

ShaderValue
shader_evaluate(const Shader *shader, const ShaderInputs *inputs, ShaderObserver *observe,
                void *context)
{
  Run run = {inputs, observe, context, .color = read_input(inputs, INTRINSIC_IMAGE)};
  if (!shader->is_broken && shader->code->drawing)
    call_function(&(Call){&run}, shader->code->drawing, NULL);
  return shader_value_as_color(run.color);
}

ShaderValue
shader_value_as_color(ShaderValue value)
{
  ShaderValue color = {4, {0, 0, 0, 1}};
  for (uint32_t i = 0; i < (value.width == 1 ? 3 : value.width); i++) {
    float part = value.parts[value.width == 1 ? 0 : i];
    color.parts[i] = part > 0 ? fminf(part, 1) : 0;
  }
  return color;
}

void
shader_value_format(ShaderValue value, int digits, Buffer *out)
{
  for (uint32_t i = 0; i < value.width; i++) {
    if (value.width > 1)
      buffer_add_text(out, i ? ", " : "(");
    buffer_add_text(out, number_format_digits(shader_part_as_written(value.parts[i]), digits).text);
  }
  if (value.width > 1)
    buffer_add_char(out, ')');
}
