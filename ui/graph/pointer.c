/* The mouse on the canvas. One gesture serves every card and port, since an edit may replace those
 * in the middle of a drag. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/graph/canvas.h"
#include "ui/graph/look.h"

enum { DRAG_THRESHOLD = 4, WIRE_REACH = 7, DROP_REACH = 26, SLIDER_TRAVEL = 200, SCROLL_STEP = 48 };

static GtkWidget *
pick(SheenGraphCanvas *self, GType type)
{
  GtkWidget *found =
      gtk_widget_pick(GTK_WIDGET(self), self->pointer.x, self->pointer.y, GTK_PICK_DEFAULT);
  return found ? gtk_widget_get_ancestor(found, type) : NULL;
}

static GraphPoint
pointer_in_graph(SheenGraphCanvas *self)
{
  return sheen_graph_canvas_to_graph(self, self->pointer.x, self->pointer.y);
}

static Inlet
wire_under_pointer(SheenGraphCanvas *self)
{
  if (!self->model->graph || pick(self, SHEEN_TYPE_GRAPH_CARD))
    return NO_INLET;
  return sheen_graph_wire_near(self, pointer_in_graph(self), WIRE_REACH / self->camera.zoom,
                               GRAPH_NONE);
}

static void
light_wire(SheenGraphCanvas *self, Inlet wire)
{
  if (wire.node != self->lit_wire.node || wire.port != self->lit_wire.port)
    sheen_graph_canvas_redraw(self);
  self->lit_wire = wire;
}

void
sheen_graph_canvas_let_go(SheenGraphCanvas *self)
{
  Grip grip = self->grip;
  if (grip.kind == GRIP_NONE)
    return;
  self->grip = (Grip){0};
  if (grip.kind == GRIP_SLIDER) {
    sheen_session_end_edits(self->model->session);
    if (gtk_widget_get_root(GTK_WIDGET(grip.port)))
      sheen_graph_port_hold(grip.port, FALSE);
  }
  g_clear_object(&grip.port);
  if (grip.kind != GRIP_SLIDER)
    sheen_graph_canvas_hint(self, NULL, FALSE);
  sheen_graph_canvas_redraw(self);
}

static void
judge(SheenGraphCanvas *self, GraphChange *change, bool is_accepted, const char *otherwise)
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
    judge(self, &change, true,
          grip->is_carried ? _("Choose the port at the wire’s other end, or press Escape")
          : grip->pulled_from.node != GRAPH_NONE
              ? _("Let go in the open to take the wire away")
              : _("Let go on a port, or in the open to add a node"));
    return;
  }
  grip->tip = has_start ? sheen_graph_inlet_point(self, grip->inlet)
                        : sheen_graph_outlet_point(self, grip->outlet);
  gboolean is_same = inlet.node == grip->inlet.node && inlet.port == grip->inlet.port &&
                     outlet.node == grip->outlet.node && outlet.port == grip->outlet.port &&
                     g_str_equal(outlet.parts, grip->outlet.parts);
  if (!is_same)
    judge(self, &change, graph_connect(self->model->graph, grip->outlet, grip->inlet, &change),
          NULL);
}

/* The body of a card stands for its output, or for its only input. */
static void
aim_at_pointer(SheenGraphCanvas *self)
{
  SheenGraphPort *port = SHEEN_GRAPH_PORT(pick(self, SHEEN_TYPE_GRAPH_PORT));
  SheenGraphCard *card = SHEEN_GRAPH_CARD(pick(self, SHEEN_TYPE_GRAPH_CARD));
  gboolean has_start = self->grip.kind == GRIP_WIRE_END;
  const PortPlace *place = port ? sheen_graph_port_get_place(port) : NULL;
  PortPlace whole = {has_start ? PORT_INLET : PORT_OUTLET,
                     card ? sheen_graph_card_get_node(card) : 0, .parts = ""};
  const GraphNode *node = graph_node(self->model->graph, whole.node);
  int own = has_start ? self->grip.outlet.node : self->grip.inlet.node;
  if (card && !port && whole.node != own &&
      (has_start ? node->inputs.count : node->outputs.count) == 1)
    place = &whole;
  self->grip.tip = pointer_in_graph(self);
  sheen_graph_canvas_aim(self, place);
}

static void
pick_up_wire(SheenGraphCanvas *self, const PortPlace *place)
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

static void
drop_wire(SheenGraphCanvas *self)
{
  Grip grip = self->grip;
  SheenGraphModel *model = self->model;
  GraphChange change = {0};
  gboolean is_in_the_open = !pick(self, SHEEN_TYPE_GRAPH_CARD) && !grip.is_carried;
  sheen_graph_canvas_let_go(self);
  if (grip.outlet.node != GRAPH_NONE && grip.inlet.node != GRAPH_NONE)
    sheen_graph_model_commit(
        model, &change,
        grip.pulled_from.node == GRAPH_NONE
            ? graph_connect(model->graph, grip.outlet, grip.inlet, &change)
            : graph_move_wire(model->graph, grip.pulled_from, grip.inlet, &change));
  else if (is_in_the_open && grip.pulled_from.node != GRAPH_NONE)
    sheen_graph_model_commit(model, &change,
                             graph_disconnect(model->graph, grip.pulled_from, &change));
  else if (is_in_the_open)
    sheen_graph_show_palette(self, grip.outlet, grip.inlet, NULL);
}

