/* Keeps a graph's thumbnails up to date, on other threads. Quick, coarse ones follow every edit and
 * every frame, at a size that this shader allows; sharp ones follow when things are calm. */
#pragma once

#include "ui/graph/model.h"

/* Signals:
 *   "painted"  (int node, const Thumbnail *, int width, int height)
 *
 * Dispose of it to stop it. */
#define SHEEN_TYPE_GRAPH_PAINTER (sheen_graph_painter_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphPainter, sheen_graph_painter, SHEEN, GRAPH_PAINTER, GObject)

SheenGraphPainter *sheen_graph_painter_new(SheenGraphModel *model);

/* Call when the model has another graph, or none. */
void sheen_graph_painter_restart(SheenGraphPainter *self);
