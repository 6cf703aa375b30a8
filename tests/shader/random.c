/* Random shaders must compile on GL and GLES, and give the CPU's picture there.
 *
 * So that every pixel can be compared, all that decides a branch is exact: numbers are eighths from
 * -8 to 8. The built-ins that round come in only at the end, where a small error stays small. */
#include "tests/shader/stage.h"

#define PICK(maker, array) (array)[pick(maker, COUNT_OF(array))]

enum { FUNCTION_COUNT = 2 };

typedef struct {
  GRand *chance;
  GString *text;
  int functions; /* how many may be called */
  GPtrArray *loops;
} Maker;

/* By width. */
static const char *const variables[][2] = {
    {0}, {"half", "main"}, {"in", "a__b"}, {"vec3", "größe"}, {"gl_x", "out"}};

static void write_value(Maker *maker, int width, int depth);
static void write_block(Maker *maker, int depth);

static int
pick(Maker *maker, size_t count)
{
  return g_rand_int_range(maker->chance, 0, (int)count);
}

/* In the pattern, @ is a value of that width, ? is either that or a number, and # is a number. */
static void
write_pattern(Maker *maker, const char *pattern, int width, int depth)
{
  for (; *pattern; pattern++) {
    if (strchr("@?#", *pattern))
      write_value(maker, *pattern == '#' || (*pattern == '?' && pick(maker, 2)) ? 1 : width,
                  depth - 1);
    else
      g_string_append_c(maker->text, *pattern);
  }
}

static void
write_swizzle(Maker *maker, int width, int depth)
{
  int whole = 2 + pick(maker, 3);
  write_pattern(maker, "(@).", whole, depth);
  for (int i = 0; i < width; i++)
    g_string_append_c(maker->text, "xyzwrgba"[pick(maker, whole) + 4 * pick(maker, 2)]);
}

static void
write_leaf(Maker *maker, int width)
{
  if (pick(maker, 3))
    g_string_append(maker->text, variables[width][pick(maker, 2)]);
  else if (width == 1)
    g_string_append_printf(maker->text, "%g", (pick(maker, 33) - 16) / 8.0);
  else
    g_string_append_printf(maker->text, "knob.%.*s", width, "wxyz");
}

static void
write_value(Maker *maker, int width, int depth)
{
  static const char *const patterns[] = {"(@ + ?)",        "(? - @)",           "-@",
                                         "fit(@ * ?)",     "(@ MOD ?)",         "fit(? \\ @)",
                                         "ABS(@)",         "SIGN(@)",           "FLOOR(@)",
                                         "CEIL(@)",        "ROUND(@)",          "FRACT(@)",
                                         "MIN(@, ?)",      "MAX(?, @)",         "STEP(?, @)",
                                         "CLAMP(@, ?, ?)", "fit(MIX(?, @, ?))", "BITAND(@, ?)",
                                         "BITXOR(?, @)",   "BITOR(@, @)",       "fit((@) ^ 2)"};
  static const char *const numbers[] = {
      "(@ = @)",        "(@ <> @)",           "(# < # OR # >= #)", "(NOT # AND # <= #)",
      "fit(DOT(@, ?))", "fit(RND(#, #) * 8)", "(# > # = #)"};
  int kind = depth > 0 ? pick(maker, 10) : 0;
  if (kind == 0) {
    write_leaf(maker, width);
  } else if (kind == 1) {
    write_swizzle(maker, width, depth);
  } else if (kind == 2 && maker->functions) {
    g_string_append_printf(maker->text, "work%d", pick(maker, maker->functions));
    write_pattern(maker, "(@, #)", width, 1);
  } else if (kind <= 4 && width > 1) {
    write_pattern(maker, pick(maker, 2) ? "(@, #)" : "(#, @)", width - 1, depth);
  } else if (kind <= 4) {
    write_pattern(maker, PICK(maker, numbers), 1 + pick(maker, 4), depth);
  } else {
    write_pattern(maker, PICK(maker, patterns), width, depth);
  }
}

static void
write_loop(Maker *maker, int depth)
{
  static const char *const loops[][3] = {
      {"FOR", "last = #\nstride = #\nFOR i = # TO last STEP stride\n", "NEXT\n"},
      {"FOR", "FOR j = 1 TO 3\n", "NEXT\n"},
      {"WHILE", "WHILE # < #\n", "WEND\n"},
      {"DO", "DO\n", "LOOP UNTIL #\n"}};
  const char *const *loop = PICK(maker, loops);
  write_pattern(maker, loop[1], 1, 2);
  g_ptr_array_add(maker->loops, (void *)loop[0]);
  write_block(maker, depth - 1);
  g_ptr_array_remove_index(maker->loops, maker->loops->len - 1);
  write_pattern(maker, loop[2], 1, 2);
}

static void
write_choice(Maker *maker, int depth)
{
  static const char *const choices[][4] = {
      {"IF #\n", "ELSEIF # > #\n", "ELSE\n", "END IF\n"},
      {"SELECT CASE #\nCASE #, # TO #\n", "CASE IS < #\n", "CASE ELSE\n", "END SELECT\n"}};
  const char *const *choice = PICK(maker, choices);
  for (int i = 0; i < 3; i++) {
    if (i > 0 && pick(maker, 2))
      continue;
    write_pattern(maker, choice[i], 1, 2);
    write_block(maker, depth - 1);
  }
  g_string_append(maker->text, choice[3]);
}

