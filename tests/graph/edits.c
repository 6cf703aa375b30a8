/* Each edit, and the very text that it leaves. */
#include "engine/engine.h"
#include "tests/graph/bench.h"
#include "tests/support/memory-files.h"

static void
set(Bench *bench, const char *node, const char *label, const double *parts)
{
  bench_apply(bench, graph_set_literal(bench->graph, bench_inlet(bench, node, label), parts,
                                       &bench->change));
}

static bool
try_rename(Bench *bench, const char *node, const char *name)
{
  return graph_rename(bench->graph, bench_node(bench, node), name, &bench->change);
}

static void
test_growing_toward_the_result(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "");
  bench_add(bench, "Brightness", "IMAGE", NULL);
  bench_expect(bench, "", "gray = DOT(IMAGE.rgb, (0.3, 0.59, 0.11))\nSET COLOR = gray");
  bench_add(bench, "Tint", "gray", NULL);
  set(bench, "tinted", "tint", (double[]){1, 0.8, 0.6, 1});
  bench_expect(
      bench, "",
      "gray = DOT(IMAGE.rgb, (0.3, 0.59, 0.11))\ntinted = RGB(gray) * #FFCC99\nSET COLOR = tinted");
}

static void
test_growing_from_the_result(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = OWNTEXTURE(UV)");
  bench_insert(bench, "Add", "Own Picture", "uv");
  bench_insert(bench, "PX", "Add", "plus");
  bench_insert(bench, "SIN", "PX", "x");
  const GraphNode *focus = graph_node(bench->graph, graph_find(bench->graph, bench->change.focus));
  g_assert_cmpstr(focus->title, ==, "SIN");
  bench_insert(bench, "Multiply", "PX", "x");
  bench_apply(bench, try_rename(bench, "Multiply", "swing"));
  bench_apply(bench, graph_make_parameter(bench->graph, bench_inlet(bench, "swing", "factor"),
                                          &bench->change));
  bench_apply(bench, graph_set_range(bench->graph, bench_node(bench, "factor"), -2, 8, 0.5,
                                     &bench->change));
  bench_apply(bench,
              graph_set_range(bench->graph, bench_node(bench, "factor"), -1, 9, 0, &bench->change));
  bench_expect(bench, "USE NUMBER factor DEFAULT 1 FROM -1 TO 9",
               "swing = SIN(TIME) * factor\nSET COLOR = OWNTEXTURE(UV + PX(swing, 0))");
}

static void
test_brackets(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "a = UV.x * 2.0\nb = 3 ^ 2\nSET COLOR = RGB(a, b, 0.0)");
  bench_insert(bench, "Add", "a", "value");
  set(bench, "b", "value", (double[]){-3});
  set(bench, "b", "exponent", (double[]){-1});
  set(bench, "a", "factor", (double[]){4});
  bench_expect(bench, "", "a = (UV.x + 0) * 4.0\nb = (-3) ^ -1\nSET COLOR = RGB(a, b, 0.0)");
  bench_delete(bench, "Add");
  bench_expect(bench, "", "a = UV.x * 4.0\nb = (-3) ^ -1\nSET COLOR = RGB(a, b, 0.0)");
}

static void
test_number_style(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = IMAGE * 1.0");
  bench_add(bench, "Clamp", "IMAGE.r", NULL);
  bench_expect(bench, "", "limited = CLAMP(IMAGE.r, 0.0, 1.0)\nSET COLOR = IMAGE * 1.0");
}

static void
test_conversions(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE IMAGE paper DEFAULT \"last frame\"",
      "mask = UV.x\nc = MIX(#000000, #FFFFFF, 0.5)\nd = MIX(#000000, #FFFFFF, 0.5)\nSET COLOR = IMAGE");
  bench_wire(bench, "mask", "c", NULL);
  bench_wire(bench, "mask", "c", "first");
  bench_wire(bench, "paper", "d", NULL);
  bench_wire(bench, "IMAGE", "d", "amount");
  bench_wire(bench, "mask", "SET COLOR", NULL);
  bench_expect(
      bench, "USE IMAGE paper DEFAULT \"last frame\"",
      "mask = UV.x\nc = MIX(RGB(mask), #FFFFFF, mask)\n"
      "d = MIX(SMOOTHTEXTURE(paper, UV), #FFFFFF, DOT(IMAGE.rgb, (0.3, 0.59, 0.11)))\nSET COLOR = mask");
}

