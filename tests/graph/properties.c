/* Random edits to random shaders. Whatever is accepted checks, can be undone to the byte, keeps the
 * comments, and changes no value that does not lie downstream of it. `-m thorough` tries more. */
#include <math.h>

#include "lang/graph/thumbnails.h"
#include "tests/graph/bench.h"
#include "tests/graph/random-edit.h"
#include "tests/graph/random-shader.h"

enum { EDITS_PER_SHADER = 12 };

/* Laid out as no random one is. */
static const char *const crowded_shaders[] = {
    "shader \"nebel\"  ' mein erster\n"
    "  use number größe default .5 from 0 to 4   ' wie groß\n"
    "  Use Color färbung Default #40A0FF\n"
    "  function wellen(p, k) : return sin(p.x*k + time)*.5+.5 : end function\n"
    "  when drawing\n"
    "\t' --- Koordinaten ---\n"
    "\tp=uv-.5 : länge=length(p)   ' Abstand\n\n"
    "\tw = wellen(p, 12*größe) * _\n\t    0.8\n"
    "\tif länge>.4 then w=0 else w=w*2 ' Rand\n"
    "\t色 = mix(image, färbung,   ' Grundfarbe\n\t         w)\n"
    "\tif w > 1 then 色.a = .5 : w = 1\n"
    "\tset color = 色\n"
    "  end when\n"
    "end shader",

    "shader \"golf\":use number n default 3\nwhen drawing:d=0:q=uv\n"
    "for i=1 to 3:q=abs(q*2-1):d+=q.x*n:next:REM folded\n"
    "if d>1 then if q.y>.5 then d=1 else d=.5\n"
    "select case floor(d*3)\ncase 0:c=#F00000 ' red\ncase else:c=rgb(d,q.x,0)\nend select\n"
    "set color=c*(image+\n.2):end when ' lit\nend shader\n",
};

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
may_lose(const Graph *before, RandomEdit edit, Span comment)
{
  for (size_t i = 0; i < G_N_ELEMENTS(edit.nodes); i++) {
    const GraphNode *node = graph_node(before, edit.nodes[i]);
    Span span = node->span;
    span.end =
        source_line(before->shader->source, source_position(before->shader->source, span.end).line)
            .end;
    bool is_cut =
        edit.kind == EDIT_DELETE || (edit.kind == EDIT_RENAME && node->kind == GRAPH_NODE_COMMENT);
    if (is_cut && node->statement && span_touches(span, 0, comment.start))
      return true;
  }
  return false;
}

static bool
keeps_comments(const Graph *before, const char *after, RandomEdit edit)
{
  const Source *source = before->shader->source;
  EACH_ITEM (Span, span, &source->comments) {
    g_autofree char *comment = g_strndup(source->text + span->start, span->end - span->start);
    if (!strstr(after, comment) && !may_lose(before, edit, *span))
      return false;
  }
  return true;
}

