/* What shaders work out, which must be the same on the CPU, on GL and on GLES. */
#include <math.h>

#include "engine/materials.h"
#include "tests/shader/stage.h"

typedef struct {
  const char *members, *lines;
} Case;

/* Each is true. */
static const char *const facts[] = {
    "near(SMOOTHSTEP(1, 0, 0.25), 0.84375) AND SMOOTHSTEP(2, 2, 2) = 1 AND SMOOTHSTEP(2, 2, 1) = 0",
    "(-0.5) ^ 2 = 0.25 AND 0 ^ 0 = 1 AND (-2) ^ 3 = -8 AND POW(3, 4) = 81 AND near((-2) ^ -1, -0.5)",
    "(-2) ^ 0.5 = 0 AND 0 ^ -1 = 0 AND 0 ^ 3 = 0 AND near((4, 9) ^ 0.5, (2, 3)) AND -2 ^ 2 = -4",
    "1 / 0 = 0 AND 1 \\ 0 = 0 AND 1 MOD 0 = 0 AND (1, 2) / (0, 4) = (0, 0.5) AND 0 / 0 = 0",
    "-1 MOD 8 = 7 AND 1 MOD -8 = -7 AND -7 \\ 2 = -4 AND 21 MOD 7 = 0 AND 49 \\ 7 = 7 AND 5.5 MOD 2 = 1.5",
    "ROUND((0.5, -0.5, 2.5, 0.49999997)) = (1, -1, 3, 0) AND FLOOR(-0.5) = -1 AND CEIL(0.2) = 1",
    "SQRT(-4) = 0 AND SQR(9) = 3 AND LOG(0) = 0 AND LOG(-1) = 0 AND near(LOG(EXP(2)), 2)",
    "ASIN(2) = 0 AND ACOS(-2) = 0 AND near(ASIN(1), PI / 2) AND near(ACOS(-1), PI) AND near(ACOS(0.5), PI / 3)",
    "ATAN2(0, 0) = 0 AND near(ATAN2(-0, -1), PI) AND near(ATAN2(-1, 0), -PI / 2) AND near(ATAN(1), PI / 4)",
    "NORMALIZE((0, 0)) = (0, 0) AND near(NORMALIZE((3, 4)), (0.6, 0.8)) AND NORMALIZE(-3) = -1",
    "LENGTH((3, 4)) = 5 AND DISTANCE((1, 1), (4, 5)) = 5 AND DOT((1, 2, 3), (4, 5, 6)) = 32 AND LENGTH(-2) = 2",
    "MIN(3, 1) = 1 AND MAX((1, 5), 2) = (2, 5) AND CLAMP(5, 3, 1) = 1 AND CLAMP((-1, 9), 0, 1) = (0, 1)",
    "MIX(0, (2, 4), 0.5) = (1, 2) AND STEP(1, (0, 1, 2)) = (0, 1, 1) AND SIGN((-3, 0)) = (-1, 0)",
    "BITAND(6, 3) = 2 AND BITOR(4, 1.5) = 5 AND BITXOR(-1, 1) = -2 AND BITAND(1e20, 1) = 0",
    "near(DEG(PI), 180) AND near(RAD(180), PI) AND near(TAN(1), SIN(1) / COS(1)) AND FRACT(-0.25) = 0.75",
    "(1, 2, 3, 4).bgr = (3, 2, 1) AND ((1, 2), 3).zzxy = (3, 3, 1, 2) AND RGB((1, 2), 3).a = 1",
    "near(#FF800040, (255, 128, 0, 64) / 255) AND (1, 2) <> (1, 3) AND &HFF = 255 AND 1 - -1 = 2",
    "(2 AND 3) + (0 OR 0) + (NOT 0) + (1 < 2) + TRUE - FALSE = 4 AND 1 - (2 - 3) = 2 AND - -1 = 1",
    "RND(-0) = RND(0) AND RND((1, 2)) = RND(1, 2) AND NOISE(3, 4) = RND(3, 4) AND NOISE(7) = RND(7)",
    "near(NOISE(1.5, 2, 3), (NOISE(1, 2, 3) + NOISE(2, 2, 3)) / 2) AND NOISE(1, 2, 3) <> NOISE(1, 2, 4)",
    "OWN_SIZE = (4, 2) AND SCREEN_SIZE = (4, 2) AND PX(1, 1) = (0.25, 0.5) AND ZOOM = 1 AND CAMERA = (0, 0)",
    "OWNTEXTURE((-5, 9)) = OWNTEXTURE(0.1, 0.9) AND OWNTEXTURE(UV) = IMAGE AND TIME = 0",
};

