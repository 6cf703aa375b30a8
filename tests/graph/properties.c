/* Random edits to random shaders. Whatever is accepted checks, can be undone to the byte, keeps the
 * comments, and changes no value that does not lie downstream of it. `-m thorough` tries more. */
#include <math.h>

#include "lang/graph/thumbnails.h"
#include "tests/graph/bench.h"
#include "tests/graph/random-edit.h"
#include "tests/graph/random-shader.h"

enum { EDITS_PER_SHADER = 12 };

/* The opposites of a change's edits, at their places in the text after it. */
typedef struct {
  uint32_t start, size;
  char *text;
} Undo;

static void
note_undo(const Bench *bench, GArray *history)
{
  for (size_t i = bench->change.edits.count; i-- > 0;) {
    const TextEdit *edit = &bench->change.edits.items[i];
    Undo undo = {edit->span.start, (uint32_t)strlen(edit->text),
                 g_strndup(bench->text->str + edit->span.start, edit->span.end - edit->span.start)};
    g_array_append_val(history, undo);
  }
}

static void
undo_all(GString *text, GArray *history)
{
  for (guint i = history->len; i-- > 0;) {
    Undo undo = g_array_index(history, Undo, i);
    g_string_erase(text, undo.start, undo.size);
    g_string_insert(text, undo.start, undo.text);
    g_free(undo.text);
  }
}

static bool
keeps_comments(const Graph *before, const char *after, RandomEdit edit)
{
  const Source *source = before->shader->source;
  Span gone = edit.kind == EDIT_DELETE ? graph_node(before, edit.node)->span : (Span){0};
  EACH_ITEM (Span, span, &source->comments) {
    g_autofree char *comment = g_strndup(source->text + span->start, span->end - span->start);
    const char *found = strstr(after, comment);
    if (!span_touches(gone, 0, span->start) && (!found || strstr(found + 1, comment)))
      return false;
  }
  return true;
}

/* A line that holds nothing of the edited node, or of one that it is wired to, stays as it is. */
static bool
keeps_other_lines(const Graph *before, const char *after, RandomEdit edit)
{
  if (edit.kind != EDIT_SET_LITERAL && edit.kind != EDIT_SET_INPUT_TEXT &&
      edit.kind != EDIT_DISCONNECT && edit.kind != EDIT_INSERT &&
      edit.kind != EDIT_MAKE_PARAMETER && edit.kind != EDIT_SAME_TEXT)
    return true;
  const Source *source = before->shader->source;
  Span own = graph_node(before, graph_node(before, edit.node)->owner)->span;
  for (uint32_t number = 1; number <= source->line_starts.count && after; number++) {
    Span line = source_line(source, number);
    g_autofree char *text = g_strndup(source->text + line.start, line.end - line.start);
    if (line.end < own.start || line.start > own.end)
      after = strstr(after, text);
  }
  return after != NULL;
}

static Thumbnails
values_of(const Graph *graph)
{
  static const uint8_t pixels[] = {200, 100, 50, 255, 10, 20, 90, 128};
  ShaderInputs inputs = shader_inputs(graph->shader, (ShaderPicture){pixels, 2, 1});
  inputs.time = 0.3F;
  return thumbnails_make(graph, &inputs, 2, 2, NULL, NULL);
}

static bool
is_only_one_named(const Graph *graph, const GraphNode *node)
{
  int count = 0;
  EACH_ITEM (GraphNode, other, &graph->nodes)
    EACH_ITEM (GraphOutput, output, &other->outputs)
      count += output->symbol && g_ascii_strcasecmp(output->label, node->title) == 0;
  return count == 1;
}

static bool
is_same_value(ShaderValue a, ShaderValue b)
{
  bool is_same = a.width == b.width;
  for (uint32_t i = 0; is_same && i < a.width; i++)
    is_same = a.parts[i] == b.parts[i] || (isnan(a.parts[i]) && isnan(b.parts[i]));
  return is_same;
}

