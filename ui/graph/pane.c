#include "ui/graph/pane.h"

#include <glib/gi18n.h>

#include "lang/shader/shader.h"
#include "ui/assets/kinds.h"
#include "ui/graph/canvas.h"
#include "ui/widgets.h"

enum { REFUSAL_SECONDS = 6 };

struct _SheenGraphPane {
  AdwBin parent;
  SheenGraphModel *model;
  GtkWidget *canvas;
  GtkWidget *trail, *parts, *tools, *add_button, *overlay, *empty, *hint;
  char *trail_face; /* all that the trail shows, to tell when it must be made again */
  guint hint_timer;
};

G_DEFINE_FINAL_TYPE(SheenGraphPane, sheen_graph_pane, ADW_TYPE_BIN)

static char *
describe_error(SheenGraphPane *self)
{
  const Program *program = sheen_session_get_program(self->model->session);
  EACH_ITEM (Diagnostic, error, &program->diagnostics.list) {
    const Source *source = program_source(program, error->span);
    if (error->severity == SEVERITY_ERROR)
      return g_strdup_printf(_("The graph waits for line %u of %s: %s"),
                             source_position(source, error->span.start).line, source->path,
                             error->message);
  }
  return NULL;
}

static void
show_hint(SheenGraphPane *self, const char *text, gboolean is_refusal)
{
  g_clear_handle_id(&self->hint_timer, g_source_remove);
  g_autofree char *error = !text && self->model->is_stale ? describe_error(self) : NULL;
  const SheenGraphModel *model = self->model;
  g_autofree char *showing =
      model->shown == GRAPH_NONE
          ? NULL
          : g_strdup_printf(_("The picture shows “%s”. Escape brings the result back"),
                            graph_node(model->graph, model->shown)->title);
  text = text ? text : error ? error : showing;
  gtk_label_set_text(GTK_LABEL(self->hint), text ? text : "");
  gtk_widget_set_visible(self->hint, text != NULL);
  gtk_widget_set_css_classes(self->hint,
                             (const char *[]){"graph-hint", is_refusal ? "refusal" : NULL, NULL});
}

static void
on_hint_expired(gpointer data)
{
  SheenGraphPane *self = data;
  self->hint_timer = 0;
  show_hint(self, NULL, FALSE);
}

static void
on_refused(SheenGraphPane *self, const char *reason)
{
  show_hint(self, reason, TRUE);
  self->hint_timer = g_timeout_add_once(REFUSAL_SECONDS * 1000, on_hint_expired, self);
}

static const char *
name_of_part(const Graph *graph, uint64_t part)
{
  return part ? graph_find_part(graph->shader, part)->symbol->spelling
              : graph->block->value->string->text;
}

static void
add_step(SheenGraphPane *self, uint64_t part)
{
  const char *name = name_of_part(self->model->graph, part);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "focus-on-click", FALSE, NULL);
  g_autofree char *spoken = g_strdup_printf(_("Graph of %s"), name);
  sheen_set_name(button, spoken);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "t", (guint64)part);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "pane.enter");
  if (part)
    gtk_box_append(GTK_BOX(self->trail), gtk_label_new("›"));
  gtk_box_append(GTK_BOX(self->trail), button);
}

static gboolean
is_part(const Node *member)
{
  return member->name && (member->kind == NODE_WHEN || member->kind == NODE_ROUTINE);
}

static GMenu *
list_parts(const Graph *graph)
{
  GMenu *menu = g_menu_new();
  g_autoptr(GMenu) passes = g_menu_new(), functions = g_menu_new();
  EACH_NODE (member, graph->block->body) {
    if (!is_part(member))
      continue;
    g_autoptr(GMenuItem) item = sheen_graph_menu_item(member->symbol->spelling, "pane.enter",
                                                      g_variant_new_uint64(graph_part_key(member)));
    g_menu_append_item(member->kind == NODE_WHEN ? passes : functions, item);
  }
  g_menu_append_section(menu, _("Passes"), G_MENU_MODEL(passes));
  g_menu_append_section(menu, _("Functions"), G_MENU_MODEL(functions));
  if (graph_part_key(graph->routine)) {
    g_autoptr(GMenu) own = g_menu_new();
    g_menu_append(own, _("_Rename…"), "pane.run::graph.rename-part");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(own));
  }
  return menu;
}