/* Each leaves `ok` true. */
static const Case cases[] = {
    {"", "FOR i = 1 TO 4 : sum += i : NEXT\nok = sum = 10 AND i = 5"},
    {"",
     "FOR i = 0 TO 1 STEP 0.1 : n += 1 : NEXT\nFOR j = 3 TO 1 STEP -1 : n += j : NEXT\nok = n = 17"},
    {"", "last = 3\nFOR i = 1 TO last : last = 9 : n += 1 : NEXT\nok = n = 3"},
    {"USE NUMBER stride DEFAULT 0",
     "FOR i = 0 TO 1 STEP stride * ZOOM : n += 1 : NEXT\nok = n = 16384"},
    {"USE NUMBER big DEFAULT 10000",
     "FOR i = 1 TO big * ZOOM\nn += 1\nFOR j = 1 TO big : n += 1 : NEXT\nNEXT\nWHILE 1 : n = 0 : WEND\nok = n = 16384"},
    {"",
     "DO : n += 1 : LOOP UNTIL 1\nDO WHILE n < 5\nn += 1\nIF n > 2 THEN CONTINUE\nm += 1\nLOOP\nok = (n, m) = (5, 1)"},
    {"",
     "FOR i = 1 TO 9\nDO\nWHILE 1\nIF i = 3 THEN EXIT FOR\nEXIT DO\nWEND\nn = 99\nLOOP\nn += 1\nNEXT\nok = n = 2"},
    {"",
     "FOR i = 1 TO 12\nSELECT CASE i\nCASE 1, 2 : n += 1\nCASE 3 TO 9 : n += 10\nCASE IS > 11 : EXIT FOR\n"
     "CASE ELSE : n += 100\nEND SELECT\nNEXT\nok = n = 272"},
    {"", "SELECT CASE (1, 2)\nCASE (2, 1) : ok = 0\nCASE (1, 2) : ok = 1\nEND SELECT"},
    {"",
     "IF ZOOM\nFOR i = 1 TO 600 : n += 1 : NEXT\nELSE\nFOR i = 1 TO 600 : n += 2 : NEXT\nEND IF\nok = n = 600"},
    {"",
     "FOR i = 1 TO 2\nlast = before + uv * 0\nbefore = (i, 5)\nuv.x = 0\nNEXT\nok = last = (1, 5)"},
    {"", "v = (1, 2, 3)\nv.zx = v.xz\nv.g *= 4\nok = v = (3, 8, 1)"},
    {"", "before = UV\nuv = UV * 2\nok = uv = before * 2 AND IMAGE = OWNTEXTURE(before)"},
    {"",
     "FOR i = 1 TO 3 : zoom = ZOOM * 2 : NEXT\ncamera.y = 5\nok = zoom = 8 AND camera = (0, 5)"},
    {"",
     "distance = DISTANCE(1, 4)\nstep = STEP(0, distance)\nLOCAL z\nDIM w\nok = distance + step + z + w = 4"},
    {"FUNCTION twice(x)\nx *= 2\nRETURN x\nEND FUNCTION",
     "x = 1\nok = twice(x) = 2 AND twice((x, 2)) = (2, 4) AND x = 1"},
    {"FUNCTION part(x)\nIF x THEN RETURN (1, 1)\nIF x = 0 THEN EXIT FUNCTION\nEND FUNCTION",
     "ok = part(0) = (0, 0)"},
    {"FUNCTION spin()\nDO : n += 1 : LOOP\nRETURN n\nEND FUNCTION",
     "a = 0 AND spin()\nb = 1 OR spin()\nok = spin() = 16384 AND a < b"},
    {"CONST third = 1 / 4, pair = (third, 2)\nFUNCTION unused(x)\nRETURN x.y + third\nEND FUNCTION",
     "CONST inner = pair * 4\nCONST here = UV\nok = inner = (1, 8) AND here = UV"},
    {"USE NUMBER a DEFAULT 1\nUSE COLOR b DEFAULT (2, 3, 4, 5)\nUSE VECTOR c DEFAULT (6, 7, 8)\nUSE VECTOR d",
     "ok = a = 1 AND b = (2, 3, 4, 5) AND b.ab = (5, 4) AND c = (6, 7, 8) AND d = (0, 0)"},
    {"USE NUMBER filter DEFAULT 1\nFUNCTION texture2d(in, out)\nRETURN in + out\nEND FUNCTION",
     "half = 1 : sample = 2 : main = 3 : gl_x = 4 : a__b = 5 : größe = 6 : 色 = 7 : _ok = 8 : sheen_uv = 9 : v0 = 10\n"
     "ok = texture2d(half + sample + main + gl_x + a__b + größe + 色 + _ok + sheen_uv + v0, filter) = 56"},
};