static void
test_lines_move_with_comments(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "",
      "' First.\na = UV.x * 2 ' one\n\n' Second.\nb = UV.y   +   1 ' two\nc = b * b\nSET COLOR = RGB(a, 0, 0)");
  bench_wire(bench, "c", "a", "factor");
  bench_expect(
      bench, "",
      "' Second.\nb = UV.y   +   1 ' two\nc = b * b\n' First.\na = UV.x * c ' one\n\nSET COLOR = RGB(a, 0, 0)");
}

static void
test_operations_get_lines(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "SET COLOR = RGB(SIN(UV.x), 0, COS(UV.y))");
  bench_open_all(bench);
  bench_wire(bench, "SIN", "RGB", "green");
  bench_apply(bench,
              graph_disconnect(bench->graph, bench_inlet(bench, "RGB", "blue"), &bench->change));
  bench_expect(bench, "", "wave = SIN(UV.x)\nwave2 = COS(UV.y)\nSET COLOR = RGB(wave, wave, 0)");
}

static void
test_overwritten_values(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "uv = UV * 2\nx = uv.x\nx = x * x\nSET COLOR = RGB(x, 0, 0)");
  bench_wire(bench, "x#1", "RGB", "green");
  bench_wire(bench, "UV.y", "RGB", "blue");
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
  bench_expect_refusal(bench, bench_try_wire(bench, "b", "a", "factor"),
                       "circle: “b” already reads “a”");
  bench_expect_refusal(bench, bench_try_wire(bench, "a", "a", "factor"), "itself");
  bench_expect_refusal(bench, bench_try_wire(bench, "UV", "RGB", "green"),
                       "drag from one of its parts");
  bench_expect_refusal(bench, bench_try_wire(bench, "a", "k", ""), "not by a wire");
  bench_expect_refusal(bench, bench_try_wire(bench, "a", "c", "value"), "outside WHEN DRAWING");
  bench_expect_refusal(bench, bench_try_wire(bench, "t#2", "a", "factor"), "would have to move");
  bench_expect_refusal(bench, try_rename(bench, "a", "B"), "already has");
  bench_expect_refusal(bench, try_rename(bench, "a", "uv"), "already has");
  bench_expect_refusal(bench, try_rename(bench, "a", "next"), "word of the language");
  bench_expect_refusal(bench, try_rename(bench, "a", "two words"), "one word");
  bench_expect_refusal(bench,
                       graph_set_input_text(bench->graph, bench_inlet(bench, "a", "factor"),
                                            "1 : t = 2", &bench->change),
                       "one value");
  bench_expect_refusal(
      bench, graph_set_node_text(bench->graph, bench_node(bench, "a"), "a = nope", &bench->change),
      "nope");
}

static void
test_delete(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE NUMBER k DEFAULT 0.25",
      "dim1 = IMAGE * k ' Darker.\nx = 1 : y = LENGTH(UV)\nSET COLOR = dim1 * y * k");
  bench_delete(bench, "dim1");
  bench_delete(bench, "x");
  bench_delete(bench, "k");
  bench_expect(bench, "", "' Darker.\ny = LENGTH(UV)\nSET COLOR = IMAGE * y * 0.25");
  bench_delete(bench, "y");
  bench_expect(bench, "", "' Darker.\nSET COLOR = IMAGE * 1 * 0.25");
}

