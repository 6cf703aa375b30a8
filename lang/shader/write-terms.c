/* Writes a shader's expressions as GLSL. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "lang/shader/writer.h"

enum { LONGEST_NAME = 64 };

/* How tightly the GLSL for a term holds together. */
typedef enum {
  BINDS_OR,
  BINDS_AND,
  BINDS_COMPARISON,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_SIGN,
  BINDS_WHOLE
} Binding;

/* An operation is one of GLSL's own operators or functions, or a helper. */
typedef struct {
  const char *text;
  Binding binding;
  Helper helper;
} Spelling;

static const Spelling operators[] = {
    [OP_POWER] = {.helper = HELPER_POWER},
    [OP_MULTIPLY] = {" * ", BINDS_PRODUCT},
    [OP_DIVIDE] = {.helper = HELPER_DIVIDE},
    [OP_FLOOR_DIVIDE] = {.helper = HELPER_FLOOR_DIVIDE},
    [OP_MOD] = {.helper = HELPER_MOD},
    [OP_ADD] = {" + ", BINDS_SUM},
    [OP_SUBTRACT] = {" - ", BINDS_SUM},
    [OP_EQUAL] = {" == ", BINDS_COMPARISON},
    [OP_NOT_EQUAL] = {" != ", BINDS_COMPARISON},
    [OP_LESS] = {" < ", BINDS_COMPARISON},
    [OP_LESS_EQUAL] = {" <= ", BINDS_COMPARISON},
    [OP_GREATER] = {" > ", BINDS_COMPARISON},
    [OP_GREATER_EQUAL] = {" >= ", BINDS_COMPARISON},
    [OP_AND] = {" && ", BINDS_AND},
    [OP_OR] = {" || ", BINDS_OR},
    [OP_NEGATE] = {"-", BINDS_SIGN},
    [OP_NOT] = {"!", BINDS_SIGN},
};

static const Spelling intrinsics[] = {
    [INTRINSIC_ABS] = {"abs"},
    [INTRINSIC_SIGN] = {"sign"},
    [INTRINSIC_FLOOR] = {"floor"},
    [INTRINSIC_CEIL] = {"ceil"},
    [INTRINSIC_ROUND] = {.helper = HELPER_ROUND},
    [INTRINSIC_FRACT] = {"fract"},
    [INTRINSIC_SQRT] = {.helper = HELPER_SQRT},
    [INTRINSIC_EXP] = {"exp"},
    [INTRINSIC_LOG] = {.helper = HELPER_LOG},
    [INTRINSIC_SIN] = {"sin"},
    [INTRINSIC_COS] = {"cos"},
    [INTRINSIC_TAN] = {"tan"},
    [INTRINSIC_ASIN] = {.helper = HELPER_ASIN},
    [INTRINSIC_ACOS] = {.helper = HELPER_ACOS},
    [INTRINSIC_ATAN] = {"atan"},
    [INTRINSIC_DEG] = {"degrees"},
    [INTRINSIC_RAD] = {"radians"},
    [INTRINSIC_TANH] = {.helper = HELPER_TANH},
    [INTRINSIC_EXP2] = {"exp2"},
    [INTRINSIC_LOG2] = {.helper = HELPER_LOG2},
    [INTRINSIC_POW] = {.helper = HELPER_POWER},
    [INTRINSIC_ATAN2] = {.helper = HELPER_ATAN2},
    [INTRINSIC_MIN] = {"min"},
    [INTRINSIC_MAX] = {"max"},
    [INTRINSIC_STEP] = {"step"},
    [INTRINSIC_BITAND] = {.helper = HELPER_BITAND},
    [INTRINSIC_BITOR] = {.helper = HELPER_BITOR},
    [INTRINSIC_BITXOR] = {.helper = HELPER_BITXOR},
    [INTRINSIC_CLAMP] = {.helper = HELPER_CLAMP},
    [INTRINSIC_MIX] = {"mix"},
    [INTRINSIC_SMOOTHSTEP] = {.helper = HELPER_SMOOTHSTEP},
    [INTRINSIC_LENGTH] = {"length"},
    [INTRINSIC_DISTANCE] = {"distance"},
    [INTRINSIC_DOT] = {"dot"},
    [INTRINSIC_NORMALIZE] = {.helper = HELPER_NORMALIZE},
    [INTRINSIC_RGB] = {"vec3"},
    [INTRINSIC_CROSS] = {"cross"},
    [INTRINSIC_REFLECT] = {"reflect"},
    [INTRINSIC_REFRACT] = {"refract"},
    [INTRINSIC_ROTATE] = {.helper = HELPER_ROTATE},
    [INTRINSIC_REMAP] = {.helper = HELPER_REMAP},
    [INTRINSIC_HSV] = {.helper = HELPER_HSV},
    [INTRINSIC_TOHSV] = {.helper = HELPER_TOHSV},
    [INTRINSIC_FRACTAL] = {.helper = HELPER_FRACTAL},
    [INTRINSIC_CELLS] = {.helper = HELPER_CELLS},
    [INTRINSIC_FWIDTH] = {"fwidth"},
    [INTRINSIC_FRAME] = {"sheen_frame"},
    [INTRINSIC_MOUSE] = {"sheen_mouse"},
    [INTRINSIC_SCREEN_UV] = {"sheen_screen_uv"},
    [INTRINSIC_SHEET_UV] = {"sheen_sheet_uv"},
    [INTRINSIC_TIME] = {"sheen_time"},
    [INTRINSIC_RND] = {.helper = HELPER_RND},
    [INTRINSIC_NOISE] = {.helper = HELPER_NOISE},
    [INTRINSIC_UV] = {"sheen_uv"},
    [INTRINSIC_IMAGE] = {"sheen_own(sheen_uv)"},
    [INTRINSIC_OWNTEXTURE] = {"sheen_own"},
    [INTRINSIC_PX] = {"sheen_px"},
    [INTRINSIC_OWN_SIZE] = {"sheen_own_size"},
    [INTRINSIC_SCREEN_SIZE] = {"sheen_screen_size"},
    [INTRINSIC_ZOOM] = {"sheen_zoom"},
    [INTRINSIC_CAMERA] = {"sheen_camera"},
};

