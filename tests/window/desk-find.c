/* Finding widgets as a person or a screen reader would. */
#include "tests/window/desk.h"

typedef gboolean Match(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *
search(GtkWidget *widget, Match *matches, gconstpointer wanted)
{
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (matches(widget, wanted))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    GtkWidget *found = search(child, matches, wanted);
    if (found)
      return found;
  }
  return NULL;
}

/* The newest window first. */
static GtkWidget *
search_all(Match *matches, gconstpointer wanted)
{
  GListModel *windows = gtk_window_get_toplevels();
  GtkWidget *found = NULL;

  for (guint i = g_list_model_get_n_items(windows); !found && i-- > 0;) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    found = search(window, matches, wanted);
  }
  return found;
}

static gboolean
has_label(GtkWidget *widget)
{
  return gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
}

static gboolean
is_labelled(GtkWidget *widget, gconstpointer name)
{
  if (!has_label(widget))
    return FALSE;
  g_autofree char *other = gtk_test_accessible_check_property(GTK_ACCESSIBLE(widget),
                                                              GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return other == NULL;
}

/* Any text will do if `name` is NULL. */
static gboolean
is_label(GtkWidget *widget, gconstpointer name)
{
  const char *text = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : "";
  return name ? g_str_equal(text, name) : *text != '\0';
}

static gboolean
is_control(GtkWidget *widget)
{
  switch (gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(widget))) {
  case GTK_ACCESSIBLE_ROLE_BUTTON:
  case GTK_ACCESSIBLE_ROLE_CHECKBOX:
  case GTK_ACCESSIBLE_ROLE_COMBO_BOX:
  case GTK_ACCESSIBLE_ROLE_MENU_ITEM:
  case GTK_ACCESSIBLE_ROLE_MENU_ITEM_CHECKBOX:
  case GTK_ACCESSIBLE_ROLE_MENU_ITEM_RADIO:
  case GTK_ACCESSIBLE_ROLE_RADIO:
  case GTK_ACCESSIBLE_ROLE_SEARCH_BOX:
  case GTK_ACCESSIBLE_ROLE_SLIDER:
  case GTK_ACCESSIBLE_ROLE_SPIN_BUTTON:
  case GTK_ACCESSIBLE_ROLE_SWITCH:
  case GTK_ACCESSIBLE_ROLE_TAB:
  case GTK_ACCESSIBLE_ROLE_TEXT_BOX: return TRUE;
  default: return GTK_IS_BUTTON(widget) || GTK_IS_DRAWING_AREA(widget) || GTK_IS_GL_AREA(widget);
  }
}

static gboolean
is_named(GtkWidget *widget, gconstpointer name)
{
  return is_labelled(widget, name) || is_label(widget, name) ||
         g_strcmp0(gtk_widget_get_tooltip_text(widget), name) == 0;
}

/* What is in a menu button's popover is not its name. */
static gboolean
holds_label(GtkWidget *widget, const char *name)
{
  GtkWidget *label = search(widget, is_label, name);
  return label && gtk_widget_get_native(label) == gtk_widget_get_native(widget);
}

static gboolean
is_named_control(GtkWidget *widget, gconstpointer name)
{
  return is_control(widget) && (is_named(widget, name) || holds_label(widget, name));
}

GtkWidget *
desk_peek(const char *name)
{
  GtkWidget *control = search_all(is_named_control, name);
  return control ? control : search_all(is_named, name);
}

GtkWidget *
desk_find(const char *name)
{
  GtkWidget *found = NULL;

  for (gint64 since = g_get_monotonic_time();
       !(found = desk_peek(name)) || gtk_widget_get_height(found) == 0;)
    desk_wait(since, name, G_STRFUNC);
  return found;
}

static gboolean
has_type(GtkWidget *widget, gconstpointer type)
{
  return g_type_is_a(G_OBJECT_TYPE(widget), *(const GType *)type);
}

GtkWidget *
desk_find_type(GType type)
{
  DESK_WAIT(search_all(has_type, &type));
  return search_all(has_type, &type);
}

static gboolean
contains(GtkWidget *widget, gconstpointer part)
{
  g_autofree char *text = NULL;

  if (GTK_IS_TEXT_VIEW(widget))
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &text, NULL);
  else if (GTK_IS_INSCRIPTION(widget))
    text = g_strdup(gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
  else if (GTK_IS_LABEL(widget))
    text = g_strdup(gtk_label_get_text(GTK_LABEL(widget)));
  return text && strstr(text, part);
}

gboolean
desk_shows(const char *text)
{
  return search_all(contains, text) != NULL;
}

/* The parts of a control, and of the toolkit's own widgets, are not ours to name. */
static gboolean
is_part(GtkWidget *widget)
{
  while ((widget = gtk_widget_get_parent(widget)) && !GTK_IS_POPOVER(widget))
    if (is_control(widget) || ADW_IS_TAB_BAR(widget) || GTK_IS_WINDOW_CONTROLS(widget) ||
        GTK_IS_COLOR_CHOOSER(widget) || g_str_equal(G_OBJECT_TYPE_NAME(widget), "AdwToastWidget"))
      return TRUE;
  return FALSE;
}

static gboolean
lacks_name(GtkWidget *widget, gconstpointer unused)
{
  return is_control(widget) && !is_part(widget) && !has_label(widget) &&
         !gtk_test_accessible_has_relation(GTK_ACCESSIBLE(widget),
                                           GTK_ACCESSIBLE_RELATION_LABELLED_BY) &&
         !holds_label(widget, NULL);
}

void
desk_assert_all_named(void)
{
  GtkWidget *widget = search_all(lacks_name, NULL);
  g_autoptr(GString) place = g_string_new(NULL);

  for (GtkWidget *outer = widget; outer; outer = gtk_widget_get_parent(outer))
    g_string_append_printf(place, " in %s", G_OBJECT_TYPE_NAME(outer));
  if (widget)
    g_error("there is no accessible name%s", place->str);
}
