#include "tests/graph/bench.h"

#include "engine/engine.h"
#include "lang/shader/shader.h"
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
  g_assert_cmpuint(layout->boxes.count, ==, graph->nodes.count);
  EACH_ITEM (GraphBox, box, &layout->boxes) {
    g_assert_true(box->x >= layout->bounds.x && box->y >= layout->bounds.y);
    g_assert_cmpfloat(box->y + box->height, <=, layout->bounds.y + layout->bounds.height + 1);
    g_assert_cmpfloat(box->x, <=, ARRAY_LAST(&layout->boxes).x);
    for (const GraphBox *other = layout->boxes.items; other < box; other++)
      g_assert_true(other->x != box->x || other->y + other->height < box->y ||
                    box->y + box->height < other->y);
  }
  EACH_ITEM (GraphWire, wire, &layout->wires) {
    g_assert_cmpfloat(layout->boxes.items[wire->from.node].x, <,
                      layout->boxes.items[wire->to.node].x);
    EACH_ITEM (GraphPoint, lane, &wire->lanes)
      EACH_ITEM (GraphBox, box, &layout->boxes)
        g_assert_true(lane->x != box->x || lane->y < box->y || lane->y > box->y + box->height);
  }
}