static void write_bound(Writer *writer, const Term *term, Binding least);

static void
put(Writer *writer, const char *text)
{
  buffer_add_text(&writer->code, text);
}

void
writer_finish_function(Writer *writer)
{
  buffer_add(&writer->finished, writer->code.data, writer->code.size);
  buffer_free(&writer->code);
}

void
write_name(Buffer *out, char prefix, const Name *name, uint32_t number)
{
  bool is_spelt = name && name->size <= LONGEST_NAME && name->text[0] != '_' &&
                  !strstr(name->text, "__") &&
                  strspn(name->text, "abcdefghijklmnopqrstuvwxyz0123456789_") == name->size;
  if (is_spelt)
    buffer_format(out, "%c_%s", prefix, name->text);
  else
    buffer_format(out, "%c%u", prefix, number);
}

void
write_variable(Writer *writer, const Variable *variable)
{
  write_name(&writer->code, 'v', variable->symbol ? variable->symbol->name : NULL, variable->slot);
}

/* The forms of a function for different widths overload its name. One of the program's may have the
 * name of one of the shader's, and those for different handles differ in nothing, so these go by
 * their numbers. */
void
write_function_name(Writer *writer, const Function *function)
{
  bool is_named = !function->is_foreign;
  for (const Variable *variable = function->variables; variable; variable = variable->next)
    is_named &= !variable->handle;
  write_name(&writer->code, 'f', is_named ? function->node->name : NULL, function->number);
}

void
write_picks(Writer *writer, const uint8_t picks[4], uint32_t count)
{
  put(writer, ".");
  for (uint32_t i = 0; i < count; i++)
    buffer_add_char(&writer->code, "xyzw"[picks[i]]);
}

/* Reads `width` numbers from a row of vec4s. `format` names one of those. */
static void
write_packed(Buffer *out, const char *format, size_t first, uint32_t width)
{
  int here = (int)(4 - first % 4), rest = (int)width - here;
  if (rest > 0)
    buffer_format(out, "%s(", glsl_type(width));
  buffer_format(out, format, first / 4);
  buffer_format(out, ".%.*s", rest > 0 ? here : (int)width, &"xyzw"[first % 4]);
  if (rest <= 0)
    return;
  buffer_add_text(out, ", ");
  buffer_format(out, format, first / 4 + 1);
  buffer_format(out, ".%.*s)", rest, "xyzw");
}

void
glsl_write_parameter(const ShaderParameter *parameter, Buffer *out)
{
  write_packed(out, "sheen_slot%zu", parameter->index,
               parameter->parameter->use == USE_LIST ? 2 : parameter->width);
}

static void
write_number(Buffer *out, float number)
{
  NumberText written = number_format_digits(shader_part_as_written(number), FLT_DECIMAL_DIG);
  buffer_format(out, number < 0 ? "(%s%s)" : "%s%s", written.text,
                strpbrk(written.text, ".e") ? "" : ".0");
}

