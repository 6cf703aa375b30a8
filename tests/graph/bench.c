#include "tests/graph/bench.h"

#include <math.h>

#include "engine/engine.h"
#include "tests/support/memory-files.h"

void
bench_rebuild(Bench *bench)
{
  g_autoptr(MemoryFiles) files = memory_files_new(bench->text->str);
  Program *program = program_load(&files->files, "main.bas", &engine_library);
  if (program_has_errors(program)) {
    Buffer report = {0};
    program_print_diagnostics(program, "", false, &report);
    g_error("%s\n%s", buffer_text(&report), bench->text->str);
  }
  graph_free(bench->graph);
  bench->graph = graph_new(program, program->shaders.items[0], &bench->view);
  program_unref(program);
}

Bench *
bench_new(const char *text)
{
  Bench *bench = g_new0(Bench, 1);
  bench->text = g_string_new(text);
  bench_rebuild(bench);
  return bench;
}

static void
add_indented(GString *out, const char *indent, const char *text)
{
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(out, "%s%s\n", **line ? indent : "", *line);
}

static char *
wrap(const char *members, const char *lines)
{
  GString *text = g_string_new("SHADER \"test\"\n");
  add_indented(text, "    ", members);
  g_string_append(text, "    WHEN DRAWING\n");
  add_indented(text, "        ", lines);
  g_string_append(text, "    END WHEN\nEND SHADER\n");
  return g_string_free(text, FALSE);
}

Bench *
bench_new_shader(const char *members, const char *lines)
{
  g_autofree char *text = wrap(members, lines);
  return bench_new(text);
}

void
bench_expect(const Bench *bench, const char *members, const char *lines)
{
  g_autofree char *text = wrap(members, lines);
  g_assert_cmpstr(bench->text->str, ==, text);
}

void
bench_free(Bench *bench)
{
  graph_change_free(&bench->change);
  graph_view_free(&bench->view);
  graph_free(bench->graph);
  g_string_free(bench->text, TRUE);
  g_free(bench);
}

void
bench_apply(Bench *bench, bool is_accepted)
{
  if (!is_accepted)
    g_error("refused: %s\n%s", bench->change.refusal.message, bench->text->str);
  for (size_t i = bench->change.edits.count; i-- > 0;) {
    const TextEdit *edit = &bench->change.edits.items[i];
    g_assert_true(i == 0 || edit[-1].span.end < edit->span.start);
    g_string_erase(bench->text, edit->span.start, edit->span.end - edit->span.start);
    g_string_insert(bench->text, edit->span.start, edit->text);
  }
  g_assert_cmpstr(bench->text->str, ==, bench->change.program->sources.items[0]->text);
  EACH_ITEM (uint64_t, key, &bench->change.opened)
    graph_view_set_open(&bench->view, *key, true);
  EACH_ITEM (uint64_t, key, &bench->change.offered)
    graph_keys_set(&bench->view.offered, *key, true);
  bench_rebuild(bench);
}

int
bench_node(const Bench *bench, const char *title)
{
  g_auto(GStrv) words = g_strsplit(title, "#", 2);
  int skips = words[1] ? words[1][0] - '1' : 0;
  for (int i = 0; i < (int)bench->graph->nodes.count; i++)
    if (g_str_equal(graph_node(bench->graph, i)->title, words[0]) && skips-- == 0)
      return i;
  g_error("no node “%s” in\n%s", title, bench->text->str);
}

Outlet
bench_outlet(const Bench *bench, const char *title)
{
  g_auto(GStrv) words = g_strsplit(title, ".", 2);
  Outlet outlet = {bench_node(bench, words[0])};
  g_strlcpy(outlet.parts, words[1] ? words[1] : "", sizeof outlet.parts);
  return outlet;
}

Inlet
bench_inlet(const Bench *bench, const char *title, const char *label)
{
  Inlet inlet = {bench_node(bench, title)};
  for (; inlet.port < (int)graph_node(bench->graph, inlet.node)->inputs.count; inlet.port++)
    if (g_str_equal(graph_input(bench->graph, inlet)->label, label))
      return inlet;
  g_error("no input “%s” on “%s” in\n%s", label, title, bench->text->str);
}

const PaletteItem *
bench_item(const GraphPalette *palette, const char *title)
{
  EACH_ITEM (PaletteItem, item, &palette->items)
    if (g_str_equal(item->title, title))
      return item;
  g_error("no “%s” in the palette", title);
}

bool *
bench_choose(const Bench *bench, const char *titles)
{
  bool *chosen = g_new0(bool, bench->graph->nodes.count);
  g_auto(GStrv) list = g_strsplit(titles, "|", -1);
  for (char **title = list; *title; title++)
    chosen[bench_node(bench, *title)] = true;
  return chosen;
}