static void
write_block(Maker *maker, int depth)
{
  for (int count = 1 + pick(maker, 3); count > 0; count--) {
    int kind = pick(maker, depth > 0 ? 6 : 4), width = 1 + pick(maker, 4);
    if (kind == 5) {
      write_loop(maker, depth);
    } else if (kind == 4) {
      write_choice(maker, depth);
    } else if (kind == 3 && maker->loops->len) {
      write_pattern(maker, "IF # > # THEN ", 1, 2);
      const char *loop = maker->loops->pdata[pick(maker, maker->loops->len)];
      g_string_append_printf(maker->text, pick(maker, 3) ? "EXIT %s\n" : "CONTINUE\n", loop);
    } else {
      bool is_partial = kind == 2 && width < 4;
      g_string_append(maker->text, variables[is_partial ? 4 : width][pick(maker, 2)]);
      g_string_append_printf(maker->text, "%.*s", is_partial ? width + 1 : 0, ".agr");
      write_pattern(maker, " = fit(@)\n", width, 4);
    }
  }
}

static void
write_start(Maker *maker, const char *seed)
{
  g_string_append_printf(
      maker->text,
      "half = %s\nin = FLOOR(UV * 16) / 4 - 2\nmain = in.y\na__b = in.yx + half\n"
      "vec3 = (in, half)\ngröße = (main, a__b)\ngl_x = (in, a__b)\nout = knob\n",
      seed);
}

static char *
make_shader(guint32 seed)
{
  static const char *const endings[] = {"@ / ?",
                                        "(?) ^ (@)",
                                        "SQRT(@)",
                                        "EXP(@)",
                                        "LOG(@)",
                                        "SIN(@)",
                                        "COS(@)",
                                        "TAN(@)",
                                        "ASIN(@)",
                                        "ACOS(@)",
                                        "ATAN2(@, ?)",
                                        "SMOOTHSTEP(?, ?, @)",
                                        "NORMALIZE(@)",
                                        "DEG(@) * RAD(?)",
                                        "(LENGTH(@), DISTANCE(@, ?), NOISE(@))",
                                        "(NOISE(#), NOISE(#, #), RND(#))",
                                        "OWNTEXTURE(UV + PX(#, #)).rgb"};
  Maker maker = {g_rand_new_with_seed(seed), g_string_new("SHADER \"s\"\n"), 0, g_ptr_array_new()};
  g_string_append(
      maker.text,
      "USE NUMBER unused\nUSE COLOR knob DEFAULT (0.5, -2, 3.25, 0)\n"
      "FUNCTION fit(x)\nRETURN FRACT(FLOOR(x * 8) * 0.0078125 + 0.5) * 16 - 8\nEND FUNCTION\n");
  for (; maker.functions < FUNCTION_COUNT; maker.functions++) {
    g_string_append_printf(maker.text, "FUNCTION work%d(any, number)\n", maker.functions);
    write_start(&maker, "fit(number)");
    int callable = maker.functions;
    maker.functions = 0;
    write_block(&maker, callable);
    write_pattern(&maker, "IF # THEN RETURN fit(any)\nRETURN fit(any + #)\nEND FUNCTION\n", 1, 2);
    maker.functions = callable;
  }

  g_string_append(maker.text, "WHEN DRAWING\n");
  write_start(&maker, "FLOOR(UV.x * 16) / 8");
  write_block(&maker, 3);
  g_string_append(
      maker.text,
      "exact = FRACT((half + main + (in + a__b, 0) + vec3 + größe + gl_x.xyz + out.wzy) / 4)\n"
      "SET COLOR = exact * 0.5 + 0.25 + 0.15 * ATAN(");
  write_pattern(&maker, PICK(&maker, endings), 3, 2);
  g_string_append(maker.text, ")\nEND WHEN\nEND SHADER\n");
  g_rand_free(maker.chance);
  g_ptr_array_unref(maker.loops);
  return g_string_free(maker.text, FALSE);
}

static void
test_random_shaders(void)
{
  g_autoptr(Picture) picture = stage_picture(8, 8);
  for (guint32 seed = 1; seed <= (g_test_thorough() ? 300 : 14); seed++) {
    g_autofree char *text = make_shader(seed);
    g_autoptr(Program) program = stage_load(text, NULL);
    const Shader *shader = stage_shader(program);
    ShaderInputs inputs = stage_inputs(shader, picture);
    g_autoptr(Picture) wanted = stage_shade(ON_CPU, shader, &inputs, NULL);
    for (Device device = ON_GL; device < DEVICE_COUNT; device++) {
      g_autoptr(Picture) shaded =
          stage_shade(device, shader, &inputs, &(ShaderOptions){(seed + device) % 2});
      int count = stage_count_differences(wanted, shaded, 1);
      if (count == 0)
        continue;
      g_test_message("seed %u differs in %d pixels on device %d:\n%s", seed, count, device, text);
      g_test_fail();
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shader/random", test_random_shaders);
  return stage_run();
}