void
write_constant(Buffer *out, ShaderValue value)
{
  if (value.width > 1)
    buffer_format(out, "%s(", glsl_type(value.width));
  for (uint32_t i = 0; i < value.width; i++) {
    buffer_add_text(out, i ? ", " : "");
    write_number(out, value.parts[i]);
  }
  buffer_add_text(out, value.width > 1 ? ")" : "");
}

static void
write_literal(Writer *writer, const Term *term)
{
  ShaderValue value = term->kind == TERM_TUNABLE
                          ? tunables_read(&writer->options->tunables, term->tunable)
                          : term->value;
  size_t first = writer->glsl->literals.count;
  if (writer->options->literals_as_uniforms && term->node &&
      first + value.width <= writer->literal_room) {
    for (uint32_t i = 0; i < value.width; i++)
      ARRAY_PUSH(&writer->glsl->literals, value.parts[i]);
    write_packed(&writer->code, "sheen_literals[%zu]", first, value.width);
  } else {
    write_constant(&writer->code, value);
  }
}

/* A number is spread over `width` parts, where that is more than 1. */
static void
write_spread(Writer *writer, const Term *term, uint32_t width)
{
  if (term->width < width)
    buffer_format(&writer->code, "%s(", glsl_type(width));
  write_value(writer, term);
  put(writer, term->width < width ? ")" : "");
}

static void
write_arguments(Writer *writer, const Term *term, uint32_t width)
{
  bool ends_with_number = term->intrinsic == INTRINSIC_REFRACT ||
                          term->intrinsic == INTRINSIC_ROTATE ||
                          term->intrinsic == INTRINSIC_FRACTAL;
  const char *comma = "";
  put(writer, "(");
  EACH_OPERAND (operand, term) {
    if (term_is_handle(operand))
      continue;
    put(writer, comma);
    write_spread(writer, operand, ends_with_number && !operand->next ? 1 : width);
    comma = ", ";
  }
  put(writer, ")");
}

static void
write_call(Writer *writer, const Term *term, const Spelling *spelling)
{
  uint32_t width = 1;
  EACH_OPERAND (operand, term)
    width = operand->width > width ? operand->width : width;
  put(writer,
      spelling->helper ? helpers_use(&writer->helpers, spelling->helper, width) : spelling->text);
  write_arguments(writer, term, width);
}

/* `own` names it for OWN, and `other` does with the picture's number after it. */
static void
write_of_picture(Writer *writer, const Term *term, const char *own, const char *other)
{
  if (term->operands->picture == SHADER_PICTURE_OWN)
    put(writer, own);
  else
    buffer_format(&writer->code, "%s%u", other, term->operands->picture);
  if (term->operands->next)
    write_arguments(writer, term, 1);
}

static void
write_choice(Writer *writer, const Term *term)
{
  put(writer, "(");
  write_condition(writer, term->operands);
  put(writer, " ? ");
  write_spread(writer, term->operands->next, term->width);
  put(writer, " : ");
  write_spread(writer, term->operands->next->next, term->width);
  put(writer, ")");
}

static void
write_builtin(Writer *writer, const Term *term)
{
  switch (term->intrinsic) {
  case INTRINSIC_TEXTURE: write_of_picture(writer, term, "sheen_own", "sheen_input"); break;
  case INTRINSIC_SMOOTHTEXTURE:
    write_of_picture(writer, term, "sheen_smooth_own", "sheen_smooth");
    break;
  case INTRINSIC_TEXTURESIZE: write_of_picture(writer, term, "sheen_own_size", "sheen_size"); break;
  case INTRINSIC_LEN: write_length(&writer->code, term->operands); break;
  case INTRINSIC_RAMP: write_ramp(writer, term); break;
  case INTRINSIC_IIF: write_choice(writer, term); break;
  default: write_call(writer, term, &intrinsics[term->intrinsic]);
  }
}

static bool
is_bool(const Term *term)
{
  return term->kind == TERM_OPERATOR && term->op >= OP_EQUAL && term->op != OP_NEGATE;
}

static bool
is_shown(const Writer *writer, const Term *term)
{
  return term->node && term->node == writer->shown_node;
}

typedef void TermWriter(Writer *writer, const Term *term, Binding least);

static void write_bool(Writer *writer, const Term *term, Binding least);

static void
write_operator(Writer *writer, const Term *term, Binding least)
{
  const Spelling *spelling = &operators[term->op];
  const Term *left = term->operands, *right = left->next;
  bool is_logical = term->op == OP_AND || term->op == OP_OR || term->op == OP_NOT;
  TermWriter *write_operand = is_logical ? write_bool : write_bound;
  put(writer, spelling->binding < least ? "(" : "");
  if (right)
    write_operand(writer, left, spelling->binding);
  put(writer, spelling->text);
  write_operand(writer, right ? right : left, spelling->binding + 1);
  put(writer, spelling->binding < least ? ")" : "");
}

