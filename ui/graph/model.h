/* What the graph pane shows: the graph of the shader under the cursor, its layout, and the selected
 * node. It follows the session only while it is active, and costs nothing otherwise. */
#pragma once

#include "lang/graph/edit.h"
#include "lang/graph/layout.h"
#include "ui/window.h"

/* Signals:
 *   "changed"   (const int *match): there is another graph, or none. `match` is as graph_match
 *               gives it, or NULL if this is another shader
 *   "status"    it has become fresh, or is stale for a new reason
 *   "selected"
 *   "refused"   (const char *reason): an edit was not made */
#define SHEEN_TYPE_GRAPH_MODEL (sheen_graph_model_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphModel, sheen_graph_model, SHEEN, GRAPH_MODEL, GObject)

/* Others may read these fields. */
struct _SheenGraphModel {
  GObject parent;
  SheenWindow *window;
  SheenSession *session;
  Graph *graph; /* NULL if there is no shader to show */
  GraphLayout layout;
  GraphView view;
  int selected;      /* a node, or GRAPH_NONE */
  gboolean is_stale; /* the text has errors, so the graph is of an earlier text */
  gboolean is_active;
  gboolean leads; /* the keyboard is in the graph, so the cursor follows it */
};

SheenGraphModel *sheen_graph_model_new(SheenWindow *window);
void sheen_graph_model_set_active(SheenGraphModel *self, gboolean active);

/* Takes up an edit at once, without waiting for the session to announce it. */
void sheen_graph_model_update(SheenGraphModel *self);

/* Also marks the node's text, and puts the cursor there. */
void sheen_graph_model_select(SheenGraphModel *self, int node);

/* Makes the change in the text if it was accepted, and otherwise says why not. Frees it. */
gboolean sheen_graph_model_commit(SheenGraphModel *self, GraphChange *change, bool is_accepted);

/* Opens or closes the statement that holds `node`, or all of them for GRAPH_NONE. */
void sheen_graph_model_open(SheenGraphModel *self, int node, gboolean open);

/* Shows a built-in value though nothing reads it, or stops doing so. */
void sheen_graph_model_offer(SheenGraphModel *self, const Builtin *value, gboolean offered);

/* Lays the graph out afresh. */
void sheen_graph_model_tidy(SheenGraphModel *self);

/* A reason from lang/graph as a sentence. */
char *sheen_graph_sentence(const char *reason);
