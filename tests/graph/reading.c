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
expect_labels(const Bench *bench, const char *title, const char *expected)
{
  g_autoptr(GString) text = g_string_new("");
  EACH_ITEM (GraphInput, input, &graph_node(bench->graph, bench_node(bench, title))->inputs)
    g_string_append_printf(text, "%s%s", text->len ? "; " : "", input->label);
  g_assert_cmpstr(text->str, ==, expected);
}

static const char *
title_at(const Bench *bench, const char *text)
{
  int node =
      graph_node_at(bench->graph, 0, (uint32_t)(strstr(bench->text->str, text) - bench->text->str));
  return node == GRAPH_NONE ? "" : graph_node(bench->graph, node)->title;
}

static void
test_closed_and_open(void)
{
  g_autoptr(Bench) bench = bench_new_shader(members, lines);
  expect_wires(
      bench->graph,
      "size speed UV TIME swing(UV.y TIME speed size) c(UV swing) gray(c) Mix(c gray) SET COLOR(Mix)");
  expect_labels(bench, "gray", "c; c.r scale; c.g scale");

  graph_view_set_open(&bench->view, graph_node(bench->graph, bench_node(bench, "c"))->key, true);
  bench_rebuild(bench);
  expect_wires(
      bench->graph,
      "size speed UV TIME swing(UV.y TIME speed size) PX(swing) Add(UV PX) c(Add) gray(c) Mix(c gray) SET COLOR(Mix)");
  g_assert_cmpint(graph_outlet_type(bench->graph, bench_outlet(bench, "PX")), ==, GRAPH_PAIR);
  g_assert_cmpstr(title_at(bench, "swing, 0"), ==, "PX");
}

static const char functions[] =
    "CONST half = 0.5\nFUNCTION twice(v)\n    IF v < 0 THEN RETURN 0\n"
    "    RETURN v / half\nEND FUNCTION\nFUNCTION spare(v)\n    RETURN v\nEND FUNCTION";
static const char blocks[] =
    "n = 1\n' Sum.\nFOR i = 1 TO 3\n    t = twice(i)\n    n += t\n    IF n > 9 THEN EXIT FOR\nNEXT\n\n"
    "IF n > UV.x\n    SET COLOR = IMAGE\nELSE\n    SET COLOR = n\nEND IF";

static void
test_frames(void)
{
  g_autoptr(Bench) bench = bench_new_shader(functions, blocks);
  expect_wires(
      bench->graph,
      "half spare n Sum. FOR i = 1 TO 3 FOR(n) t(FOR) n +=(t FOR) IF n > 9 IF(n +=) EXIT FOR NEXT(n +=) "
      "IF IF n > UV.x UV IF(NEXT UV.x) IMAGE SET COLOR(IMAGE) ELSE SET COLOR(NEXT) SET COLOR(SET COLOR SET COLOR)");
  g_assert_true(
      graph_lies_in(bench->graph, bench_node(bench, "EXIT FOR"), bench_node(bench, "Sum.")));
  g_assert_false(graph_lies_in(bench->graph, bench_node(bench, "ELSE"), bench_node(bench, "Sum.")));
  expect_labels(bench, "FOR", "from; to; n at first");

  static const char *const places[][2] = {
      {"' Sum", "Sum."},    {"    t = twice", "t"},    {"NEXT", "NEXT"}, {"ELSE", "ELSE"},
      {"EXIT", "EXIT FOR"}, {"END WHEN", "SET COLOR"}, {"END IF", "IF"}};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
    g_assert_cmpstr(title_at(bench, places[i][0]), ==, places[i][1]);

  graph_keys_set(&bench->view.folded,
                 graph_node(bench->graph, bench_node(bench, "FOR i = 1 TO 3"))->key, true);
  bench_rebuild(bench);
  g_assert_cmpstr(title_at(bench, "EXIT"), ==, "FOR i = 1 TO 3");
  expect_labels(bench, "FOR i = 1 TO 3", "n; n limit");

  bench_enter(bench, "twice");
  expect_wires(bench->graph, "v IF v < 0 IF(v) RETURN half Divide(v half) RETURN(Divide RETURN)");
}

