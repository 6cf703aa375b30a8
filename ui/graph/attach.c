/* The graph's place in the window. It is not made until it is first asked for. */
#include <glib/gi18n.h>

#include "ui/graph/pane.h"
#include "ui/widgets.h"

typedef struct {
  SheenWindow *window;
  GtkWidget *holders[2]; /* over the code, and beside it */
  GtkWidget *pane;
  gboolean is_beside;
  gboolean has_hidden_panel; /* to have its room, for as long as the graph is shown */
} Place;

static GSimpleAction *
graph_action(Place *place)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(place->window), "graph"));
}

/* The code keeps a few lines, until the user moves the edge. */
static void
take_room(Place *place)
{
  enum { BARS_HEIGHT = 100, SHARE_IN_PERCENT = 70 };
  GtkWidget *split = gtk_widget_get_ancestor(place->holders[0], GTK_TYPE_PANED);
  int room = gtk_widget_get_height(GTK_WIDGET(place->window)) - BARS_HEIGHT;
  if (room > 0)
    gtk_paned_set_position(GTK_PANED(split), room * SHARE_IN_PERCENT / 100);
}

static void
show(Place *place, gboolean shown)
{
  GtkWidget *holder = place->holders[place->is_beside], *other = place->holders[!place->is_beside];
  GtkSourceView *view = sheen_window_get_view(place->window);
  gboolean is_first = shown && !place->pane;
  if (view)
    gtk_widget_grab_focus(GTK_WIDGET(view));
  if (shown) {
    g_autoptr(GtkWidget) pane =
        g_object_ref_sink(place->pane ? place->pane : sheen_graph_pane_new(place->window));
    adw_bin_set_child(ADW_BIN(other), NULL);
    adw_bin_set_child(ADW_BIN(holder), place->pane = pane);
  }
  gtk_widget_hide(other);
  gtk_widget_set_visible(holder, shown);
  if (is_first)
    take_room(place);
  if (shown)
    gtk_widget_grab_focus(place->pane);
}

static void
on_graph_changed(GSimpleAction *action, GVariant *state, gpointer place)
{
  show(place, g_variant_get_boolean(state));
}

static void
on_beside_changed(GSimpleAction *action, GVariant *state, gpointer data)
{
  Place *place = data;
  g_simple_action_set_state(action, state);
  place->is_beside = g_variant_get_boolean(state);
  show(place, TRUE);
}

/* Another pane may take the room. */
static void
on_holder_shown(Place *place)
{
  gboolean shown = gtk_widget_get_visible(place->holders[place->is_beside]);

  g_simple_action_set_state(graph_action(place), g_variant_new_boolean(shown));
  sheen_window_borrow_panel(place->window, shown && !place->is_beside, &place->has_hidden_panel);
}

static void
list_keys(SheenWindow *window)
{
  static const struct {
    const char *title, *keys;
  } keys[] = {
      {N_("Graph: add a node"), "a"},
      {N_("Graph: open or close a node"), "o"},
      {N_("Graph: pick up or put down a wire"), "Return"},
      {N_("Graph: rename"), "r"},
      {N_("Graph: edit as text"), "e"},
      {N_("Graph: turn into a parameter"), "p"},
      {N_("Graph: show a node on the picture"), "v"},
      {N_("Graph: make a function"), "g"},
      {N_("Graph: go into a function or pass"), "i"},
      {N_("Graph: go back"), "u"},
      {N_("Graph: duplicate"), "<Shift>d"},
      {N_("Graph: fit"), "f"},
  };
  sheen_window_add_shortcut(window, SHEEN_SECTION_SHADER, _("Show or hide the graph"), "win.graph",
                            "<Control>g");
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    sheen_window_add_shortcut(window, SHEEN_SECTION_SHADER, _(keys[i].title), NULL, keys[i].keys);
}

void
sheen_graph_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"graph", .state = "false", .change_state = on_graph_changed},
      {"graph-beside", .state = "false", .change_state = on_beside_changed},
  };
  Place *place = g_new0(Place, 1);
  place->window = window;
  g_object_set_data_full(G_OBJECT(window), "graph-place", place, g_free);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), place);

  for (int beside = 0; beside < 2; beside++) {
    place->holders[beside] = g_object_new(ADW_TYPE_BIN, "visible", FALSE, NULL);
    sheen_window_add(window, beside ? SHEEN_SLOT_BESIDE_CODE : SHEEN_SLOT_WIDE_PANE,
                     place->holders[beside]);
    g_signal_connect_swapped(place->holders[beside], "notify::visible", G_CALLBACK(on_holder_shown),
                             place);
  }

  GtkWidget *content = g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", "sheen-graph-symbolic",
                                    "label", _("Graph"), NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "action-name",
                                   "win.graph", "focus-on-click", FALSE, "tooltip-text",
                                   _("Show the Shader as Nodes (Ctrl+G)"), NULL);
  gtk_widget_add_css_class(button, "flat");
  sheen_set_name(button, _("Graph"));
  sheen_window_add(window, SHEEN_SLOT_TAB_BAR, button);
  list_keys(window);
}
