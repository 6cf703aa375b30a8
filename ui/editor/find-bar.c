#include "ui/editor/find-bar.h"

#include <glib/gi18n.h>

#include "ui/editor/search-form.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_FIND_BAR (sheen_find_bar_get_type())
G_DECLARE_FINAL_TYPE(SheenFindBar, sheen_find_bar, SHEEN, FIND_BAR, AdwBin)

struct _SheenFindBar {
  AdwBin parent;
  SheenWindow *window;
  SearchForm form; /* made when the bar is first opened */
  GtkWidget *count;
  GtkSourceSearchContext *search; /* only while the bar is open, since it follows every edit */
  SheenDocument *document;
};

G_DEFINE_FINAL_TYPE(SheenFindBar, sheen_find_bar, ADW_TYPE_BIN)

static void
get_selection(SheenFindBar *self, GtkTextIter *start, GtkTextIter *end)
{
  gtk_text_buffer_get_selection_bounds(GTK_TEXT_BUFFER(self->document), start, end);
}

static void
show_count(SheenFindBar *self)
{
  g_autoptr(GError) error = gtk_source_search_context_get_regex_error(self->search);
  gboolean has_text = gtk_source_search_settings_get_search_text(self->form.settings) != NULL;
  int count = gtk_source_search_context_get_occurrences_count(self->search);
  GtkTextIter start, end;

  get_selection(self, &start, &end);
  int position = gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
  g_autofree char *text = g_strdup_printf(_("%d of %d"), MAX(position, 0), MAX(count, 0));
  gtk_label_set_text(GTK_LABEL(self->count), has_text ? text : "");
  gtk_widget_set_tooltip_text(self->form.entry, error ? error->message : NULL);
  if (has_text && (error || count == 0))
    gtk_widget_add_css_class(self->form.entry, "error");
  else
    gtk_widget_remove_css_class(self->form.entry, "error");
}

static void
stop_searching(SheenFindBar *self)
{
  if (self->search)
    g_signal_handlers_disconnect_by_data(self->search, self);
  g_clear_object(&self->search);
  g_clear_object(&self->document);
}

static void
follow_document(SheenFindBar *self)
{
  SheenDocument *document = sheen_session_get_document(sheen_window_get_session(self->window));

  if (!gtk_widget_get_visible(GTK_WIDGET(self)) || !document ||
      !sheen_window_get_view(self->window)) {
    gtk_widget_hide(GTK_WIDGET(self));
    stop_searching(self);
    return;
  }
  if (document != self->document) {
    stop_searching(self);
    self->document = g_object_ref(document);
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(document), self->form.settings);
    sheen_follow(self->search, G_CALLBACK(show_count), self, "notify::occurrences-count", NULL);
  }
  show_count(self);
}

typedef enum { FROM_HERE, FORWARD, BACKWARD } Direction;

static void
select_match(SheenFindBar *self, Direction direction)
{
  GtkSourceView *view = sheen_window_get_view(self->window);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->document);
  GtkTextIter first, last, start, end;

  if (!self->search || !view)
    return;
  get_selection(self, &first, &last);
  if (direction == BACKWARD
          ? gtk_source_search_context_backward(self->search, &first, &start, &end, NULL)
          : gtk_source_search_context_forward(self->search, direction == FORWARD ? &last : &first,
                                              &start, &end, NULL)) {
    gtk_text_buffer_select_range(buffer, &start, &end);
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(view), gtk_text_buffer_get_insert(buffer), 0.2,
                                 FALSE, 0, 0);
  }
  show_count(self);
}

static void
find_from_here(SheenFindBar *self)
{
  select_match(self, FROM_HERE);
}

static void
find_next(SheenFindBar *self)
{
  select_match(self, FORWARD);
}

static void
find_previous(SheenFindBar *self)
{
  select_match(self, BACKWARD);
}

static void
replace(SheenFindBar *self, gboolean all)
{
  const char *text = gtk_editable_get_text(GTK_EDITABLE(self->form.replacement));
  g_autoptr(GError) error = NULL;
  GtkTextIter start, end;

  if (!self->search)
    return;
  get_selection(self, &start, &end);
  if (all)
    gtk_source_search_context_replace_all(self->search, text, -1, &error);
  else if (gtk_source_search_context_replace(self->search, &start, &end, text, -1, &error))
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->document), &end);
  if (error)
    sheen_window_toast(self->window, "%s", error->message);
  find_from_here(self);
}

static void
replace_one(SheenFindBar *self)
{
  replace(self, FALSE);
}

static void
replace_all(SheenFindBar *self)
{
  replace(self, TRUE);
}

