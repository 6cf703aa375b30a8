#include "lang/shader/evaluate.h"

#include <math.h>
#include <string.h>

#include "lang/shader/arithmetic.h"
#include "lang/shader/pictures.h"

enum { VARIABLES_ON_STACK = 64 };

struct CachedPixel {
  bool is_known;
  float parts[4];
};

/* What FWIDTH was given, call by call, in the run of one pixel. */
typedef ARRAY(ShaderValue) Samples;

/* One pixel of one pass. */
typedef struct {
  const Shader *shader;
  const ShaderInputs *inputs; /* NULL for a term that needs none */
  const ShaderNumbers *numbers;
  Tunables tunables;
  size_t pass;
  float uv[2];
  ShaderObserver *observe;
  void *context;
  const Node *statement; /* answers for the faults of terms that have no node */
  uint32_t loop_passes;
  ShaderValue color;

  Samples *recorded;         /* in the run of a neighbour */
  const Samples *neighbours; /* the one beside it and the one above or below */
  size_t sample_count;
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
static ShaderValue run_pixel(Run run);

static void
tell(const Run *run, ShaderEventKind kind, const Node *node, const Symbol *symbol,
     ShaderValue value)
{
  if (run->observe && node)
    run->observe(run->context, &(ShaderEvent){kind, node, symbol, value});
}

static ShaderValue
read_input(const Run *run, Intrinsic intrinsic)
{
  return shader_input_value(run->inputs, intrinsic, run->uv);
}

static void
measure_pass(const Run *run, size_t pass, int size[2])
{
  const ShaderPicture *given = &run->inputs->passes[pass];
  size[0] = given->width;
  size[1] = given->height;
  if (!given->numbers)
    shader_pass_size(run->shader, pass, run->numbers->at, read_input(run, INTRINSIC_OWN_SIZE).parts,
                     size);
}

static Run
start_run(const Shader *shader, const ShaderInputs *inputs, size_t pass, float u, float v)
{
  return (Run){shader, inputs, &inputs->numbers, inputs->tunables, pass, {u, v}};
}

typedef struct {
  const Run *reader;
  size_t pass;
} CachedPass;

static ShaderValue
cached_pixel(const Sampler *sampler, size_t x, size_t y)
{
  const CachedPass *source = sampler->source;
  const Run *reader = source->reader;
  struct CachedPixel **pixels = &reader->inputs->cache->passes[source->pass];
  if (!*pixels)
    *pixels = NEW_MANY(struct CachedPixel, (size_t)sampler->size[0] * (size_t)sampler->size[1]);

  struct CachedPixel *pixel = *pixels + y * (size_t)sampler->size[0] + x;
  ShaderValue value = {4};
  if (!pixel->is_known) {
    value = run_pixel(start_run(reader->shader, reader->inputs, source->pass,
                                ((float)x + 0.5F) / (float)sampler->size[0],
                                ((float)y + 0.5F) / (float)sampler->size[1]));
    memcpy(pixel->parts, value.parts, sizeof pixel->parts);
    pixel->is_known = true;
  }
  memcpy(value.parts, pixel->parts, sizeof value.parts);
  return value;
}

void
shader_pass_cache_free(ShaderPassCache *cache)
{
  for (size_t pass = 0; pass < LIMIT_SHADER_PASSES; pass++)
    free(cache->passes[pass]);
  *cache = (ShaderPassCache){0};
}

/* The result may point to `cached`. */
static Sampler
find_picture(const Run *run, uint32_t picture, CachedPass *cached)
{
  const ShaderInputs *inputs = run->inputs;
  if (picture == SHADER_PICTURE_OWN)
    return sampler_of(&inputs->own, !inputs->is_sprite);
  if (picture < SHADER_PICTURE_FIRST_PASS)
    return sampler_of(picture == SHADER_PICTURE_BEHIND ? &inputs->behind : &inputs->images[picture],
                      true);

  size_t pass = picture - SHADER_PICTURE_FIRST_PASS;
  const ShaderPicture *given =
      pass < run->pass ? &inputs->passes[pass] : &inputs->last_passes[pass];
  Sampler sampler = sampler_of(given, true);
  if (given->numbers)
    return sampler;
  measure_pass(run, pass, sampler.size);
  sampler.is_raw = true;
  if (pass < run->pass && inputs->cache) {
    *cached = (CachedPass){run, pass};
    sampler.pixel = cached_pixel;
    sampler.source = cached;
  }
  return sampler;
}

static ShaderValue
read_picture(const Run *run, Intrinsic how, uint32_t picture, const float uv[2])
{
  CachedPass cached;
  Sampler sampler = find_picture(run, picture, &cached);
  if (how != INTRINSIC_TEXTURESIZE)
    return how == INTRINSIC_TEXTURE ? sampler_nearest(&sampler, uv) : sampler_smooth(&sampler, uv);
  return picture == SHADER_PICTURE_OWN
             ? read_input(run, INTRINSIC_OWN_SIZE)
             : (ShaderValue){2, {(float)sampler.size[0], (float)sampler.size[1]}};
}

static ShaderValue
in_pixels(const Run *run, const float pixels[2])
{
  ShaderValue size =
      read_input(run, run->inputs->is_sprite ? INTRINSIC_OWN_SIZE : INTRINSIC_SCREEN_SIZE);
  return (ShaderValue){2, {pixels[0] / size.parts[0], pixels[1] / size.parts[1]}};
}

/* Where neighbours take another way through the code, a GPU's answer is undefined too. */
static ShaderValue
measure_change(Run *run, ShaderValue value)
{
  ShaderValue change = {value.width};
  size_t index = run->sample_count++;
  if (run->recorded)
    ARRAY_PUSH(run->recorded, value);
  for (int side = 0; run->neighbours && side < 2; side++)
    for (uint32_t i = 0; index < run->neighbours[side].count && i < value.width; i++)
      change.parts[i] += fabsf(run->neighbours[side].items[index].parts[i] - value.parts[i]);
  return change;
}

static size_t
length_of(const Run *run, const Term *list)
{
  if (list->kind == TERM_ROW)
    return term_operand_count(list);
  return list->list->parameter ? shader_list_length(list->list->parameter, run->numbers)
                               : list->list->count;
}

static ShaderValue
item_of(const Run *run, const Term *list, float index)
{
  if (!(index >= 0 && index < (float)length_of(run, list)))
    return (ShaderValue){list->width};
  return list->list->parameter
             ? shader_list_item(list->list->parameter, run->numbers, (size_t)index)
             : list->list->items[(size_t)index];
}

/* For going through a list or a row in order. `item` is where the row has got to. */
static ShaderValue
next_item(Call *call, const Term *list, size_t index, const Term **item)
{
  if (list->kind == TERM_LIST)
    return item_of(call->run, list, (float)index);
  *item = index ? (*item)->next : list->operands;
  return evaluate(call, *item);
}

static ShaderValue
evaluate_ramp(Call *call, const Term *ramp)
{
  const Term *values = ramp->operands->next, *places = values->next, *value = NULL, *place = NULL;
  float t = evaluate(call, ramp->operands).parts[0], from = 0;
  size_t count = length_of(call->run, values);
  if (places && length_of(call->run, places) < count)
    count = length_of(call->run, places);

  ShaderValue result = next_item(call, values, 0, &value);
  if (places)
    from = next_item(call, places, 0, &place).parts[0];
  for (size_t i = 1; i < count; i++) {
    ShaderValue next = next_item(call, values, i, &value);
    float to = places ? next_item(call, places, i, &place).parts[0] : (float)i / (float)(count - 1);
    float share = (float)maths_share(from, to, t);
    for (uint32_t part = 0; part < result.width; part++)
      result.parts[part] = result.parts[part] * (1 - share) + next.parts[part] * share;
    from = to;
  }
  return result;
}

static ShaderValue
evaluate_choice(Call *call, const Term *term)
{
  const Term *yes = term->operands->next;
  ShaderValue value =
      evaluate(call, evaluate(call, term->operands).parts[0] != 0 ? yes : yes->next);
  for (; value.width < term->width; value.width++)
    value.parts[value.width] = value.parts[0];
  return value;
}

enum { HAS_NAN = 1, HAS_INFINITY = 2 };

static unsigned
classes_of(const ShaderValue *values, size_t count)
{
  unsigned classes = 0;
  for (const ShaderValue *value = values; value < values + count; value++)
    for (uint32_t i = 0; i < value->width; i++)
      classes |= isnan(value->parts[i]) ? HAS_NAN : isinf(value->parts[i]) ? HAS_INFINITY : 0;
  return classes;
}

/* Only the operation that makes a faulty value is blamed, and not those that pass it on. */
static ShaderValue
calculate(const Run *run, const Term *term, const ShaderValue operands[MATHS_MOST_ARGUMENTS])
{
  Fault fault = FAULT_NONE;
  ShaderValue result = arithmetic_apply(term, operands, &fault);
  if (!run->observe)
    return result;

  const Node *node = term->node ? term->node : run->statement;
  unsigned made = classes_of(&result, 1) & ~classes_of(operands, MATHS_MOST_ARGUMENTS);
  if (fault == FAULT_DIVIDED_BY_ZERO)
    tell(run, SHADER_EVENT_DIVIDED_BY_ZERO, node, NULL, result);
  else if (fault == FAULT_NO_ANSWER || made & HAS_NAN)
    tell(run, SHADER_EVENT_NOT_A_NUMBER, node, NULL, result);
  else if (made & HAS_INFINITY)
    tell(run, SHADER_EVENT_INFINITE, node, NULL, result);
  return result;
}

static ShaderValue
evaluate_operation(Call *call, const Term *term)
{
  Run *run = call->run;
  if (term->intrinsic == INTRINSIC_RAMP)
    return evaluate_ramp(call, term);
  if (term->intrinsic == INTRINSIC_IIF)
    return evaluate_choice(call, term);

  ShaderValue operands[MATHS_MOST_ARGUMENTS] = {0};
  size_t count = 0;
  EACH_OPERAND (operand, term) {
    if (term_is_handle(operand))
      continue;
    operands[count++] = evaluate(call, operand);
    if (term->op == (operands[0].parts[0] == 0 ? OP_AND : OP_OR))
      break;
  }

  const float *place = operands[0].parts;
  switch (term->intrinsic) {
  case INTRINSIC_OWNTEXTURE: return read_picture(run, INTRINSIC_TEXTURE, SHADER_PICTURE_OWN, place);
  case INTRINSIC_TEXTURE:
  case INTRINSIC_SMOOTHTEXTURE:
  case INTRINSIC_TEXTURESIZE:
    return read_picture(run, term->intrinsic, term->operands->picture, place);
  case INTRINSIC_PX: return in_pixels(run, place);
  case INTRINSIC_LEN: return (ShaderValue){1, {(float)length_of(run, term->operands)}};
  case INTRINSIC_FWIDTH: return measure_change(run, operands[0]);
  default: return calculate(run, term, operands);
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
    *value = start && !variable->handle ? evaluate(caller, start) : (ShaderValue){variable->width};
    if (argument && parameter) {
      if (!variable->handle)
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
  const Run *run = call->run;
  ShaderValue value = {0};
  switch (term->kind) {
  case TERM_LITERAL: return term->value;
  case TERM_VARIABLE: return call->variables[term->variable->slot];
  case TERM_TUNABLE: return tunables_read(&run->tunables, term->tunable);
  case TERM_INPUT: return read_input(run, term->intrinsic);
  case TERM_ITEM:
    return item_of(run, term->operands, evaluate(call, term->operands->next).parts[0]);
  case TERM_PICTURE:
  case TERM_LIST:
  case TERM_ROW: break; /* these are read by the term that takes them */
  case TERM_OPERATOR:
  case TERM_BUILTIN: return evaluate_operation(call, term);
  case TERM_CALL: return call_function(call, term->function, term->operands);
  case TERM_PARAMETER:
    for (; value.width < term->width; value.width++)
      value.parts[value.width] = run->numbers->at[term->parameter->index + value.width];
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
term_evaluate_with(const Term *term, const ShaderNumbers *numbers, Tunables tunables,
                   ShaderValue *variables)
{
  return evaluate(&(Call){&(Run){.numbers = numbers, .tunables = tunables}, variables}, term);
}

ShaderValue
term_evaluate(const Term *term)
{
  return term_evaluate_with(term, NULL, (Tunables){0}, NULL);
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
    if (call->run->loop_passes++ >= LIMIT_SHADER_LOOP_PASSES) {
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

static ShaderValue
run_code(Run *run)
{
  const Shader *shader = run->shader;
  bool is_last = run->pass == shader->pass_count;
  uint32_t start = is_last ? SHADER_PICTURE_OWN : SHADER_PICTURE_FIRST_PASS + (uint32_t)run->pass;
  run->color = read_picture(run, INTRINSIC_TEXTURE, start, run->uv);
  if (shader->node && !shader->is_broken)
    call_function(&(Call){run}, shader->code->drawings[run->pass], NULL);
  for (int i = 0; i < 4; i++)
    run->color.parts[i] = isnan(run->color.parts[i]) ? 0 : run->color.parts[i];
  return run->color;
}

/* How many pixels the run's pass draws from one side of its picture to the other. */
static float
drawn_side(const Run *run, int axis)
{
  const ShaderInputs *inputs = run->inputs;
  int size[2];
  if (run->pass < run->shader->pass_count) {
    measure_pass(run, run->pass, size);
    return (float)size[axis];
  }
  if (!inputs->is_sprite)
    return inputs->screen_size[axis] * inputs->zoom;
  float across = inputs->on_screen[1 + axis][0] * inputs->screen_size[0];
  float down = inputs->on_screen[1 + axis][1] * inputs->screen_size[1];
  return sqrtf(across * across + down * down);
}

/* A GPU draws squares of four pixels, and FWIDTH looks at the others of its square. */
static ShaderValue
run_pixel(Run run)
{
  Samples neighbours[2] = {0};
  for (int axis = 0; axis < 2 && run.shader->code->reads_neighbours; axis++) {
    float side = fmaxf(drawn_side(&run, axis), 1);
    Run neighbour = start_run(run.shader, run.inputs, run.pass, run.uv[0], run.uv[1]);
    neighbour.uv[axis] += (fmodf(floorf(run.uv[axis] * side), 2) == 0 ? 1.0F : -1.0F) / side;
    neighbour.recorded = &neighbours[axis];
    run_code(&neighbour);
  }
  run.neighbours = neighbours;
  ShaderValue color = run_code(&run);
  ARRAY_FREE(&neighbours[0]);
  ARRAY_FREE(&neighbours[1]);
  return color;
}

/* The middle of the pass's pixel that holds `uv`. */
static float
middle_of_pixel(const Run *run, int axis)
{
  float side = drawn_side(run, axis);
  return (fminf(fmaxf(floorf(run->uv[axis] * side + 1.0F / 256), 0), side - 1) + 0.5F) / side;
}

ShaderValue
shader_evaluate(const Shader *shader, const ShaderInputs *inputs, ShaderObserver *observe,
                void *context)
{
  Run run = start_run(shader, inputs, 0, inputs->uv[0], inputs->uv[1]);
  run.observe = observe;
  run.context = context;
  for (; observe && !shader->is_broken && run.pass < shader->pass_count; run.pass++) {
    Run pass = run;
    pass.uv[0] = middle_of_pixel(&run, 0);
    pass.uv[1] = middle_of_pixel(&run, 1);
    tell(&run, SHADER_EVENT_PASS, shader->passes[run.pass].node, NULL, run_pixel(pass));
  }
  run.pass = shader->pass_count;
  return shader_value_as_color(run_pixel(run));
}
