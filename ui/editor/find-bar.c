#include "ui/editor/find-bar.h"

#include <glib/gi18n.h>

#include "ui/editor/search-form.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_FIND_BAR (sheen_find_bar_get_type())
G_DECLARE_FINAL_TYPE(SheenFindBar, sheen_find_bar, SHEEN, FIND_BAR, AdwBin)

struct _SheenFindBar {
  AdwBin parent;
  SheenWindow *window;
  GtkSourceSearchContext *search; /* only while the bar is open, since it follows every edit */
  SheenDocument *document;

  SheenSearchForm *form;
  GtkLabel *count;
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
  gboolean has_text = gtk_source_search_settings_get_search_text(
                          sheen_search_form_get_settings(self->form)) != NULL;
  int count = gtk_source_search_context_get_occurrences_count(self->search);
  GtkTextIter start, end;

  get_selection(self, &start, &end);
  int position = gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
  g_autofree char *text = g_strdup_printf(_("%d of %d"), MAX(position, 0), MAX(count, 0));
  sheen_set_label(self->count, has_text ? text : "");
  sheen_search_form_show_failure(self->form, has_text && (error || count == 0),
                                 error ? error->message : NULL);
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
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    stop_searching(self);
    return;
  }
  if (document != self->document) {
    stop_searching(self);
    self->document = g_object_ref(document);
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(document),
                                                 sheen_search_form_get_settings(self->form));
    sheen_follow(self->search, G_CALLBACK(show_count), self, "notify::occurrences-count", NULL);
  }
  show_count(self);
}

/* Finding */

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

/* The bar's actions */

static void
replace_one(SheenFindBar *self)
{
  g_autoptr(GError) error = NULL;
  GtkTextIter start, end;

  if (!self->search)
    return;
  get_selection(self, &start, &end);
  if (gtk_source_search_context_replace(self->search, &start, &end,
                                        sheen_search_form_get_replacement(self->form), -1, &error))
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->document), &end);
  if (error)
    sheen_window_toast(self->window, "%s", error->message);
  find_from_here(self);
}

static void
on_replace(GtkWidget *widget, const char *action, GVariant *parameter)
{
  replace_one(SHEEN_FIND_BAR(widget));
}

/* The search would count again after each edit, and a selection be offered to the desktop again.
 * The search is taken up when the session tells of the change. */
static void
on_replace_all(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenFindBar *self = SHEEN_FIND_BAR(widget);
  g_autoptr(GRegex) pattern = sheen_search_form_make_pattern(self->form, NULL);
  GtkTextIter start, end;

  if (!self->document || !pattern)
    return;
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, g_strdup(sheen_document_get_path(self->document)));
  get_selection(self, &start, &end);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->document), &start);
  stop_searching(self);
  sheen_search_form_replace_all(self->form, self->window, paths);
}

static void
on_close(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenFindBar *self = SHEEN_FIND_BAR(widget);
  GtkSourceView *view = sheen_window_get_view(self->window);

  if (view)
    gtk_widget_grab_focus(GTK_WIDGET(view));
  gtk_widget_set_visible(widget, FALSE);
  stop_searching(self);
}

/* The type */

static void
sheen_find_bar_dispose(GObject *object)
{
  stop_searching(SHEEN_FIND_BAR(object));
  G_OBJECT_CLASS(sheen_find_bar_parent_class)->dispose(object);
}

static void
sheen_find_bar_class_init(SheenFindBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_find_bar_dispose;
  gtk_widget_class_set_css_name(widget_class, "findbar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SEARCH);
  gtk_widget_class_install_action(widget_class, "find.replace", NULL, on_replace);
  gtk_widget_class_install_action(widget_class, "find.replace-all", NULL, on_replace_all);
  gtk_widget_class_install_action(widget_class, "find.close", NULL, on_close);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "find.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Return, GDK_SHIFT_MASK,
                                      "win.find-previous", NULL);
  g_type_ensure(SHEEN_TYPE_SEARCH_FORM);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/find-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenFindBar, form);
  gtk_widget_class_bind_template_child(widget_class, SheenFindBar, count);
  gtk_widget_class_bind_template_callback(widget_class, find_next);
  gtk_widget_class_bind_template_callback(widget_class, replace_one);
}

static void
sheen_find_bar_init(SheenFindBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  /* After the search context, which must have seen the change. */
  g_signal_connect_object(sheen_search_form_get_settings(self->form), "notify",
                          G_CALLBACK(find_from_here), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

/* In the window. The bar is made when it is first wanted, so that the window opens sooner. */

#define BAR_KEY "sheen-find-bar"

static SheenFindBar *
ensure_bar(SheenWindow *window)
{
  SheenFindBar *self = g_object_get_data(G_OBJECT(window), BAR_KEY);

  if (self)
    return self;
  self = g_object_new(SHEEN_TYPE_FIND_BAR, NULL);
  self->window = window;
  g_object_set_data(G_OBJECT(window), BAR_KEY, self);
  sheen_window_add(window, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self));
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(follow_document), self, "cursor-moved",
               NULL);
  return self;
}

static void
on_action(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_action_get_name(G_ACTION(action));
  GtkSourceView *view = sheen_window_get_view(window);

  if (!view)
    return;
  SheenFindBar *self = ensure_bar(window);
  if (!gtk_widget_get_visible(GTK_WIDGET(self)) || g_str_equal(name, "replace"))
    sheen_search_form_show_replacement(self->form, g_str_equal(name, "replace"));
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  follow_document(self);
  if (g_str_equal(name, "find-next"))
    select_match(self, FORWARD);
  else if (g_str_equal(name, "find-previous"))
    select_match(self, BACKWARD);
  else
    sheen_search_form_focus(self->form, view);
}

static GtkWidget *
get_open_bar(GtkWidget *view)
{
  GtkWidget *bar = g_object_get_data(G_OBJECT(gtk_widget_get_root(view)), BAR_KEY);
  return bar && gtk_widget_get_visible(bar) ? bar : NULL;
}

static gboolean
on_escape(GtkWidget *view, GVariant *arguments, gpointer unused)
{
  return get_open_bar(view) && gtk_widget_activate_action(get_open_bar(view), "find.close", NULL);
}

/* Which tab has taken its place is known only afterwards. */
static void
on_view_hidden(GtkWidget *view)
{
  if (get_open_bar(view))
    sheen_refresh_soon(get_open_bar(view), G_CALLBACK(follow_document));
}

static void
on_view_added(SheenWindow *window, GtkWidget *view)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                       gtk_callback_action_new(on_escape, NULL, NULL)));
  gtk_widget_add_controller(view, keys);
  g_signal_connect(view, "unmap", G_CALLBACK(on_view_hidden), NULL);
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

  g_signal_connect(window, "view-added", G_CALLBACK(on_view_added), NULL);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find"), "win.find", "<Control>f");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find Next"), "win.find-next", "F3");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find Previous"), "win.find-previous",
                            "<Shift>F3");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Replace"), "win.replace", "<Control>h");
}