void
sheen_graph_canvas_carry(SheenGraphCanvas *self, const PortPlace *place)
{
  if (self->grip.is_carried) {
    sheen_graph_canvas_aim(self, place);
    drop_wire(self);
    return;
  }
  pick_up_wire(self, place);
  self->grip.is_carried = TRUE;
  sheen_graph_canvas_aim(self, NULL);
}

static void
grip_port(SheenGraphCanvas *self, SheenGraphPort *port)
{
  const PortPlace *place = sheen_graph_port_get_place(port);
  gboolean is_on_dot =
      pointer_in_graph(self).x < self->seats.items[place->node].at.x + CARD_PADDING &&
      !graph_node(self->model->graph, place->node)->parameter;
  if (place->kind == PORT_SLIDER && !is_on_dot) {
    self->grip = (Grip){GRIP_SLIDER, .first_value = sheen_graph_port_get_value(port)};
    sheen_graph_port_hold(port, TRUE);
    sheen_session_begin_edits(self->model->session);
  } else if (place->kind == PORT_OUTLET || place->kind == PORT_INLET || is_on_dot) {
    pick_up_wire(self, place);
  }
  self->grip.port = g_object_ref(port);
}

/* Gives the keyboard to what is under the pointer, and selects its node. */
static void
take_focus(SheenGraphCanvas *self)
{
  GtkWidget *card = pick(self, SHEEN_TYPE_GRAPH_CARD), *port = pick(self, SHEEN_TYPE_GRAPH_PORT);
  gtk_widget_grab_focus(port ? port : card ? card : GTK_WIDGET(self));
  if (card)
    sheen_graph_model_select(self->model, sheen_graph_card_get_node(SHEEN_GRAPH_CARD(card)));
}

static void
on_drag_begin(SheenGraphCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button(gesture);
  self->pointer = (GraphPoint){x, y};
  if (!self->model->graph || self->popover || button == GDK_BUTTON_SECONDARY)
    return;
  if (self->grip.is_carried) {
    aim_at_pointer(self);
    drop_wire(self);
    return;
  }

  SheenGraphCard *card =
      button == GDK_BUTTON_PRIMARY ? SHEEN_GRAPH_CARD(pick(self, SHEEN_TYPE_GRAPH_CARD)) : NULL;
  SheenGraphPort *port = card ? SHEEN_GRAPH_PORT(pick(self, SHEEN_TYPE_GRAPH_PORT)) : NULL;
  sheen_graph_canvas_let_go(self);
  self->grip = (Grip){card ? GRIP_CARD : GRIP_GROUND,
                      .node = card ? sheen_graph_card_get_node(card) : GRAPH_NONE,
                      .first_camera = self->camera_to};
  if (port)
    grip_port(self, port);
  take_focus(self);
}

static void
drag_card(SheenGraphCanvas *self, double dx, double dy)
{
  int node = self->grip.node;
  const GraphBox *box = &self->model->layout.boxes.items[node];
  self->seats.items[node].at =
      (GraphPoint){box->x + dx / self->camera.zoom, box->y + dy / self->camera.zoom};
  Inlet wire = sheen_graph_wire_near(self, pointer_in_graph(self), DROP_REACH, node);
  GraphChange change = {0};
  if (wire.node == GRAPH_NONE)
    judge(self, &change, true, _("Drop it on a wire to put it there. Nodes find their own places"));
  else if (wire.node != self->lit_wire.node || wire.port != self->lit_wire.port)
    judge(self, &change, graph_splice(self->model->graph, node, wire, &change),
          _("Let go to put it on this wire"));
  self->lit_wire = wire;
  sheen_graph_canvas_redraw(self);
}

static void
on_drag_update(SheenGraphCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  Grip *grip = &self->grip;
  double x, y;
  gtk_gesture_drag_get_start_point(gesture, &x, &y);
  self->pointer = (GraphPoint){x + dx, y + dy};
  if (grip->kind == GRIP_NONE || grip->is_carried ||
      (!grip->has_moved && hypot(dx, dy) < DRAG_THRESHOLD))
    return;
  if (!grip->has_moved)
    sheen_graph_canvas_redraw(self);
  grip->has_moved = TRUE;

  if (grip->kind == GRIP_GROUND) {
    Camera first = grip->first_camera;
    self->follows_size = FALSE;
    sheen_graph_canvas_look(self, (Camera){first.x + dx, first.y + dy, first.zoom}, FALSE);
  } else if (grip->kind == GRIP_CARD) {
    drag_card(self, dx, dy);
  } else if (grip->kind == GRIP_SLIDER) {
    SliderRange range = sheen_graph_port_get_range(grip->port);
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    double fineness = keys & GDK_SHIFT_MASK ? 0.1 : 1;
    sheen_graph_port_slide(
        grip->port, grip->first_value + dx * fineness * (range.to - range.from) / SLIDER_TRAVEL,
        range.step * fineness);
  } else {
    aim_at_pointer(self);
  }
}

