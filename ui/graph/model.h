/* What the graph pane shows: the graph of the part of a shader that the cursor is in, its layout,
 * and the nodes that are chosen. It follows the session only while it is active, and costs nothing
 * otherwise. model.c keeps the graph, and choosing.c the choice. */
#pragma once

#include "lang/graph/edit.h"
#include "ui/graph/arrangements.h"
#include "ui/window.h"

/* Signals:
 *   "changed"   (const int *match): there is another graph or layout, or none. `match` is as
 *               graph_match gives it, or NULL if this is another shader or part
 *   "status"    it has become fresh, or is stale for a new reason
 *   "selected"  other nodes are chosen, or another is shown on the picture
 *   "refused"   (const char *reason): an edit was not made */
#define SHEEN_TYPE_GRAPH_MODEL (sheen_graph_model_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphModel, sheen_graph_model, SHEEN, GRAPH_MODEL, GObject)

/* The rest of ui/graph may read these fields. */
struct _SheenGraphModel {
  GObject parent;
  SheenWindow *window;
  SheenSession *session;
  Graph *graph; /* NULL if there is no shader to show */
  GraphLayout layout;
  SheenArrangement *arrangement; /* of that graph */
  GraphKeys trail;   /* the parts that were gone through to reach it, and its own last */
  bool *chosen;      /* a flag for each node */
  bool *is_new;      /* likewise: it came with the last change */
  int selected;      /* the chosen one that has the keyboard, or GRAPH_NONE */
  int shown;         /* the one that is on the real picture, or GRAPH_NONE */
  gboolean is_stale; /* the text has errors, so the graph is of an earlier text */
  gboolean is_active;
  gboolean leads; /* the keyboard is in the graph, so the cursor follows it */

  SheenArrangements *arrangements;
  char *directory; /* of the project that those belong to */
  guint save_timer;
  GraphPoint wanted; /* for the next new node; its x is NAN if anywhere will do */
};

SheenGraphModel *sheen_graph_model_new(SheenWindow *window);
void sheen_graph_model_set_active(SheenGraphModel *self, gboolean active);

/* Takes up an edit at once, without waiting for the session to announce it. */
void sheen_graph_model_update(SheenGraphModel *self);

/* Makes the change in the text if it was accepted, and otherwise says why not. Frees it. */
gboolean sheen_graph_model_commit(SheenGraphModel *self, GraphChange *change, bool is_accepted);

/* Likewise, and the node that it adds gets its top left corner as near to `at` as there is room. */
gboolean sheen_graph_model_commit_at(SheenGraphModel *self, GraphChange *change, bool is_accepted,
                                     GraphPoint at);

/* Opens or closes the statement that holds `node`, or all of them for GRAPH_NONE. */
void sheen_graph_model_open(SheenGraphModel *self, int node, gboolean open);

/* Folds a block's frame into one node, or unfolds that. */
void sheen_graph_model_fold(SheenGraphModel *self, int node);

/* Stops showing those inputs while nothing reads them. */
void sheen_graph_model_withdraw(SheenGraphModel *self, const GraphKeys *inputs);

/* Shows another part of the shader, which becomes the end of the trail. */
void sheen_graph_model_enter(SheenGraphModel *self, uint64_t part);

/* Moves the nodes whose flags are set, and leaves telling of it to the caller. */
void sheen_graph_model_move(SheenGraphModel *self, const bool *marks, double dx, double dy);

/* Lays the graph out afresh. */
void sheen_graph_model_tidy(SheenGraphModel *self);

/* choosing.c. While the graph leads, these also mark the nodes' text and put the cursor there. */

void sheen_graph_model_select(SheenGraphModel *self, int node);

/* `selected` is among `chosen`, or is GRAPH_NONE for the last of them. */
void sheen_graph_model_choose(SheenGraphModel *self, const bool *chosen, int selected);
void sheen_graph_model_set_chosen(SheenGraphModel *self, int node, gboolean is_chosen);
int sheen_graph_model_count_chosen(SheenGraphModel *self);
void sheen_graph_model_mark_text(SheenGraphModel *self);

/* Marks it, and scrolls the code to the selected node. */
void sheen_graph_model_point_out_text(SheenGraphModel *self);

/* Puts a node's value on the real picture, or for GRAPH_NONE the shader's result again. */
void sheen_graph_model_show(SheenGraphModel *self, int node);
gboolean sheen_graph_model_can_show(SheenGraphModel *self, int node);

/* A reason from lang/graph as a sentence. */
char *sheen_graph_sentence(const char *reason);
