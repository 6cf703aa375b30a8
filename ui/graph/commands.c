/* What can be done to the selected node and the focused port, by key or from the menu. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/graph/canvas.h"
#include "ui/graph/look.h"

#define ZOOM_STEP 1.25
enum { PAN_STEP = 60 };

static const GraphNode *
selected_node(SheenGraphCanvas *self)
{
  return self->model->selected == GRAPH_NONE
             ? NULL
             : graph_node(self->model->graph, self->model->selected);
}

static const PortPlace *
focused_place(SheenGraphCanvas *self)
{
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  return port ? sheen_graph_port_get_place(port) : NULL;
}

/* The focused input, or else the wire that was pointed at while no node is selected. */
static Inlet
chosen_inlet(SheenGraphCanvas *self)
{
  const PortPlace *place = focused_place(self);
  if (place && sheen_port_is_input(place) && !selected_node(self)->parameter)
    return sheen_port_inlet(place);
  return selected_node(self) ? NO_INLET : self->lit_wire;
}

static gboolean
can_be_parameter(SheenGraphCanvas *self)
{
  Inlet inlet = chosen_inlet(self);
  return inlet.node != GRAPH_NONE && graph_input(self->model->graph, inlet)->literal.node;
}

static gboolean
can_disconnect(SheenGraphCanvas *self)
{
  Inlet inlet = chosen_inlet(self);
  return inlet.node != GRAPH_NONE && graph_is_wired(graph_input(self->model->graph, inlet));
}

static gboolean
can_fold(const GraphNode *node)
{
  return node->can_open || (node->kind == GRAPH_NODE_OPERATION && !node->code);
}

static void
add(SheenGraphCanvas *self)
{
  const PortPlace *place = focused_place(self);
  sheen_graph_show_palette(
      self, place && place->kind == PORT_OUTLET ? sheen_port_outlet(place) : NO_OUTLET,
      chosen_inlet(self), GTK_WIDGET(sheen_graph_canvas_get_focused_port(self)));
}

static void
delete_chosen(SheenGraphCanvas *self)
{
  SheenGraphModel *model = self->model;
  const GraphNode *node = selected_node(self);
  const Symbol *symbol =
      node && node->kind == GRAPH_NODE_INPUT ? node->outputs.items[0].symbol : NULL;
  const Builtin *offered = symbol ? symbol->builtin : NULL;
  GraphChange change = {0};
  if (can_disconnect(self))
    sheen_graph_model_commit(model, &change,
                             graph_disconnect(model->graph, chosen_inlet(self), &change));
  else if (node &&
           sheen_graph_model_commit(model, &change,
                                    graph_delete(model->graph, model->selected, &change)) &&
           offered)
    sheen_graph_model_offer(model, offered, FALSE);
}

static void
rename_selected(SheenGraphCanvas *self)
{
  if (selected_node(self) && graph_can_rename(selected_node(self)))
    sheen_graph_ask_name(self, self->model->selected);
}

static void
edit_text(SheenGraphCanvas *self)
{
  if (selected_node(self) && selected_node(self)->statement)
    sheen_graph_ask_text(self, self->model->selected);
}

static void
open_selected(SheenGraphCanvas *self)
{
  const GraphNode *node = selected_node(self);
  if (node && node->can_open)
    sheen_graph_model_open(self->model, self->model->selected, !node->is_open);
  else
    edit_text(self);
}

static void
close_selected(SheenGraphCanvas *self)
{
  if (selected_node(self) && can_fold(selected_node(self)))
    sheen_graph_model_open(self->model, self->model->selected, FALSE);
}

static void
type_value(SheenGraphCanvas *self)
{
  if (focused_place(self) && sheen_port_is_input(focused_place(self)))
    sheen_graph_ask_value(self, sheen_graph_canvas_get_focused_port(self));
}

static void
make_parameter(SheenGraphCanvas *self)
{
  if (can_be_parameter(self))
    sheen_graph_ask_parameter(self, sheen_graph_canvas_get_focused_port(self));
}

static void
open_all(SheenGraphCanvas *self)
{
  self->follows_size = TRUE;
  sheen_graph_model_open(self->model, GRAPH_NONE, TRUE);
}

static void
close_all(SheenGraphCanvas *self)
{
  self->follows_size = TRUE;
  sheen_graph_model_open(self->model, GRAPH_NONE, FALSE);
}

static void
tidy(SheenGraphCanvas *self)
{
  sheen_graph_model_tidy(self->model);
  sheen_graph_canvas_fit(self);
}

