#include "engine/assignment.h"

#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/utf8.h"

static size_t
parse_color(const char *digits, double parts[4])
{
  size_t size = strlen(digits);
  if ((size != 6 && size != 8) || strspn(digits, "0123456789abcdefABCDEF") != size)
    return 0;
  for (size_t i = 0; i < size / 2; i++)
    parts[i] = (double)strtol((char[]){digits[i * 2], digits[i * 2 + 1], 0}, NULL, 16) / 255;
  return size / 2;
}

/* Gives the number of parts, or 0 if the text is no value. */
static size_t
parse_parts(const char *text, double parts[4])
{
  text += strspn(text, " (");
  if (*text == '#')
    return parse_color(text + 1, parts);

  for (size_t count = 0; count < 4;) {
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    size_t used = number_parse(text, strlen(text), &parts[count]);
    if (!used || !isfinite(parts[count]))
      break;
    parts[count++] *= sign;
    text += used + strspn(text + used, " )");
    if (!*text)
      return count;
    if (*text++ != ',')
      break;
    text += strspn(text, " ");
  }
  return 0;
}

static bool
find_in_shader(Assignment *assignment, const Shader *shader, Suggestion *name)
{
  for (size_t i = 0; i < shader->parameter_count; i++)
    suggestion_consider(name, shader->parameters[i].parameter->spelling);
  const ShaderParameter *found = shader_find_parameter(shader, name->written);
  if (found)
    *assignment = (Assignment){.shader = shader, .parameter = found->parameter};
  return found;
}

static bool
find_at_top_level(Assignment *assignment, const Program *program, Suggestion *name)
{
  EACH_ITEM (const Parameter *, tunable, &program->tunables) {
    suggestion_consider(name, (*tunable)->spelling);
    if (ascii_equal_ignoring_case((*tunable)->name->text, name->written)) {
      *assignment = (Assignment){.parameter = *tunable};
      return true;
    }
  }
  return false;
}

static bool
find_parameter(Assignment *assignment, char *path, const Program *program, const Shader *assumed,
               Problem *problem)
{
  char *dot = strrchr(path, '.');
  Suggestion name = suggestion_for(dot ? dot + 1 : path);
  if (dot) {
    *dot = 0;
    assumed = program_find_shader(program, path);
    if (!assumed)
      return problem_set(problem, _("the program has no shader “%s”"), path);
  }
  if (assumed && find_in_shader(assignment, assumed, &name))
    return true;
  if (!dot && find_at_top_level(assignment, program, &name))
    return true;

  size_t owners = 0;
  for (size_t i = 0; !assumed && i < program->shaders.count; i++)
    owners += find_in_shader(assignment, program->shaders.items[i], &name);
  if (owners > 1)
    return problem_set(problem, _("several shaders have “%s”. Write SHADER.NAME, such as %s.%s"),
                       name.written, assignment->shader->name->text, name.written);
  if (owners == 1)
    return true;
  if (name.best)
    return problem_set(problem, _("no USE line there is named “%s”. Did you mean “%s”?"),
                       name.written, name.best);
  return problem_set(problem, _("no USE line there is named “%s”"), name.written);
}

/* The length of a list's item, up to the comma or the bracket that ends it. */
static size_t
item_size(const char *text)
{
  size_t size = 0;
  for (int depth = 0; text[size] && (depth > 0 || !strchr(",]", text[size])); size++)
    depth += (text[size] == '(') - (text[size] == ')');
  return size;
}

static bool
parse_list(Assignment *assignment, const char *text)
{
  text += strspn(text, " [");
  while (*text && *text != ']') {
    double parts[4] = {0, 0, 0, 1};
    size_t size = item_size(text);
    char *item = memory_copy(text, size);
    size_t count = parse_parts(item, parts);
    bool is_opaque_color = count == 3 && assignment->count == 4 && strchr(item, '#');
    free(item);
    if ((count != assignment->count && !is_opaque_color) ||
        assignment->item_count == LIMIT_SHADER_VALUES)
      return false;
    for (size_t part = 0; part < assignment->count; part++)
      assignment->items[assignment->item_count][part] = (float)parts[part];
    assignment->item_count++;
    text += size + (text[size] == ',');
    text += strspn(text, " ");
  }
  return !text[strspn(text, "] ")];
}

static bool
take_list(Assignment *assignment, const char *text, Problem *problem)
{
  const Shader *shader = assignment->shader;
  const char *name = assignment->parameter->spelling;
  ShaderNumbers numbers = shader->defaults;
  assignment->count = constant_width(&assignment->parameter->value);
  if (!parse_list(assignment, text))
    return problem_set(
        problem, _("“%s” takes a list in [ and ] of at most %d items, each %s, and not “%s”"), name,
        LIMIT_SHADER_VALUES, shader_describe_width((uint32_t)assignment->count), text);
  return shader_set_list(shader, shader_find_parameter(shader, name), assignment->items[0],
                         assignment->item_count, &numbers, problem);
}

static bool
parse_value(Assignment *assignment, const char *text, Problem *problem)
{
  const Parameter *parameter = assignment->parameter;
  if (parameter->use == USE_LIST)
    return take_list(assignment, text, problem);
  if (parameter->use == USE_IMAGE) {
    assignment->image = text;
    return true;
  }

  assignment->parts[3] = 1;
  size_t count = parse_parts(text, assignment->parts);
  assignment->count = constant_width(&parameter->value);
  if (count == assignment->count || (count == 3 && parameter->use == USE_COLOR))
    return true;
  if (parameter->use == USE_COLOR)
    return problem_set(problem, _("“%s” takes a color such as #FF8000, and not “%s”"),
                       parameter->spelling, text);
  if (parameter->use == USE_NUMBER)
    return problem_set(problem, _("“%s” takes a number such as 0.5, and not “%s”"),
                       parameter->spelling, text);
  return problem_set(problem, _("“%s” takes %zu numbers with commas between, and not “%s”"),
                     parameter->spelling, assignment->count, text);
}

bool
assignment_parse(Assignment *assignment, const char *text, const Program *program,
                 const Shader *assumed, Problem *problem)
{
  const char *equals = strchr(text, '=');
  if (!equals)
    return problem_set(problem, _("“%s” has no value. Write NAME=VALUE"), text);

  char *path = memory_copy(text, (size_t)(equals - text));
  bool found = find_parameter(assignment, path, program, assumed, problem);
  free(path);
  return found && parse_value(assignment, equals + 1, problem);
}
