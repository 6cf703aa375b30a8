/* A wire on its way from one port to another, by mouse or by keyboard. */
#include <glib/gi18n.h>

#include "lang/graph/thumbnails.h"
#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"

/* A wire from a built-in value, such as UV, is only what its input starts with. */
static gboolean
is_real_wire(SheenGraphCanvas *self, Inlet inlet)
{
  const Graph *graph = self->model->graph;
  return inlet.node != GRAPH_NONE &&
         graph_node(graph, graph_input(graph, inlet)->source.node)->kind != GRAPH_NODE_INPUT;
}

void
sheen_graph_canvas_judge(SheenGraphCanvas *self, GraphChange *change, bool is_accepted,
                         const char *otherwise)
{
  g_autofree char *reason = is_accepted ? NULL : sheen_graph_sentence(change->refusal.message);
  self->grip.is_refused = !is_accepted;
  sheen_graph_canvas_hint(self, is_accepted ? otherwise : reason, !is_accepted);
  graph_change_free(change);
}

void
sheen_graph_canvas_aim(SheenGraphCanvas *self, const PortPlace *place)
{
  Grip *grip = &self->grip;
  Outlet outlet = grip->outlet;
  Inlet inlet = grip->inlet;
  gboolean has_start = grip->kind == GRIP_WIRE_END;
  if (has_start)
    grip->inlet = place && sheen_port_is_input(place) ? sheen_port_inlet(place) : NO_INLET;
  else
    grip->outlet = place && place->kind == PORT_OUTLET ? sheen_port_outlet(place) : NO_OUTLET;
  gtk_widget_queue_draw(GTK_WIDGET(self));

  GraphChange change = {0};
  if (grip->inlet.node == GRAPH_NONE || grip->outlet.node == GRAPH_NONE) {
    sheen_graph_canvas_judge(self, &change, true,
                             grip->is_carried
                                 ? _("Choose the port at the wire’s other end, or press Escape")
                             : is_real_wire(self, grip->pulled_from)
                                 ? _("Let go in the open to take the wire away")
                                 : _("Let go on a port, or in the open to add a node"));
    return;
  }
  grip->tip = has_start ? sheen_graph_inlet_point(self, grip->inlet)
                        : sheen_graph_outlet_point(self, grip->outlet);
  gboolean is_same = is_same_inlet(inlet, grip->inlet) && outlet.node == grip->outlet.node &&
                     outlet.port == grip->outlet.port &&
                     g_str_equal(outlet.parts, grip->outlet.parts);
  if (!is_same)
    sheen_graph_canvas_judge(
        self, &change, graph_connect(self->model->graph, grip->outlet, grip->inlet, &change), NULL);
}

/* The body of a card stands for its output, or for the input that the wire is meant for. */
static void
aim_at_node(SheenGraphCanvas *self, int number)
{
  const Graph *graph = self->model->graph;
  const GraphNode *node = graph_node(graph, number);
  const Grip *grip = &self->grip;
  PortPlace place = {PORT_OUTLET, number, thumbnails_shown_port(node), .parts = ""};
  gboolean has_port = node->outputs.count > 0 && number != grip->inlet.node;
  if (grip->kind == GRIP_WIRE_END) {
    Inlet inlet = graph_meant_inlet(graph, grip->outlet, number);
    place = (PortPlace){PORT_INLET, number, inlet.port};
    has_port = inlet.node != GRAPH_NONE && number != grip->outlet.node;
  }
  sheen_graph_canvas_aim(self, has_port ? &place : NULL);
}

void
sheen_graph_canvas_aim_at_pointer(SheenGraphCanvas *self)
{
  SheenGraphPort *port = sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_PORT);
  SheenGraphCard *card = sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD);
  const PortPlace *place = port ? sheen_graph_port_get_place(port) : NULL;
  gboolean is_other_end = place && (self->grip.kind == GRIP_WIRE_END ? sheen_port_is_input(place)
                                                                     : place->kind == PORT_OUTLET);
  self->grip.tip = sheen_graph_canvas_get_pointer(self);
  if (card && !is_other_end)
    aim_at_node(self, sheen_graph_card_get_node(card));
  else
    sheen_graph_canvas_aim(self, place);
}

void
sheen_graph_canvas_pick_up_wire(SheenGraphCanvas *self, const PortPlace *place)
{
  Grip *grip = &self->grip;
  *grip = (Grip){GRIP_WIRE_END, .outlet = NO_OUTLET, .inlet = NO_INLET, .pulled_from = NO_INLET};
  if (place->kind == PORT_OUTLET) {
    grip->outlet = sheen_port_outlet(place);
    grip->tip = sheen_graph_outlet_point(self, grip->outlet);
    grip->tip.x += LAYOUT_COLUMN_GAP / 2.0;
  } else if (graph_is_wired(graph_input(self->model->graph, sheen_port_inlet(place)))) {
    grip->pulled_from = sheen_port_inlet(place);
    grip->outlet = graph_input(self->model->graph, grip->pulled_from)->source;
  } else {
    grip->kind = GRIP_WIRE_START;
    grip->inlet = sheen_port_inlet(place);
  }
}

void
sheen_graph_canvas_drop_wire(SheenGraphCanvas *self)
{
  Grip grip = self->grip;
  SheenGraphModel *model = self->model;
  GraphChange change = {0};
  gboolean is_in_the_open =
      !sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD) && !grip.is_carried;
  sheen_graph_canvas_let_go(self);
  if (grip.outlet.node != GRAPH_NONE && grip.inlet.node != GRAPH_NONE)
    sheen_graph_model_commit(
        model, &change,
        grip.pulled_from.node == GRAPH_NONE
            ? graph_connect(model->graph, grip.outlet, grip.inlet, &change)
            : graph_move_wire(model->graph, grip.pulled_from, grip.inlet, &change));
  else if (is_in_the_open && is_real_wire(self, grip.pulled_from))
    sheen_graph_model_commit(model, &change,
                             graph_disconnect(model->graph, grip.pulled_from, &change));
  else if (is_in_the_open && grip.pulled_from.node != GRAPH_NONE)
    sheen_graph_show_palette(self, sheen_graph_canvas_landing(self, NO_OUTLET, grip.pulled_from),
                             NULL);
  else if (is_in_the_open)
    sheen_graph_show_palette(self, sheen_graph_canvas_landing(self, grip.outlet, grip.inlet), NULL);
}

void
sheen_graph_canvas_carry(SheenGraphCanvas *self, const PortPlace *place)
{
  if (!self->grip.is_carried) {
    sheen_graph_canvas_pick_up_wire(self, place);
    self->grip.is_carried = TRUE;
    sheen_graph_canvas_aim(self, NULL);
    return;
  }
  if (place)
    sheen_graph_canvas_aim(self, place);
  else if (self->model->selected != GRAPH_NONE)
    aim_at_node(self, self->model->selected);
  sheen_graph_canvas_drop_wire(self);
}
