/* Edits of frames, functions and passes, and of several nodes at once. */
#include "tests/graph/bench.h"
#include "tests/support/text.h"

typedef bool BulkEdit(const Graph *graph, const bool *chosen, GraphChange *change);

static bool
try_bulk(Bench *bench, BulkEdit *edit, const char *titles)
{
  g_autofree bool *chosen = bench_choose(bench, titles);
  return edit(bench->graph, chosen, &bench->change);
}

static bool
try_move(Bench *bench, const char *titles, const char *frame)
{
  g_autofree bool *chosen = bench_choose(bench, titles);
  return graph_move_into(bench->graph, chosen, frame ? bench_node(bench, frame) : GRAPH_NONE,
                         &bench->change);
}

static char *
copy(Bench *bench, const char *titles)
{
  g_autofree bool *chosen = bench_choose(bench, titles);
  Buffer text = {0};
  graph_copy(bench->graph, chosen, &text);
  return buffer_take(&text);
}

static void
test_filling_an_if(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "");
  bench_add(bench, "IF", NULL, NULL);
  bench_add(bench, "Noise", NULL, "ELSE");
  bench_wire(bench, "noise", "choice#2", NULL);
  bench_wire(bench, "UV.y", "IF#2", "value");
  bench_expect_refusal(bench, bench_try_wire(bench, "noise", "choice", NULL), "different branches");
  bench_apply(bench, graph_add_branch(bench->graph, bench_node(bench, "IF"), &bench->change));
  bench_add(bench, "Invert", "IMAGE", "ELSEIF UV.y < 0.5");
  bench_expect(
      bench, "",
      "IF UV.y < 0.5 THEN\n    choice = IMAGE\nELSEIF UV.y < 0.5 THEN\n    inverse = RGBA(1 - IMAGE.rgb, IMAGE.a)\n"
      "ELSE\n    noise = FRACTAL(UV * 8, 4)\n    choice = RGB(noise)\nEND IF\nSET COLOR = choice");
  bench_wire(bench, "inverse", "END IF", "choice, ELSEIF");
  g_assert_nonnull(
      strstr(bench->text->str, "IMAGE.a)\n            choice = inverse\n        ELSE\n"));
}

static void
test_wires_across_frames(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "",
      "a = 1\nFOR i = 1 TO 4\n    a *= 0.5\n    b = i * 2\nNEXT\nlate = UV.x\nIF a > 0 THEN SET COLOR = RGB(0, 0, 0)");
  bench_wire(bench, "late", "a *=", "value");
  bench_wire(bench, "a", "b", "factor");
  bench_wire(bench, "b", "SET COLOR", "green");
  bench_insert(bench, "Noise", "SET COLOR", "red");
  bench_expect(
      bench, "",
      "a = 1\nlate = UV.x\nold_a = a\nFOR i = 1 TO 4\n    a *= late\n    b = i * old_a\nNEXT\n"
      "IF a > 0 THEN noise = FRACTAL(UV * 8, 4) : SET COLOR = RGB(noise, b, 0)");
  bench_expect_refusal(bench, bench_try_wire(bench, "b", "FOR", "to"), "circle");
  bench_expect_refusal(bench, bench_try_wire(bench, "noise", "IF", "threshold"),
                       "not worked out yet");
}

static void
test_moving_between_frames(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "",
      "x = UV.x ' Across.\ny = x * 2\nIF UV.y > 0.5\n    z = y\nEND IF\nw = z + 1\nSET COLOR = w");
  bench_expect_refusal(bench, try_move(bench, "x", "IF UV.y > 0.5"), "what reads it");
  bench_apply(bench, try_move(bench, "x|y", "IF UV.y > 0.5"));
  bench_apply(bench, try_move(bench, "w", "IF UV.y > 0.5"));
  bench_apply(bench, try_move(bench, "x", NULL));
  bench_expect(
      bench, "",
      "x = UV.x ' Across.\nIF UV.y > 0.5\n    y = x * 2\n    z = y\n    w = z + 1\nEND IF\nSET COLOR = w");
}

static void
test_comments(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "a = UV.x\nb = a * 2\nc = b + 1\nSET COLOR = c");
  g_autofree bool *chosen = bench_choose(bench, "a|b");
  bench_apply(bench, graph_add_comment(bench->graph, chosen, "Twice", &bench->change));
  g_assert_cmpint(graph_find(bench->graph, bench->change.focus), ==, bench_node(bench, "Twice"));
  bench_apply(bench,
              graph_rename(bench->graph, bench_node(bench, "Twice"), "Doubled", &bench->change));
  bench_add(bench, "SIN", "b", "Doubled");
  bench_expect(bench, "",
               "' Doubled\na = UV.x\nb = a * 2\nwave = SIN(b)\n\nc = b + 1\nSET COLOR = c");
  bench_delete(bench, "Doubled");
  bench_expect(bench, "", "a = UV.x\nb = a * 2\nwave = SIN(b)\n\nc = b + 1\nSET COLOR = c");
}