static void
on_drag_end(SheenGraphCanvas *self)
{
  Grip grip = self->grip;
  g_autoptr(SheenGraphPort) port = grip.port ? g_object_ref(grip.port) : NULL;
  if (grip.kind == GRIP_NONE || grip.is_carried)
    return;
  if (grip.kind >= GRIP_WIRE_END && grip.has_moved) {
    drop_wire(self);
    return;
  }
  sheen_graph_canvas_let_go(self);

  GraphChange change = {0};
  if (!grip.has_moved && port && sheen_graph_port_get_place(port)->kind != PORT_INLET)
    sheen_graph_canvas_press(self, port);
  else if (!grip.has_moved && grip.kind == GRIP_GROUND)
    sheen_graph_model_select(self->model, GRAPH_NONE);
  else if (grip.has_moved && grip.kind == GRIP_CARD && self->lit_wire.node != GRAPH_NONE)
    sheen_graph_model_commit(self->model, &change,
                             graph_splice(self->model->graph, grip.node, self->lit_wire, &change));
  sheen_graph_canvas_look(self, self->camera_to, TRUE);
}

static void
on_double_click(SheenGraphCanvas *self)
{
  SheenGraphCard *card = SHEEN_GRAPH_CARD(pick(self, SHEEN_TYPE_GRAPH_CARD));
  int node = card ? sheen_graph_card_get_node(card) : GRAPH_NONE;
  sheen_graph_canvas_let_go(self);
  if (!card)
    sheen_graph_show_palette(self, NO_OUTLET, wire_under_pointer(self), NULL);
  else if (pointer_in_graph(self).y < self->seats.items[node].at.y + HEADER_HEIGHT &&
           graph_can_rename(graph_node(self->model->graph, node)))
    sheen_graph_ask_name(self, node);
  else
    gtk_widget_activate_action(GTK_WIDGET(self), "graph.open", NULL);
}

static void
on_released(SheenGraphCanvas *self, int count, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button(gesture);
  self->pointer = (GraphPoint){x, y};
  if (!self->model->graph || self->popover)
    return;
  if (button == GDK_BUTTON_SECONDARY) {
    sheen_graph_canvas_let_go(self);
    if (!pick(self, SHEEN_TYPE_GRAPH_CARD))
      sheen_graph_model_select(self->model, GRAPH_NONE);
    take_focus(self);
    light_wire(self, wire_under_pointer(self));
    sheen_graph_canvas_show_menu(self, NULL);
  } else if (button == GDK_BUTTON_PRIMARY && count == 2 && !pick(self, SHEEN_TYPE_GRAPH_PORT)) {
    on_double_click(self);
  }
}

static void
on_motion(SheenGraphCanvas *self, double x, double y)
{
  /* GTK reports the pointer again whenever something moves under it. */
  if (self->popover || (x == self->pointer.x && y == self->pointer.y))
    return;
  self->pointer = (GraphPoint){x, y};
  if (self->grip.is_carried)
    aim_at_pointer(self);
  else if (self->grip.kind == GRIP_NONE)
    light_wire(self, wire_under_pointer(self));
}

/* A wheel zooms and a touchpad pans, as on a map. */
static gboolean
on_scroll(SheenGraphCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
  double step = is_wheel ? SCROLL_STEP : 1;
  Camera camera = self->camera_to;
  if (self->popover)
    return FALSE;
  if (keys & GDK_SHIFT_MASK)
    camera.x -= (dx + dy) * step;
  else if (keys & GDK_CONTROL_MASK || (is_wheel && dx == 0))
    camera = sheen_graph_canvas_zoomed(self, pow(1.15, -dy * step / SCROLL_STEP), self->pointer.x,
                                       self->pointer.y);
  else
    camera = (Camera){camera.x - dx * step, camera.y - dy * step, camera.zoom};
  self->follows_size = FALSE;
  sheen_graph_canvas_look(self, camera, FALSE);
  return TRUE;
}

static void
on_pinch_begin(SheenGraphCanvas *self)
{
  sheen_graph_canvas_let_go(self);
  self->grip.first_camera = self->camera_to;
}

static void
on_pinch(SheenGraphCanvas *self, double scale)
{
  double factor = self->grip.first_camera.zoom * scale / self->camera_to.zoom;
  sheen_graph_canvas_look(
      self, sheen_graph_canvas_zoomed(self, factor, self->pointer.x, self->pointer.y), FALSE);
}

void
sheen_graph_canvas_add_pointer(SheenGraphCanvas *self)
{
  GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new(),
             *pinch = gtk_gesture_zoom_new();
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);

  gpointer controllers[] = {drag, click, pinch, motion, scroll};
  for (size_t i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(GTK_WIDGET(self), controllers[i]);
}
