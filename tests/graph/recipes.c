/* Everything in the node list: it can be added, is known again, and takes the wires it is offered
 * for. */
#include "engine/engine.h"
#include "tests/graph/bench.h"

static const char members[] = "USE IMAGE paper DEFAULT \"last frame\"";
static const char lines[] =
    "number = UV.x\npair = UV\ntriple = IMAGE.rgb\ncolor4 = IMAGE\n"
    "reader = RGBA(triple, number) * color4 + OWNTEXTURE(pair) + TEXTURE(paper, (0, 0)) * 2\n"
    "SET COLOR = reader";

static void
test_known_again(void)
{
  g_autoptr(Bench) first = bench_new_shader(members, lines);
  GraphPalette *palette = graph_palette_new(first->graph);
  int recipes = 0;
  EACH_ITEM (PaletteItem, item, &palette->items) {
    if (!palette_can_stand_in(first->graph, item, GRAPH_NONE))
      continue;
    g_assert_true(item->title[0] && g_str_has_suffix(item->help, "."));
    bench_apply(first, graph_add(first->graph, item, NULL, GRAPH_NONE, &first->change));
    uint64_t key = first->change.focus;
    g_assert_cmpint(graph_find(first->graph, key), !=, GRAPH_NONE);

    /* With nothing but the text to go by. */
    g_autoptr(Bench) again = bench_new(first->text->str);
    if (item->kind == PALETTE_RECIPE) {
      const GraphNode *node = graph_node(again->graph, graph_find(again->graph, key));
      g_assert_cmpstr(node->subtitle, ==, item->title);
      g_assert_false(node->can_open);
      recipes++;
    }
    g_autoptr(Bench) fresh = bench_new_shader(members, lines);
    g_string_assign(first->text, fresh->text->str);
    bench_rebuild(first);
  }
  g_assert_cmpint(recipes, >=, 100);
  graph_palette_free(palette);
}

static void
test_offers_take_the_wire(void)
{
  g_autoptr(Bench) bench = bench_new_shader(members, lines);
  bench_open_all(bench);
  const Graph *graph = bench->graph;
  GraphPalette *palette = graph_palette_new(graph);
  static const char *const sources[] = {"number", "pair", "triple", "color4", "paper", "IMAGE"};
  static const char *const inlets[][2] = {{"With Alpha", "rgb"},  {"With Alpha", "alpha"},
                                          {"Tint", "tint"},       {"Own Picture", "uv"},
                                          {"Sample", "picture"},  {"Sample", "uv"},
                                          {"Multiply", "factor"}, {"SET COLOR", "color"}};
  int offers = 0;
  EACH_ITEM (PaletteItem, item, &palette->items) {
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
      Outlet from = bench_outlet(bench, sources[i]);
      if (palette_input_for(graph, item, from) != GRAPH_NONE && ++offers &&
          !graph_add(graph, item, &from, GRAPH_NONE, &bench->change))
        g_test_fail_printf("“%s” from %s: %s", item->title, sources[i],
                           bench->change.refusal.message);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(inlets); i++) {
      Inlet to = bench_inlet(bench, inlets[i][0], inlets[i][1]);
      if (palette_feeds(graph, item, to) && ++offers &&
          !graph_insert(graph, item, to, &bench->change))
        g_test_fail_printf("“%s” to %s: %s", item->title, inlets[i][1],
                           bench->change.refusal.message);
    }
  }
  g_assert_cmpint(offers, >, 700);
  g_assert_cmpint(
      palette_input_for(graph, bench_item(palette, "Blur"), bench_outlet(bench, "color4")), ==,
      GRAPH_NONE);
  g_assert_cmpint(
      palette_input_for(graph, bench_item(palette, "Blur"), bench_outlet(bench, "IMAGE")), ==, 0);
  graph_palette_free(palette);
}

