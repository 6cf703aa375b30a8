#include "tests/graph/random-shader.h"

typedef struct {
  char name[16];
  int width;
  gboolean is_variable;
} Known;

typedef struct {
  GRand *chance;
  GString *text;
  GArray *known;
  const char *line_end, *indent;
  int depth, notes;
  gboolean has_function;
} Writer;

#define PICK(writer, ...) \
  (((const char *[]){__VA_ARGS__})[roll(writer, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))])

static int
roll(Writer *writer, int sides)
{
  return g_rand_int_range(writer->chance, 0, sides);
}

static const Known *
any_known(Writer *writer)
{
  return &g_array_index(writer->known, Known, roll(writer, (int)writer->known->len));
}

static void write_value(Writer *writer, int width, int depth);

/* In `form`, a digit after @ stands for a value of that width, and @w for one of `width`. */
static void
write_form(Writer *writer, const char *form, int width, int depth)
{
  for (; *form; form++) {
    if (*form != '@') {
      g_string_append_c(writer->text, *form);
      continue;
    }
    form++;
    write_value(writer, *form == 'w' ? width : *form - '0', depth);
  }
}

static void
write_leaf(Writer *writer, int width)
{
  static const char *const literals[][3] = {{"0.5", "2", "-1.0"},
                                            {"(1, 2)", "(0.5,-0.25)", "OWN_SIZE"},
                                            {"(1, 0.5, 0)", "IMAGE.bgr", "(0, 0, 1)"},
                                            {"#FF8000", "RGB(0, 1, .5)", "RGBA(1, 1, 1, 0.5)"}};
  const Known *known = any_known(writer);
  if (known->width < width || roll(writer, 5) == 0)
    g_string_append(writer->text, literals[width - 1][roll(writer, 3)]);
  else if (known->width == width)
    g_string_append(writer->text, known->name);
  else
    g_string_append_printf(writer->text, "%s.%.*s", known->name, width, PICK(writer, "xyz", "grb"));
}

static void
write_value(Writer *writer, int width, int depth)
{
  if (depth == 0 || roll(writer, 4) == 0) {
    write_leaf(writer, width);
    return;
  }
  const char *form =
      roll(writer, 3)
          ? PICK(writer, "@w + @w", "@w*@1", "(@w - @w) / 2", "SIN(@w)", "MIX(@w, @w, @1)", "-(@w)",
                 "fract( @w )", "(@w)MOD 3", "MAX(@w, @1)", "ABS(@w) ^ 2", "((@w))")
      : width == 1 ? PICK(writer, "LENGTH(@2)", "((@1) > (@1))", "(NOT(@1))", "OWNTEXTURE(@2).g",
                          "(@4).rgb.b", "FRACTAL(@2 * 3, 2)", "RAMP(@1, [0, 2, 1])")
      : width == 2 ? PICK(writer, "(@1, @1)", "PX(@1, @1)")
      : width == 3 ? PICK(writer, "(@2, @1)", "(@4).rgb")
                   : PICK(writer, "OWNTEXTURE(@2)", "RGBA(@3, @1)", "RGB(@1, @1, @1)");
  g_autofree char *broken = g_strdup_printf("(@w +%s   @w)", writer->line_end);
  int special = roll(writer, 16);
  write_form(writer,
             special == 0                           ? broken
             : special == 1 && writer->has_function ? "bend(@w)"
                                                    : form,
             width, depth - 1);
}

static void
start_line(Writer *writer)
{
  for (int i = 0; i < writer->depth; i++)
    g_string_append(writer->text, writer->indent);
}

static void
end_line(Writer *writer)
{
  if (roll(writer, 6) == 0)
    g_string_append_printf(writer->text, "  ' note %d.", writer->notes++);
  g_string_append(writer->text, writer->line_end);
  if (roll(writer, 8) == 0)
    g_string_append(writer->text, writer->line_end);
  if (roll(writer, 6) == 0) {
    start_line(writer);
    g_string_append_printf(writer->text, "' note %d.%s", writer->notes++, writer->line_end);
  }
}

static void
write_line(Writer *writer, const char *form, int width)
{
  start_line(writer);
  write_form(writer, form, width, 2);
  end_line(writer);
}

static Known
new_known(Writer *writer, int width, gboolean is_variable)
{
  Known known = {.width = width, .is_variable = is_variable};
  g_snprintf(known.name, sizeof known.name, "%s%u", PICK(writer, "v", "Größe", "sum"),
             writer->known->len);
  return known;
}

static void
write_assignment(Writer *writer)
{
  Known known = *any_known(writer);
  gboolean is_new = !known.is_variable || roll(writer, 3) > 0;
  if (is_new)
    known = new_known(writer, 1 + roll(writer, 2) * roll(writer, 4), TRUE);
  gboolean is_partial = !is_new && known.width > 1 && roll(writer, 3) == 0;
  g_string_append_printf(writer->text, "%s%s%s %s ",
                         is_new ? PICK(writer, "", "", "", "", "LET ", "LOCAL ") : "", known.name,
                         is_partial ? ".y" : "", is_new ? "=" : PICK(writer, "=", "=", "+=", "*="));
  write_value(writer, is_partial ? 1 : known.width, roll(writer, 4));
  if (is_new)
    g_array_append_val(writer->known, known);
}