static void
test_layout_stays_put(void)
{
  static const char *const edits[][2] = {
      {"20", "35.5"},
      {"gray", "lightness"},
      {"        SET", "        spare = c.b * size\n        SET"},
      {"        SET", "        IF c.a < 1 THEN gray = 0 ELSE c = 1 - c\n        SET"},
      {"0.6", "c.b"}};
  g_autoptr(Bench) first = bench_new_shader(members, lines);
  GraphLayout before = graph_layout_tidy(first->graph, &bench_metrics);
  bench_check_layout(first->graph, &before);
  EACH_ITEM (GraphWire, wire, &before.wires)
    g_assert_cmpfloat(before.boxes.items[wire->from.node].x, <,
                      before.boxes.items[wire->to.node].x);

  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autoptr(Bench) bench = bench_new(first->text->str);
    g_string_replace(bench->text, edits[i][0], edits[i][1], 0);
    bench_rebuild(bench);
    GraphLayout after = bench_lay_out_after(bench->graph, first->graph, &before);
    g_assert_cmpfloat(after.boxes.items[graph_result(bench->graph)].x, ==,
                      ARRAY_LAST(&before.boxes).x);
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
  bench_open_all(bench);
  GraphLayout layout = graph_layout_tidy(bench->graph, &bench_metrics);
  const GraphBox *boxes = layout.boxes.items;
  bench_check_layout(bench->graph, &layout);
  EACH_ITEM (GraphWire, a, &layout.wires)
    EACH_ITEM (GraphWire, b, &layout.wires)
      if (boxes[a->to.node].x == boxes[b->to.node].x &&
          boxes[a->from.node].y < boxes[b->from.node].y)
        g_assert_cmpfloat(boxes[a->to.node].y + a->to.port, <, boxes[b->to.node].y + b->to.port);
  graph_layout_free(&layout);
}

static void
check_part(Bench *bench, const Node *part)
{
  bench->view.part = graph_part_key(part);
  bench_rebuild(bench);
  const Source *source = bench->graph->shader->source;
  part = bench->graph->routine;
  GraphLayout layout = graph_layout_tidy(bench->graph, &bench_metrics);
  bench_check_layout(bench->graph, &layout);
  graph_layout_free(&layout);

  EACH_ITEM (GraphNode, node, &bench->graph->nodes) {
    ShaderOptions options = thumbnails_enlarge(bench->graph, node);
    ShaderGlsl glsl =
        shader_generate_pass(bench->graph->shader, bench->graph->shader->pass_count, &options);
    bool is_pass = options.shown_node && options.shown_node->kind == NODE_WHEN;
    if (options.shown_node && !is_pass && !strstr(buffer_text(&glsl.text), "sheen_show("))
      g_test_message("“%s” of %s is not drawn %d", node->title, bench->graph->shader->name->text,
                     node->kind);
    shader_glsl_free(&glsl);
  }

  /* No line hides inside a node that stands for several. */
  uint32_t first = source_position(source, part->span.start).line;
  for (uint32_t line = first + 1; line < source_position(source, part->span.end).line; line++) {
    Span text = source_line(source, line);
    uint32_t start = text.start + (uint32_t)strspn(source->text + text.start, " ");
    const GraphNode *node = graph_node(bench->graph, graph_node_at(bench->graph, 0, start));
    if (start < text.end && !graph_is_frame(node))
      g_assert_true(node->kind != GRAPH_NODE_FOLDED && node->span.start <= text.end &&
                    node->span.end >= start);
  }
}

