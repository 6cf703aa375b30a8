/* The graph of a shader, its layout and its thumbnails. */
#include <math.h>

#include "lang/graph/thumbnails.h"
#include "tests/graph/bench.h"

static const char members[] = "USE NUMBER size DEFAULT 2\nUSE NUMBER speed DEFAULT 3";
static const char lines[] = "swing = SIN(UV.y * 20 + TIME * speed) * size\n"
                            "c = OWNTEXTURE(UV + PX(swing, 0))\n"
                            "gray = c.r * 0.3 + c.g * 0.7\n"
                            "SET COLOR = MIX(c, RGBA(0, gray, 0.6, c.a), 0.25)";

/* Such as "a(UV.x) b(a a)": each node, with the sources of its wires. */
static void
expect_wires(const Graph *graph, const char *expected)
{
  g_autoptr(GString) text = g_string_new("");
  EACH_ITEM (GraphNode, node, &graph->nodes) {
    g_string_append_printf(text, "%s%s", text->len ? " " : "", node->title);
    const char *gap = "(";
    EACH_ITEM (GraphInput, input, &node->inputs) {
      if (!graph_is_wired(input))
        continue;
      g_string_append_printf(text, "%s%s%s%s", gap, graph_node(graph, input->source.node)->title,
                             input->source.parts[0] ? "." : "", input->source.parts);
      gap = " ";
    }
    g_string_append(text, *gap == ' ' ? ")" : "");
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void
test_closed_and_open(void)
{
  g_autoptr(Bench) bench = bench_new_shader(members, lines);
  expect_wires(
      bench->graph,
      "size speed UV TIME swing(UV.y TIME speed size) c(UV swing) gray(c) MIX(c gray) SET COLOR(MIX)");
  g_assert_cmpfloat(
      graph_input(bench->graph, bench_inlet(bench, "gray", "c.g ×"))->literal.parts[0], ==, 0.7);

  graph_view_set_open(&bench->view, graph_node(bench->graph, bench_node(bench, "c"))->key, true);
  bench_rebuild(bench);
  expect_wires(
      bench->graph,
      "size speed UV TIME swing(UV.y TIME speed size) PX(swing) Add(UV PX) c(Add) gray(c) MIX(c gray) SET COLOR(MIX)");
  g_assert_cmpint(graph_outlet_type(bench->graph, bench_outlet(bench, "PX")), ==, GRAPH_PAIR);
  uint32_t offset = (uint32_t)(strstr(bench->text->str, "swing, 0") - bench->text->str);
  g_assert_cmpint(graph_node_at(bench->graph, 0, offset), ==, bench_node(bench, "PX"));
}

static void
test_blocks_and_functions(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "CONST half = 0.5\nFUNCTION twice(v)\n    RETURN once(v) / half\nEND FUNCTION\nFUNCTION once(v)\n    RETURN v\nEND FUNCTION",
      "n = 1\nFOR i = 1 TO 3\n    n += twice(i)\nNEXT\nn *= half\nIF n > UV.x THEN SET COLOR = IMAGE * n");
  expect_wires(
      bench->graph,
      "half once twice(once half) n FOR(n twice) n *=(half FOR) UV IMAGE IF(n *= UV.x IMAGE) SET COLOR(IF)");
}

static GraphLayout
lay_out_after(Bench *bench, const Graph *earlier, const GraphLayout *before, int *moved)
{
  g_autofree int *match = graph_match(bench->graph, earlier);
  GraphLayout layout = graph_layout(bench->graph, &bench_metrics, before, match);
  bench_check_layout(bench->graph, &layout);
  *moved = 0;
  for (size_t i = 0; i < layout.boxes.count; i++)
    *moved += match[i] != GRAPH_NONE &&
              (layout.boxes.items[i].x != before->boxes.items[match[i]].x ||
               fabs(layout.boxes.items[i].y - before->boxes.items[match[i]].y) > 30);
  return layout;
}

static void
test_layout_stays_put(void)
{
  static const char *const edits[][2] = {{"20", "35.5"},
                                         {"gray", "lightness"},
                                         {"        SET", "        spare = c.b * size\n        SET"},
                                         {"0.6", "c.b"}};
  g_autoptr(Bench) first = bench_new_shader(members, lines);
  GraphLayout before = graph_layout(first->graph, &bench_metrics, NULL, NULL);
  bench_check_layout(first->graph, &before);
  g_assert_cmpuint(before.crossings, <=, 1);

  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autoptr(Bench) bench = bench_new(first->text->str);
    g_string_replace(bench->text, edits[i][0], edits[i][1], 0);
    bench_rebuild(bench);
    int moved;
    GraphLayout after = lay_out_after(bench, first->graph, &before, &moved);
    g_assert_cmpint(moved, ==, 0);
    graph_layout_free(&after);
  }
  graph_layout_free(&before);
}

