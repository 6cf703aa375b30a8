/* Whole effects are built in the graph from an empty shader, with no code typed. */
#include "tests/window/desk-graph.h"

#define EMPTY GRAPH_PROGRAM("", "        SET COLOR = IMAGE\n")
#define RESULT "Input color of SET COLOR"

enum { ORANGE = 0xC86432 };

static void
test_dissolve(void)
{
  desk_open_graph(EMPTY);
  desk_insert(RESULT, "cut out");
  DESK_WAIT(desk_game_pixel(12, 100) != ORANGE && desk_game_pixel(316, 100) == ORANGE);
  desk_grow("Input mask of cut", "noise");
  desk_grow("Output of cut", "edge glow");
  desk_wire("Output of noise", "Input mask of glowing");
  desk_use_menu("Input level of cut", "Turn into a Parameter");
  desk_wire("Output of level", "Input level of glowing");
  desk_use_menu("Input width of glowing", "Turn into a Parameter");
  g_assert_cmpint(desk_count_gestures(), <=, 12);

  g_assert_true(GTK_IS_SCALE(desk_find("level")) && GTK_IS_SCALE(desk_find("width")));
  desk_assert_all_named();
  desk_expect_picture_of(GRAPH_PROGRAM("", "above = FRACTAL(UV * 8, 4) - 0.45\n"
                                           "lit = MIX(#FFB428, IMAGE, SMOOTHSTEP(0, 0.1, above))\n"
                                           "SET COLOR = RGBA(lit.rgb, above >= 0)\n"));
}

static void
test_fire(void)
{
  desk_open_graph(EMPTY);
  desk_add_node("noise");
  desk_grow("Input uv of noise", "scroll");
  desk_grow("Output of noise", "multiply");
  desk_grow("Input factor of scaled", "gradient");
  desk_grow("Output of scaled", "color ramp");
  desk_wire("Output of ramp", RESULT);

  /* A stop is added in the middle of the gradient, and dragged toward its start. */
  const char *before = desk_text();
  desk_click("Input gradient of ramp");
  GtkWidget *stops = desk_find("Stops");
  double width = gtk_widget_get_width(stops), middle = gtk_widget_get_height(stops) / 2.0;
  desk_drag(stops, width * 0.52, middle, width * 0.45, middle);
  g_assert_nonnull(strstr(desk_text(), "[0, 0.35, 0.45, 0.7, 1]"));
  desk_press("Escape");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, before);

  desk_expect_picture_of(GRAPH_PROGRAM(
      "", "heat = FRACTAL((UV + (0, TIME * 0.3)) * 8, 4) * UV.y\n"
          "SET COLOR = RAMP(heat, [#000000, #C81E00, #FFB400, #FFFFE6], [0, 0.35, 0.7, 1])\n"));
}

static void
test_two_pass_bloom(void)
{
  desk_open_graph(EMPTY);
  desk_grow("Output of IMAGE", "bright parts");
  desk_use_menu("Node bright", "Make a Pass");
  desk_grow("Output of bright_pass", "blur");
  desk_insert(RESULT, "blend: add");
  desk_wire("Output of blurred", "Input top of added");
  desk_wire("Output of IMAGE", "Input base of added");

  const Shader *shader = program_find_shader(sheen_session_get_program(desk_session()), "fx");
  g_assert_cmpuint(shader->pass_count, ==, 1);
  /* The orange stripes' red spreads into the blue ones, and less so into their middles. */
  DESK_WAIT(desk_game_pixel(16, 100) >> 16 > 0x30);
  g_assert_cmpuint(desk_game_pixel(19, 100) >> 16, <, desk_game_pixel(16, 100) >> 16);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/graph-effects/dissolve", test_dissolve);
  desk_add("/graph-effects/fire", test_fire);
  desk_add("/graph-effects/two-pass-bloom", test_two_pass_bloom);
  return desk_run();
}