static void
test_deleting_in_bulk(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "",
      "a = IMAGE * 2\nb = a + 1\nc = b\nIF UV.x > 0.5\n    c = c / 2\nELSE\n    c = a\nEND IF\nIF UV.y > 0 THEN d = 1\nSET COLOR = c");
  bench_delete(bench, "a|b|ELSE|d|UV");
  bench_expect(
      bench, "",
      "c = IMAGE\nIF UV.x > 0.5\n    c = c / 2\nEND IF\nIF UV.y > 0 THEN\nEND IF\nSET COLOR = c");
  bench_delete(bench, "IF UV.x > 0.5|IF UV.y > 0");
  bench_expect(bench, "", "c = IMAGE\nSET COLOR = c");
}

static void
test_clipboard(void)
{
  static const char members[] =
      "USE NUMBER k DEFAULT 2\nUSE NUMBER other\nFUNCTION f(v)\n    RETURN v * k\nEND FUNCTION";
  g_autoptr(Bench) bench = bench_new_shader(
      members, "x = UV.x\nx = f(x)\nFOR i = 1 TO 2\n    sum += x * i\nNEXT i\nSET COLOR = sum");
  g_autofree char *text = copy(bench, "x#2|FOR i = 1 TO 2");
  g_assert_cmpstr(text, ==,
                  "USE NUMBER k DEFAULT 2\nFUNCTION f(v)\n    RETURN v * k\nEND FUNCTION\n"
                  "x = f(x)\nFOR i = 1 TO 2\n    sum += x * i\nNEXT i\n");
  bench_apply(bench, graph_paste(bench->graph, text, GRAPH_NONE, &bench->change));
  bench_expect(bench, members,
               "x = UV.x\nx = f(x)\nFOR i = 1 TO 2\n    sum += x * i\nNEXT i\n"
               "x2 = f(x)\nFOR i2 = 1 TO 2\n    sum2 += x2 * i2\nNEXT i2\nSET COLOR = sum");
  bench_apply(bench, try_bulk(bench, graph_duplicate, "k"));
  g_assert_nonnull(strstr(bench->text->str, "other\n    USE NUMBER k2 DEFAULT 2\n"));

  g_autoptr(Bench) other = bench_new_shader("", "");
  bench_apply(
      other,
      graph_paste(
          other->graph,
          "PRINT 1\r\nSHADER \"a\"\r\n  USE NUMBER k\r\n  WHEN DRAWING\r\n    y = k * far\r\n"
          "    SET COLOR = y\r\n  END WHEN\r\nEND SHADER\r\nPAUSE",
          GRAPH_NONE, &other->change));
  bench_expect(other, "USE NUMBER k", "far = 0.5\ny = k * far\npaint = y");
  bench_expect_refusal(other, graph_paste(other->graph, "Dear Sir,", GRAPH_NONE, &other->change),
                       "");
  bench_expect_refusal(other, graph_paste(other->graph, " \n", GRAPH_NONE, &other->change),
                       "nothing");
}

static void
test_functions(void)
{
  g_autoptr(Bench) bench = bench_new_shader(
      "USE NUMBER k", "p = UV * 2\nd = LENGTH(p) ' Away.\nring = SIN(d * k)\nSET COLOR = ring * d");
  bench_expect_refusal(bench, try_bulk(bench, graph_make_function, "d|ring"), "only one value");
  bench_delete(bench, "Multiply");
  bench_apply(bench, try_bulk(bench, graph_make_function, "d|ring"));
  bench_add(bench, "make_ring", "UV", NULL);
  bench_enter(bench, "make_ring");
  bench_insert(bench, "Number Input", "d", "place");
  bench_delete(bench, "p");
  bench_apply(bench, graph_rename_part(bench->graph, "rings", &bench->change));
  bench_expect(
      bench,
      "USE NUMBER k\nFUNCTION rings(amount)\n    d = LENGTH(amount) ' Away.\n    RETURN SIN(d * k)\nEND FUNCTION",
      "p = UV * 2\nring = rings(0.5)\nresult = rings(0.5)\nSET COLOR = ring");
}

static void
test_passes(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "");
  bench_add(bench, "Bright Parts", "IMAGE", NULL);
  bench_expect_refusal(bench, bench_try_wire(bench, "bright", "bright", "color"), "itself");
  bench_apply(bench, try_bulk(bench, graph_make_pass, "bright"));
  bench_add(bench, "Blur", "bright_pass", NULL);
  bench_expect_refusal(bench, bench_try_wire(bench, "bright", "blurred", "picture"), "make a pass");
  bench_enter(bench, "bright_pass");
  bench_add(bench, "Pass", NULL, NULL);
  bench_wire(bench, "pass", "Bright Parts", "color");
  g_assert_nonnull(
      strstr(bench->text->str,
             "    WHEN DRAWING pass !! scale(0.5)\n        SET COLOR = IMAGE\n    END WHEN\n"
             "    WHEN DRAWING bright_pass !! scale(1)\n        value = SMOOTHTEXTURE(pass, UV)\n"
             "        SET COLOR = RGBA(MAX(value.rgb - 0.5, 0), value.a)\n    END WHEN\n"
             "    WHEN DRAWING\n        bright = SMOOTHTEXTURE(bright_pass, UV)\n"
             "        blurred = blur(bright_pass, UV, 4)\n"));
}