static bool
keeps_other_values(const Graph *before, const Graph *after, RandomEdit edit)
{
  if (edit.kind == EDIT_MOVE_WIRE)
    return true;
  bool keeps_all = edit.kind <= EDIT_MAKE_PARAMETER || edit.kind == EDIT_SAME_TEXT, is_kept = true;
  Thumbnails old = values_of(before), new = values_of(after);
  for (int i = 0; i < (int)before->nodes.count; i++) {
    const GraphNode *node = graph_node(before, i);
    int same = graph_find(after, node->key);
    bool is_known =
        node->kind == GRAPH_NODE_RESULT ||
        (node->kind == GRAPH_NODE_VALUE && same != GRAPH_NONE && is_only_one_named(before, node));
    bool was_dropped = edit.kind == EDIT_SPLICE && node->kind == GRAPH_NODE_VALUE &&
                       !node->outputs.items[0].wire_count;
    if (is_known && !was_dropped && (keeps_all || !graph_depends_on(before, i, edit.node)))
      is_kept &= is_same_value(old.nodes.items[i].sample, new.nodes.items[same].sample);
  }
  thumbnails_free(&old);
  thumbnails_free(&new);
  return is_kept;
}

static void
check_step(Bench *bench, RandomEdit edit, GraphLayout *layout, guint32 seed)
{
  Graph *before = g_steal_pointer(&bench->graph);
  bench_apply(bench, true);
  const char *fault = !keeps_comments(before, bench->text->str, edit)      ? "a comment"
                      : !keeps_other_lines(before, bench->text->str, edit) ? "another line"
                      : !keeps_other_values(before, bench->graph, edit)    ? "another value"
                                                                           : NULL;
  if (fault)
    g_error("seed %u: edit %d at “%s” changed %s, from\n%s\nto\n%s", seed, edit.kind,
            graph_node(before, edit.node)->title, fault, before->shader->source->text,
            bench->text->str);

  g_autofree int *match = graph_match(bench->graph, before);
  GraphLayout next = graph_layout(bench->graph, &bench_metrics, layout, match);
  bench_check_layout(bench->graph, &next);
  graph_layout_free(layout);
  *layout = next;
  graph_free(before);
}

static void
try_shader(guint32 seed, guint *accepted, guint *tried)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
  g_autofree char *original = random_shader(chance);
  g_autoptr(Bench) bench = bench_new(original);
  g_autoptr(GArray) history = g_array_new(FALSE, FALSE, sizeof(Undo));
  graph_view_set_all_open(&bench->view, g_rand_boolean(chance));
  bench_rebuild(bench);
  GraphLayout layout = graph_layout(bench->graph, &bench_metrics, NULL, NULL);

  for (int i = 0; i < EDITS_PER_SHADER; i++) {
    RandomEdit edit = random_edit(bench->graph, chance, &bench->change);
    tried[edit.kind]++;
    accepted[edit.kind] += edit.is_accepted;
    if (!edit.is_accepted) {
      g_assert_true(bench->change.refusal.message[0] && bench->change.edits.count == 0);
      continue;
    }
    note_undo(bench, history);
    check_step(bench, edit, &layout, seed);
  }
  graph_layout_free(&layout);
  undo_all(bench->text, history);
  g_assert_cmpstr(bench->text->str, ==, original);
}

static void
test_random_edits(void)
{
  guint accepted[EDIT_KIND_COUNT] = {0}, tried[EDIT_KIND_COUNT] = {0};
  for (guint32 seed = 1; seed <= (g_test_thorough() ? 5000 : 150); seed++)
    try_shader(seed, accepted, tried);

  /* Refusing everything would pass too. */
  for (int kind = 0; kind < EDIT_KIND_COUNT; kind++) {
    g_test_message("edit %d: %u of %u accepted", kind, accepted[kind], tried[kind]);
    g_assert_cmpuint(accepted[kind] * 12, >, tried[kind]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/properties/random-edits", test_random_edits);
  return g_test_run();
}
