/* One node on the canvas, or the title bar of a frame. It outlives edits for as long as graph_match
 * knows it again, so that a slider can be dragged while the text under it changes. Its children are
 * its ports. */
#pragma once

#include "lang/graph/thumbnails.h"
#include "ui/graph/port.h"

#define SHEEN_TYPE_GRAPH_CARD (sheen_graph_card_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphCard, sheen_graph_card, SHEEN, GRAPH_CARD, GtkWidget)

SheenGraphCard *sheen_graph_card_new(SheenGraphModel *model);

/* Call for each new graph, before anything is drawn. */
void sheen_graph_card_set_node(SheenGraphCard *self, int number);
int sheen_graph_card_get_node(SheenGraphCard *self);

void sheen_graph_card_set_thumbnail(SheenGraphCard *self, const Thumbnail *thumbnail, int width,
                                    int height);

/* Draws it and its ports again, as after a change of colors. */
void sheen_graph_card_refresh(SheenGraphCard *self);
