/* The surface that holds the cards and wires, and pans and zooms. */
#pragma once

#include "ui/graph/model.h"

/* Signals:
 *   "hint"  (const char *text, gboolean is_refusal): what to say under the graph; NULL for nothing
 *
 * Its actions are under "graph.". */
#define SHEEN_TYPE_GRAPH_CANVAS (sheen_graph_canvas_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphCanvas, sheen_graph_canvas, SHEEN, GRAPH_CANVAS, GtkWidget)

GtkWidget *sheen_graph_canvas_new(SheenGraphModel *model);

/* Opens the node list under a button, for a node that goes wherever there is room. */
void sheen_graph_canvas_add_node(SheenGraphCanvas *self, GtkWidget *button);

/* Moves the view by so many pixels, as a touchpad does. */
void sheen_graph_canvas_pan(SheenGraphCanvas *self, double dx, double dy);

/* Of the canvas that `child` is, or is in: nothing is being dragged or asked. */
gboolean sheen_graph_canvas_is_idle(GtkWidget *child);

/* A menu item for the user's own text, which has no mnemonic. */
GMenuItem *sheen_graph_menu_item(const char *text, const char *action, GVariant *target);