static void
test_pass_of_a_pair(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "p = UV * 2\nSET COLOR = OWNTEXTURE(p)");
  bench_apply(bench, try_bulk(bench, graph_make_pass, "p"));
  bench_expect(bench, "WHEN DRAWING p_pass !! scale(1)\n    SET COLOR = RGB(UV * 2, 0)\nEND WHEN",
               "p = SMOOTHTEXTURE(p_pass, UV).xy\nSET COLOR = OWNTEXTURE(p)");
}

static void
test_one_line_ifs_are_spread(void)
{
  g_autoptr(Bench) bench = bench_new_shader("", "a = 0\nIF UV.x > 0.5 THEN a = 1 ELSE a = 2 ' why");
  bench_apply(bench, graph_add_branch(bench->graph, bench_node(bench, "IF"), &bench->change));
  bench_expect(
      bench, "",
      "a = 0\nIF UV.x > 0.5 THEN\n    a = 1\nELSEIF UV.y < 0.5 THEN\nELSE\n    a = 2\nEND IF ' why");

  g_autoptr(Bench) nested = bench_new_shader("", "IF UV.x > 0.5 THEN IF UV.y > 0.5 THEN b = 1");
  bench_delete(nested, "b");
  bench_expect(nested, "", "IF UV.x > 0.5 THEN\n    IF UV.y > 0.5 THEN\n    END IF\nEND IF");
}

static void
test_comments_on_shared_lines(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "a = UV.x : b = a * 2\n\nIF b > 1 THEN c = 1 : d = 2");
  for (const char *const *name = (const char *[]){"b", "d", NULL}; *name; name++) {
    g_autofree bool *chosen = bench_choose(bench, *name);
    bench_apply(bench, graph_add_comment(bench->graph, chosen, "note", &bench->change));
  }
  bench_expect(
      bench, "",
      "a = UV.x\n' note\nb = a * 2\n\nIF b > 1 THEN\n    c = 1\n    ' note\n    d = 2\nEND IF");
}

static void
make_function_of(Bench *bench, const char *titles)
{
  g_autofree bool *chosen = bench_choose(bench, titles);
  bench_apply(bench, graph_make_function(bench->graph, chosen, &bench->change));
}

static void
test_a_call_takes_the_place_of_a_shared_line(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "d = 1 : d += 2\nIF d > 1 THEN d *= 3\nSET COLOR = d");
  make_function_of(bench, "d +=");
  make_function_of(bench, "d *=");
  assert_holds(bench->text->str, "d = 1 : d = make_d(d)\n");
  assert_holds(bench->text->str, "IF d > 1 THEN d = make_d2(d)\n");
}

static void
test_a_folded_block_reads_what_it_sets(void)
{
  g_autoptr(Bench) bench =
      bench_new_shader("", "w = UV.x\nc = 0\nIF w > 0.5 THEN c = 1 : w = 1\nSET COLOR = c");
  graph_keys_set(&bench->view.folded,
                 graph_node(bench->graph, bench_node(bench, "IF w > 0.5"))->key, true);
  bench_rebuild(bench);
  make_function_of(bench, "IF w > 0.5");
  assert_holds(bench->text->str, "c = make_c(c, w)\n");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/structure/filling-an-if", test_filling_an_if);
  g_test_add_func("/structure/wires-across-frames", test_wires_across_frames);
  g_test_add_func("/structure/moving-between-frames", test_moving_between_frames);
  g_test_add_func("/structure/comments", test_comments);
  g_test_add_func("/structure/deleting-in-bulk", test_deleting_in_bulk);
  g_test_add_func("/structure/clipboard", test_clipboard);
  g_test_add_func("/structure/functions", test_functions);
  g_test_add_func("/structure/passes", test_passes);
  g_test_add_func("/structure/pass-of-a-pair", test_pass_of_a_pair);
  g_test_add_func("/structure/one-line-ifs", test_one_line_ifs_are_spread);
  g_test_add_func("/structure/comments-on-shared-lines", test_comments_on_shared_lines);
  g_test_add_func("/structure/calls-on-shared-lines", test_a_call_takes_the_place_of_a_shared_line);
  g_test_add_func("/structure/folded-blocks-read", test_a_folded_block_reads_what_it_sets);
  return g_test_run();
}