/* A line that holds nothing of the edited node, or of one that it is wired to, stays as it is. */
static bool
keeps_other_lines(const Graph *before, const char *after, RandomEdit edit)
{
  if (edit.kind != EDIT_SET_LITERAL && edit.kind != EDIT_SET_INPUT_TEXT &&
      edit.kind != EDIT_DISCONNECT && edit.kind != EDIT_SET_STOPS && edit.kind != EDIT_SET_RANGE &&
      edit.kind != EDIT_MAKE_PARAMETER && edit.kind != EDIT_SAME_TEXT)
    return true;
  const Source *source = before->shader->source;
  const GraphNode *node = graph_node(before, edit.nodes[0]);
  Span own = node->statement ? node->statement->span : before->block->span;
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

/* A new node may take the result over, and a pass keeps a value only at its own pixels. */
static bool *
find_changing(const Graph *graph, RandomEdit edit)
{
  bool *marks = g_new0(bool, graph->nodes.count);
  for (size_t i = 0; i < G_N_ELEMENTS(edit.nodes) && edit.kind > EDIT_MAKE_PARAMETER &&
                     edit.kind != EDIT_SAME_TEXT;
       i++) {
    for (int k = 0; k < graph_count(graph); k++)
      marks[k] |= graph_lies_in(graph, k, edit.nodes[i]) || edit.kind == EDIT_MAKE_PASS;
    /* What calls a function or reads a pass has no wire from what is inside. */
    for (int k = 0; k < graph_count(graph) && graph_node(graph, edit.nodes[i])->is_member; k++)
      marks[k] |= graph_node(graph, k)->routine || graph_is_closed(graph_node(graph, k));
  }
  marks[graph_result(graph)] |=
      edit.kind == EDIT_ADD || edit.kind == EDIT_PASTE || edit.kind == EDIT_DUPLICATE;
  if (edit.kind == EDIT_ADD_BRANCH)
    marks[edit.nodes[0]] = true;
  graph_mark_affected(graph, marks);
  return marks;
}

static bool
keeps_other_values(const Graph *before, const Graph *after, RandomEdit edit)
{
  g_autofree bool *may_change = find_changing(before, edit);
  bool is_kept = true;
  Thumbnails old = values_of(before), new = values_of(after);
  for (int i = 0; i < graph_count(before); i++) {
    const GraphNode *node = graph_node(before, i);
    int same = graph_find(after, node->key);
    bool is_known =
        node->kind == GRAPH_NODE_RESULT ||
        (node->kind == GRAPH_NODE_VALUE && same != GRAPH_NONE && is_only_one_named(before, node));
    if (is_known && !may_change[i] &&
        !is_same_value(old.nodes.items[i].sample, new.nodes.items[same].sample)) {
      g_test_message("“%s” has changed", node->title);
      is_kept = false;
    }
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
            graph_node(before, edit.nodes[0])->title, fault, before->shader->source->text,
            bench->text->str);

  GraphLayout next = bench_lay_out_after(bench->graph, before, layout);
  graph_layout_free(layout);
  *layout = next;
  graph_free(before);
}

static void
try_shader(const char *original, GRand *chance, guint32 seed, guint *accepted, guint *tried)
{
  g_autoptr(Bench) bench = bench_new(original);
  g_autoptr(GArray) history = g_array_new(FALSE, FALSE, sizeof(Undo));
  graph_view_set_all_open(&bench->view, g_rand_boolean(chance));
  EACH_NODE (member, bench->graph->block->body)
    if (member->kind != NODE_USE && member->kind != NODE_CONST &&
        g_rand_int_range(chance, 0, 3) == 0)
      bench->view.part = graph_part_key(member);
  EACH_ITEM (GraphNode, node, &bench->graph->nodes)
    if (node->kind == GRAPH_NODE_BLOCK && g_rand_int_range(chance, 0, 6) == 0)
      graph_keys_set(&bench->view.folded, node->key, true);
  bench_rebuild(bench);
  GraphLayout layout = graph_layout_tidy(bench->graph, &bench_metrics);
  bench_check_layout(bench->graph, &layout);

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
  for (guint32 seed = 1; seed <= (g_test_thorough() ? 5000 : 150); seed++) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    g_autofree char *shader = random_shader(chance);
    try_shader(shader, chance, seed, accepted, tried);
  }

  /* Refusing everything would pass too. */
  for (int kind = 0; kind < EDIT_KIND_COUNT; kind++) {
    g_test_message("edit %d: %u of %u accepted", kind, accepted[kind], tried[kind]);
    g_assert_cmpuint(accepted[kind] * 20, >, tried[kind]);
  }
}

static void
test_random_edits_of_crowded_lines(void)
{
  guint accepted[EDIT_KIND_COUNT] = {0}, tried[EDIT_KIND_COUNT] = {0};
  for (guint32 seed = 1; seed <= (g_test_thorough() ? 800 : 100); seed++) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    try_shader(crowded_shaders[seed % G_N_ELEMENTS(crowded_shaders)], chance, seed, accepted,
               tried);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/properties/random-edits", test_random_edits);
  g_test_add_func("/properties/crowded-lines", test_random_edits_of_crowded_lines);
  return g_test_run();
}
