/* How the window's room is shared out, and remembered for the next time. */
#include <glib/gi18n.h>

#include "ui/shell/window-private.h"

enum {
  CODE_WIDTH = 560,        /* that the picture leaves, if it can */
  SHARED_CODE_WIDTH = 900, /* likewise while a pane, such as the graph, shares that room */
};

static GtkOrientation
orientation_of(GtkPaned *split)
{
  return gtk_orientable_get_orientation(GTK_ORIENTABLE(split));
}

/* 0 until the window is first laid out. */
static int
room_of(GtkPaned *split)
{
  return gtk_widget_get_size(GTK_WIDGET(split), orientation_of(split));
}

static const char *
request_of(GtkPaned *split)
{
  return orientation_of(split) == GTK_ORIENTATION_HORIZONTAL ? "width-request" : "height-request";
}

/* A split's position counts from its start, so until its room is known the end pane asks for its
 * size instead. One pixel of the room is the handle's. */
static int
get_end_size(GtkPaned *split)
{
  int request = 0;

  g_object_get(gtk_paned_get_end_child(split), request_of(split), &request, NULL);
  return request > 0 ? request : room_of(split) - gtk_paned_get_position(split) - 1;
}

static void
set_end_size(GtkPaned *split, int size)
{
  g_object_set(gtk_paned_get_end_child(split), request_of(split), room_of(split) > 0 ? -1 : size,
               NULL);
  if (room_of(split) > 0)
    gtk_paned_set_position(split, MAX(room_of(split) - size - 1, 0));
}

/* Until the user drags its edge, the picture takes the largest width that shows the usual screen
 * well and leaves the code enough. */
static void
suit_picture(SheenWindow *self)
{
  static const int widths[] = {960, 640, 480, 360};
  gboolean is_shared =
      gtk_widget_get_visible(self->wide_pane) || gtk_widget_get_visible(self->beside_code);
  int room = room_of(self->picture_split);
  size_t choice = 0;

  if (self->suited_picture_width == 0 || !gtk_widget_get_visible(GTK_WIDGET(self->sidebar_split)) ||
      get_end_size(self->picture_split) != self->suited_picture_width)
    return;
  if (room == 0)
    g_object_get(self, "default-width", &room, NULL);
  room -= is_shared ? SHARED_CODE_WIDTH : CODE_WIDTH;
  if (gtk_widget_get_visible(self->sidebar))
    room -= gtk_paned_get_position(self->sidebar_split);
  while (choice + 1 < G_N_ELEMENTS(widths) && widths[choice] > room)
    choice++;
  self->suited_picture_width = widths[choice];
  set_end_size(self->picture_split, widths[choice]);
}

static gboolean
is_picture_squeezed(SheenWindow *self)
{
  int least = 0;

  g_object_get(self->picture_split, "min-position", &least, NULL);
  return gtk_paned_get_position(self->picture_split) <= least &&
         get_end_size(self->picture_split) < self->suited_picture_width;
}

static void
take_up_room(GtkPaned *picture_split)
{
  SheenWindow *self = SHEEN_WINDOW(gtk_widget_get_root(GTK_WIDGET(picture_split)));

  if (!gtk_widget_get_visible(GTK_WIDGET(self->sidebar_split)))
    return;
  set_end_size(picture_split, get_end_size(picture_split));
  set_end_size(self->panel_split, get_end_size(self->panel_split));
  suit_picture(self);
  if (is_picture_squeezed(self)) /* by the window, which is not the user's choice of a width */
    self->suited_picture_width = get_end_size(picture_split);
}

static void
on_room_changed(GtkPaned *picture_split)
{
  sheen_refresh_soon(picture_split, G_CALLBACK(take_up_room));
}

/* Panes that share the code's room */

