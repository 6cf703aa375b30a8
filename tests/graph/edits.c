/* Each edit, and the very text that it leaves. */
#include "tests/graph/bench.h"

static bool
try_wire(Bench *bench, const char *from, const char *to, const char *label)
{
  return graph_connect(bench->graph, bench_outlet(bench, from), bench_inlet(bench, to, label),
                       &bench->change);
}

static void
wire(Bench *bench, const char *from, const char *to, const char *label)
{
  bench_apply(bench, try_wire(bench, from, to, label));
}

static void
add(Bench *bench, const char *title, const char *from)
{
  GraphPalette *palette = graph_palette_new(bench->graph);
  Outlet outlet = from ? bench_outlet(bench, from) : (Outlet){0};
  bench_apply(bench, graph_add(bench->graph, bench_item(palette, title), from ? &outlet : NULL,
                               &bench->change));
  graph_palette_free(palette);
}

static void
insert(Bench *bench, const char *title, const char *node, const char *label)
{
  GraphPalette *palette = graph_palette_new(bench->graph);
  bench_apply(bench, graph_insert(bench->graph, bench_item(palette, title),
                                  bench_inlet(bench, node, label), &bench->change));
  graph_palette_free(palette);
}

static void
set(Bench *bench, const char *node, const char *label, const double *parts)
{
  bench_apply(bench, graph_set_literal(bench->graph, bench_inlet(bench, node, label), parts,
                                       &bench->change));
}

static void
delete_node(Bench *bench, const char *node)
{
  bench_apply(bench, graph_delete(bench->graph, bench_node(bench, node), &bench->change));
}

static bool
try_rename(Bench *bench, const char *node, const char *name)
{
  return graph_rename(bench->graph, bench_node(bench, node), name, &bench->change);
}

static void
open_all(Bench *bench)
{
  graph_view_set_all_open(&bench->view, true);
  bench_rebuild(bench);
}

static void
expect_refusal(const Bench *bench, bool is_accepted, const char *reason)
{
  g_assert_false(is_accepted);
  g_assert_cmpuint(bench->change.edits.count, ==, 0);
  if (!strstr(bench->change.refusal.message, reason))
    g_error("refused with “%s”", bench->change.refusal.message);
}

static void
test_sepia(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "");
  add(bench, "Brightness", "IMAGE");
  add(bench, "Tint", "gray");
  set(bench, "tinted", "b", (double[]){1.2, 1, 0.8});
  add(bench, "With Alpha", "tinted");
  wire(bench, "paint", "SET COLOR", "color");
  bench_expect(bench, "",
               "gray = DOT(IMAGE.rgb, (0.3, 0.59, 0.11))\n"
               "tinted = gray * (1.2, 1, 0.8)\n"
               "SET COLOR = RGBA(tinted, IMAGE.a)");
}

static void
test_growing_from_the_result(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = OWNTEXTURE(UV)");
  insert(bench, "Add", "OWNTEXTURE", "uv");
  insert(bench, "PX", "Add", "b");
  insert(bench, "SIN", "PX", "x");
  const GraphNode *focus = graph_node(bench->graph, graph_find(bench->graph, bench->change.focus));
  g_assert_cmpstr(focus->title, ==, "SIN");
  insert(bench, "TIME", "SIN", focus->inputs.items[0].label);
  insert(bench, "Multiply", "PX", "x");
  bench_apply(bench, try_rename(bench, "Multiply", "swing"));
  bench_apply(bench, graph_make_parameter(bench->graph, bench_inlet(bench, "swing", "b"), "size",
                                          &bench->change));
  bench_expect(bench, "USE NUMBER size DEFAULT 1",
               "swing = SIN(TIME) * size\nSET COLOR = OWNTEXTURE(UV + PX(swing, 0))");
}