static void
close_bar(SheenFindBar *self)
{
  GtkSourceView *view = sheen_window_get_view(self->window);

  if (view)
    gtk_widget_grab_focus(GTK_WIDGET(view));
  gtk_widget_hide(GTK_WIDGET(self));
  stop_searching(self);
}

static void
build_form(SheenFindBar *self)
{
  SearchForm *form = &self->form;

  *form = search_form_new(_("Find"), _("Replace With"));
  self->count = g_object_new(GTK_TYPE_LABEL, "width-chars", 8, NULL);
  gtk_widget_add_css_class(self->count, "dim-label");
  gtk_widget_add_css_class(self->count, "numeric");
  gtk_box_append(form->find_row, self->count);
  search_form_add_button(form->find_row,
                         sheen_icon_button_new("go-up-symbolic", _("Find Previous"), NULL),
                         G_CALLBACK(find_previous), self);
  search_form_add_button(form->find_row,
                         sheen_icon_button_new("go-down-symbolic", _("Find Next"), NULL),
                         G_CALLBACK(find_next), self);
  search_form_add_button(form->find_row,
                         sheen_icon_button_new("window-close-symbolic", _("Close Search"), NULL),
                         G_CALLBACK(close_bar), self);
  search_form_add_button(form->replace_row, gtk_button_new_with_label(_("Replace")),
                         G_CALLBACK(replace_one), self);
  search_form_add_button(form->replace_row, gtk_button_new_with_label(_("Replace All")),
                         G_CALLBACK(replace_all), self);
  g_signal_connect_swapped(form->entry, "activate", G_CALLBACK(find_next), self);
  g_signal_connect_swapped(form->replacement, "activate", G_CALLBACK(replace_one), self);
  /* After the search context, which must have seen the change. */
  g_signal_connect_object(form->settings, "notify", G_CALLBACK(find_from_here), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  adw_bin_set_child(ADW_BIN(self), form->grid);
}

static void
on_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenFindBar *self = data;
  const char *name = g_action_get_name(G_ACTION(action));
  gboolean was_open = gtk_widget_get_visible(GTK_WIDGET(self));

  if (!sheen_window_get_view(self->window))
    return;
  if (!self->form.grid)
    build_form(self);
  gtk_widget_show(GTK_WIDGET(self));
  follow_document(self);
  if (!was_open || g_str_equal(name, "replace"))
    search_form_show_replacement(&self->form, g_str_equal(name, "replace"));
  if (g_str_equal(name, "find-next"))
    find_next(self);
  else if (g_str_equal(name, "find-previous"))
    find_previous(self);
  else
    search_form_focus(&self->form, sheen_window_get_view(self->window));
}

static gboolean
on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gboolean is_open = gtk_widget_get_visible(data);
  if (is_open)
    close_bar(data);
  return is_open;
}

static void
close_on_escape(SheenFindBar *self, GtkWidget *widget)
{
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                       gtk_callback_action_new(on_escape, self, NULL)));
  gtk_widget_add_controller(widget, keys);
}

static void
on_view_added(SheenFindBar *self, GtkWidget *view)
{
  close_on_escape(self, view);
  sheen_follow(view, G_CALLBACK(follow_document), self, "unmap", NULL);
}

static void
sheen_find_bar_dispose(GObject *object)
{
  SheenFindBar *self = SHEEN_FIND_BAR(object);
  stop_searching(self);
  G_OBJECT_CLASS(sheen_find_bar_parent_class)->dispose(object);
}

static void
sheen_find_bar_class_init(SheenFindBarClass *class)
{
  G_OBJECT_CLASS(class)->dispose = sheen_find_bar_dispose;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "findbar");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_SEARCH);
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Return, GDK_SHIFT_MASK,
                                      "win.find-previous", NULL);
}

static void
sheen_find_bar_init(SheenFindBar *self)
{
  close_on_escape(self, GTK_WIDGET(self));
}

void
sheen_find_bar_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"find", on_action},
      {"replace", on_action},
      {"find-next", on_action},
      {"find-previous", on_action},
  };
  SheenFindBar *self = g_object_new(SHEEN_TYPE_FIND_BAR, "visible", FALSE, NULL);

  self->window = window;
  sheen_window_add(window, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self));
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(follow_document), self, "cursor-moved",
               NULL);
  g_signal_connect_object(window, "view-added", G_CALLBACK(on_view_added), self, G_CONNECT_SWAPPED);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_menu_item(window, SHEEN_SECTION_CODE, _("_Find and Replace…"), "win.replace");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find"), "win.find", "<Control>f");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find Next"), "win.find-next", "F3");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find Previous"), "win.find-previous",
                            "<Shift>F3");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Replace"), "win.replace", "<Control>h");
}
