/* Writes a shader's functions and statements as GLSL. */
#include "base/hash.h"
#include "lang/shader/writer.h"

static void write_actions(Writer *writer, const Action *first);

/* Starts a line. */
PRINTF_LIKE(2, 3) static void line(Writer *writer, const char *format, ...)
{
  enum { DEEPEST_INDENT = 20 };
  buffer_format(&writer->code, "\n%*s",
                2 * (writer->indent < DEEPEST_INDENT ? writer->indent : DEEPEST_INDENT), "");
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&writer->code, format, arguments);
  va_end(arguments);
}

static void
write_body(Writer *writer, const Action *first)
{
  writer->indent++;
  writer->depth++;
  write_actions(writer, first);
  writer->depth--;
  writer->indent--;
  line(writer, "}");
}

/* Whether the text asks to see what `node` gives to `variable`. */
static bool
shows_assignment(const Writer *writer, const Node *node, const Variable *variable)
{
  const Symbol *wanted = writer->options->shown_variable;
  if (writer->shown_node)
    return node == writer->shown_node && (!wanted || wanted == variable->symbol);
  return wanted && wanted == variable->symbol;
}

static void
write_showing(Writer *writer, const Variable *variable)
{
  buffer_format(&writer->code, "%s(", helpers_use(&writer->helpers, HELPER_SHOW, variable->width));
  write_variable(writer, variable);
  buffer_add_char(&writer->code, ')');
}

/* Without a semicolon, so that it can stand in a loop's heading. */
static void
write_assignment(Writer *writer, const Action *action)
{
  write_variable(writer, action->variable);
  if (action->is_partial)
    write_picks(writer, action->picks, action->value->width);
  buffer_add_text(&writer->code, " = ");
  write_value(writer, action->value);
  if (shows_assignment(writer, action->node, action->variable)) {
    buffer_add_text(&writer->code, ", ");
    write_showing(writer, action->variable);
  }
}

static void
write_result(Writer *writer, const char *start, const Action *action)
{
  bool is_shown = action->node == writer->shown_node;
  line(writer, "%s", start);
  if (is_shown)
    buffer_format(&writer->code, "%s(",
                  helpers_use(&writer->helpers, HELPER_SHOW, action->value->width));
  write_value(writer, action->value);
  buffer_add_text(&writer->code, is_shown ? ");" : ";");
}

/* Leaves with what a function gives when no RETURN says. */
static void
write_leaving(Writer *writer)
{
  if (writer->function->node->kind == NODE_ROUTINE)
    line(writer, "return %s(0.0);", glsl_type(writer->function->width));
  else
    line(writer, "return %s;",
         writer->shown_node || writer->options->shown_variable ? "sheen_shown" : "color");
}

/* Each else-if lies inside the one before, so the branches of a long choice stand side by side. */
static void
write_flat_choice(Writer *writer, const Action *choice)
{
  uint32_t number = writer->made_up_count++;
  line(writer, "bool open%u = true;", number);
  EACH_ACTION (branch, choice->body) {
    line(writer, "if (open%u", number);
    if (branch->value) {
      buffer_add_text(&writer->code, " && ");
      write_condition(writer, branch->value);
    }
    buffer_format(&writer->code, ") { open%u = false;", number);
    write_body(writer, branch->body);
  }
}

static void
write_choice(Writer *writer, const Action *choice)
{
  int elses = 0;
  EACH_ACTION (branch, choice->body)
    elses += branch != choice->body && branch->value;
  if (elses > 0 && writer->depth + elses > DEEPEST_ELSE) {
    write_flat_choice(writer, choice);
    return;
  }

  writer->depth += elses;
  line(writer, "%s", "");
  EACH_ACTION (branch, choice->body) {
    buffer_add_text(&writer->code, branch == choice->body ? "" : " else ");
    if (branch->value) {
      buffer_add_text(&writer->code, "if (");
      write_condition(writer, branch->value);
      buffer_add_text(&writer->code, ") ");
    }
    buffer_add_char(&writer->code, '{');
    write_body(writer, branch->body);
    if (!branch->value)
      break;
  }
  writer->depth -= elses;
}