static void
test_brackets(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "a = UV.x * 2.0\nb = 3 ^ 2\nSET COLOR = RGB(a, b, 0.0)");
  insert(bench, "Add", "a", "a");
  set(bench, "b", "a", (double[]){-3});
  set(bench, "b", "b", (double[]){-1});
  set(bench, "a", "b", (double[]){4});
  bench_expect(bench, "", "a = (UV.x + 0) * 4.0\nb = (-3) ^ -1\nSET COLOR = RGB(a, b, 0.0)");
  delete_node(bench, "Add");
  bench_expect(bench, "", "a = UV.x * 4.0\nb = (-3) ^ -1\nSET COLOR = RGB(a, b, 0.0)");
}

static void
test_number_style(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = IMAGE * 1.0");
  add(bench, "SMOOTHSTEP", "IMAGE.r");
  bench_expect(bench, "", "fade = SMOOTHSTEP(0.0, 1.0, IMAGE.r)\nSET COLOR = IMAGE * 1.0");
}

static void
test_lines_move_with_comments(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "",
      "' First.\na = UV.x * 2 ' one\n\n' Second.\nb = UV.y   +   1 ' two\nc = b * b\nSET COLOR = RGB(a, 0, 0)");
  wire(bench, "c", "a", "b");
  bench_expect(
      bench, "",
      "' Second.\nb = UV.y   +   1 ' two\nc = b * b\n' First.\na = UV.x * c ' one\n\nSET COLOR = RGB(a, 0, 0)");
}

static void
test_operations_get_lines(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = RGB(SIN(UV.x), 0, COS(UV.y))");
  open_all(bench);
  wire(bench, "SIN", "RGB", "green");
  bench_apply(bench,
              graph_disconnect(bench->graph, bench_inlet(bench, "RGB", "blue"), &bench->change));
  bench_expect(bench, "", "wave = SIN(UV.x)\nwave2 = COS(UV.y)\nSET COLOR = RGB(wave, wave, 0)");
}

static void
test_overwritten_values(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "uv = UV * 2\nx = uv.x\nx = x * x\nSET COLOR = RGB(x, 0, 0)");
  wire(bench, "x#1", "RGB", "green");
  wire(bench, "UV.y", "RGB", "blue");
  bench_expect(
      bench, "",
      "old_uv = UV\nuv = UV * 2\nx = uv.x\nold_x = x\nx = x * x\nSET COLOR = RGB(x, old_x, old_uv.y)");
}

static void
test_refusals(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE NUMBER k DEFAULT 1\nCONST c = 2\nFUNCTION f(v)\n    RETURN v * c\nEND FUNCTION",
      "t = 1\na = t * 2\nb = f(a) + UV.x\nt = 5\nSET COLOR = RGB(IMAGE.r, b, t)");
  expect_refusal(bench, try_wire(bench, "b", "a", "b"), "circle: “b” already reads “a”");
  expect_refusal(bench, try_wire(bench, "a", "a", "b"), "itself");
  expect_refusal(bench, try_wire(bench, "UV", "RGB", "green"),
                 "takes a number, but the wire carries a pair");
  expect_refusal(bench, try_wire(bench, "a", "SET COLOR", "color"),
                 "takes a color, but the wire carries a number");
  expect_refusal(bench, try_wire(bench, "a", "k", ""), "slider");
  expect_refusal(bench, try_wire(bench, "a", "c", "value"), "outside WHEN DRAWING");
  expect_refusal(bench, try_wire(bench, "f", "a", "b"), "not a value");
  expect_refusal(bench, try_wire(bench, "t#2", "a", "b"), "would have to move");
  expect_refusal(bench, graph_delete(bench->graph, bench_node(bench, "f"), &bench->change),
                 "“b” still uses");
  expect_refusal(bench, try_rename(bench, "a", "B"), "already has");
  expect_refusal(bench, try_rename(bench, "a", "uv"), "already has");
  expect_refusal(bench, try_rename(bench, "a", "next"), "word of the language");
  expect_refusal(bench, try_rename(bench, "a", "two words"), "one word");
  expect_refusal(
      bench,
      graph_set_input_text(bench->graph, bench_inlet(bench, "a", "b"), "1 : t = 2", &bench->change),
      "one value");
  expect_refusal(
      bench, graph_set_node_text(bench->graph, bench_node(bench, "a"), "a = nope", &bench->change),
      "nope");
}

