/* Getting about the graph by keyboard. The keys that are commands are in commands.c. */
#include <math.h>

#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"

enum { PAN_STEP = 60, MOVE_STEP = 20 };

/* A frame is where its title is. */
static GraphPoint
middle_of(SheenGraphCanvas *self, int node)
{
  GraphBox box = self->model->layout.boxes.items[node];
  gboolean is_frame = graph_is_frame(graph_node(self->model->graph, node));
  return (GraphPoint){box.x + CARD_WIDTH / 2.0,
                      box.y + (is_frame ? LAYOUT_FRAME_TITLE : box.height) / 2};
}

/* The nearest node in that direction, where one that is wired to the selected comes first. */
static int
neighbor(SheenGraphCanvas *self, int dx, int dy)
{
  const Graph *graph = self->model->graph;
  int selected = self->model->selected, best = selected;
  if (selected == GRAPH_NONE)
    return graph_result(graph);
  GraphPoint from = middle_of(self, selected);
  double least = INFINITY;
  for (int i = 0; i < graph_count(graph); i++) {
    GraphPoint to = middle_of(self, i);
    double ahead = (to.x - from.x) * dx + (to.y - from.y) * dy,
           aside = fabs(dx ? to.y - from.y : to.x - from.x);
    if (dx ? ahead < CARD_WIDTH / 2.0 : ahead <= 0 || aside > CARD_WIDTH + ahead / 2)
      continue;
    double distance = ahead + aside * (dx ? 0.5 : 3);
    EACH_ITEM (GraphWire, wire, &self->model->layout.wires)
      if (dx && ((wire->from.node == i && wire->to.node == selected) ||
                 (wire->from.node == selected && wire->to.node == i)))
        distance = (ahead + aside / 10) / 4;
    best = distance < least ? i : best;
    least = MIN(distance, least);
  }
  return best;
}

static void
go_to(SheenGraphCanvas *self, int node, GdkModifierType keys)
{
  if (keys & GDK_SHIFT_MASK)
    sheen_graph_model_set_chosen(self->model, node, TRUE);
  else
    sheen_graph_model_select(self->model, node);
}

/* In the order of the text, which reaches every node. */
static void
step(SheenGraphCanvas *self, int by, GdkModifierType keys)
{
  int count = graph_count(self->model->graph), selected = self->model->selected;
  go_to(self, selected == GRAPH_NONE ? (by > 0 ? 0 : count - 1) : (selected + by + count) % count,
        keys);
}

static void
move_chosen(SheenGraphCanvas *self, int dx, int dy)
{
  SheenGraphModel *model = self->model;
  g_autofree bool *marks = g_memdup2(model->chosen, model->graph->nodes.count * sizeof(bool));
  graph_layout_mark_contents(model->graph, &model->layout, marks);
  sheen_graph_canvas_move(self, marks, dx * MOVE_STEP, dy * MOVE_STEP);
}

static void
on_arrow(SheenGraphCanvas *self, int dx, int dy, GdkModifierType keys)
{
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  if (keys & GDK_ALT_MASK) {
    sheen_graph_canvas_pan(self, -dx * PAN_STEP, -dy * PAN_STEP);
  } else if (keys & GDK_CONTROL_MASK) {
    move_chosen(self, dx, dy);
  } else if (port && dy) {
    gtk_widget_child_focus(GTK_WIDGET(self), dy > 0 ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
  } else if (port && sheen_graph_port_get_place(port)->kind == PORT_SLIDER &&
             !self->grip.is_carried) {
    double size = sheen_graph_port_get_range(port).step;
    sheen_graph_port_slide(
        port, sheen_graph_port_get_value(port) + dx * size * (keys & GDK_SHIFT_MASK ? 10 : 1),
        size);
  } else {
    go_to(self, neighbor(self, dx, dy), keys);
  }
}

static void
on_enter(SheenGraphCanvas *self)
{
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  if (port)
    sheen_graph_canvas_press(self, port);
  else if (self->grip.is_carried)
    sheen_graph_canvas_carry(self, NULL);
  else
    sheen_graph_canvas_activate(self);
}

static void
on_escape(SheenGraphCanvas *self)
{
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  if (self->grip.kind != GRIP_NONE)
    sheen_graph_canvas_let_go(self);
  else if (port)
    gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(port)));
  else if (self->model->shown != GRAPH_NONE)
    sheen_graph_model_show(self->model, GRAPH_NONE);
  else
    sheen_graph_model_select(self->model, GRAPH_NONE);
}

/* Gives FALSE for a key that is not for getting about. */
static gboolean
navigate(SheenGraphCanvas *self, guint key, GdkModifierType keys)
{
  gboolean is_plain = !(keys & GDK_CONTROL_MASK);
  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    on_arrow(self, (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
             (key == GDK_KEY_Down) - (key == GDK_KEY_Up), keys);
  else if (is_plain && (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down))
    step(self, key == GDK_KEY_Page_Up ? -1 : 1, keys);
  else if (is_plain && (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab))
    return gtk_widget_child_focus(GTK_WIDGET(self), keys & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD
                                                                          : GTK_DIR_TAB_FORWARD);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key(SheenGraphCanvas *self, guint key, guint code, GdkModifierType keys,
       GtkEventController *controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event(controller);
  if (!self->model->graph || self->popover || gdk_key_event_is_modifier(event))
    return FALSE;
  /* A paste goes to the pointer if the mouse is what was used before it. */
  self->acts_at_pointer &= (keys & GDK_CONTROL_MASK) != 0;
  if (key == GDK_KEY_Escape) {
    on_escape(self);
  } else if (!(keys & GDK_CONTROL_MASK) &&
             (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)) {
    on_enter(self);
  } else if (!navigate(self, key, keys)) {
    return sheen_graph_canvas_run_shortcut(self, event);
  } else if (self->grip.is_carried) {
    SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
    const GraphBox *box = &self->model->layout.boxes.items[MAX(self->model->selected, 0)];
    self->grip.tip = (GraphPoint){box->x - PORT_REACH, box->y + HEADER_HEIGHT / 2.0};
    sheen_graph_canvas_aim(self, port ? sheen_graph_port_get_place(port) : NULL);
  }
  return TRUE;
}

void
sheen_graph_canvas_add_keys(SheenGraphCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