/* Most literals are uniforms on GL, so that the GPU works them out and not its compiler. */
static void
assert_holds(const Case *test)
{
  g_autofree char *lines = g_strconcat(test->lines, "\nSET COLOR = (ok, ok, ok)", NULL);
  g_autoptr(Program) program = stage_load_shader(test->members, lines);
  g_autoptr(Picture) picture = stage_picture(4, 2);
  const Shader *shader = stage_shader(program);
  ShaderInputs inputs = stage_inputs(shader, picture);
  for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded =
        stage_shade(device, shader, &inputs, &(ShaderOptions){device == ON_GL});
    if (stage_pixel(shaded, 1, 1) != 0xFFFFFFFF)
      g_test_fail_printf("false on device %d: %s", device, test->lines);
  }
}

static void
test_facts(void)
{
  for (size_t i = 0; i < COUNT_OF(facts); i++) {
    g_autofree char *line = g_strconcat("ok = ", facts[i], NULL);
    assert_holds(
        &(Case){"FUNCTION near(a, b)\nRETURN DISTANCE(a, b) < 0.0002\nEND FUNCTION", line});
  }
}

static void
test_statements(void)
{
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_holds(&cases[i]);
}

static void
assert_gives(const Shader *shader, const ShaderInputs *inputs, uint32_t wanted)
{
  for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded =
        stage_shade(device, shader, inputs, &(ShaderOptions){.tunables = inputs->tunables});
    g_assert_cmphex(stage_pixel(shaded, 1, 1), ==, wanted);
  }
}

static void
assert_lines_give(const char *members, const char *lines, uint32_t wanted)
{
  g_autoptr(Program) program = stage_load_shader(members, lines);
  g_autoptr(Picture) picture = stage_picture(2, 2);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  assert_gives(stage_shader(program), &inputs, wanted);
}

static void
test_result(void)
{
  assert_lines_give("", "IF UV.x > 2 THEN SET COLOR = #FF0000", 0x10108AFF);
  assert_lines_give(
      "", "SET COLOR = #FF0000\nSET COLOR = (-1, 2, 0.2)\nIF UV.x THEN RETURN\nSET COLOR = #000000",
      0x00FF33FF);
  assert_lines_give("USE NUMBER big DEFAULT 1e30", "SET COLOR = (SIN(big * big), big * big, 0, 1)",
                    0x00FF00FF);
}

static void
test_edge_cases_from_parameters(void)
{
  assert_lines_give("USE NUMBER one DEFAULT 1\nUSE NUMBER zero DEFAULT 0\nUSE NUMBER two DEFAULT 2",
                    "SET COLOR = (SMOOTHSTEP(one, zero, 0.25), (-one / two) ^ two, zero ^ zero)",
                    0xD740FFFF);
}

static void
test_division_by_a_slider_at_zero(void)
{
  assert_lines_give(
      "USE NUMBER size DEFAULT 0",
      "FOR i = 1 TO 4 : sum += (UV / size + UV MOD size + 0.2) / 4 : NEXT\nSET COLOR = (sum, 1)",
      0x3333FFFF);
}

static uint32_t
pcg(uint32_t v)
{
  uint32_t s = v * 747796405U + 2891336453U, w = ((s >> ((s >> 28) + 4)) ^ s) * 277803737U;
  return (w >> 22) ^ w;
}

static uint32_t
bits(int number)
{
  return ((union {
           float number;
           uint32_t bits;
         }){(float)number})
      .bits;
}

static void
test_rnd_far_from_zero(void)
{
  g_autoptr(Program) program = stage_load_shader(
      "",
      "cell = FLOOR(UV * 16) + 100000\nSET COLOR = (FLOOR(RND(cell.x, cell.y) * (256, 65536, 16777216)) MOD 256) / 255");
  g_autoptr(Picture) picture = stage_picture(16, 16);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  for (Device device = ON_CPU; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shaded = stage_shade(device, stage_shader(program), &inputs, NULL);
    for (int i = 0; i < 256; i++)
      g_assert_cmphex(stage_pixel(shaded, i % 16, i / 16), ==,
                      pcg(bits(100000 + i % 16) + pcg(bits(100000 + i / 16))) | 0xFF);
  }
}