/* GLSL can only break out of the innermost loop, so an EXIT from further in raises a flag. */
static void
write_loop(Writer *writer, const Action *loop)
{
  line(writer, "for (%s", loop->is_left_by_nested || loop->tests_last ? "bool " : "");
  if (loop->is_left_by_nested)
    buffer_format(&writer->code, "leaving%u = false%s", loop->depth, loop->tests_last ? ", " : "");
  if (loop->tests_last)
    buffer_format(&writer->code, "first%u = true", loop->depth);
  buffer_add_text(&writer->code, "; ");
  if (loop->value) {
    if (loop->tests_last)
      buffer_format(&writer->code, "(first%u || ", loop->depth);
    write_condition(writer, loop->value);
    buffer_add_text(&writer->code, loop->tests_last ? ") && " : " && ");
  }
  buffer_format(&writer->code, "sheen_passes++ < %d; ", LIMIT_SHADER_PASSES);
  if (loop->advance)
    write_assignment(writer, loop->advance);
  else if (loop->tests_last)
    buffer_format(&writer->code, "first%u = false", loop->depth);
  buffer_add_text(&writer->code, ") {");
  write_body(writer, loop->body);

  for (const Action *outer = loop->loop; outer; outer = outer->loop)
    if (outer->is_left_by_nested)
      line(writer, "if (leaving%u) break;", outer->depth);
}

static void
write_action(Writer *writer, const Action *action)
{
  switch (action->kind) {
  case ACTION_ASSIGN:
    line(writer, "%s", "");
    write_assignment(writer, action);
    buffer_add_char(&writer->code, ';');
    break;
  case ACTION_SET_COLOR: write_result(writer, "color = ", action); break;
  case ACTION_IF:
  case ACTION_BRANCH: write_choice(writer, action); break;
  case ACTION_LOOP: write_loop(writer, action); break;
  case ACTION_CONTINUE: line(writer, "continue;"); break;
  case ACTION_EXIT:
    if (action->loop->is_left_by_nested)
      line(writer, "leaving%u = true;", action->loop->depth);
    line(writer, "break;");
    break;
  case ACTION_RETURN:
    if (action->value)
      write_result(writer, "return ", action);
    else
      write_leaving(writer);
  }
}

static void
write_showing_line(Writer *writer, const Variable *variable)
{
  line(writer, "%s", "");
  write_showing(writer, variable);
  buffer_add_char(&writer->code, ';');
}

static void
write_actions(Writer *writer, const Action *first)
{
  const Symbol *wanted = writer->options->shown_variable;
  EACH_ACTION (action, first) {
    write_action(writer, action);
    if (!wanted || !action->node || action->node != writer->shown_node)
      continue;
    for (const Variable *variable = writer->function->variables; variable;
         variable = variable->next)
      if (variable->symbol == wanted)
        write_showing_line(writer, variable);
  }
}

static void
write_heading(Writer *writer, const Function *function)
{
  if (function->node->kind == NODE_WHEN) {
    line(writer, "vec4 sheen_shade() {");
    return;
  }
  line(writer, "%s ", glsl_type(function->width));
  write_function_name(writer, function);
  buffer_add_char(&writer->code, '(');
  for (const Variable *v = function->variables; v && v->slot < function->parameter_count;
       v = v->next) {
    buffer_format(&writer->code, "%s%s ", v->slot ? ", " : "", glsl_type(v->width));
    write_variable(writer, v);
  }
  buffer_add_text(&writer->code, ") {");
}

