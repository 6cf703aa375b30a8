/* The graph with its bar of tools. It works only while it is on screen. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_GRAPH_PANE (sheen_graph_pane_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphPane, sheen_graph_pane, SHEEN, GRAPH_PANE, AdwBin)

GtkWidget *sheen_graph_pane_new(SheenWindow *window);

/* Adds "win.graph", which shows it, and "win.graph-beside". */
void sheen_graph_attach(SheenWindow *window);