/* They are about the code, so they make way for a tab that has none, such as Welcome. */
static void
show_holders(SheenWindow *self)
{
  if (!self->tabs) /* the window is being destroyed */
    return;
  GtkWidget *holders[] = {self->beside_code, self->wide_pane};
  for (size_t i = 0; i < G_N_ELEMENTS(holders); i++) {
    gboolean has_any = FALSE;
    for (GtkWidget *pane = gtk_widget_get_first_child(holders[i]); pane;
         pane = gtk_widget_get_next_sibling(pane))
      has_any |= gtk_widget_get_visible(pane);
    gtk_widget_set_visible(holders[i], has_any && sheen_window_get_view(self));
  }
}

static void
hide_others(GtkWidget *holder, GtkWidget *pane)
{
  for (GtkWidget *other = gtk_widget_get_first_child(holder); other;
       other = gtk_widget_get_next_sibling(other))
    if (other != pane)
      gtk_widget_set_visible(other, FALSE);
}

static void
on_pane_toggled(SheenWindow *self, GParamSpec *spec, GtkWidget *pane)
{
  if (!self->tabs)
    return;
  show_holders(self);
  if (gtk_widget_get_visible(pane)) {
    hide_others(self->beside_code, pane);
    hide_others(self->wide_pane, pane);
    /* Brings the code's tab to the front. */
    g_object_notify(G_OBJECT(self->session), "document");
    panes_show_code(self);
    GtkPaned *split = GTK_PANED(gtk_widget_get_parent(gtk_widget_get_parent(pane)));
    if (!g_object_get_data(G_OBJECT(split), "placed"))
      gtk_paned_set_position(split, room_of(split) * (split == self->wide_split ? 64 : 50) / 100);
    g_object_set_data(G_OBJECT(split), "placed", split);
  }
  suit_picture(self);
}

void
panes_add(SheenWindow *self, GtkWidget *holder, GtkWidget *pane)
{
  gtk_box_append(GTK_BOX(holder), pane);
  sheen_follow(pane, G_CALLBACK(on_pane_toggled), self, "notify::visible", NULL);
  on_pane_toggled(self, NULL, pane);
}

/* The panel */

void
sheen_window_add_page(SheenWindow *self, const char *name, const char *title, GtkWidget *page)
{
  gtk_stack_add_titled(self->pages, page, name, title);
}

void
sheen_window_show_page(SheenWindow *self, const char *name)
{
  panes_show_code(self);
  gtk_widget_show(self->panel);
  gtk_stack_set_visible_child_name(self->pages, name);
}

/* The sidebar and the large picture */

static void
show_sidebar(SheenWindow *self, gboolean shown)
{
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "sidebar");

  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(shown));
  gtk_widget_set_visible(self->sidebar, shown);
  suit_picture(self);
}

static void
on_sidebar(GSimpleAction *action, GVariant *state, gpointer self)
{
  g_settings_set(sheen_settings(), "show-sidebar", "mb", TRUE, g_variant_get_boolean(state));
  show_sidebar(self, g_variant_get_boolean(state));
}

void
panes_suggest_sidebar(SheenWindow *self, gboolean shown)
{
  gboolean is_chosen = FALSE, chosen = FALSE;

  g_settings_get(sheen_settings(), "show-sidebar", "mb", &is_chosen, &chosen);
  show_sidebar(self, is_chosen ? chosen : shown);
}

static void
on_large_picture(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenWindow *self = data;
  gboolean is_large = g_variant_get_boolean(state);

  g_simple_action_set_state(action, state);
  if (is_large)
    gtk_widget_grab_focus(GTK_WIDGET(self->picture));
  gtk_widget_set_visible(GTK_WIDGET(self->sidebar_split), !is_large);
  gtk_widget_set_visible(self->inspector, !is_large);
  gtk_widget_set_vexpand(GTK_WIDGET(self->over_picture), is_large);
}

void
panes_show_code(SheenWindow *self)
{
  g_action_group_change_action_state(G_ACTION_GROUP(self), "large-picture",
                                     g_variant_new_boolean(FALSE));
}

