/* What can be done to the chosen nodes and the focused port, by key or from the menu. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"

#define ZOOM_STEP exp2(1.0 / 3)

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
  if (place && sheen_port_is_input(place) && place->kind != PORT_STOPS && selected_node(self) &&
      !selected_node(self)->is_member)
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
has_choice(SheenGraphCanvas *self)
{
  return selected_node(self) != NULL;
}

static gboolean
is_one_chosen(SheenGraphCanvas *self)
{
  return sheen_graph_model_count_chosen(self->model) == 1 && has_choice(self);
}

static gboolean
has_no_choice(SheenGraphCanvas *self)
{
  return !has_choice(self) && chosen_inlet(self).node == GRAPH_NONE;
}

static gboolean
has_lines_chosen(SheenGraphCanvas *self)
{
  return has_choice(self) && !focused_place(self) &&
         (!is_one_chosen(self) ||
          (!graph_is_given(selected_node(self)) && selected_node(self)->kind != GRAPH_NODE_RESULT));
}

static void
add(SheenGraphCanvas *self)
{
  const PortPlace *place = focused_place(self);
  Outlet from = place && place->kind == PORT_OUTLET ? sheen_port_outlet(place) : NO_OUTLET;
  self->acts_at_pointer &= place == NULL;
  sheen_graph_show_palette(self, sheen_graph_canvas_landing(self, from, chosen_inlet(self)),
                           GTK_WIDGET(sheen_graph_canvas_get_focused_port(self)));
}

static void
disconnect(SheenGraphCanvas *self)
{
  GraphChange change = {0};
  sheen_graph_model_commit(self->model, &change,
                           graph_disconnect(self->model->graph, chosen_inlet(self), &change));
}

typedef bool BulkEdit(const Graph *graph, const bool *chosen, GraphChange *change);

static gboolean
edit_chosen(SheenGraphCanvas *self, BulkEdit *edit)
{
  GraphChange change = {0};
  return sheen_graph_model_commit(self->model, &change,
                                  edit(self->model->graph, self->model->chosen, &change));
}

static gboolean
can_delete(SheenGraphCanvas *self)
{
  return has_choice(self) && !can_disconnect(self);
}

static void
choose_all(SheenGraphCanvas *self)
{
  g_autofree bool *all = g_new(bool, self->model->graph->nodes.count);
  for (int i = 0; i < graph_count(self->model->graph); i++)
    all[i] = true;
  sheen_graph_model_choose(self->model, all, self->model->selected);
}

static void
make_function(SheenGraphCanvas *self)
{
  edit_chosen(self, graph_make_function);
}

static gboolean
can_make_pass(SheenGraphCanvas *self)
{
  return has_lines_chosen(self) && !graph_shows_function(self->model->graph);
}

static void
make_pass(SheenGraphCanvas *self)
{
  edit_chosen(self, graph_make_pass);
}

static gboolean
can_change_frame(SheenGraphCanvas *self)
{
  EACH_ITEM (GraphNode, node, &self->model->graph->nodes)
    if (graph_is_frame(node) && node != selected_node(self))
      return has_lines_chosen(self);
  return FALSE;
}

static gboolean
can_rename(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && graph_can_rename(selected_node(self));
}

static void
rename_selected(SheenGraphCanvas *self)
{
  sheen_graph_ask_name(self, self->model->selected);
}

static gboolean
has_text(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && selected_node(self)->statement &&
         selected_node(self)->kind != GRAPH_NODE_MERGE;
}

static void
edit_text(SheenGraphCanvas *self)
{
  sheen_graph_ask_text(self, self->model->selected);
}

static gboolean
has_range(SheenGraphCanvas *self)
{
  const Parameter *parameter = is_one_chosen(self) ? selected_node(self)->parameter : NULL;
  return parameter && (parameter->use == USE_NUMBER || parameter->use == USE_VECTOR);
}

static void
set_range(SheenGraphCanvas *self)
{
  sheen_graph_ask_range(self, self->model->selected);
}

static gboolean
can_open(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && selected_node(self)->can_open && !selected_node(self)->is_open;
}

static void
open_selected(SheenGraphCanvas *self)
{
  sheen_graph_model_open(self->model, self->model->selected, TRUE);
}

static gboolean
can_close(SheenGraphCanvas *self)
{
  const GraphNode *node = selected_node(self);
  const Graph *graph = self->model->graph;
  return is_one_chosen(self) && !graph_is_closed(node) &&
         (node->can_open || (node->kind == GRAPH_NODE_OPERATION &&
                             graph_view_is_open(&self->model->arrangement->view,
                                                graph_node(graph, node->owner)->key)));
}

static void
close_selected(SheenGraphCanvas *self)
{
  sheen_graph_model_open(self->model, self->model->selected, FALSE);
}

static gboolean
can_fold(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && selected_node(self)->kind == GRAPH_NODE_BLOCK;
}

static gboolean
can_unfold(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && selected_node(self)->kind == GRAPH_NODE_FOLDED;
}

static void
fold(SheenGraphCanvas *self)
{
  sheen_graph_model_fold(self->model, self->model->selected);
}

static gboolean
can_branch(SheenGraphCanvas *self)
{
  const GraphNode *node = selected_node(self);
  return is_one_chosen(self) &&
         (node->kind == GRAPH_NODE_BLOCK || node->kind == GRAPH_NODE_BRANCH) &&
         (node->spot.before->kind == NODE_IF || node->spot.before->kind == NODE_SELECT);
}

static void
add_branch(SheenGraphCanvas *self)
{
  GraphChange change = {0};
  sheen_graph_model_commit(self->model, &change,
                           graph_add_branch(self->model->graph, self->model->selected, &change));
}

static gboolean
can_enter(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && selected_node(self)->routine;
}

static void
enter(SheenGraphCanvas *self)
{
  sheen_graph_model_enter(self->model, graph_part_key(selected_node(self)->routine));
}

static gboolean
can_leave(SheenGraphCanvas *self)
{
  return self->model->trail.count > 0;
}

static void
leave(SheenGraphCanvas *self)
{
  const GraphKeys *trail = &self->model->trail;
  sheen_graph_model_enter(self->model, trail->count > 1 ? trail->items[trail->count - 2] : 0);
}

static gboolean
can_show(SheenGraphCanvas *self)
{
  return is_one_chosen(self) && sheen_graph_model_can_show(self->model, self->model->selected) &&
         self->model->shown != self->model->selected;
}

static void
show_selected(SheenGraphCanvas *self)
{
  sheen_graph_model_show(self->model, self->model->selected);
}

static gboolean
is_showing(SheenGraphCanvas *self)
{
  return self->model->shown != GRAPH_NONE && !can_show(self);
}

static void
show_result(SheenGraphCanvas *self)
{
  sheen_graph_model_show(self->model, GRAPH_NONE);
}

static gboolean
can_type(SheenGraphCanvas *self)
{
  return focused_place(self) && sheen_port_is_input(focused_place(self)) &&
         focused_place(self)->kind != PORT_STOPS;
}

static void
type_value(SheenGraphCanvas *self)
{
  sheen_graph_ask_value(self, sheen_graph_canvas_get_focused_port(self));
}

static void
make_parameter(SheenGraphCanvas *self)
{
  GraphChange change = {0};
  sheen_graph_model_commit(self->model, &change,
                           graph_make_parameter(self->model->graph, chosen_inlet(self), &change));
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

typedef enum {
  SECTION_PORT,
  SECTION_NODE,
  SECTION_GROUPING,
  SECTION_CLIPBOARD,
  SECTION_GROUND, /* only while nothing is chosen */
  SECTION_NONE,
} Section;

