#include "ui/editor/search-form.h"

#include <glib/gi18n.h>

#include "ui/editor/matches.h"
#include "ui/progress-dialog.h"
#include "ui/widgets.h"

struct _SheenSearchForm {
  GtkGrid parent;

  GtkSourceSearchSettings *settings;
  GtkEntry *entry, *replacement;
  GtkToggleButton *replace_toggle;
  AdwBin *find_tools, *replace_tools;
};

G_DEFINE_FINAL_TYPE(SheenSearchForm, sheen_search_form, GTK_TYPE_GRID)

enum { PROP_FIND_NAME = 1, PROP_REPLACE_NAME, PROP_FIND_TOOLS, PROP_REPLACE_TOOLS, N_PROPS };

GtkSourceSearchSettings *
sheen_search_form_get_settings(SheenSearchForm *self)
{
  return self->settings;
}

const char *
sheen_search_form_get_replacement(SheenSearchForm *self)
{
  return gtk_editable_get_text(GTK_EDITABLE(self->replacement));
}

GRegex *
sheen_search_form_make_pattern(SheenSearchForm *self, GError **error)
{
  GtkSourceSearchSettings *settings = self->settings;
  const char *text = gtk_source_search_settings_get_search_text(settings);

  if (!text)
    return NULL;
  g_autofree char *escaped = g_regex_escape_string(text, -1);
  g_autofree char *pattern = g_strdup_printf(
      gtk_source_search_settings_get_at_word_boundaries(settings) ? "(?<!\\w)(?:%s)(?!\\w)" : "%s",
      gtk_source_search_settings_get_regex_enabled(settings) ? text : escaped);
  gboolean keeps_case = gtk_source_search_settings_get_case_sensitive(settings);
  return g_regex_new(pattern, G_REGEX_MULTILINE | (keeps_case ? 0 : G_REGEX_CASELESS),
                     G_REGEX_MATCH_NOTEMPTY, error);
}

void
sheen_search_form_show_replacement(SheenSearchForm *self, gboolean shown)
{
  gtk_toggle_button_set_active(self->replace_toggle, shown);
}

void
sheen_search_form_show_failure(SheenSearchForm *self, gboolean has_failed, const char *reason)
{
  GtkWidget *entry = GTK_WIDGET(self->entry);

  gtk_widget_set_tooltip_text(entry, reason);
  if (has_failed)
    gtk_widget_add_css_class(entry, "error");
  else
    gtk_widget_remove_css_class(entry, "error");
}

void
sheen_search_form_focus(SheenSearchForm *self, GtkSourceView *view)
{
  GtkTextIter start, end;

  if (view &&
      gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), &start,
                                           &end) &&
      gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end) &&
      !gtk_source_search_settings_get_regex_enabled(self->settings)) {
    g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
  }
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

/* Replacing */

typedef struct {
  GRegex *pattern;
  char *text;
  gboolean has_references; /* such as \1 */
} Replacement;

static void
replacement_free(gpointer data)
{
  Replacement *replacement = data;

  g_regex_unref(replacement->pattern);
  g_free(replacement->text);
  g_free(replacement);
}

static gboolean
plan_replacement(gpointer data, const char *path, const char *text, Edits *edits, GError **error)
{
  const Replacement *replacement = data;
  GError *failure = NULL;
  int start = 0, end = 0;

  for (size_t from = 0, size = strlen(text); !failure;) {
    g_autoptr(GMatchInfo) match =
        sheen_find_match(replacement->pattern, text, size, &from, &failure);
    if (!match)
      break;
    g_autofree char *made = replacement->has_references
                                ? g_match_info_expand_references(match, replacement->text, &failure)
                                : g_strdup(replacement->text);
    g_match_info_fetch_pos(match, 0, &start, &end);
    if (made)
      edits_add(edits, (Span){0, (uint32_t)start, (uint32_t)end}, made);
  }
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}

static void
tell_count(SheenWindow *window, guint count)
{
  sheen_window_toast(window, ngettext("Replaced %u match", "Replaced %u matches", count), count);
}

void
sheen_search_form_replace_all(SheenSearchForm *self, SheenWindow *window, GPtrArray *paths)
{
  GRegex *pattern = sheen_search_form_make_pattern(self, NULL);

  if (!pattern) {
    g_ptr_array_unref(paths);
    return;
  }
  Replacement replacement = {pattern, g_strdup(sheen_search_form_get_replacement(self)),
                             gtk_source_search_settings_get_regex_enabled(self->settings)};
  SheenChange *change =
      sheen_change_new(sheen_window_get_session(window), paths, plan_replacement,
                       g_memdup2(&replacement, sizeof replacement), replacement_free);
  sheen_window_make_change(window, change, _("Replacing…"), tell_count);
}

/* The type */

static void
on_activate(SheenSearchForm *self, GtkEntry *entry)
{
  g_signal_emit_by_name(self, entry == self->entry ? "find" : "replace");
}

static void
sheen_search_form_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SheenSearchForm *self = SHEEN_SEARCH_FORM(object);

  if (id == PROP_FIND_TOOLS || id == PROP_REPLACE_TOOLS) {
    adw_bin_set_child(id == PROP_FIND_TOOLS ? self->find_tools : self->replace_tools,
                      g_value_get_object(value));
    return;
  }
  GtkEntry *entry = id == PROP_FIND_NAME ? self->entry : self->replacement;
  gtk_entry_set_placeholder_text(entry, g_value_get_string(value));
  sheen_set_name(entry, g_value_get_string(value));
}

static void
sheen_search_form_class_init(SheenSearchFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
      [PROP_FIND_NAME] = g_param_spec_string("find-name", NULL, NULL, NULL, flags),
      [PROP_REPLACE_NAME] = g_param_spec_string("replace-name", NULL, NULL, NULL, flags),
      [PROP_FIND_TOOLS] = g_param_spec_object("find-tools", NULL, NULL, GTK_TYPE_WIDGET, flags),
      [PROP_REPLACE_TOOLS] =
          g_param_spec_object("replace-tools", NULL, NULL, GTK_TYPE_WIDGET, flags),
  };

  G_OBJECT_CLASS(class)->set_property = sheen_search_form_set_property;
  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property(G_OBJECT_CLASS(class), id, properties[id]);
  g_signal_new("find", SHEEN_TYPE_SEARCH_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  g_signal_new("replace", SHEEN_TYPE_SEARCH_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
  g_type_ensure(GTK_SOURCE_TYPE_SEARCH_SETTINGS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/search-form.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenSearchForm, settings);
  gtk_widget_class_bind_template_child(widget_class, SheenSearchForm, entry);
  gtk_widget_class_bind_template_child(widget_class, SheenSearchForm, replacement);
  gtk_widget_class_bind_template_child(widget_class, SheenSearchForm, replace_toggle);
  gtk_widget_class_bind_template_child(widget_class, SheenSearchForm, find_tools);
  gtk_widget_class_bind_template_child(widget_class, SheenSearchForm, replace_tools);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void
sheen_search_form_init(SheenSearchForm *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