void
sheen_window_borrow_panel(SheenWindow *self, gboolean wanted, gboolean *has_hidden)
{
  if (!self->panel || !(wanted ? gtk_widget_get_visible(self->panel) : *has_hidden))
    return;
  *has_hidden = wanted;
  gtk_widget_set_visible(self->panel, !wanted);
}

/* Tab indents in the code, so it cannot lead out of there. */
static void
on_next_pane(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *self = data;
  GtkWidget *panes[] = {GTK_WIDGET(self->tabs),
                        self->wide_pane,
                        self->beside_code,
                        self->inspector,
                        gtk_widget_get_parent(self->picture_bar),
                        self->panel,
                        self->sidebar};
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  size_t next = 0, count = G_N_ELEMENTS(panes);

  for (size_t i = 0; focus && i < count; i++)
    if (gtk_widget_is_ancestor(focus, panes[i]))
      next = i + 1;
  for (size_t end = next + count; next < end; next++)
    if (gtk_widget_get_mapped(panes[next % count]) &&
        gtk_widget_child_focus(panes[next % count], GTK_DIR_TAB_FORWARD))
      break;
  gtk_window_set_focus_visible(GTK_WINDOW(self), TRUE);
}

/* Settings */

void
panes_remember(SheenWindow *self)
{
  GSettings *settings = sheen_settings();
  int width = 0, height = 0, picture_width = get_end_size(self->picture_split);

  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set(settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
  g_settings_set_int(settings, "sidebar-width", gtk_paned_get_position(self->sidebar_split));
  g_settings_set_int(settings, "picture-width",
                     picture_width == self->suited_picture_width ? 0 : picture_width);
  g_settings_set_boolean(settings, "show-panel", gtk_widget_get_visible(self->panel));
  g_settings_set_int(settings, "panel-height", get_end_size(self->panel_split));
}

static void
recall(SheenWindow *self)
{
  GSettings *settings = sheen_settings();
  int width = 0, height = 0, picture_width = g_settings_get_int(settings, "picture-width");

  g_settings_get(settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size(GTK_WINDOW(self), width, height);
  if (g_settings_get_boolean(settings, "window-maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  gtk_paned_set_position(self->sidebar_split, g_settings_get_int(settings, "sidebar-width"));
  gtk_widget_set_visible(self->panel, g_settings_get_boolean(settings, "show-panel"));
  set_end_size(self->panel_split, g_settings_get_int(settings, "panel-height"));
  set_end_size(self->picture_split, MAX(picture_width, 1));
  self->suited_picture_width = picture_width > 0 ? 0 : 1;
  suit_picture(self);
}

void
panes_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {
      {"sidebar", .state = "false", .change_state = on_sidebar},
      {"next-pane", on_next_pane},
      {"large-picture", .state = "false", .change_state = on_large_picture},
  };
  g_autoptr(GPropertyAction) panel = g_property_action_new("panel", self->panel, "visible");

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(panel));
  sheen_window_add_shortcut(self, SHEEN_SECTION_HELP, _("Files and Outline"), "win.sidebar",
                            "<Control>b");
  sheen_window_add_shortcut(self, SHEEN_SECTION_HELP, _("Problems and Console"), "win.panel",
                            "<Control>j");
  sheen_window_add_shortcut(self, SHEEN_SECTION_HELP, _("Keyboard to the Next Pane"),
                            "win.next-pane", "<Shift>F6");
  sheen_window_add_shortcut(self, SHEEN_SECTION_GAME, _("Fill the Window"), "win.large-picture",
                            "<Control>F11");
  recall(self);
  sheen_follow(self->tabs, G_CALLBACK(show_holders), self, "notify::selected-page", NULL);
  g_signal_connect(self->picture_split, "notify::max-position", G_CALLBACK(on_room_changed), NULL);
}
