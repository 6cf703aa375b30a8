#include "ui/editor/search-form.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

static GtkWidget *
add_toggle(const SearchForm *form, GtkWidget *face, const char *name)
{
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", face, NULL);

  gtk_widget_add_css_class(button, "flat");
  gtk_widget_add_css_class(button, "search-option");
  gtk_widget_set_tooltip_text(button, name);
  gtk_widget_set_focus_on_click(button, FALSE);
  sheen_set_name(button, name);
  gtk_box_append(form->find_row, button);
  return button;
}

static void
add_option(const SearchForm *form, const char *sign, const char *name, const char *property)
{
  g_object_bind_property(add_toggle(form, gtk_label_new(sign), name), "active", form->settings,
                         property, G_BINDING_DEFAULT);
}

static GtkWidget *
add_row(const SearchForm *form, int row, const char *name, const char *icon_name, GtkBox **buttons)
{
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", name, "primary-icon-name",
                                  icon_name, "hexpand", TRUE, "width-chars", 8, NULL);

  sheen_set_name(entry, name);
  *buttons = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, row == 0 ? 0 : 6));
  gtk_grid_attach(GTK_GRID(form->grid), entry, 0, row, 1, 1);
  gtk_grid_attach(GTK_GRID(form->grid), GTK_WIDGET(*buttons), 1, row, 1, 1);
  return entry;
}

SearchForm
search_form_new(const char *find_name, const char *replace_name)
{
  SearchForm form = {
      g_object_new(GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL),
      g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, NULL),
  };

  g_object_set_data_full(G_OBJECT(form.grid), "settings", form.settings, g_object_unref);
  gtk_widget_add_css_class(form.grid, "search-form");
  form.entry = add_row(&form, 0, find_name, "edit-find-symbolic", &form.find_row);
  form.replacement =
      add_row(&form, 1, replace_name, "edit-find-replace-symbolic", &form.replace_row);
  g_object_bind_property(form.entry, "text", form.settings, "search-text", G_BINDING_DEFAULT);
  add_option(&form, "Aa", _("Match Letter Case"), "case-sensitive");
  add_option(&form, "“a”", _("Whole Words Only"), "at-word-boundaries");
  add_option(&form, ".*", _("Regular Expression"), "regex-enabled");
  form.replace_toggle = add_toggle(
      &form, gtk_image_new_from_icon_name("edit-find-replace-symbolic"), _("Find and Replace"));
  g_object_bind_property(form.replace_toggle, "active", form.replacement, "visible",
                         G_BINDING_SYNC_CREATE);
  g_object_bind_property(form.replace_toggle, "active", form.replace_row, "visible",
                         G_BINDING_SYNC_CREATE);
  return form;
}

void
search_form_show_replacement(const SearchForm *form, gboolean shown)
{
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(form->replace_toggle), shown);
}

void
search_form_focus(const SearchForm *form, GtkSourceView *view)
{
  GtkTextIter start, end;

  if (view &&
      gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), &start,
                                           &end) &&
      gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end) &&
      !gtk_source_search_settings_get_regex_enabled(form->settings)) {
    g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
    gtk_editable_set_text(GTK_EDITABLE(form->entry), text);
  }
  gtk_widget_grab_focus(form->entry);
  gtk_editable_select_region(GTK_EDITABLE(form->entry), 0, -1);
}

GtkWidget *
search_form_add_button(GtkBox *row, GtkWidget *button, GCallback clicked, gpointer data)
{
  gtk_widget_set_focus_on_click(button, FALSE);
  g_signal_connect_swapped(button, "clicked", clicked, data);
  gtk_box_append(row, button);
  return button;
}
