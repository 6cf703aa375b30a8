/* Writes a shader's functions and statements as GLSL. */
#include "base/hash.h"
#include "lang/shader/writer.h"

/* GLES 3.0 promises 224 uniform vec4s. The renderer needs a few, and two for each picture. */
enum { MOST_UNIFORMS = 214 };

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
  if (writer->glsl->tells_of_loops)
    buffer_format(&writer->code, "sheen_goes_on(%u); ", loop->number);
  else
    buffer_format(&writer->code, "sheen_passes++ < %d; ", LIMIT_SHADER_LOOP_PASSES);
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
      if (variable->symbol == wanted && !variable->handle)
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
  const char *comma = "";
  for (const Variable *v = function->variables; v && v->slot < function->parameter_count;
       v = v->next) {
    if (v->handle)
      continue;
    buffer_format(&writer->code, "%s%s ", comma, glsl_type(v->width));
    write_variable(writer, v);
    comma = ", ";
  }
  buffer_add_text(&writer->code, ") {");
}

static void
write_variables(Writer *writer, const Function *function)
{
  const Node *parameter = function->parameter_count ? function->node->items : NULL;
  for (const Variable *variable = function->variables; variable; variable = variable->next) {
    if (parameter) {
      if (!variable->handle && shows_assignment(writer, parameter, variable))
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

static void
write_picture_read(Writer *writer, uint32_t picture)
{
  buffer_format(&writer->code, "sheen_input%u(sheen_uv)", picture);
  writer->glsl->pictures |= 1U << picture;
}

/* The USE or pass that is to be shown. */
static const Symbol *
shown_member(const Writer *writer)
{
  const Node *node = writer->shown_node;
  bool is_member = node && (node->kind == NODE_USE || node->kind == NODE_WHEN);
  return is_member ? node->symbol : writer->options->shown_variable;
}

/* A parameter has no assignment to be shown at, so it is shown from the start. */
static void
write_shown_parameter(Writer *writer)
{
  const Symbol *symbol = shown_member(writer);
  for (size_t i = 0; symbol && i < writer->shader->parameter_count; i++) {
    const ShaderParameter *parameter = &writer->shader->parameters[i];
    if (parameter->parameter != symbol->parameter || parameter->parameter->use == USE_LIST)
      continue;
    line(writer, "%s(",
         helpers_use(&writer->helpers, HELPER_SHOW, parameter->width ? parameter->width : 4));
    if (parameter->width)
      glsl_write_parameter(parameter, &writer->code);
    else
      write_picture_read(writer, parameter->index);
    buffer_add_text(&writer->code, ");");
  }
}

/* The color that a pixel has if no SET COLOR is reached. */
static void
write_first_color(Writer *writer, uint32_t pass)
{
  uint32_t picture = SHADER_PICTURE_FIRST_PASS + pass;
  line(writer, "vec4 color = ");
  if (pass == writer->shader->pass_count)
    buffer_add_text(&writer->code, "sheen_own(sheen_uv)");
  else if (writer->shader->passes[pass].pictures & 1U << picture)
    write_picture_read(writer, picture);
  else
    buffer_add_text(&writer->code, "vec4(0.0)");
  buffer_add_char(&writer->code, ';');
}

static void
write_function(Writer *writer, const Function *function)
{
  writer->function = function;
  write_heading(writer, function);
  writer->indent++;
  if (function->node->kind == NODE_WHEN) {
    write_first_color(writer, function->pass);
    write_shown_parameter(writer);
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
write_globals(const Writer *writer, Buffer *out)
{
  const Shader *shader = writer->shader;
  buffer_add_text(out, "#define sheen_px(pixels) ((pixels) / sheen_px_size)\n");
  for (size_t i = 0; i < shader->parameter_count; i++) {
    const ShaderParameter *parameter = &shader->parameters[i];
    if (parameter->width == 0 || parameter->parameter->use == USE_LIST)
      continue;
    buffer_add_text(out, "#define ");
    write_name(out, 'p', parameter->parameter->name, parameter->index);
    buffer_add_char(out, ' ');
    glsl_write_parameter(parameter, out);
    buffer_add_char(out, '\n');
  }
  if (writer->has_loops)
    buffer_add_text(out, "int sheen_passes = 0;\n");
  if (writer->glsl->tells_of_loops)
    buffer_format(out,
                  "int sheen_stopped = 0;\n"
                  "bool sheen_goes_on(int loop) {\n"
                  "  sheen_stopped = sheen_passes == %d ? loop : sheen_stopped;\n"
                  "  return sheen_passes++ < %d;\n"
                  "}\n",
                  LIMIT_SHADER_LOOP_PASSES, LIMIT_SHADER_LOOP_PASSES);
  if (writer->shown_node || writer->options->shown_variable)
    buffer_add_text(out, "vec4 sheen_shown = vec4(0.0);\n");
}

static bool
has_loop(const Action *first)
{
  EACH_ACTION (action, first)
    if (action->kind == ACTION_LOOP || has_loop(action->body))
      return true;
  return false;
}

static void
write_pass(Writer *writer, size_t pass)
{
  const Shader *shader = writer->shader;
  ShaderGlsl *glsl = writer->glsl;
  glsl->pictures |= shader->passes[pass].pictures;
  glsl->passes_before = pass;
  writer->literal_room =
      4 * (MOST_UNIFORMS - shader_slot_count(shader) - 2 * __builtin_popcount(glsl->pictures));
  for (const Function *function = shader->code->functions; function; function = function->next)
    writer->has_loops |= function->pass == pass && has_loop(function->body);
  glsl->tells_of_loops =
      writer->has_loops && shader->has_open_loops && writer->options->literals_as_uniforms;

  for (const Function *function = shader->code->functions; function; function = function->next)
    if (function->pass == pass)
      write_function(writer, function);
  write_globals(writer, &glsl->text);
  helpers_write(&writer->helpers, &glsl->text);
  buffer_add(&glsl->text, writer->finished.data, writer->finished.size);
  buffer_free(&writer->finished);
  ARRAY_FREE(&writer->lists);
}

/* The last pass that runs the code which is to be shown. */
static size_t
find_shown_pass(const Writer *writer)
{
  const Symbol *variable = writer->options->shown_variable;
  const Node *node = writer->shown_node ? writer->shown_node
                     : variable         ? variable->definition
                                        : NULL;
  size_t pass = writer->shader->pass_count;
  for (const Function *function = writer->shader->code->functions; node && function;
       function = function->next)
    if (function->body && span_touches(function->node->span, node->span.file, node->span.start))
      pass = function->pass;
  return pass;
}

static void
write_shown_pass(size_t pass, ShaderGlsl *glsl)
{
  uint32_t picture = SHADER_PICTURE_FIRST_PASS + (uint32_t)pass;
  glsl->pictures = 1U << picture;
  buffer_format(&glsl->text,
                "vec4 sheen_shade() { return vec4(sheen_input%u(sheen_uv).rgb, 1.0); }\n", picture);
}

/* To show the inside of a pass, its code runs once more in the place of the last. So the passes
 * themselves, and what they keep, are not disturbed. */
static void
write_last_pass(Writer *writer)
{
  const Symbol *member = shown_member(writer);
  ShaderGlsl *glsl = writer->glsl;
  for (size_t pass = 0; member && pass < writer->shader->pass_count; pass++)
    if (writer->shader->passes[pass].node == member->definition) {
      write_shown_pass(pass, glsl);
      return;
    }

  size_t pass = find_shown_pass(writer);
  uint32_t picture = SHADER_PICTURE_FIRST_PASS + (uint32_t)pass;
  uint32_t pictures = writer->shader->passes[pass].pictures;
  if (pass < writer->shader->pass_count && __builtin_popcount(pictures) < LIMIT_PASS_PICTURES) {
    glsl->pictures = 1U << picture;
    buffer_format(&glsl->text,
                  "vec2 sheen_middle() { return (floor(sheen_uv * sheen_size%u) + 0.5) / "
                  "sheen_size%u; }\n#define sheen_uv sheen_middle()\n",
                  picture, picture);
  }
  write_pass(writer, pass);
}

ShaderGlsl
shader_generate_pass(const Shader *shader, size_t pass, const ShaderOptions *options)
{
  ShaderGlsl glsl = {.passes_before = pass};
  ShaderOptions plain = {options->literals_as_uniforms, options->tunables};
  const char *finished = shader->passes[pass].glsl;
  if (shader->is_broken) {
    buffer_add_text(&glsl.text, "vec4 sheen_shade() { return sheen_own(sheen_uv); }\n");
  } else if (options->shown_pass && pass == shader->pass_count) {
    write_shown_pass((size_t)(options->shown_pass - shader->passes), &glsl);
  } else if (finished) {
    buffer_add_text(&glsl.text, finished);
    glsl.has_samplers = true;
    glsl.pictures = shader->passes[pass].pictures;
    glsl.tells_of_loops = options->literals_as_uniforms && shader->has_open_loops;
  } else if (pass < shader->pass_count) {
    write_pass(&(Writer){shader, &plain, .glsl = &glsl}, pass);
  } else {
    const Node *shown = options->shown_node ? node_ungrouped(options->shown_node) : NULL;
    write_last_pass(&(Writer){shader, options, shown, &glsl});
  }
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