static void
zoom(SheenGraphCanvas *self, double factor)
{
  GraphPoint about = {self->size.width / 2.0, self->size.height / 2.0};
  if (selected_node(self)) {
    const GraphBox *box = &self->model->layout.boxes.items[self->model->selected];
    about = (GraphPoint){(box->x + box->width / 2) * self->camera_to.zoom + self->camera_to.x,
                         (box->y + box->height / 2) * self->camera_to.zoom + self->camera_to.y};
  }
  sheen_graph_canvas_look(self, sheen_graph_canvas_zoomed(self, factor, about.x, about.y), TRUE);
}

static void
zoom_in(SheenGraphCanvas *self)
{
  zoom(self, ZOOM_STEP);
}

static void
zoom_out(SheenGraphCanvas *self)
{
  zoom(self, 1 / ZOOM_STEP);
}

static void
show_menu(SheenGraphCanvas *self)
{
  GtkWidget *port = GTK_WIDGET(sheen_graph_canvas_get_focused_port(self));
  sheen_graph_canvas_show_menu(self, port ? port : gtk_widget_get_focus_child(GTK_WIDGET(self)));
}

static const struct {
  const char *action;
  void (*run)(SheenGraphCanvas *self);
  const char *keys;
} commands[] = {
    {"graph.add", add, "a|Insert"},
    {"graph.delete", delete_chosen, "Delete|BackSpace"},
    {"graph.rename", rename_selected, "r|F2"},
    {"graph.edit", edit_text, "e"},
    {"graph.open", open_selected, "o"},
    {"graph.close", close_selected, "c"},
    {"graph.type", type_value, "t"},
    {"graph.parameter", make_parameter, "p"},
    {"graph.open-all", open_all, "<Shift>o"},
    {"graph.close-all", close_all, "<Shift>c"},
    {"graph.tidy", tidy, "<Shift>f"},
    {"graph.fit", sheen_graph_canvas_fit, "f|0"},
    {"graph.zoom-in", zoom_in, "plus|equal|KP_Add"},
    {"graph.zoom-out", zoom_out, "minus|KP_Subtract"},
    {"graph.menu", show_menu, "Menu|<Shift>F10"},
};

static void
run_command(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  for (size_t i = 0; i < G_N_ELEMENTS(commands) && self->model->graph; i++)
    if (g_str_equal(commands[i].action, action))
      commands[i].run(self);
}

void
sheen_graph_canvas_install_commands(GtkWidgetClass *class)
{
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    gtk_widget_class_install_action(class, commands[i].action, NULL, run_command);
}

static void
offer(GMenu *section, gboolean is_possible, const char *label, const char *action)
{
  g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *key = g_strndup(commands[i].keys, strcspn(commands[i].keys, "|"));
    if (g_str_equal(commands[i].action, action))
      g_menu_item_set_attribute(item, "accel", "s", key);
  }
  if (is_possible)
    g_menu_append_item(section, item);
}

void
sheen_graph_canvas_show_menu(SheenGraphCanvas *self, GtkWidget *beside)
{
  g_autoptr(GMenu) menu = g_menu_new(), of_port = g_menu_new(), of_node = g_menu_new(),
                   of_all = g_menu_new();
  const GraphNode *node = selected_node(self);
  const PortPlace *place = focused_place(self);
  gboolean is_at_input = chosen_inlet(self).node != GRAPH_NONE;

  offer(of_port, can_be_parameter(self), _("Turn into a _Parameter…"), "graph.parameter");
  offer(of_port, place && sheen_port_is_input(place), _("_Type a Value…"), "graph.type");
  offer(of_port, TRUE,
        is_at_input || (place && place->kind == PORT_OUTLET) ? _("_Add a Node Here…")
                                                             : _("_Add a Node…"),
        "graph.add");
  offer(of_port, can_disconnect(self), _("Remove the _Wire"), "graph.delete");
  if (node) {
    offer(of_node, node->can_open && !node->is_open, _("_Open into Operations"), "graph.open");
    offer(of_node, can_fold(node) && !node->code, _("_Close into One Node"), "graph.close");
    offer(of_node, graph_can_rename(node),
          node->kind == GRAPH_NODE_OPERATION ? _("Give It a _Name…") : _("_Rename…"),
          "graph.rename");
    offer(of_node, node->statement != NULL, _("_Edit as Text…"), "graph.edit");
    offer(of_node, node->kind != GRAPH_NODE_RESULT && !can_disconnect(self), _("_Delete"),
          "graph.delete");
  } else if (!is_at_input) {
    offer(of_all, TRUE, _("_Open All"), "graph.open-all");
    offer(of_all, TRUE, _("_Close All"), "graph.close-all");
    offer(of_all, TRUE, _("_Tidy Up"), "graph.tidy");
  }
  g_menu_append_section(menu, NULL, G_MENU_MODEL(of_port));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(of_node));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(of_all));

  GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
  gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
  gtk_widget_set_halign(popover, GTK_ALIGN_START);
  sheen_graph_canvas_pop_up(self, popover, beside);
}

