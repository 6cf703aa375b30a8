/* Which shaders may be run once for each own pixel, rather than for each output pixel. */
#include "stage.h"

static void
test_fine_reads(void)
{
  static const struct {
    const char *lines;
    bool is_even;
  } cases[] = {
      {"SET COLOR = IMAGE.bgra * SIN(TIME)", true},
      {"SET COLOR = OWNTEXTURE(UV) + OWNTEXTURE(UV - PX(1, -2))", true},
      {"SET COLOR = OWNTEXTURE(PX(FLOOR(TIME), 0) + UV)", true},
      {"SET COLOR = (FLOOR(UV * SCREEN_SIZE) / FLOOR(OWN_SIZE * UV), 0, 1)", true},
      {"SET COLOR = (UV, 0, 1)", false},
      {"SET COLOR = OWNTEXTURE(UV + PX(0.5, 0))", false},
      {"SET COLOR = OWNTEXTURE(UV + PX(TIME, 0))", false},
      {"SET COLOR = OWNTEXTURE(UV + PX(FLOOR(UV.y * 99), 0))", false},
      {"SET COLOR = OWNTEXTURE(UV * PX(1, 1))", false},
      {"SET COLOR = (FLOOR(UV * SCREEN_SIZE * ZOOM), 0, 1)", false},
      {"SET COLOR = (FRACT(UV * SCREEN_SIZE), 0, 1)", false},
      {"uv = UV * 2 : SET COLOR = OWNTEXTURE(uv)", false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].lines);
    g_autoptr(Program) program = stage_load_shader("", cases[i].lines);
    g_assert_true((stage_shader(program)->fine_reads == 0) == cases[i].is_even);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/grain/fine-reads", test_fine_reads);
  return stage_run();
}