/* A key runs the first of its commands that applies. */
static const struct {
  const char *action;
  void (*run)(SheenGraphCanvas *self);
  gboolean (*applies)(SheenGraphCanvas *self); /* NULL for always */
  const char *keys;
  Section section;
  const char *label;
} commands[] = {
    {"graph.parameter", make_parameter, can_be_parameter, "p", SECTION_PORT,
     N_("Turn into a _Parameter")},
    {"graph.type", type_value, can_type, "t", SECTION_PORT, N_("_Type a Value…")},
    {"graph.add", add, NULL, "a|Insert|<Shift>a", SECTION_PORT, N_("_Add a Node…")},
    {"graph.disconnect", disconnect, can_disconnect, "Delete|BackSpace", SECTION_PORT,
     N_("Remove the _Wire")},
    {"graph.show", show_selected, can_show, "v", SECTION_NODE, N_("_Show on the Picture")},
    {"graph.show-result", show_result, is_showing, "v", SECTION_NODE, N_("_Show the Result Again")},
    {"graph.enter", enter, can_enter, "i", SECTION_NODE, N_("Go _Inside")},
    {"graph.open", open_selected, can_open, "o", SECTION_NODE, N_("_Open into Operations")},
    {"graph.close", close_selected, can_close, "c|o", SECTION_NODE, N_("C_lose into One Node")},
    {"graph.unfold", fold, can_unfold, "o", SECTION_NODE, N_("Unf_old")},
    {"graph.fold", fold, can_fold, "c|o", SECTION_NODE, N_("F_old")},
    {"graph.branch", add_branch, can_branch, "b", SECTION_NODE, N_("Add a _Branch")},
    {"graph.range", set_range, has_range, "<Shift>r", SECTION_NODE, N_("Set the Ran_ge…")},
    {"graph.rename", rename_selected, can_rename, "r|F2", SECTION_NODE, N_("_Rename…")},
    {"graph.edit", edit_text, has_text, "e", SECTION_NODE, N_("_Edit as Text…")},
    {"graph.function", make_function, has_lines_chosen, "g", SECTION_GROUPING,
     N_("Make a _Function")},
    {"graph.pass", make_pass, can_make_pass, "<Shift>g", SECTION_GROUPING, N_("Ma_ke a Pass")},
    {"graph.comment", sheen_graph_ask_comment, has_lines_chosen, "n", SECTION_GROUPING,
     N_("Frame with a Comme_nt…")},
    {"graph.move", sheen_graph_ask_frame, can_change_frame, "m", SECTION_GROUPING,
     N_("_Move to a Frame…")},
    {"graph.cut", sheen_graph_cut, has_lines_chosen, "<Control>x", SECTION_CLIPBOARD, N_("C_ut")},
    {"graph.copy", sheen_graph_copy, has_choice, "<Control>c", SECTION_CLIPBOARD, N_("_Copy")},
    {"graph.duplicate", sheen_graph_duplicate, has_choice, "<Shift>d|<Control>d", SECTION_CLIPBOARD,
     N_("Duplicate")},
    {"graph.delete", sheen_graph_delete, can_delete, "Delete|BackSpace", SECTION_CLIPBOARD,
     N_("_Delete")},
    {"graph.paste", sheen_graph_paste, NULL, "<Control>v", SECTION_GROUND, N_("_Paste")},
    {"graph.choose-all", choose_all, NULL, "<Control>a", SECTION_GROUND, N_("Se_lect All")},
    {"graph.leave", leave, can_leave, "u", SECTION_GROUND, N_("Go _Back")},
    {"graph.open-all", open_all, NULL, "<Shift>o", SECTION_GROUND, N_("_Open All")},
    {"graph.close-all", close_all, NULL, "<Shift>c", SECTION_GROUND, N_("_Close All")},
    {"graph.tidy", tidy, NULL, "<Shift>f", SECTION_GROUND, N_("_Tidy Up")},
    {"graph.rename-part", sheen_graph_ask_part_name, can_leave, "r|F2", SECTION_NONE},
    {"graph.fit", sheen_graph_canvas_fit, NULL, "f|0", SECTION_NONE},
    {"graph.zoom-in", zoom_in, NULL, "plus|equal|KP_Add", SECTION_NONE},
    {"graph.zoom-out", zoom_out, NULL, "minus|KP_Subtract", SECTION_NONE},
    {"graph.menu", show_menu, NULL, "Menu|<Shift>F10", SECTION_NONE},
};