void
sheen_graph_canvas_press(SheenGraphCanvas *self, SheenGraphPort *port)
{
  const PortPlace *place = sheen_graph_port_get_place(port);
  if (place->kind == PORT_BUTTON)
    open_selected(self);
  else if (place->kind == PORT_OUTLET || self->grip.is_carried)
    sheen_graph_canvas_carry(self, place);
  else if (place->kind == PORT_SWATCH)
    sheen_graph_ask_color(self, port);
  else
    sheen_graph_ask_value(self, port);
}

/* The nearest node in that direction, where one that is wired to the selected comes first. */
static int
neighbor(SheenGraphCanvas *self, int dx, int dy)
{
  const GraphLayout *layout = &self->model->layout;
  int selected = self->model->selected, best = selected;
  if (selected == GRAPH_NONE)
    return graph_result(self->model->graph);
  const GraphBox *from = &layout->boxes.items[selected];
  double least = INFINITY;
  for (int i = 0; i < (int)layout->boxes.count; i++) {
    const GraphBox *box = &layout->boxes.items[i];
    double x = box->x - from->x, y = box->y + box->height / 2 - from->y - from->height / 2;
    if (dx ? x * dx <= 0 : x != 0 || y * dy <= 0)
      continue;
    double distance = fabs(x) * 1000 + fabs(y);
    EACH_ITEM (GraphWire, wire, &layout->wires)
      if ((wire->from.node == i && wire->to.node == selected) ||
          (wire->from.node == selected && wire->to.node == i))
        distance = fabs(x) * 1000 - 10000 + fabs(y);
    best = distance < least ? i : best;
    least = MIN(distance, least);
  }
  return best;
}

static void
move(SheenGraphCanvas *self, int dx, int dy, GdkModifierType keys)
{
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  Camera camera = self->camera_to;
  if (keys & GDK_ALT_MASK) {
    self->follows_size = FALSE;
    sheen_graph_canvas_look(
        self, (Camera){camera.x - dx * PAN_STEP, camera.y - dy * PAN_STEP, camera.zoom}, TRUE);
  } else if (port && dy) {
    gtk_widget_child_focus(GTK_WIDGET(self), dy > 0 ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
  } else if (port && sheen_graph_port_get_place(port)->kind == PORT_SLIDER &&
             !self->grip.is_carried) {
    double step = sheen_graph_port_get_range(port).step;
    sheen_graph_port_slide(
        port, sheen_graph_port_get_value(port) + dx * step * (keys & GDK_SHIFT_MASK ? 10 : 1),
        step);
  } else {
    sheen_graph_model_select(self->model, neighbor(self, dx, dy));
  }
}

static gboolean
run_shortcut(SheenGraphCanvas *self, GdkEvent *event)
{
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(commands[i].keys);
    if (gtk_shortcut_trigger_trigger(trigger, event, FALSE) != GDK_KEY_MATCH_NONE) {
      commands[i].run(self);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
on_key(SheenGraphCanvas *self, guint key, guint code, GdkModifierType keys,
       GtkEventController *controller)
{
  SheenGraphPort *port = sheen_graph_canvas_get_focused_port(self);
  if (!self->model->graph || self->popover || keys & GDK_CONTROL_MASK)
    return FALSE;
  switch (key) {
  case GDK_KEY_Left: move(self, -1, 0, keys); break;
  case GDK_KEY_Right: move(self, 1, 0, keys); break;
  case GDK_KEY_Up: move(self, 0, -1, keys); break;
  case GDK_KEY_Down: move(self, 0, 1, keys); break;
  case GDK_KEY_Tab:
  case GDK_KEY_ISO_Left_Tab:
    if (!gtk_widget_child_focus(GTK_WIDGET(self),
                                keys & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD))
      return FALSE;
    break;
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
  case GDK_KEY_space:
    if (port)
      sheen_graph_canvas_press(self, port);
    else
      open_selected(self);
    return TRUE;
  case GDK_KEY_Escape:
    if (self->grip.kind == GRIP_NONE && port)
      gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(port)));
    sheen_graph_canvas_let_go(self);
    sheen_graph_canvas_look(self, self->camera_to, TRUE);
    return TRUE;
  default: return run_shortcut(self, gtk_event_controller_get_current_event(controller));
  }

  if (self->grip.is_carried) {
    const GraphBox *box = &self->model->layout.boxes.items[MAX(self->model->selected, 0)];
    self->grip.tip = (GraphPoint){box->x - PORT_REACH, box->y + HEADER_HEIGHT / 2.0};
    sheen_graph_canvas_aim(self, focused_place(self));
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