static void write_statement(Writer *writer);

static void
write_block(Writer *writer, const char *head, const char *tail)
{
  write_line(writer, head, 0);
  writer->depth++;
  for (int count = roll(writer, 3); count > 0; count--)
    write_statement(writer);
  writer->depth--;
  if (tail)
    write_line(writer, tail, 0);
}

static void
write_statement(Writer *writer)
{
  switch (roll(writer, writer->depth > 3 ? 12 : 19)) {
  case 0: write_line(writer, "SET COLOR = @4", 0); break;
  case 1: write_line(writer, "IF (@1) > 0.5 THEN SET COLOR = @3", 0); break;
  case 12: write_block(writer, "IF (@1) < (@1) THEN", "END IF"); break;
  case 13: write_block(writer, "FOR i = 1 TO 3", "NEXT i"); break;
  case 14:
    write_line(writer, "SELECT CASE FLOOR(@1)", 0);
    write_block(writer, "CASE 0 TO 1", NULL);
    write_block(writer, "CASE ELSE", "END SELECT");
    break;
  case 16:
    write_block(writer, "IF (@1) < 1", NULL);
    write_block(writer, "ELSEIF (@1) > 0", NULL);
    write_block(writer, "ELSE", "END IF");
    break;
  case 17:
    write_block(writer, "FOR k = 1 TO 3", NULL);
    write_line(writer, "IF (@1) > k THEN EXIT FOR", 0);
    write_block(writer, "", "NEXT");
    break;
  case 18: write_block(writer, "DO", "LOOP UNTIL ABS(@1) >= 0"); break;
  case 15: write_line(writer, "uv = UV * 2 + @2", 0); break;
  default:
    start_line(writer);
    write_assignment(writer);
    if (roll(writer, 8) == 0) {
      g_string_append(writer->text, " : ");
      write_assignment(writer);
    }
    end_line(writer);
  }
}

static void
write_member(Writer *writer)
{
  static const struct {
    const char *before, *after;
    int width;
  } forms[] = {{"USE NUMBER", "DEFAULT 0.5 FROM 0 TO 1", 1},
               {"USE NUMBER", "", 1},
               {"USE COLOR", "DEFAULT #336699", 4},
               {"USE VECTOR", "DEFAULT (1, 2)", 2},
               {"CONST", "= 1 + 2 * 3", 1}};
  int choice = roll(writer, G_N_ELEMENTS(forms));
  Known known = new_known(writer, forms[choice].width, FALSE);
  g_autofree char *line =
      g_strjoin(" ", forms[choice].before, known.name, forms[choice].after, NULL);
  write_line(writer, line, 0);
  g_array_append_val(writer->known, known);
}

char *
random_shader(GRand *chance)
{
  static const Known given[] = {{"UV", 2}, {"IMAGE", 4}, {"TIME", 1}, {"outer", 1}};
  Writer writer = {chance, g_string_new(""), g_array_new(FALSE, FALSE, sizeof(Known))};
  writer.line_end = PICK(&writer, "\n", "\n", "\r\n");
  writer.indent = PICK(&writer, "    ", "  ", "\t");
  g_array_append_vals(writer.known, given, G_N_ELEMENTS(given));

  write_line(&writer, "CONST outer = 3", 0);
  write_line(&writer, "SHADER \"test\"", 0);
  writer.depth = 1;
  for (int count = roll(&writer, 4); count > 0; count--)
    write_member(&writer);
  if ((writer.has_function = roll(&writer, 3) == 0)) {
    write_line(&writer, "FUNCTION bend(x)", 0);
    write_line(&writer, "  y = x * x", 0);
    write_line(&writer, "  RETURN y + TIME", 0);
    write_line(&writer, "END FUNCTION", 0);
  }
  if (roll(&writer, 4) == 0) {
    write_line(&writer, "WHEN DRAWING early", 0);
    write_line(&writer, "  SET COLOR = @4", 0);
    write_line(&writer, "END WHEN", 0);
  }
  write_line(&writer, "WHEN DRAWING", 0);
  writer.depth = 2;
  for (int count = roll(&writer, 8); count > 0; count--)
    write_statement(&writer);
  if (roll(&writer, 5))
    write_line(&writer, "SET COLOR = @4", 0);
  writer.depth = 1;
  write_line(&writer, "END WHEN", 0);
  g_string_append_printf(writer.text, "END SHADER%sPRINT outer", writer.line_end);
  g_array_unref(writer.known);
  return g_string_free(writer.text, FALSE);
}