static void
test_drop_on_wire(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "x = UV.x * 9\nSET COLOR = RGB(x, 0, 0)");
  bench_add(bench, "Soft Threshold", NULL, NULL);
  bench_apply(bench, graph_splice(bench->graph, bench_node(bench, "fade"),
                                  bench_inlet(bench, "x", "value"), &bench->change));
  bench_add(bench, "FRACT", NULL, NULL);
  bench_apply(bench, try_rename(bench, "fraction", "stripes"));
  bench_apply(bench, graph_splice(bench->graph, bench_node(bench, "stripes"),
                                  bench_inlet(bench, "RGB", "red"), &bench->change));
  bench_expect(
      bench, "",
      "x = SMOOTHSTEP(0.3, 0.7, UV.x) * 9\nstripes = FRACT(x)\nSET COLOR = RGB(stripes, 0, 0)");
  bench_expect_refusal(bench,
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
  Inlet color = bench_inlet(bench, "Mix", "second");
  bench_apply(bench,
              graph_set_literal(bench->graph, color, (double[]){1, 0.5, 0, 0.5}, &bench->change));
  bench_apply(bench, graph_make_parameter(bench->graph, color, &bench->change));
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
test_renaming_among_several_shaders(void)
{
  g_autoptr(Bench) listed =
      bench_new(GAME("gone") "SET LAYER 2 !! shader([\"burn\"]) shader_params({gone: 1})\n");
  bench_apply(listed, try_rename(listed, "gone", "ash"));
  g_assert_cmpstr(listed->text->str, ==,
                  GAME("ash") "SET LAYER 2 !! shader([\"burn\"]) shader_params({ash: 1})\n");

  g_autoptr(Bench) unnamed = bench_new(GAME("gone") "SET LAYER 0 !! shader_params({gone: 1})\n");
  bench_expect_refusal(unnamed, try_rename(unnamed, "gone", "ash"), "another shader");
}

static void
test_beside_a_glsl_file(void)
{
  g_autoptr(MemoryFiles) files =
      memory_files_new("SHADER \"test\"\nWHEN DRAWING\nSET COLOR = 0.5\nEND WHEN\nEND SHADER\n"
                       "LOADSHADER \"red.glsl\", \"red\"\n");
  memory_files_put(files, "red.glsl",
                   "uniform float level = 0.75;\n"
                   "void mainImage(out vec4 color, in vec2 at) { color = vec4(level); }\n",
                   -1);
  Program *program = program_load(&files->files, "main.bas", &engine_library);
  g_assert_false(program_has_errors(program));
  Graph *graph = graph_new(program, program_find_shader(program, "test"), NULL);
  GraphChange change = {0};
  graph_set_literal(graph, (Inlet){graph_result(graph)}, (double[]){0.25}, &change);
  g_assert_cmpstr(change.refusal.message, ==, "");
  g_assert_nonnull(strstr(change.program->sources.items[0]->text, "SET COLOR = 0.25\n"));
  g_assert_cmpfloat(program_find_shader(change.program, "red")->defaults.at[0], ==, 0.75);
  graph_change_free(&change);
  graph_free(graph);
  program_unref(program);
}

static void
test_line_ends_and_tabs(void)
{
  g_autoptr(Bench) bench =
      bench_new("SHADER \"test\"\r\n\tWHEN DRAWING\r\n\tEND WHEN\r\nEND SHADER");
  bench_add(bench, "IF", NULL, NULL);
  Buffer text = {0};
  graph_node_text(bench->graph, bench_node(bench, "IF"), &text);
  g_assert_cmpstr(buffer_text(&text), ==,
                  "IF UV.x < 0.5 THEN\n\tchoice = IMAGE\nELSE\n\tchoice = #3584E4\nEND IF");
  buffer_free(&text);
  bench_apply(bench,
              graph_set_node_text(bench->graph, bench_node(bench, "IF"),
                                  "IF UV.y < 0.5 THEN\n\tchoice = 1\nEND IF", &bench->change));
  bench_add(bench, "FUNCTION", "END IF", NULL);
  g_assert_cmpstr(
      bench->text->str, ==,
      "SHADER \"test\"\r\n\tFUNCTION custom(value)\r\n\t\tRETURN value * value\r\n\tEND FUNCTION\r\n"
      "\tWHEN DRAWING\r\n\t\tIF UV.y < 0.5 THEN\r\n\t\t\tchoice = 1\r\n\t\tEND IF\r\n"
      "\t\tresult = custom(choice)\r\n\t\tSET COLOR = result\r\n\tEND WHEN\r\nEND SHADER");
}

static void
test_shader_without_drawing(void)
{
  g_autoptr(Bench) bench = bench_new("SHADER \"test\"\nEND SHADER\n");
  bench_insert(bench, "Multiply", "SET COLOR", "color");
  bench_expect(bench, "", "SET COLOR = IMAGE * 1");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edits/growing-toward-the-result", test_growing_toward_the_result);
  g_test_add_func("/edits/conversions", test_conversions);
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
  g_test_add_func("/edits/renaming-among-several-shaders", test_renaming_among_several_shaders);
  g_test_add_func("/edits/beside-a-glsl-file", test_beside_a_glsl_file);
  g_test_add_func("/edits/line-ends-and-tabs", test_line_ends_and_tabs);
  g_test_add_func("/edits/shader-without-drawing", test_shader_without_drawing);
  return g_test_run();
}