static void
test_trees_have_no_crossings(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "",
      "d = 4\nc = 3\nb = 2\na = 1\nSET COLOR = RGB(SIN(a) * COS(c), MIN(ABS(d), 1 + b), NOISE(UV * TIME))");
  graph_view_set_all_open(&bench->view, true);
  bench_rebuild(bench);
  GraphLayout layout = graph_layout(bench->graph, &bench_metrics, NULL, NULL);
  bench_check_layout(bench->graph, &layout);
  g_assert_cmpuint(layout.crossings, ==, 0);
  graph_layout_free(&layout);
}

static void
test_thumbnails(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE NUMBER k DEFAULT 4",
      "x = UV.x * k\nx += TIME\nIF UV.x > 0.5 THEN x = 0\nSET COLOR = RGB(x, UV.y * 2, IMAGE.b)");
  graph_view_set_all_open(&bench->view, true);
  bench_rebuild(bench);
  ShaderInputs inputs =
      shader_inputs(bench->graph->shader, (ShaderPicture){(uint8_t[]){1, 2, 30, 255}, 1, 1});
  inputs.time = -0.75F;
  Thumbnails made = thumbnails_make(bench->graph, &inputs, 2, 1, NULL, NULL);

  static const struct {
    const char *node;
    uint8_t pixels[8];
  } expected[] = {
      {"UV", {64, 128, 0, 255, 191, 128, 0, 255}},
      {"IMAGE", {1, 2, 30, 255, 1, 2, 30, 255}},
      {"x +=", {0, 0, 0, 255, 255, 255, 255, 255}},
      {"IF", {64, 64, 64, 255, 0, 0, 0, 255}},
      {"Multiply", {255, 255, 255, 255, 255, 255, 255, 255}},
      {"SET COLOR", {64, 255, 30, 255, 0, 255, 30, 255}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
    g_assert_cmpmem(made.nodes.items[bench_node(bench, expected[i].node)].pixels, 8,
                    expected[i].pixels, 8);
  const Thumbnail *x = &made.nodes.items[bench_node(bench, "x")],
                  *k = &made.nodes.items[bench_node(bench, "k")];
  g_assert_true(x->least == 1 && x->most == 3 && x->is_stretched && k->is_flat &&
                k->sample.parts[0] == 4);
  thumbnails_free(&made);

  g_autofree bool *moving = thumbnails_find_moving(bench->graph);
  g_assert_true(moving[bench_node(bench, "IF")] && !moving[bench_node(bench, "x")]);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/closed-and-open", test_closed_and_open);
  g_test_add_func("/graph/blocks-and-functions", test_blocks_and_functions);
  g_test_add_func("/layout/stays-put", test_layout_stays_put);
  g_test_add_func("/layout/trees-have-no-crossings", test_trees_have_no_crossings);
  g_test_add_func("/thumbnails/values", test_thumbnails);
  return g_test_run();
}
