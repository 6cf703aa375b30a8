#include "ui/editor/project-search.h"

#include <glib/gi18n.h>

#include "ui/editor/matches.h"
#include "ui/editor/search-form.h"
#include "ui/list.h"
#include "ui/scan.h"
#include "ui/widgets.h"

enum { PAUSE_MS = 200 };

/* A row */

#define SHEEN_TYPE_MATCH_ROW (sheen_match_row_get_type())
G_DECLARE_FINAL_TYPE(SheenMatchRow, sheen_match_row, SHEEN, MATCH_ROW, GtkBox)

struct _SheenMatchRow {
  GtkBox parent;
  GtkLabel *excerpt, *place;
};

G_DEFINE_FINAL_TYPE(SheenMatchRow, sheen_match_row, GTK_TYPE_BOX)

static void
sheen_match_row_show(SheenMatchRow *self, GtkListItem *item)
{
  const Match *match = sheen_item_get_data(gtk_list_item_get_item(item));
  g_autofree char *file = g_filename_display_name(match->path);
  g_autofree char *place = g_strdup_printf("%s:%u", file, match->position.line);

  gtk_label_set_markup(self->excerpt, match->excerpt);
  gtk_label_set_text(self->place, place);
}

static void
sheen_match_row_class_init(SheenMatchRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/match-row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenMatchRow, excerpt);
  gtk_widget_class_bind_template_child(widget_class, SheenMatchRow, place);
}

static void
sheen_match_row_init(SheenMatchRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* The page */

#define SHEEN_TYPE_PROJECT_SEARCH (sheen_project_search_get_type())
G_DECLARE_FINAL_TYPE(SheenProjectSearch, sheen_project_search, SHEEN, PROJECT_SEARCH, GtkBox)

struct _SheenProjectSearch {
  GtkBox parent;
  SheenWindow *window;
  guint timer;
  GCancellable *searching;

  SheenSearchForm *form;
  SheenMatches *matches;
  GtkLabel *summary;
  GtkListView *list;
};

G_DEFINE_FINAL_TYPE(SheenProjectSearch, sheen_project_search, GTK_TYPE_BOX)

static void
stop_searching(SheenProjectSearch *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  g_cancellable_cancel(self->searching);
  g_clear_object(&self->searching);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "search.replace-all", FALSE);
}

static void
on_searched(GObject *found, GAsyncResult *result, gpointer data)
{
  if (!sheen_scan_finish(result))
    return;
  SheenProjectSearch *self = data;
  sheen_matches_take(self->matches, SHEEN_MATCHES(found));
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->matches));
  g_autofree char *summary = g_strdup_printf(ngettext("%u match", "%u matches", count), count);
  gtk_label_set_text(self->summary, summary);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "search.replace-all", count > 0);
}

static void
search(gpointer data)
{
  SheenProjectSearch *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GRegex) pattern = sheen_search_form_make_pattern(self->form, &error);

  self->timer = 0;
  sheen_search_form_show_failure(self->form, error != NULL, error ? error->message : NULL);
  if (pattern) {
    self->searching = g_cancellable_new();
    sheen_matches_search(sheen_window_get_session(self->window), pattern, self->searching,
                         on_searched, self);
  } else {
    sheen_matches_take(self->matches, NULL);
    gtk_label_set_text(self->summary, error ? error->message : "");
  }
}

static void
search_soon(SheenProjectSearch *self)
{
  stop_searching(self);
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->timer = g_timeout_add_once(PAUSE_MS, search, self);
}

static void
on_activate(SheenProjectSearch *self, guint position)
{
  const Match *match = sheen_list_get_data(self->matches, position);
  g_autofree char *path = g_strdup(match->path);

  sheen_window_show_file(self->window, path, match->position);
}

static void
on_replace_all(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenProjectSearch *self = SHEEN_PROJECT_SEARCH(widget);
  sheen_search_form_replace_all(self->form, self->window, sheen_matches_list_paths(self->matches));
}

static void
sheen_project_search_class_init(SheenProjectSearchClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_install_action(widget_class, "search.replace-all", NULL, on_replace_all);
  g_type_ensure(SHEEN_TYPE_SEARCH_FORM);
  g_type_ensure(SHEEN_TYPE_MATCHES);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/project-search.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProjectSearch, form);
  gtk_widget_class_bind_template_child(widget_class, SheenProjectSearch, matches);
  gtk_widget_class_bind_template_child(widget_class, SheenProjectSearch, summary);
  gtk_widget_class_bind_template_child(widget_class, SheenProjectSearch, list);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, search_soon);
  gtk_widget_class_bind_template_callback(widget_class, stop_searching);
}

static void
sheen_project_search_init(SheenProjectSearch *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_list_set_rows(self->list, SHEEN_TYPE_MATCH_ROW, G_CALLBACK(sheen_match_row_show));
  sheen_follow(sheen_search_form_get_settings(self->form), G_CALLBACK(search_soon), self, "notify",
               NULL);
}

/* In the window. The page is filled when it is first wanted, so that the window opens sooner. */

static SheenProjectSearch *
ensure_page(AdwBin *holder)
{
  if (!adw_bin_get_child(holder)) {
    SheenProjectSearch *self = g_object_new(SHEEN_TYPE_PROJECT_SEARCH, NULL);
    self->window = SHEEN_WINDOW(gtk_widget_get_root(GTK_WIDGET(holder)));
    sheen_follow(sheen_window_get_session(self->window), G_CALLBACK(search_soon), self,
                 "program-changed", "files-changed", NULL);
    adw_bin_set_child(holder, GTK_WIDGET(self));
  }
  return SHEEN_PROJECT_SEARCH(adw_bin_get_child(holder));
}

static void
open_page(GSimpleAction *action, GVariant *parameter, gpointer holder)
{
  SheenProjectSearch *self = ensure_page(holder);

  sheen_window_show_page(self->window, "search");
  sheen_search_form_focus(self->form, sheen_window_get_view(self->window));
}

void
sheen_project_search_attach(SheenWindow *window)
{
  GtkWidget *holder = adw_bin_new();

  g_signal_connect(holder, "map", G_CALLBACK(ensure_page), NULL);
  sheen_window_add_page(window, "search", _("Search"), holder);
  g_action_map_add_action_entries(G_ACTION_MAP(window),
                                  &(GActionEntry){"find-in-project", open_page}, 1, holder);
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find in Project"), "win.find-in-project",
                            "<Control><Shift>f");
}