static void
fill_parts_menu(GtkMenuButton *button, gpointer data)
{
  g_autoptr(GMenu) menu = list_parts(SHEEN_GRAPH_PANE(data)->model->graph);
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void
update_trail(SheenGraphPane *self)
{
  const Graph *graph = self->model->graph;
  gboolean has_parts = FALSE;
  EACH_NODE (member, graph->block->body)
    has_parts |= is_part(member);
  gtk_widget_set_visible(self->parts, has_parts);

  g_autoptr(GString) face = g_string_new(name_of_part(graph, 0));
  EACH_ITEM (uint64_t, part, &self->model->trail)
    g_string_append_printf(face, "\n%s", name_of_part(graph, *part));
  if (g_strcmp0(face->str, self->trail_face) == 0)
    return;
  g_free(self->trail_face);
  self->trail_face = g_strdup(face->str);
  for (GtkWidget *step; (step = gtk_widget_get_first_child(self->trail));)
    gtk_box_remove(GTK_BOX(self->trail), step);
  add_step(self, 0);
  EACH_ITEM (uint64_t, part, &self->model->trail)
    add_step(self, *part);
}

static void
enter_part(GtkWidget *widget, const char *action, GVariant *part)
{
  SheenGraphPane *self = SHEEN_GRAPH_PANE(widget);
  gtk_widget_grab_focus(self->canvas);
  if (self->model->graph)
    sheen_graph_model_enter(self->model, g_variant_get_uint64(part));
}

static void
on_selected(SheenGraphPane *self)
{
  if (!self->hint_timer && sheen_graph_canvas_is_idle(self->canvas))
    show_hint(self, NULL, FALSE);
}

static void
update(SheenGraphPane *self)
{
  const Graph *graph = self->model->graph;
  if (graph)
    update_trail(self);
  gtk_widget_set_visible(self->tools, graph != NULL);
  gtk_widget_set_visible(self->empty, !graph && !self->model->is_stale);
  show_hint(self, NULL, FALSE);
}

static void
on_add_clicked(SheenGraphPane *self)
{
  sheen_graph_canvas_add_node(SHEEN_GRAPH_CANVAS(self->canvas), self->add_button);
}

static void
run_on_canvas(GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action(SHEEN_GRAPH_PANE(widget)->canvas,
                             g_variant_get_string(parameter, NULL), NULL);
}

static void
on_new_shader(SheenGraphPane *self)
{
  /* A program that draws nothing yet leaves the shader to be shown alone, on the sample picture. */
  gboolean draws = sheen_session_get_program(self->model->session)->needs_window;
  g_autofree char *text = g_strconcat(
      "SHADER \"effect\"\n    WHEN DRAWING\n        SET COLOR = IMAGE\n    END WHEN\nEND SHADER\n",
      draws ? "SET SCREEN !! shader(\"effect\")\n" : "", NULL);
  asset_add_to_setup(self->model->window, text);
  sheen_graph_model_update(self->model);
  if (self->model->graph) {
    gtk_widget_grab_focus(self->canvas);
    sheen_graph_model_select(self->model, graph_result(self->model->graph));
  }
}

static void
on_focus_changed(SheenGraphPane *self)
{
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  GtkWidget *focused = root ? gtk_root_get_focus(root) : NULL;
  gboolean leads = focused && gtk_widget_is_ancestor(focused, GTK_WIDGET(self));
  if (self->model && focused && leads != self->model->leads) {
    self->model->leads = leads;
    if (!leads)
      sheen_graph_model_mark_text(self->model);
  }
}

static gboolean
sheen_graph_pane_grab_focus(GtkWidget *widget)
{
  SheenGraphPane *self = SHEEN_GRAPH_PANE(widget);
  return self->model->graph ? gtk_widget_grab_focus(self->canvas)
                            : gtk_widget_child_focus(self->empty, GTK_DIR_TAB_FORWARD);
}

static void
sheen_graph_pane_map(GtkWidget *widget)
{
  SheenGraphPane *self = SHEEN_GRAPH_PANE(widget);
  GTK_WIDGET_CLASS(sheen_graph_pane_parent_class)->map(widget);
  sheen_graph_model_set_active(self->model, TRUE);
  update(self);
}

static void
sheen_graph_pane_unmap(GtkWidget *widget)
{
  SheenGraphPane *self = SHEEN_GRAPH_PANE(widget);
  sheen_graph_model_set_active(self->model, FALSE);
  self->model->leads = FALSE;
  GTK_WIDGET_CLASS(sheen_graph_pane_parent_class)->unmap(widget);
}

static void
sheen_graph_pane_dispose(GObject *object)
{
  SheenGraphPane *self = SHEEN_GRAPH_PANE(object);
  g_clear_handle_id(&self->hint_timer, g_source_remove);
  G_OBJECT_CLASS(sheen_graph_pane_parent_class)->dispose(object);
  g_clear_object(&self->model);
  g_clear_pointer(&self->trail_face, g_free);
}

static void
sheen_graph_pane_class_init(SheenGraphPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sheen_graph_pane_dispose;
  widget_class->grab_focus = sheen_graph_pane_grab_focus;
  widget_class->map = sheen_graph_pane_map;
  widget_class->unmap = sheen_graph_pane_unmap;
  gtk_widget_class_install_action(widget_class, "pane.run", "s", run_on_canvas);
  gtk_widget_class_install_action(widget_class, "pane.enter", "t", enter_part);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/sheenbasic/Sheen/graph/pane.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, trail);
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, parts);
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, tools);
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, add_button);
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, overlay);
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, empty);
  gtk_widget_class_bind_template_child(widget_class, SheenGraphPane, hint);
  gtk_widget_class_bind_template_callback(widget_class, on_add_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_new_shader);
}

static void
sheen_graph_pane_init(SheenGraphPane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->parts), fill_parts_menu, self, NULL);
}

GtkWidget *
sheen_graph_pane_new(SheenWindow *window)
{
  SheenGraphPane *self = g_object_new(SHEEN_TYPE_GRAPH_PANE, NULL);
  self->model = sheen_graph_model_new(window);
  self->canvas = sheen_graph_canvas_new(self->model);
  gtk_overlay_set_child(GTK_OVERLAY(self->overlay), self->canvas);
  sheen_follow(self->model, G_CALLBACK(update), self, "changed", "status", NULL);
  sheen_follow(self->model, G_CALLBACK(on_selected), self, "selected", NULL);
  sheen_follow(window, G_CALLBACK(on_focus_changed), self, "notify::focus-widget", NULL);
  g_signal_connect_object(self->model, "refused", G_CALLBACK(on_refused), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->canvas, "hint", G_CALLBACK(show_hint), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
