/* The menus that list things of the user's: frames and images. */
#include <glib/gi18n.h>

#include "lang/assist/literals.h"
#include "ui/graph/canvas-private.h"

void
sheen_graph_pop_up_menu(SheenGraphCanvas *self, GMenu *menu, GtkWidget *beside)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
  gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
  gtk_widget_set_halign(popover, GTK_ALIGN_START);
  sheen_graph_canvas_pop_up(self, popover, beside);
}

GMenuItem *
sheen_graph_menu_item(const char *text, const char *action, GVariant *target)
{
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  GMenuItem *item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  return item;
}

static void
offer_text(GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr(GMenuItem) item = sheen_graph_menu_item(text, action, target);
  g_menu_append_item(menu, item);
}

void
sheen_graph_ask_frame(SheenGraphCanvas *self)
{
  const Graph *graph = self->model->graph;
  g_autoptr(GMenu) menu = g_menu_new();
  int own = graph_node(graph, self->model->selected)->frame;
  if (own != GRAPH_NONE)
    offer_text(menu, _("No Frame"), "graph.move-into", g_variant_new_int32(GRAPH_NONE));
  for (int i = 0; i < graph_count(graph); i++)
    if (graph_node(graph, i)->inside.body && graph_is_frame(graph_node(graph, i)) && i != own &&
        !graph_lies_in(graph, i, self->model->selected))
      offer_text(menu, graph_node(graph, i)->title, "graph.move-into", g_variant_new_int32(i));
  sheen_graph_pop_up_menu(self, menu, GTK_WIDGET(self->seats.items[self->model->selected].card));
}

void
sheen_graph_ask_image(SheenGraphCanvas *self, SheenGraphPort *port)
{
  g_autoptr(GMenu) menu = g_menu_new();
  EACH_ITEM (Asset, asset, &self->model->graph->program->assets)
    if (asset->role == ROLE_IMAGE && asset->name && asset->file)
      offer_text(menu, asset->name->string->text, "graph.set-image",
                 g_variant_new_string(asset->name->string->text));
  offer_text(menu, _("The Last Frame"), "graph.set-image", g_variant_new_string("last frame"));
  g_menu_append(menu, _("_Type a Value…"), "graph.type");
  sheen_graph_pop_up_menu(self, menu, GTK_WIDGET(port));
}

void
sheen_graph_set_image(SheenGraphCanvas *self, const char *name)
{
  Buffer text = {0};
  GraphChange change = {0};
  string_literal_write(name, &text);
  sheen_graph_model_commit(self->model, &change,
                           graph_set_input_text(self->model->graph, (Inlet){self->model->selected},
                                                buffer_text(&text), &change));
  buffer_free(&text);
}

void
sheen_graph_move_into(SheenGraphCanvas *self, int frame)
{
  GraphChange change = {0};
  sheen_graph_model_commit(
      self->model, &change,
      graph_move_into(self->model->graph, self->model->chosen, frame, &change));
}