static void
test_delete(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE NUMBER k DEFAULT 0.25",
      "dim1 = IMAGE * k ' Darker.\nx = 1 : y = LENGTH(UV)\nSET COLOR = dim1 * y * k");
  delete_node(bench, "dim1");
  delete_node(bench, "x");
  delete_node(bench, "k");
  bench_expect(bench, "", "' Darker.\ny = LENGTH(UV)\nSET COLOR = IMAGE * y * 0.25");
  delete_node(bench, "y");
  bench_expect(bench, "", "' Darker.\nSET COLOR = IMAGE * 1 * 0.25");
}

static void
test_drop_on_wire(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "x = UV.x * 9\nSET COLOR = RGB(x, 0, 0)");
  add(bench, "SMOOTHSTEP", NULL);
  bench_apply(bench, graph_splice(bench->graph, bench_node(bench, "fade"),
                                  bench_inlet(bench, "x", "a"), &bench->change));
  add(bench, "FRACT", NULL);
  bench_apply(bench, try_rename(bench, "fraction", "stripes"));
  bench_apply(bench, graph_splice(bench->graph, bench_node(bench, "stripes"),
                                  bench_inlet(bench, "RGB", "red"), &bench->change));
  bench_expect(
      bench, "",
      "x = SMOOTHSTEP(0, 1, UV.x) * 9\nstripes = FRACT(x)\nSET COLOR = RGB(stripes, 0, 0)");
  expect_refusal(bench,
                 graph_splice(bench->graph, bench_node(bench, "x"),
                              bench_inlet(bench, "RGB", "red"), &bench->change),
                 "nothing reads");
}

static void
test_parameters(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("USE NUMBER k ' How much.\nUSE VECTOR at DEFAULT (1, 2) / 4\n",
                       "SET COLOR = MIX(IMAGE, #336699, k)");
  set(bench, "k", "", (double[]){0.5});
  set(bench, "at", "", (double[]){0.25, -1});
  Inlet color = {bench_node(bench, "MIX"), 1};
  bench_apply(bench,
              graph_set_literal(bench->graph, color, (double[]){1, 0.5, 0, 0.5}, &bench->change));
  bench_apply(bench, graph_make_parameter(bench->graph, color, "tint", &bench->change));
  bench_expect(
      bench,
      "USE NUMBER k DEFAULT 0.5 ' How much.\nUSE VECTOR at DEFAULT (0.25, -1)\nUSE COLOR tint DEFAULT #FF800080\n",
      "SET COLOR = MIX(IMAGE, tint, k)");
}

#define GAME(name)                                                                               \
  "SHADER \"burn\"\nUSE NUMBER " name "\nWHEN DRAWING\nSET COLOR = IMAGE * " name " ' gone\n"    \
  "END WHEN\nEND SHADER\nSHADER \"other\"\nUSE NUMBER gone\nEND SHADER\n"                        \
  "BEHAVIOR \"b\"\nUSE SHADER \"burn\" !! param(\"" name "\") to(1) duration(9)\nEND BEHAVIOR\n" \
  "gone = 1\nSET LAYER 0 !! shader(\"burn\") shader_params({" name ": gone})\n"                  \
  "SET LAYER 1 !! shader(\"other\") shader_params({gone: gone})\n"

static void
test_renaming_reaches_the_game(void)
{
  g_autoptr(Bench) bench = bench_new(GAME("gone"));
  bench_apply(bench, try_rename(bench, "gone", "ash"));
  g_assert_cmpstr(bench->text->str, ==, GAME("ash"));
}

