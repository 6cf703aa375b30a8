/* The mouse on the canvas. One gesture serves every card and port, since an edit may replace those
 * in the middle of a drag. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"

enum { DRAG_THRESHOLD = 4, WIRE_REACH = 7, DROP_REACH = 26, SLIDER_TRAVEL = 200, SCROLL_STEP = 48 };

gpointer
sheen_graph_canvas_pick(SheenGraphCanvas *self, GType type)
{
  GtkWidget *found =
      gtk_widget_pick(GTK_WIDGET(self), self->pointer.x, self->pointer.y, GTK_PICK_DEFAULT);
  return found ? gtk_widget_get_ancestor(found, type) : NULL;
}

GraphPoint
sheen_graph_canvas_get_pointer(SheenGraphCanvas *self)
{
  return sheen_graph_canvas_to_graph(self, self->pointer.x, self->pointer.y);
}

static Inlet
wire_under_pointer(SheenGraphCanvas *self)
{
  if (!self->model->graph || sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD))
    return NO_INLET;
  return sheen_graph_wire_near(self, sheen_graph_canvas_get_pointer(self),
                               WIRE_REACH / self->camera.zoom, GRAPH_NONE);
}

static void
light_wire(SheenGraphCanvas *self, Inlet wire)
{
  if (!is_same_inlet(wire, self->lit_wire))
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
  g_free(grip.marks);
  if (grip.kind != GRIP_SLIDER)
    sheen_graph_canvas_hint(self, NULL, FALSE);
  sheen_graph_canvas_redraw(self);
}

static void
grip_port(SheenGraphCanvas *self, SheenGraphPort *port)
{
  const PortPlace *place = sheen_graph_port_get_place(port);
  gboolean takes_wires = sheen_port_is_input(place) && place->kind != PORT_STOPS &&
                         !graph_node(self->model->graph, place->node)->is_member;
  gboolean is_on_dot = takes_wires && (place->kind == PORT_INLET ||
                                       sheen_graph_canvas_get_pointer(self).x <
                                           self->seats.items[place->node].at.x + CARD_PADDING);
  if (place->kind == PORT_OUTLET || is_on_dot) {
    sheen_graph_canvas_pick_up_wire(self, place);
  } else if (place->kind == PORT_SLIDER) {
    self->grip = (Grip){GRIP_SLIDER, .first_value = sheen_graph_port_get_value(port)};
    sheen_graph_port_hold(port, TRUE);
    sheen_session_begin_edits(self->model->session);
  }
  self->grip.port = g_object_ref(port);
}

/* Gives the keyboard to what is under the pointer. Its node is chosen, beside the others if it was
 * one of them or the choice `extends`. */
static void
take_focus(SheenGraphCanvas *self, gboolean extends)
{
  GtkWidget *card = sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD);
  GtkWidget *port = sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_PORT);
  int node = card ? sheen_graph_card_get_node(SHEEN_GRAPH_CARD(card)) : GRAPH_NONE;
  gtk_widget_grab_focus(port ? port : card ? card : GTK_WIDGET(self));
  if (card && !port && (extends || self->model->chosen[node]))
    sheen_graph_model_set_chosen(self->model, node, !extends || !self->model->chosen[node]);
  else if (card)
    sheen_graph_model_select(self->model, node);
}

static GdkModifierType
keys_of(gpointer controller)
{
  return gtk_event_controller_get_current_event_state(controller);
}

static void
on_drag_begin(SheenGraphCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  gboolean is_touch = gtk_gesture_single_get_current_sequence(gesture) != NULL;
  gboolean is_primary = gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY;
  self->pointer = (GraphPoint){x, y};
  self->acts_at_pointer = TRUE;
  if (!self->model->graph || self->popover)
    return;
  if (self->grip.is_carried && is_primary) {
    sheen_graph_canvas_aim_at_pointer(self);
    sheen_graph_canvas_drop_wire(self);
    return;
  }

  SheenGraphCard *card = is_primary ? sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD) : NULL;
  SheenGraphPort *port = card ? sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_PORT) : NULL;
  gboolean extends = (keys_of(gesture) & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  gboolean pans = !is_primary || is_touch || keys_of(gesture) & GDK_ALT_MASK;
  sheen_graph_canvas_let_go(self);
  self->grip =
      (Grip){card   ? GRIP_CARDS
             : pans ? GRIP_GROUND
                    : GRIP_BOX,
             .extends = extends, .node = card ? sheen_graph_card_get_node(card) : GRAPH_NONE,
             .frame = GRAPH_NONE};
  if (port)
    grip_port(self, port);
  self->grip.start = sheen_graph_canvas_get_pointer(self);
  if (self->grip.kind < GRIP_WIRE_END)
    self->grip.tip = self->grip.start;
  if (is_primary)
    take_focus(self, extends);
}

