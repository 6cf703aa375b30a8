#include "lang/shader/trace.h"

#include "base/i18n.h"
#include "lang/shader/code.h"

typedef struct {
  const Program *program;
  const Shader *shader;
  Trace trace;
} Tracer;

static int
compare_lines(const void *first, const void *second)
{
  const TracedLine *a = first, *b = second;
  if (a->file != b->file)
    return a->file < b->file ? -1 : 1;
  return (a->number > b->number) - (a->number < b->number);
}

const TracedLine *
trace_find_line(const Trace *trace, uint32_t file, uint32_t number)
{
  const TracedLine key = {file, number};
  return trace->lines.count
             ? bsearch(&key, trace->lines.items, trace->lines.count, sizeof key, compare_lines)
             : NULL;
}

static uint32_t
line_number(const Tracer *tracer, const Node *node)
{
  return source_position(program_source(tracer->program, node->span), node->span.start).line;
}

/* A node may lie on a later line of a statement that is spread over several. */
static TracedLine *
line_of(Tracer *tracer, const Node *node)
{
  const TracedLine *line = NULL;
  for (uint32_t number = line_number(tracer, node); number > 0 && !line; number--)
    line = trace_find_line(&tracer->trace, node->span.file, number);
  return (TracedLine *)line;
}

static bool
add_line(Node *node, void *context)
{
  Tracer *tracer = context;
  if (node->kind < NODE_ASSIGN || node->kind == NODE_TEST || node->kind == NODE_RANGE)
    return false;
  TracedLine line = {node->span.file, line_number(tracer, node), node->span};
  if (node->body || node->kind == NODE_IF || node->kind == NODE_SELECT)
    line.span.end = source_line(program_source(tracer->program, node->span), line.number).end;
  if (tracer->trace.lines.count == 0 || compare_lines(&ARRAY_LAST(&tracer->trace.lines), &line))
    ARRAY_PUSH(&tracer->trace.lines, line);
  return true;
}

/* The program's own functions count if the shader calls them. */
static void
list_lines(Tracer *tracer)
{
  node_walk(tracer->shader->node->body, add_line, tracer);
  for (const Function *function = tracer->shader->code->functions; function;
       function = function->next) {
    Node alone = *function->node;
    alone.next = NULL;
    if (function->is_foreign)
      node_walk(&alone, add_line, tracer);
  }

  TracedLine *lines = tracer->trace.lines.items;
  size_t count = 0;
  if (lines)
    qsort(lines, tracer->trace.lines.count, sizeof *lines, compare_lines);
  EACH_ITEM (TracedLine, line, &tracer->trace.lines)
    if (count == 0 || compare_lines(&lines[count - 1], line))
      lines[count++] = *line;
  tracer->trace.lines.count = count;
}

static void
note_value(TracedLine *line, const Node *node, const Symbol *symbol, ShaderValue value)
{
  line->runs = line->node == node ? line->runs + 1 : 1;
  line->node = node;
  line->symbol = symbol;
  line->value = value;
  line->is_test = false;
}

static void
note_members(Tracer *tracer, const ShaderInputs *inputs)
{
  EACH_NODE (node, tracer->shader->node->body) {
    ShaderValue value = {0};
    if (node->kind == NODE_CONST)
      value = shader_value_of_constant(node->symbol->constant);
    const ShaderParameter *parameter =
        node->kind == NODE_USE ? shader_find_parameter(tracer->shader, node->name->text) : NULL;
    for (; parameter && node->use != USE_LIST && value.width < parameter->width; value.width++)
      value.parts[value.width] = inputs->numbers.at[parameter->index + value.width];
    if (value.width)
      note_value(line_of(tracer, node), node, node->symbol, value);
    else if (node->kind != NODE_ROUTINE)
      line_of(tracer, node)->runs = 1;
  }
}

static const Symbol *
function_around(const Tracer *tracer, const Node *node)
{
  for (const Function *function = tracer->shader->code->functions; function;
       function = function->next)
    if (function->node->name && function->node != node &&
        span_touches(function->node->span, node->span.file, node->span.start))
      return function->node->symbol;
  return NULL;
}

static void
note_variable(Tracer *tracer, const ShaderEvent *event)
{
  EACH_ITEM (TracedVariable, variable, &tracer->trace.variables)
    if (variable->symbol == event->symbol) {
      variable->value = event->value;
      return;
    }
  ARRAY_PUSH(&tracer->trace.variables,
             (TracedVariable){event->symbol, function_around(tracer, event->node), event->value});
}

static const char *
describe_fault(ShaderEventKind kind)
{
  switch (kind) {
  case SHADER_EVENT_DIVIDED_BY_ZERO: return _("division by zero, which gives 0");
  case SHADER_EVENT_NOT_A_NUMBER: return _("not a number, which counts as 0");
  case SHADER_EVENT_INFINITE: return _("too large, so it became infinite");
  default: return _("stopped, since the pixel has used up its loop passes");
  }
}

static void
observe(void *context, const ShaderEvent *event)
{
  Tracer *tracer = context;
  TracedLine *line = event->kind == SHADER_EVENT_VALUE ? NULL : line_of(tracer, event->node);
  if (!line)
    return;
  switch (event->kind) {
  case SHADER_EVENT_REACHED: line->runs += line->runs == 0; break;
  case SHADER_EVENT_ASSIGNED:
    note_variable(tracer, event);
    /* A FOR's line shows the last value that its body saw. */
    if (event->node->kind != NODE_FOR)
      note_value(line, event->node, event->symbol, event->value);
    break;
  case SHADER_EVENT_PASS:
    note_variable(tracer,
                  &(ShaderEvent){event->kind, event->node, event->node->symbol, event->value});
    note_value(line, event->node, event->node->symbol, event->value);
    break;
  case SHADER_EVENT_RESULT: note_value(line, event->node, NULL, event->value); break;
  case SHADER_EVENT_TESTED:
    if (event->node->kind == NODE_FOR) {
      EACH_ITEM (TracedVariable, counter, &tracer->trace.variables)
        if (event->value.parts[0] != 0 && counter->symbol->name == event->node->name &&
            counter->function == function_around(tracer, event->node))
          note_value(line, event->node, counter->symbol, counter->value);
    } else if (event->node->kind == NODE_FOR_EACH) {
      line->runs += line->runs == 0; /* it shows its items, but may have none */
    } else if (event->node->condition || event->node->items) {
      note_value(line, event->node, NULL, event->value);
      line->is_test = true;
    }
    break;
  default:
    if (line->fault)
      break;
    line->fault = describe_fault(event->kind);
    line->fault_span = event->node->kind < NODE_ASSIGN ? event->node->span : line->span;
  }
}

Trace
shader_trace(const Program *program, const Shader *shader, const ShaderInputs *inputs)
{
  Tracer tracer = {program, shader};
  if (shader->node && !shader->is_broken) {
    list_lines(&tracer);
    note_members(&tracer, inputs);
  }
  tracer.trace.color = shader_evaluate(shader, inputs, observe, &tracer);
  return tracer.trace;
}

void
trace_free(Trace *trace)
{
  ARRAY_FREE(&trace->variables);
  ARRAY_FREE(&trace->lines);
}