static void
test_blocks(void)
{
  g_autoptr(Bench) bench =
      bench_new("SHADER \"test\"\r\n\tWHEN DRAWING\r\n\tEND WHEN\r\nEND SHADER");
  add(bench, "IF", NULL);
  Buffer text = {0};
  graph_node_text(bench->graph, bench_node(bench, "IF"), &text);
  g_assert_cmpstr(buffer_text(&text), ==,
                  "IF UV.x < 0.5 THEN\n\tchoice = 1\nELSE\n\tchoice = 0\nEND IF");
  buffer_free(&text);
  bench_apply(bench,
              graph_set_node_text(bench->graph, bench_node(bench, "IF"),
                                  "IF UV.y < 0.5 THEN\n\tchoice = 1\nEND IF", &bench->change));
  add(bench, "FUNCTION", NULL);
  add(bench, "curve", "IF");
  g_assert_cmpstr(bench->text->str, ==,
                  "SHADER \"test\"\r\n\tFUNCTION curve(x)\r\n\t\tRETURN x * x\r\n\tEND FUNCTION\r\n"
                  "\tWHEN DRAWING\r\n\t\tIF UV.y < 0.5 THEN\r\n\t\t\tchoice = 1\r\n\t\tEND IF\r\n"
                  "\t\tresult = curve(choice)\r\n\tEND WHEN\r\nEND SHADER");
}

static void
test_shader_without_drawing(void)
{
  g_autoptr(Bench) bench = bench_new("SHADER \"test\"\nEND SHADER\n");
  insert(bench, "Multiply", "SET COLOR", "color");
  bench_expect(bench, "", "SET COLOR = IMAGE * 1");
}

static void
test_every_palette_item(void)
{
  g_autoptr(Bench) first =
      bench_new_shader("USE IMAGE paper DEFAULT \"last frame\"", "SET COLOR = IMAGE");
  GraphPalette *palette = graph_palette_new(first->graph);
  g_assert_cmpuint(palette->items.count, >, 70);
  EACH_ITEM (PaletteItem, item, &palette->items) {
    g_autoptr(Bench) bench = bench_new(first->text->str);
    if (item->kind == PALETTE_INPUT)
      graph_view_offer(&bench->view, item->builtin, true);
    bench_apply(bench, graph_add(bench->graph, item, NULL, &bench->change));
    g_assert_true(item->kind == PALETTE_BLOCK ||
                  graph_find(bench->graph, bench->change.focus) != GRAPH_NONE);
  }
  g_assert_cmpint(palette_item_score(bench_item(palette, "SIN"), "sin"), >,
                  palette_item_score(bench_item(palette, "ASIN"), "sin"));
  g_assert_cmpint(palette_item_score(bench_item(palette, "Multiply"), "*"), >, 0);
  g_assert_cmpint(palette_item_score(bench_item(palette, "Brightness"), "grey"), >, 0);
  g_assert_cmpint(palette_item_score(bench_item(palette, "Add"), "noise"), ==, 0);
  graph_palette_free(palette);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edits/sepia", test_sepia);
  g_test_add_func("/edits/growing-from-the-result", test_growing_from_the_result);
  g_test_add_func("/edits/brackets", test_brackets);
  g_test_add_func("/edits/number-style", test_number_style);
  g_test_add_func("/edits/lines-move-with-comments", test_lines_move_with_comments);
  g_test_add_func("/edits/operations-get-lines", test_operations_get_lines);
  g_test_add_func("/edits/overwritten-values", test_overwritten_values);
  g_test_add_func("/edits/refusals", test_refusals);
  g_test_add_func("/edits/delete", test_delete);
  g_test_add_func("/edits/drop-on-wire", test_drop_on_wire);
  g_test_add_func("/edits/parameters", test_parameters);
  g_test_add_func("/edits/renaming-reaches-the-game", test_renaming_reaches_the_game);
  g_test_add_func("/edits/blocks", test_blocks);
  g_test_add_func("/edits/shader-without-drawing", test_shader_without_drawing);
  g_test_add_func("/edits/every-palette-item", test_every_palette_item);
  return g_test_run();
}