static void
begin_moving(SheenGraphCanvas *self)
{
  Grip *grip = &self->grip;
  SheenGraphModel *model = self->model;
  grip->has_moved = TRUE;
  if (grip->kind == GRIP_CARDS && !model->chosen[grip->node])
    sheen_graph_model_set_chosen(model, grip->node, TRUE);
  if (grip->kind == GRIP_CARDS || grip->kind == GRIP_BOX)
    grip->marks = g_memdup2(model->chosen, model->graph->nodes.count * sizeof(bool));
  if (grip->kind == GRIP_CARDS)
    graph_layout_mark_contents(model->graph, &model->layout, grip->marks);
  sheen_graph_canvas_redraw(self);
}

/* A box takes the nodes that it touches, and the frames that lie wholly in it. */
static void
drag_box(SheenGraphCanvas *self)
{
  Grip *grip = &self->grip;
  const Graph *graph = self->model->graph;
  grip->tip = sheen_graph_canvas_get_pointer(self);
  GraphBox box = {MIN(grip->start.x, grip->tip.x), MIN(grip->start.y, grip->tip.y),
                  fabs(grip->tip.x - grip->start.x), fabs(grip->tip.y - grip->start.y)};
  g_autofree bool *chosen = g_new(bool, graph->nodes.count);
  for (int i = 0; i < graph_count(graph); i++)
    chosen[i] = (grip->extends && grip->marks[i]) ||
                (graph_is_frame(graph_node(graph, i)) ? graph_box_holds : graph_boxes_meet)(
                    box, self->model->layout.boxes.items[i]);
  sheen_graph_model_choose(self->model, chosen, GRAPH_NONE);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The wire that a lone card which nothing reads is held over. */
static Inlet
wire_to_drop_on(SheenGraphCanvas *self)
{
  const GraphNode *node = graph_node(self->model->graph, self->grip.node);
  if (node->kind != GRAPH_NODE_VALUE || node->outputs.items[0].wire_count > 0 ||
      sheen_graph_model_count_chosen(self->model) > 1)
    return NO_INLET;
  return sheen_graph_wire_near(self, sheen_graph_canvas_get_pointer(self), DROP_REACH,
                               self->grip.node);
}

/* A frame grows to keep what is dragged away from it, unless that `leaves`. */
static gboolean
find_frame_to_drop_in(SheenGraphCanvas *self, gboolean leaves, int *frame)
{
  const Graph *graph = self->model->graph;
  const GraphNode *node = graph_node(graph, self->grip.node);
  g_autofree bool *ignored = g_memdup2(self->grip.marks, graph->nodes.count * sizeof(bool));
  if (node->frame != GRAPH_NONE)
    ignored[node->frame] = true;
  *frame = sheen_graph_canvas_frame_at(self, sheen_graph_canvas_get_pointer(self), ignored);
  gboolean has_line = node->kind == GRAPH_NODE_VALUE || node->kind == GRAPH_NODE_JUMP ||
                      node->kind == GRAPH_NODE_BLOCK || node->kind == GRAPH_NODE_FOLDED;
  return has_line && !node->is_member && *frame != node->frame &&
         (leaves || !graph_lies_in(graph, self->grip.node, *frame));
}

static void
drag_cards(SheenGraphCanvas *self, gboolean leaves)
{
  Grip *grip = &self->grip;
  SheenGraphModel *model = self->model;
  GraphPoint now = sheen_graph_canvas_get_pointer(self);
  double dx = round(now.x - grip->tip.x), dy = round(now.y - grip->tip.y);
  grip->tip = (GraphPoint){grip->tip.x + dx, grip->tip.y + dy};
  sheen_graph_canvas_move(self, grip->marks, dx, dy);

  int frame;
  Inlet wire = wire_to_drop_on(self);
  gboolean changes_frame = find_frame_to_drop_in(self, leaves, &frame) && wire.node == GRAPH_NONE;
  if (is_same_inlet(wire, self->lit_wire) && changes_frame == grip->changes_frame &&
      frame == grip->frame)
    return;
  self->lit_wire = wire;
  grip->changes_frame = changes_frame;
  grip->frame = frame;
  GraphChange change = {0};
  g_autofree char *into = frame == GRAPH_NONE
                              ? g_strdup(_("Let go to take it out of its frame"))
                              : g_strdup_printf(_("Let go to put it into “%s”"),
                                                graph_node(model->graph, frame)->title);
  if (wire.node != GRAPH_NONE)
    sheen_graph_canvas_judge(self, &change, graph_splice(model->graph, grip->node, wire, &change),
                             _("Let go to put it on this wire"));
  else
    sheen_graph_canvas_judge(self, &change,
                             !changes_frame ||
                                 graph_move_into(model->graph, model->chosen, frame, &change),
                             changes_frame ? into : NULL);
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
    begin_moving(self);

  if (grip->kind == GRIP_GROUND) {
    Camera camera = self->camera_to;
    sheen_graph_canvas_pan(self, self->pointer.x - grip->start.x * camera.zoom - camera.x,
                           self->pointer.y - grip->start.y * camera.zoom - camera.y);
  } else if (grip->kind == GRIP_BOX) {
    drag_box(self);
  } else if (grip->kind == GRIP_CARDS) {
    drag_cards(self, (keys_of(gesture) & GDK_ALT_MASK) != 0);
  } else if (grip->kind == GRIP_SLIDER) {
    SliderRange range = sheen_graph_port_get_range(grip->port);
    double fineness = keys_of(gesture) & GDK_SHIFT_MASK ? 0.1 : 1;
    sheen_graph_port_slide(
        grip->port, grip->first_value + dx * fineness * (range.to - range.from) / SLIDER_TRAVEL,
        range.step * fineness);
  } else {
    sheen_graph_canvas_aim_at_pointer(self);
  }
}

static void
drop_cards(SheenGraphCanvas *self, const Grip *grip)
{
  SheenGraphModel *model = self->model;
  GraphChange change = {0};
  if (grip->is_refused)
    return;
  if (self->lit_wire.node != GRAPH_NONE)
    sheen_graph_model_commit(model, &change,
                             graph_splice(model->graph, grip->node, self->lit_wire, &change));
  else if (grip->changes_frame)
    sheen_graph_model_commit(model, &change,
                             graph_move_into(model->graph, model->chosen, grip->frame, &change));
}

static void
show_menu_at_pointer(SheenGraphCanvas *self)
{
  if (!sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD))
    sheen_graph_model_select(self->model, GRAPH_NONE);
  take_focus(self, FALSE);
  light_wire(self, wire_under_pointer(self));
  sheen_graph_canvas_show_menu(self, NULL);
}