static void
test_clock_after_three_days(void)
{
  g_autoptr(Program) program =
      stage_load_shader("", "SET COLOR = (SIN(TIME * 3) * 0.5 + 0.5, 0, 0)");
  g_autoptr(Picture) picture = stage_picture(1, 1);
  const Shader *shader = stage_shader(program);
  ShaderInputs inputs = stage_inputs(shader, picture);
  g_assert_true(shader->reads_time);

  /* The last seconds before the clock starts over are its least precise. */
  for (int frame = 3599 * 60; frame < 3600 * 60; frame++) {
    inputs.time = shader_time(72 * 3600 * 60 + frame);
    g_autoptr(Picture) shaded = stage_shade(ON_GL + frame % 2, shader, &inputs, NULL);
    g_assert_cmpfloat_with_epsilon(shaded->pixels[0], (sin(frame / 20.0) * 0.5 + 0.5) * 255, 1);
  }
}

static void
test_images(void)
{
  g_autoptr(Program) program =
      stage_load_shader("USE IMAGE none\nUSE IMAGE other DEFAULT \"layer 2\"",
                        "SET COLOR = TEXTURE(other, 2, 0.3) + TEXTURE(none, UV)");
  g_autoptr(Picture) picture = stage_picture(2, 2);
  g_autoptr(Picture) other = stage_picture(8, 8);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  inputs.images[1] = (ShaderPicture){other->pixels, 8, 8};
  assert_gives(stage_shader(program), &inputs, stage_pixel(other, 7, 2));
}

static Constant
read_tunable(void *context, const Parameter *tunable)
{
  return (Constant){KINDS_NUMBER, {0.4}};
}

static void
test_top_level_names(void)
{
  g_autoptr(Program) program = stage_load(
      "CONST tint = (0.2, 1)\nUSE NUMBER level DEFAULT 1\n"
      "FUNCTION halve(x)\nRETURN x / 2\nEND FUNCTION\n"
      "SHADER \"s\"\nWHEN DRAWING\nSET COLOR = (tint, halve(level))\nEND WHEN\nEND SHADER\n",
      NULL);
  g_autoptr(Picture) picture = stage_picture(2, 2);
  ShaderInputs inputs = stage_inputs(stage_shader(program), picture);
  inputs.tunables.read = read_tunable;
  assert_gives(stage_shader(program), &inputs, 0x33FF33FF);
}

static void
test_uv_on_a_sheet_frame(void)
{
  g_autoptr(Program) program =
      stage_load_shader("", "SET COLOR = (STEP(0.5, UV.x), IMAGE.g, OWNTEXTURE(UV - PX(1, 0)).a)");
  g_autoptr(Picture) sheet = stage_picture(64, 16);
  Scene *scene = scene_new();
  Look look = LOOK_PLAIN;
  look.shading.material = material_for_shader(stage_shader(program), &(ShaderOptions){0});
  draw_image(&(Pen){scene}, scene_add_image(scene, sheet, NULL), &(Box){32, 0, 16, 16}, &look);
  Composition composition = {{{.visible = true, .alpha = 1}}};
  for (Device device = ON_GL; device < DEVICE_COUNT; device++) {
    g_autoptr(Picture) shot = scene_capture(scene, stage_gpu(device), &composition, 1, NULL);
    for (int x = 0; x < 16; x++)
      g_assert_cmphex(stage_pixel(shot, x, 3), ==,
                      (x < 8 ? 0 : 0xFF000000) | (x ? 0xFF00 : 0) | 0x3000FF);
  }
  material_unref(look.shading.material);
  scene_free(scene);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shader/values/facts", test_facts);
  g_test_add_func("/shader/values/statements", test_statements);
  g_test_add_func("/shader/values/result", test_result);
  g_test_add_func("/shader/values/edge-cases-from-parameters", test_edge_cases_from_parameters);
  g_test_add_func("/shader/values/division-by-a-slider-at-zero", test_division_by_a_slider_at_zero);
  g_test_add_func("/shader/values/rnd-far-from-zero", test_rnd_far_from_zero);
  g_test_add_func("/shader/values/clock-after-three-days", test_clock_after_three_days);
  g_test_add_func("/shader/values/images", test_images);
  g_test_add_func("/shader/values/top-level-names", test_top_level_names);
  g_test_add_func("/shader/values/uv-on-a-sheet-frame", test_uv_on_a_sheet_frame);
  return stage_run();
}
