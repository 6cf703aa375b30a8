/* Writes a shader's lists, and the ramps through them, as GLSL. Each list that is read becomes a
 * function from an index to an item. */
#include "lang/shader/writer.h"

static void
write_list_length(Buffer *out, const List *list)
{
  if (!list->parameter) {
    buffer_format(out, "%u.0", list->count);
    return;
  }
  glsl_write_parameter(list->parameter, out);
  buffer_add_text(out, ".y");
}

void
write_length(Buffer *out, const Term *list)
{
  if (list->kind == TERM_ROW)
    buffer_format(out, "%u.0", term_operand_count(list));
  else
    write_list_length(out, list->list);
}

static void
add_literal(Writer *writer, float number)
{
  ARRAY_PUSH(&writer->glsl->literals, number);
}

/* Numbers lie four to a vec4, and vectors take one each. False if there is no room. */
static bool
write_uniform_item(Writer *writer, const List *list, Buffer *out)
{
  uint32_t stride = list->width > 1 ? 4 : 1;
  size_t first = (writer->glsl->literals.count + 3) / 4;
  if (!writer->options->literals_as_uniforms ||
      first * 4 + (size_t)list->count * stride > writer->literal_room)
    return false;
  while (writer->glsl->literals.count % 4)
    add_literal(writer, 0);
  for (uint32_t i = 0; i < list->count * stride; i++)
    add_literal(writer, list->items[i / stride].parts[i % stride]);
  if (stride == 1)
    buffer_format(out, "sheen_literals[%zu + (i >> 2)][i & 3]", first);
  else
    buffer_format(out, "%s(sheen_literals[%zu + i])", glsl_type(list->width), first);
  return true;
}

static void
write_array(const List *list, Buffer *out)
{
  const char *type = glsl_type(list->width);
  buffer_format(out, "\nconst %s sheen_items%u[%u] = %s[%u](", type, list->number, list->count,
                type, list->count);
  for (uint32_t i = 0; i < list->count; i++) {
    buffer_add_text(out, i ? ", " : "");
    write_constant(out, list->items[i]);
  }
  buffer_add_text(out, ");");
}

/* An index that is out of range reads a place that exists, and then drops it. */
static void
write_reader(Writer *writer, const List *list)
{
  EACH_ITEM (const List *, known, &writer->lists)
    if (*known == list)
      return;
  ARRAY_PUSH(&writer->lists, list);

  const char *type = glsl_type(list->width);
  Buffer item = {0}, *out = &writer->finished;
  if (list->parameter) {
    buffer_format(&item, "%s(sheen_item(min(int(", type);
    glsl_write_parameter(list->parameter, &item);
    buffer_format(&item, ".x) + i, %d)))", SHADER_SLOTS - 1);
  } else if (!write_uniform_item(writer, list, &item)) {
    write_array(list, out);
    buffer_format(&item, "sheen_items%u[i]", list->number);
  }
  buffer_format(out, "\n%s sheen_list%u(float index) {\n  bool inside = index >= 0.0 && index < ",
                type, list->number);
  write_list_length(out, list);
  buffer_format(out, ";\n  int i = inside ? int(index) : 0;\n  return %s * float(inside);\n}\n",
                buffer_text(&item));
  buffer_free(&item);
}

void
write_item(Writer *writer, const Term *item)
{
  const Term *list = item->operands;
  write_reader(writer, list->list);
  buffer_format(&writer->code, "sheen_list%u(", list->list->number);
  write_value(writer, list->next);
  buffer_add_char(&writer->code, ')');
}

/* A row comes into the ramp's function as an array called `name`. */
static void
write_array_type(Buffer *out, const Term *row, const char *name)
{
  buffer_format(out, ", %s%s[%u]", glsl_type(row->width), name, term_operand_count(row));
}

static void
write_place_in(Buffer *out, const Term *list, const char *name, const char *index)
{
  if (list->kind == TERM_ROW)
    buffer_format(out, "%s[%s]", name, index);
  else
    buffer_format(out, "sheen_list%u(float(%s))", list->list->number, index);
}

static void
write_ramp_function(Writer *writer, const Term *values, uint32_t number)
{
  const Term *places = values->next;
  const char *type = glsl_type(values->width);
  for (const Term *list = values; list; list = list->next)
    if (list->kind == TERM_LIST)
      write_reader(writer, list->list);

  Buffer *out = &writer->finished;
  buffer_format(out, "\n%s sheen_ramp%u(float t", type, number);
  if (values->kind == TERM_ROW)
    write_array_type(out, values, " values");
  if (places && places->kind == TERM_ROW)
    write_array_type(out, places, " places");
  buffer_add_text(out, ") {\n  int count = int(min(");
  write_length(out, values);
  buffer_add_text(out, ", ");
  write_length(out, places ? places : values);
  buffer_format(out, "));\n  %s result = ", type);
  write_place_in(out, values, "values", "0");
  buffer_add_text(out, ";\n  for (int i = 1; i < count; i++)\n    result = mix(result, ");
  write_place_in(out, values, "values", "i");
  if (places) {
    buffer_format(out, ", %s(", helpers_use(&writer->helpers, HELPER_SHARE, 1));
    write_place_in(out, places, "places", "i - 1");
    buffer_add_text(out, ", ");
    write_place_in(out, places, "places", "i");
    buffer_add_text(out, ", t)");
  } else {
    buffer_add_text(out, ", clamp(t * float(count - 1) - float(i - 1), 0.0, 1.0)");
  }
  buffer_add_text(out, ");\n  return result;\n}\n");
}

void
write_ramp(Writer *writer, const Term *ramp)
{
  uint32_t number = writer->made_up_count++;
  write_ramp_function(writer, ramp->operands->next, number);
  buffer_format(&writer->code, "sheen_ramp%u(", number);
  write_value(writer, ramp->operands);
  for (const Term *row = ramp->operands->next; row; row = row->next) {
    if (row->kind != TERM_ROW)
      continue;
    write_array_type(&writer->code, row, "");
    EACH_OPERAND (item, row) {
      buffer_add_text(&writer->code, item == row->operands ? "(" : ", ");
      write_value(writer, item);
    }
    buffer_add_char(&writer->code, ')');
  }
  buffer_add_char(&writer->code, ')');
}