static void
write_variables(Writer *writer, const Function *function)
{
  const Node *parameter = function->parameter_count ? function->node->items : NULL;
  for (const Variable *variable = function->variables; variable; variable = variable->next) {
    if (parameter) {
      if (shows_assignment(writer, parameter, variable))
        write_showing_line(writer, variable);
      parameter = parameter->next;
      continue;
    }
    line(writer, "%s ", glsl_type(variable->width));
    write_variable(writer, variable);
    buffer_add_text(&writer->code, " = ");
    if (variable->initial)
      write_value(writer, variable->initial);
    else
      buffer_format(&writer->code, variable->width == 1 ? "0.0" : "%s(0.0)",
                    glsl_type(variable->width));
    buffer_add_char(&writer->code, ';');
  }
}

/* A parameter has no assignment to be shown at, so it is shown from the start. */
static void
write_shown_parameter(Writer *writer, const Shader *shader)
{
  const Node *node = writer->shown_node;
  const Symbol *symbol =
      node && node->kind == NODE_USE ? node->symbol : writer->options->shown_variable;
  for (size_t i = 0; symbol && i < shader->parameter_count; i++) {
    const ShaderParameter *parameter = &shader->parameters[i];
    if (parameter->parameter != symbol->parameter)
      continue;
    line(writer, "%s(",
         helpers_use(&writer->helpers, HELPER_SHOW, parameter->width ? parameter->width : 4));
    if (parameter->width)
      glsl_write_parameter(parameter, &writer->code);
    else
      buffer_format(&writer->code, "sheen_input%u(sheen_uv)", parameter->index);
    buffer_add_text(&writer->code, ");");
  }
}

static void
write_function(Writer *writer, const Shader *shader, const Function *function)
{
  writer->function = function;
  write_heading(writer, function);
  writer->indent++;
  if (function == shader->code->drawing) {
    line(writer, "vec4 color = sheen_own(sheen_uv);");
    write_shown_parameter(writer, shader);
  }
  write_variables(writer, function);
  write_actions(writer, function->body);

  const Action *last = function->body;
  while (last && last->next)
    last = last->next;
  if (!last || last->kind != ACTION_RETURN)
    write_leaving(writer);
  writer->indent--;
  line(writer, "}\n");
  writer_finish_function(writer);
}

static void
write_block(const Shader *shader, const ShaderOptions *options, ShaderGlsl *glsl)
{
  Writer writer = {options, options->shown_node ? node_ungrouped(options->shown_node) : NULL, glsl};
  for (const Function *function = shader->code->functions; function; function = function->next)
    write_function(&writer, shader, function);

  Buffer *out = &glsl->text;
  buffer_add_text(out, "#define sheen_px(pixels) ((pixels) / sheen_px_size)\n");
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const ShaderParameter *parameter = &shader->parameters[i];
    if (parameter->width == 0)
      continue;
    buffer_add_text(out, "#define ");
    write_name(out, 'p', parameter->parameter->name, parameter->index);
    buffer_add_char(out, ' ');
    glsl_write_parameter(parameter, out);
    buffer_add_char(out, '\n');
  }
  if (shader->code->has_loops)
    buffer_add_text(out, "int sheen_passes = 0;\n");
  if (options->shown_node || options->shown_variable)
    buffer_add_text(out, "vec4 sheen_shown = vec4(0.0);\n");
  helpers_write(&writer.helpers, out);
  buffer_add(out, writer.finished.data, writer.finished.size);
  buffer_free(&writer.finished);
}

ShaderGlsl
shader_generate(const Shader *shader, const ShaderOptions *options)
{
  ShaderGlsl glsl = {0};
  if (shader->is_broken)
    buffer_add_text(&glsl.text, "vec4 sheen_shade() { return sheen_own(sheen_uv); }\n");
  else if (shader->code->glsl)
    buffer_add_text(&glsl.text, shader->code->glsl);
  else
    write_block(shader, options, &glsl);
  while (glsl.literals.count % 4)
    ARRAY_PUSH(&glsl.literals, 0);
  glsl.shape = hash_bytes(HASH_START, glsl.text.data, glsl.text.size);
  return glsl;
}

void
shader_glsl_free(ShaderGlsl *glsl)
{
  buffer_free(&glsl->text);
  ARRAY_FREE(&glsl->literals);
}
