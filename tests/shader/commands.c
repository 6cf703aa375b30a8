/* sheen shade, probe and glsl. */
#include "tests/shader/stage.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

static const char program[] = "USE NUMBER top DEFAULT 0\n"
                              "SHADER \"Tint\"\n"
                              "    USE NUMBER part DEFAULT 0\n"
                              "    USE IMAGE other DEFAULT \"last frame\"\n"
                              "    WHEN DRAWING\n"
                              "        Place = FLOOR(UV * OWN_SIZE * ZOOM)\n"
                              "        red = TIME / part\n"
                              "        SET COLOR = (red, TEXTURE(other, UV).g, top, IMAGE.a)\n"
                              "    END WHEN\n"
                              "END SHADER\n"
                              "LOADIMG \"green.png\", \"green\"\n"
                              "LOADSHADER \"toy.glsl\", \"toy\"\n";

static void
write_image(const char *path, int side, const uint8_t color[4])
{
  g_autoptr(Picture) picture = picture_new(side, side);
  Buffer png = {0};
  for (int i = 0; i < side * side; i++)
    memcpy(picture_at(picture, i % side, i / side), color, 4);
  picture_encode_png(picture, &png);
  g_assert_true(g_file_set_contents(path, png.data, (gssize)png.size, NULL));
  buffer_free(&png);
}

static void
enter_project(void)
{
  command_write("main.bas", program);
  command_write("toy.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }\n");
  command_write("bad.bas", "LOADSHADER \"bad.glsl\", \"bad\"\n");
  command_write("bad.glsl", "@fs fs\nout vec4 c;\nvoid main() {\n  c = oops;\n}\n@end\n");
  write_image("in.png", 4, (uint8_t[]){255, 51, 0, 102});
  write_image("green.png", 1, (uint8_t[]){0, 255, 0, 255});
}

static void
test_shade(void)
{
  enter_project();
  g_assert_cmpint(
      command_status(
          "shade . tint in.png out.png --scale 3 --time 3601 --set part=5 --set top=0.4 --set other=green"),
      ==, 0);
  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true(g_file_get_contents("out.png", &bytes, &size, NULL));
  g_autoptr(Picture) picture = picture_decode(bytes, size, "", NULL);
  g_assert_cmpint(picture->width, ==, 12);
  g_assert_cmphex(stage_pixel(picture, 11, 11), ==, 0x33FF6666);
}

static void
test_probe(void)
{
  enter_project();
  g_assert_cmpint(command_status("probe main.bas tint in.png 3 1"), ==, 0);
  g_assert_cmpstr(command_output, ==, "Place = (3, 1)\nred = 0\nCOLOR = (0, 0.2, 0, 0.4)\n");
  g_assert_true(g_str_has_prefix(command_errors, "main.bas:7:15: warning: division by zero"));
}

static void
test_glsl(void)
{
  enter_project();
  g_assert_cmpint(command_status("glsl main.bas tint --sprite"), ==, 0);
  g_assert_true(g_str_has_prefix(command_output, "#version "));
  g_assert_nonnull(strstr(command_output, "v_red = sheen_divide(sheen_time, p_part);"));
}

static void
test_refusals(void)
{
  static const struct {
    const char *arguments;
    int status;
    const char *words;
  } cases[] = {
      {"glsl . tnit", 1, "Did you mean “tint”?"},
      {"glsl . something", 1, "It has: "},
      {"shade bad.bas bad in.png out.png", 1, "bad.glsl:4:7: error: "},
      {"shade . tint main.bas out.png", 1, "main.bas"},
      {"shade . tint none.png out.png", 1, "none.png"},
      {"shade . tint in.png none/out.png", 1, "“out.png” cannot be written"},
      {"shade . tint in.png out.png --set other=none", 1, "no LOADIMG line"},
      {"shade . tint in.png out.png --set prat=1", 2, "Did you mean “part”?"},
      {"shade . tint in.png out.png --time soon", 2, "--time"},
      {"shade . tint in.png out.png --scale 0", 2, "--scale"},
      {"probe . tint in.png 4 0", 2, "from 0 to 3"},
      {"probe . toy in.png 0 0", 1, "GLSL"},
  };
  enter_project();
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    if (command_status(cases[i].arguments) != cases[i].status ||
        !strstr(command_errors, cases[i].words))
      g_error("sheen %s said: %s", cases[i].arguments, command_errors);
  g_assert_false(g_file_test("out.png", G_FILE_TEST_EXISTS));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/shader/commands/shade", test_shade);
  scratch_add("/shader/commands/probe", test_probe);
  scratch_add("/shader/commands/glsl", test_glsl);
  scratch_add("/shader/commands/refusals", test_refusals);
  return g_test_run();
}