static void
write_bool(Writer *writer, const Term *term, Binding least)
{
  if (is_bool(term) && !is_shown(writer, term) && writer->depth < DEEPEST_OPERATION) {
    writer->depth++;
    write_operator(writer, term, least);
    writer->depth--;
    return;
  }
  put(writer, "bool(");
  write_value(writer, term);
  put(writer, ")");
}

static void
write_operation(Writer *writer, const Term *term, Binding least)
{
  if (operators[term->op].helper) {
    write_call(writer, term, &operators[term->op]);
  } else if (is_bool(term)) {
    put(writer, "float(");
    write_operator(writer, term, BINDS_OR);
    put(writer, ")");
  } else {
    write_operator(writer, term, least);
  }
}

static void
write_by_kind(Writer *writer, const Term *term, Binding least)
{
  switch (term->kind) {
  case TERM_LITERAL:
  case TERM_TUNABLE: write_literal(writer, term); break;
  case TERM_VARIABLE: write_variable(writer, term->variable); break;
  case TERM_PARAMETER:
    write_name(&writer->code, 'p', term->parameter->parameter->name, term->parameter->index);
    break;
  case TERM_INPUT: put(writer, intrinsics[term->intrinsic].text); break;
  case TERM_OPERATOR: write_operation(writer, term, least); break;
  case TERM_BUILTIN: write_builtin(writer, term); break;
  case TERM_ITEM: write_item(writer, term); break;
  case TERM_PICTURE:
  case TERM_LIST:
  case TERM_ROW: break; /* these are written by the term that takes them */
  case TERM_SWIZZLE:
    write_bound(writer, term->operands, BINDS_WHOLE);
    write_picks(writer, term->picks, term->width);
    break;
  case TERM_JOIN:
    if (!term->operands->next) {
      write_bound(writer, term->operands, least);
      break;
    }
    put(writer, glsl_type(term->width));
    write_arguments(writer, term, 1);
    break;
  case TERM_CALL: write_function_name(writer, term->function); write_arguments(writer, term, 1);
  }
}

static bool
reads_variable(const Term *term, const Variable *variable)
{
  EACH_OPERAND (operand, term)
    if (reads_variable(operand, variable))
      return true;
  return term->kind == TERM_VARIABLE && term->variable == variable;
}

/* Makes a function of a term that lies too deep, and calls that. Unlike a temporary, it serves in a
 * loop's heading too, and is worked out only if the term would have been. WebGL allows 255
 * parameters, which LIMIT_SHADER_NAMES keeps to. */
static void
write_as_function(Writer *writer, const Term *term)
{
  uint32_t number = writer->made_up_count++;
  Buffer caller = writer->code;
  writer->code = (Buffer){0};
  buffer_format(&caller, "sheen_deep%u(", number);
  buffer_format(&writer->code, "\n%s sheen_deep%u(", glsl_type(term->width), number);
  const char *comma = "";
  for (const Variable *v = writer->function->variables; v; v = v->next) {
    if (!reads_variable(term, v))
      continue;
    buffer_format(&writer->code, "%s%s ", comma, glsl_type(v->width));
    size_t start = writer->code.size;
    write_variable(writer, v);
    buffer_format(&caller, "%s%s", comma, buffer_text(&writer->code) + start);
    comma = ", ";
  }
  buffer_add_char(&caller, ')');

  put(writer, ") {\n  return ");
  int depth = writer->depth;
  writer->depth = 0;
  write_value(writer, term);
  writer->depth = depth;
  put(writer, ";\n}\n");
  writer_finish_function(writer);
  writer->code = caller;
}

/* In brackets, if it holds together less tightly than `least`. */
static void
write_bound(Writer *writer, const Term *term, Binding least)
{
  if (term->operands && writer->depth >= DEEPEST_OPERATION) {
    write_as_function(writer, term);
    return;
  }
  if (is_shown(writer, term))
    buffer_format(&writer->code, "%s(", helpers_use(&writer->helpers, HELPER_SHOW, term->width));
  writer->depth++;
  write_by_kind(writer, term, least);
  writer->depth--;
  put(writer, is_shown(writer, term) ? ")" : "");
}

void
write_value(Writer *writer, const Term *term)
{
  write_bound(writer, term, BINDS_OR);
}

void
write_condition(Writer *writer, const Term *term)
{
  write_bool(writer, term, BINDS_AND);
}