static void
on_drag_end(SheenGraphCanvas *self, double dx, double dy, GtkGestureSingle *gesture)
{
  Grip grip = self->grip;
  g_autoptr(SheenGraphPort) port = grip.port ? g_object_ref(grip.port) : NULL;
  if (grip.kind == GRIP_NONE || grip.is_carried)
    return;
  if (grip.kind >= GRIP_WIRE_END && grip.has_moved) {
    sheen_graph_canvas_drop_wire(self);
    return;
  }
  sheen_graph_canvas_let_go(self);

  guint button = gtk_gesture_single_get_current_button(gesture);
  const PortPlace *place = port ? sheen_graph_port_get_place(port) : NULL;
  if (grip.has_moved && grip.kind == GRIP_CARDS)
    drop_cards(self, &grip);
  else if (grip.has_moved || button == GDK_BUTTON_MIDDLE)
    return;
  else if (button == GDK_BUTTON_SECONDARY)
    show_menu_at_pointer(self);
  else if (place &&
           (place->kind != PORT_INLET || graph_node(self->model->graph, place->node)->parameter))
    sheen_graph_canvas_press(self, port);
  else if (!place && !grip.extends)
    sheen_graph_model_select(self->model, grip.node);
}

static void
on_double_click(SheenGraphCanvas *self)
{
  SheenGraphCard *card = sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_CARD);
  int node = card ? sheen_graph_card_get_node(card) : GRAPH_NONE;
  sheen_graph_canvas_let_go(self);
  if (!card)
    sheen_graph_show_palette(
        self, sheen_graph_canvas_landing(self, NO_OUTLET, wire_under_pointer(self)), NULL);
  else if (sheen_graph_canvas_get_pointer(self).y < self->seats.items[node].at.y + HEADER_HEIGHT &&
           graph_can_rename(graph_node(self->model->graph, node)))
    sheen_graph_ask_name(self, node);
  else
    sheen_graph_canvas_activate(self);
}

static void
on_released(SheenGraphCanvas *self, int count, double x, double y)
{
  self->pointer = (GraphPoint){x, y};
  if (self->model->graph && !self->popover && count == 2 &&
      !sheen_graph_canvas_pick(self, SHEEN_TYPE_GRAPH_PORT))
    on_double_click(self);
}

static void
on_motion(SheenGraphCanvas *self, double x, double y)
{
  /* GTK reports the pointer again whenever something moves under it. */
  if (self->popover || (x == self->pointer.x && y == self->pointer.y))
    return;
  self->pointer = (GraphPoint){x, y};
  if (self->grip.is_carried)
    sheen_graph_canvas_aim_at_pointer(self);
  else if (self->grip.kind == GRIP_NONE)
    light_wire(self, wire_under_pointer(self));
}

/* A wheel zooms and a touchpad pans, as on a map. */
static gboolean
on_scroll(SheenGraphCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType keys = keys_of(controller);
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
  self->grip.first_value = self->camera_to.zoom;
}

static void
on_pinch(SheenGraphCanvas *self, double scale)
{
  double factor = self->grip.first_value * scale / self->camera_to.zoom;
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