static gboolean
applies(SheenGraphCanvas *self, size_t command)
{
  return self->model->graph && (!commands[command].applies || commands[command].applies(self));
}

static void
run_command(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(commands[i].action, action) && applies(self, i))
      commands[i].run(self);
}

static void
run_with_target(GtkWidget *widget, const char *action, GVariant *target)
{
  SheenGraphCanvas *self = SHEEN_GRAPH_CANVAS(widget);
  if (!self->model->graph || !has_choice(self))
    return;
  if (g_str_equal(action, "graph.set-image"))
    sheen_graph_set_image(self, g_variant_get_string(target, NULL));
  else if (g_variant_get_int32(target) < graph_count(self->model->graph))
    sheen_graph_move_into(self, g_variant_get_int32(target));
}

void
sheen_graph_canvas_install_commands(GtkWidgetClass *class)
{
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    gtk_widget_class_install_action(class, commands[i].action, NULL, run_command);
  gtk_widget_class_install_action(class, "graph.move-into", "i", run_with_target);
  gtk_widget_class_install_action(class, "graph.set-image", "s", run_with_target);
}

gboolean
sheen_graph_canvas_run_shortcut(SheenGraphCanvas *self, GdkEvent *event)
{
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(commands[i].keys);
    if (gtk_shortcut_trigger_trigger(trigger, event, FALSE) == GDK_KEY_MATCH_EXACT &&
        applies(self, i)) {
      commands[i].run(self);
      return TRUE;
    }
  }
  return FALSE;
}

