/* A shader's text with its graph, for the tests to edit. */
#pragma once

#include <glib.h>

#include "lang/graph/edit.h"
#include "lang/graph/layout.h"

typedef struct {
  GString *text;
  GraphView view;
  Graph *graph; /* of the program's first shader */
  GraphChange change;
} Bench;

/* The text must check. */
Bench *bench_new(const char *text);

/* A shader with these lines before WHEN DRAWING and inside it, which get their indentation. */
Bench *bench_new_shader(const char *members, const char *lines);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

void bench_rebuild(Bench *bench);

/* Makes the edits of `bench->change`, which must not have been refused. */
void bench_apply(Bench *bench, bool is_accepted);

/* By title; "x#2" is the second of that title. An outlet may be "c.rgb". They must exist. */
int bench_node(const Bench *bench, const char *title);
Outlet bench_outlet(const Bench *bench, const char *title);
Inlet bench_inlet(const Bench *bench, const char *title, const char *label);
const PaletteItem *bench_item(const GraphPalette *palette, const char *title);

/* A flag for each node, set for those whose titles are listed with | between. Free with g_free. */
bool *bench_choose(const Bench *bench, const char *titles);

/* These make an edit, which must not be refused. `from` and `frame` may be NULL. */
void bench_add(Bench *bench, const char *title, const char *from, const char *frame);
void bench_insert(Bench *bench, const char *title, const char *node, const char *label);
void bench_wire(Bench *bench, const char *from, const char *to, const char *label);
void bench_delete(Bench *bench, const char *titles);
bool bench_try_wire(Bench *bench, const char *from, const char *to, const char *label);

void bench_open_all(Bench *bench);

/* Shows a function or a pass, or for NULL the nameless WHEN DRAWING. */
void bench_enter(Bench *bench, const char *name);

void bench_expect_refusal(const Bench *bench, bool is_accepted, const char *reason);

/* Asserts that the text is what bench_new_shader makes of these. */
void bench_expect(const Bench *bench, const char *members, const char *lines);

/* Nodes as high as their ports. */
extern const GraphMetrics bench_metrics;

/* Asserts that no two cards overlap, and that each node lies inside its frame. */
void bench_check_layout(const Graph *graph, const GraphLayout *layout);

/* The layout after an edit, which is asserted to have left every card where it was. */
GraphLayout bench_lay_out_after(const Graph *graph, const Graph *earlier,
                                const GraphLayout *before);