static void
test_search(void)
{
  static const char *const answers[][2] = {{"lerp", "Mix"},
                                           {"saturate", "Clamp"},
                                           {"voronoi", "Cells"},
                                           {"noise", "Noise"},
                                           {"sin", "SIN"},
                                           {"*", "Multiply"},
                                           {"fbm", "Noise"},
                                           {"one minus", "One Minus"},
                                           {"map range", "Remap"},
                                           {"ColorRamp", "Color Ramp"},
                                           {"smoothstep", "Soft Threshold"},
                                           {"panner", "Scroll"},
                                           {"separate xyz", "Split"},
                                           {"frac", "FRACT"},
                                           {"step", "Threshold"},
                                           {"mix", "Mix"},
                                           {"add", "Add"}};
  g_autoptr(Bench) bench = bench_new_shader("", "");
  GraphPalette *palette = graph_palette_new(bench->graph);
  for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
    const PaletteItem *best = palette->items.items;
    EACH_ITEM (PaletteItem, item, &palette->items)
      if (palette_item_score(item, answers[i][0]) > palette_item_score(best, answers[i][0]))
        best = item;
    g_assert_cmpstr(best->title, ==, answers[i][1]);
  }
  g_assert_cmpint(palette_item_score(bench_item(palette, "Add"), "noise"), ==, 0);
  graph_palette_free(palette);
}

static void
test_pictures(void)
{
  enum { WIDTH = 12, HEIGHT = 9 };
  g_autoptr(Bench) bench = bench_new_shader("", "");
  GraphPalette *palette = graph_palette_new(bench->graph);
  EACH_ITEM (PaletteItem, item, &palette->items) {
    uint32_t pixels[WIDTH * HEIGHT], differences = 0;
    if (!palette_draw_sample(item, &engine_library, WIDTH, HEIGHT, (uint8_t *)pixels))
      g_error("“%s” has no picture", item->title);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
      differences += pixels[i] != pixels[0];
    if (differences == 0 && item->form.recipe && item->form.recipe->title &&
        item->group <= GROUP_SHAPING)
      g_error("the picture of “%s” is blank", item->title);
  }
  graph_palette_free(palette);
}

static void
test_repeated_inputs(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = OWNTEXTURE(UV * 2)");
  bench_open_all(bench);
  bench_insert(bench, "Zoom", "Own Picture", "uv");
  bench_apply(bench, graph_set_literal(bench->graph, bench_inlet(bench, "zoomed", "center"),
                                       (double[]){0.25, 1}, &bench->change));
  bench_expect(
      bench, "",
      "scaled = UV * 2\nzoomed = (scaled - (0.25, 1.0)) / 2 + (0.25, 1.0)\nSET COLOR = OWNTEXTURE(zoomed)");
}

static void
test_stops(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "SET COLOR = RAMP(UV.x, [#000000, RGB(1, 0, 0), #FFFFFF])");
  Inlet inlet = bench_inlet(bench, "Color Ramp", "gradient");
  GraphStops stops = graph_input_stops(graph_input(bench->graph, inlet));
  g_assert_true(stops.count == 3 && stops.at[1].place == 0.5 && stops.at[1].parts[3] == 1);
  stops.at[1].place = 0.2;
  bench_apply(bench, graph_set_stops(bench->graph, inlet, &stops, &bench->change));
  bench_expect(bench, "", "SET COLOR = RAMP(UV.x, [#000000, #FF0000, #FFFFFF], [0, 0.2, 1])");
}

static void
test_image_parameter(void)
{
  g_autoptr(Bench) bench =
      bench_new("SHADER \"a\"\nEND SHADER\nIF 0 THEN LOADIMG \"main.bas\", \"Rock$\"\n");
  bench_add(bench, "Image Parameter", NULL, NULL);
  g_assert_nonnull(strstr(bench->text->str, "USE IMAGE picture DEFAULT \"Rock$\"\n"));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/recipes/known-again", test_known_again);
  g_test_add_func("/recipes/offers-take-the-wire", test_offers_take_the_wire);
  g_test_add_func("/recipes/search", test_search);
  g_test_add_func("/recipes/pictures", test_pictures);
  g_test_add_func("/recipes/repeated-inputs", test_repeated_inputs);
  g_test_add_func("/recipes/stops", test_stops);
  g_test_add_func("/recipes/image-parameter", test_image_parameter);
  return g_test_run();
}