/* On an input, the menu keeps to that input. */
static gboolean
has_section(SheenGraphCanvas *self, Section section)
{
  if (section == SECTION_GROUND)
    return has_no_choice(self);
  return section == SECTION_PORT || chosen_inlet(self).node == GRAPH_NONE;
}

static void
fill_section(SheenGraphCanvas *self, Section section, GMenu *items)
{
  g_menu_remove_all(items);
  for (size_t i = 0; i < G_N_ELEMENTS(commands) && has_section(self, section); i++) {
    if (commands[i].section != section || !applies(self, i))
      continue;
    g_autoptr(GMenuItem) item = g_menu_item_new(_(commands[i].label), commands[i].action);
    g_autofree char *key = g_strndup(commands[i].keys, strcspn(commands[i].keys, "|"));
    g_menu_item_set_attribute(item, "accel", "s", key);
    g_menu_append_item(items, item);
  }
}

static GMenu *
new_sections(void)
{
  GMenu *menu = g_menu_new();
  for (Section section = 0; section < SECTION_NONE; section++) {
    g_autoptr(GMenu) items = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(items));
  }
  return menu;
}

/* GTK 4.8 never releases a section that it has shown, so the same ones are filled each time. */
void
sheen_graph_canvas_show_menu(SheenGraphCanvas *self, GtkWidget *beside)
{
  if (!self->menu)
    self->menu = new_sections();
  for (Section section = 0; section < SECTION_NONE; section++) {
    g_autoptr(GMenuModel) items =
        g_menu_model_get_item_link(G_MENU_MODEL(self->menu), (int)section, G_MENU_LINK_SECTION);
    fill_section(self, section, G_MENU(items));
  }
  sheen_graph_pop_up_menu(self, self->menu, beside);
}

void
sheen_graph_canvas_activate(SheenGraphCanvas *self)
{
  if (can_enter(self))
    enter(self);
  else if (can_fold(self) || can_unfold(self))
    fold(self);
  else if (can_open(self) || can_close(self))
    sheen_graph_model_open(self->model, self->model->selected, can_open(self));
}

static void
press_button(SheenGraphCanvas *self, ButtonKind kind)
{
  switch (kind) {
  case BUTTON_OPEN:
    sheen_graph_model_open(self->model, self->model->selected, can_open(self));
    break;
  case BUTTON_FOLD: fold(self); break;
  case BUTTON_ENTER: enter(self); break;
  case BUTTON_SHOW: (can_show(self) ? show_selected : show_result)(self);
  }
}

void
sheen_graph_canvas_press(SheenGraphCanvas *self, SheenGraphPort *port)
{
  const PortPlace *place = sheen_graph_port_get_place(port);
  const Parameter *parameter = graph_node(self->model->graph, place->node)->parameter;
  if (place->kind == PORT_BUTTON)
    press_button(self, (ButtonKind)place->part);
  else if (place->kind == PORT_OUTLET || self->grip.is_carried)
    sheen_graph_canvas_carry(self, place);
  else if (place->kind == PORT_SWATCH)
    sheen_graph_ask_color(self, port);
  else if (place->kind == PORT_STOPS)
    sheen_graph_ask_stops(self, port);
  else if (parameter && parameter->use == USE_IMAGE)
    sheen_graph_ask_image(self, port);
  else
    sheen_graph_ask_value(self, port);
}