void
bench_add(Bench *bench, const char *title, const char *from, const char *frame)
{
  GraphPalette *palette = graph_palette_new(bench->graph);
  Outlet outlet = from ? bench_outlet(bench, from) : NO_OUTLET;
  bench_apply(bench, graph_add(bench->graph, bench_item(palette, title), from ? &outlet : NULL,
                               frame ? bench_node(bench, frame) : GRAPH_NONE, &bench->change));
  graph_palette_free(palette);
}

void
bench_insert(Bench *bench, const char *title, const char *node, const char *label)
{
  GraphPalette *palette = graph_palette_new(bench->graph);
  bench_apply(bench, graph_insert(bench->graph, bench_item(palette, title),
                                  bench_inlet(bench, node, label), &bench->change));
  graph_palette_free(palette);
}

bool
bench_try_wire(Bench *bench, const char *from, const char *to, const char *label)
{
  Outlet outlet = bench_outlet(bench, from);
  Inlet inlet = label ? bench_inlet(bench, to, label)
                      : graph_meant_inlet(bench->graph, outlet, bench_node(bench, to));
  return graph_connect(bench->graph, outlet, inlet, &bench->change);
}

void
bench_wire(Bench *bench, const char *from, const char *to, const char *label)
{
  bench_apply(bench, bench_try_wire(bench, from, to, label));
}

void
bench_delete(Bench *bench, const char *titles)
{
  g_autofree bool *chosen = bench_choose(bench, titles);
  bench_apply(bench, graph_delete(bench->graph, chosen, &bench->change));
}

void
bench_open_all(Bench *bench)
{
  graph_view_set_all_open(&bench->view, true);
  bench_rebuild(bench);
}

void
bench_enter(Bench *bench, const char *name)
{
  bench->view.part = 0;
  EACH_NODE (member, bench->graph->block->body)
    if (name && member->name && g_str_equal(member->name->text, name))
      bench->view.part = graph_part_key(member);
  g_assert_true(!name || bench->view.part);
  bench_rebuild(bench);
}

void
bench_expect_refusal(const Bench *bench, bool is_accepted, const char *reason)
{
  g_assert_false(is_accepted);
  g_assert_cmpuint(bench->change.edits.count, ==, 0);
  if (!strstr(bench->change.refusal.message, reason))
    g_error("refused with “%s”", bench->change.refusal.message);
}

static double
height(const Graph *graph, int node)
{
  return 100 + 20 * (double)graph_node(graph, node)->inputs.count;
}

static double
inlet_y(const Graph *graph, Inlet inlet)
{
  return 110 + 20 * inlet.port;
}

static double
outlet_y(const Graph *graph, Outlet outlet)
{
  return 12 + outlet.port;
}

const GraphMetrics bench_metrics = {height, inlet_y, outlet_y};

void
bench_check_layout(const Graph *graph, const GraphLayout *layout)
{
  const GraphBox *boxes = layout->boxes.items;
  g_assert_cmpuint(layout->boxes.count, ==, graph->nodes.count);
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    g_assert_true(
        graph_box_holds(node->frame == GRAPH_NONE ? layout->bounds : boxes[node->frame], boxes[i]));
    for (int k = 0; k < i && !graph_is_frame(node); k++)
      g_assert_true(graph_is_frame(graph_node(graph, k)) || !graph_boxes_meet(boxes[i], boxes[k]));
  }
}

GraphLayout
bench_lay_out_after(const Graph *graph, const Graph *earlier, const GraphLayout *before)
{
  g_autofree int *match = graph_match(graph, earlier);
  g_autofree GraphPoint *places = g_new(GraphPoint, graph->nodes.count);
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphBox *box = match[i] == GRAPH_NONE ? NULL : &before->boxes.items[match[i]];
    places[i] = box ? (GraphPoint){box->x, box->y} : (GraphPoint){NAN, NAN};
  }
  GraphLayout layout = graph_layout_around(graph, &bench_metrics, places, NULL);
  for (int i = 0; i < graph_count(graph); i++) {
    GraphBox box = layout.boxes.items[i];
    g_assert_true(isfinite(box.x) && isfinite(box.y));
    if (graph_is_frame(graph_node(graph, i)))
      continue;
    g_assert_true(match[i] == GRAPH_NONE || (box.x == places[i].x && box.y == places[i].y));
    for (int k = 0; k < graph_count(graph) && match[i] == GRAPH_NONE; k++)
      g_assert_true(k == i || graph_is_frame(graph_node(graph, k)) ||
                    !graph_boxes_meet(box, layout.boxes.items[k]));
  }
  return layout;
}