static void
test_every_effect(void)
{
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "examples", "effects", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  int count = 0;
  for (const char *name; (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    if (!g_str_has_suffix(name, ".bas") || !g_file_get_contents(path, &text, NULL, NULL))
      continue;
    strstr(text, "END SHADER")[strlen("END SHADER")] = '\0';
    g_autoptr(Bench) whole = bench_new(text), bench = bench_new(text);
    EACH_NODE (member, whole->graph->block->body)
      if (member->kind == NODE_WHEN || member->kind == NODE_ROUTINE)
        check_part(bench, member);
    count++;
  }
  g_assert_cmpint(count, >, 20);
}

static Thumbnails
paint(const Bench *bench, int width)
{
  ShaderInputs inputs =
      shader_inputs(bench->graph->shader, (ShaderPicture){(const uint8_t[]){1, 2, 30, 255}, 1, 1});
  inputs.time = -0.75F;
  return thumbnails_make(bench->graph, &inputs, width, 1, NULL, NULL);
}

static void
test_thumbnails_of_parts(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "FUNCTION twice(v)\n    RETURN v * 2\nEND FUNCTION\nWHEN DRAWING glow\n    SET COLOR = 0.2\nEND WHEN",
      "far = EXP(IIF(UV.x < 0.3, 1000, UV.x * 4))\nSET COLOR = TEXTURE(glow, UV) + twice(UV.x) * far");
  Thumbnails made = paint(bench, 3);
  const Thumbnail *far = &made.nodes.items[bench_node(bench, "far")];
  g_assert_true(far->is_stretched && isfinite(far->most));
  g_assert_true(far->pixels[0] == 255 && far->pixels[4] == 0 && far->pixels[8] == 255);
  g_assert_cmpint(made.nodes.items[bench_node(bench, "glow")].pixels[0], ==, 51);
  thumbnails_free(&made);

  bench_enter(bench, "twice");
  made = paint(bench, 1);
  g_assert_cmpfloat(made.nodes.items[bench_node(bench, "v")].sample.parts[0], ==, 0.5);
  g_assert_cmpfloat(ARRAY_LAST(&made.nodes).sample.parts[0], ==, 1);
  thumbnails_free(&made);
  bench_enter(bench, "glow");
  made = paint(bench, 1);
  g_assert_cmpint(ARRAY_LAST(&made.nodes).pixels[0], ==, 51);
  thumbnails_free(&made);
}

static void
test_thumbnails(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE NUMBER k DEFAULT 4",
      "x = UV.x * k\nx += TIME\nIF UV.x > 0.5 THEN x = 0\nSET COLOR = RGB(x, UV.y * 2, IMAGE.b)");
  bench_open_all(bench);
  Thumbnails made = paint(bench, 2);

  static const struct {
    const char *node;
    uint8_t pixels[8];
  } expected[] = {
      {"UV", {64, 128, 0, 255, 191, 128, 0, 255}},
      {"IMAGE", {1, 2, 30, 255, 1, 2, 30, 255}},
      {"x +=", {0, 0, 0, 255, 255, 255, 255, 255}},
      {"END IF", {64, 64, 64, 255, 0, 0, 0, 255}},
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
  g_assert_true(moving[bench_node(bench, "END IF")] && !moving[bench_node(bench, "x")]);
}

static void
test_list_parameter(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("USE LIST weights DEFAULT [0.25, 0.5]", "SET COLOR = weights[1]");
  const GraphNode *list = graph_node(bench->graph, bench_node(bench, "weights"));
  g_assert_cmpint(list->outputs.items[0].type, ==, GRAPH_LIST);
  g_assert_null(list->inputs.items[0].literal.node);
  g_assert_cmpstr(list->inputs.items[0].label, ==, "[0.25, 0.5]");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/closed-and-open", test_closed_and_open);
  g_test_add_func("/graph/frames", test_frames);
  g_test_add_func("/graph/list-parameter", test_list_parameter);
  g_test_add_func("/graph/every-effect", test_every_effect);
  g_test_add_func("/thumbnails/parts", test_thumbnails_of_parts);
  g_test_add_func("/layout/stays-put", test_layout_stays_put);
  g_test_add_func("/layout/trees-have-no-crossings", test_trees_have_no_crossings);
  g_test_add_func("/thumbnails/values", test_thumbnails);
  return g_test_run();
}
