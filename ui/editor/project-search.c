#include "ui/editor/project-search.h"

#include <glib/gi18n.h>

#include "ui/editor/search-form.h"
#include "ui/widgets.h"

enum {
  LIMIT_LISTED_MATCHES = 200, /* the rest are counted, and replaced, but not listed */
  LIMIT_SEARCHED_ENTRIES = 10000,
  CONTEXT_BEFORE = 30,
  CONTEXT_AFTER = 120,
  PAUSE_MS = 200,
};

#define SHEEN_TYPE_PROJECT_SEARCH (sheen_project_search_get_type())
G_DECLARE_FINAL_TYPE(SheenProjectSearch, sheen_project_search, SHEEN, PROJECT_SEARCH, GtkBox)

struct _SheenProjectSearch {
  GtkBox parent;
  SheenWindow *window;
  SearchForm form; /* made when the page is first shown */
  GtkWidget *summary, *list, *replace_button;
  guint timer;
};

G_DEFINE_FINAL_TYPE(SheenProjectSearch, sheen_project_search, GTK_TYPE_BOX)

/* The files */

typedef struct {
  GPtrArray *paths;
  const char *folder;
} Listing;

static void
add_path(void *context, const char *name)
{
  const Listing *listing = context;
  if (name[0] != '.' && listing->paths->len < LIMIT_SEARCHED_ENTRIES)
    g_ptr_array_add(listing->paths, g_build_filename(listing->folder, name, NULL));
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *
list_code_files(SheenSession *session)
{
  Files *files = folder_files(sheen_session_get_folder(session));
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  GPtrArray *code = g_ptr_array_new_with_free_func(g_free);
  SheenDocument *document;

  files->list(files, "", add_path, &(Listing){paths, ""});
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(lower, ".bas") && !g_str_has_suffix(lower, ".glsl"))
      files->list(files, path, add_path, &(Listing){paths, path});
    else if (!sheen_session_find_document(session, path))
      g_ptr_array_add(code, g_strdup(path));
  }
  for (guint i = 0; (document = sheen_session_document_at(session, i)); i++)
    g_ptr_array_add(code, g_strdup(sheen_document_get_path(document)));
  g_ptr_array_sort(code, compare_paths);
  return code;
}

/* With its unsaved edits. NULL if it cannot be read as text. */
static Source *
read_source(SheenSession *session, const char *path)
{
  SheenDocument *document = sheen_session_find_document(session, path);
  Buffer text = {0};

  if (document)
    buffer_add_text(&text, g_bytes_get_data(sheen_document_get_bytes(document), NULL));
  else
    files_read(folder_files(sheen_session_get_folder(session)), path, LIMIT_SOURCE_BYTES, &text,
               NULL);
  uint32_t size = (uint32_t)text.size;
  if (size > 0 && g_utf8_validate_len(text.data, size, NULL))
    return source_new(0, path, buffer_take(&text), size);
  buffer_free(&text);
  return NULL;
}

/* NULL, with or without an error, if there is nothing to look for. */
static GRegex *
make_pattern(GtkSourceSearchSettings *settings, GError **error)
{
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

/* The list */

static char *
excerpt_markup(const Source *source, Span line, uint32_t start, uint32_t end)
{
  const char *text = source->text, *match = text + start;
  const char *match_end = text + CLAMP(line.end, start, end);
  const char *first = MIN(match, text + line.start + strspn(text + line.start, " \t"));
  const char *last = MAX(match_end, text + line.end);

  if (match - first > CONTEXT_BEFORE)
    first = g_utf8_find_next_char(match - CONTEXT_BEFORE, NULL);
  if (last - match_end > CONTEXT_AFTER)
    last = g_utf8_find_prev_char(text, match_end + CONTEXT_AFTER);
  g_autofree char *before = g_markup_escape_text(first, match - first);
  g_autofree char *found = g_markup_escape_text(match, match_end - match);
  g_autofree char *after = g_markup_escape_text(match_end, last - match_end);
  return g_strconcat(before, "<span weight='bold' background='#F5C21155'>", found, "</span>", after,
                     NULL);
}

static void
add_match(SheenProjectSearch *self, const Source *source, uint32_t start, uint32_t end)
{
  Position position = source_position(source, start);
  g_autofree char *file = g_filename_display_name(source->path);
  g_autofree char *place = g_strdup_printf("%s:%u", file, position.line);
  g_autofree char *markup = excerpt_markup(source, source_line(source, position.line), start, end);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12), *where = gtk_label_new(place);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *excerpt = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign",
                                    0.0F, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class(excerpt, "monospace");
  gtk_widget_add_css_class(where, "dim-label");
  gtk_box_append(GTK_BOX(box), excerpt);
  gtk_box_append(GTK_BOX(box), where);
  sheen_set_name(row, place);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "search.show");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "(^ayuu)", source->path, position.line,
                                   position.column);
  gtk_list_box_append(GTK_LIST_BOX(self->list), row);
}

static void
show_match(GtkWidget *widget, const char *action, GVariant *place)
{
  g_autofree char *path = NULL;
  Position position;

  g_variant_get(place, "(^ayuu)", &path, &position.line, &position.column);
  sheen_window_show_file(SHEEN_PROJECT_SEARCH(widget)->window, path, position);
}

/* Counts the matches in a file. With `listed`, it also lists them and counts there. */
static guint
search_file(SheenProjectSearch *self, const GRegex *pattern, const char *path, guint *listed)
{
  Source *source = read_source(sheen_window_get_session(self->window), path);
  g_autoptr(GMatchInfo) match = NULL;
  guint count = 0;
  int start, end;

  if (!source)
    return 0;
  g_regex_match(pattern, source->text, 0, &match);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL), count++)
    if (listed && (*listed)++ < LIMIT_LISTED_MATCHES &&
        g_match_info_fetch_pos(match, 0, &start, &end))
      add_match(self, source, (uint32_t)start, (uint32_t)end);
  source_free(source);
  return count;
}

static void
search(gpointer data)
{
  SheenProjectSearch *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GRegex) pattern = make_pattern(self->form.settings, &error);
  GtkListBoxRow *row;
  guint count = 0;

  self->timer = 0;
  while ((row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), 0)))
    gtk_list_box_remove(GTK_LIST_BOX(self->list), GTK_WIDGET(row));
  if (pattern) {
    g_autoptr(GPtrArray) paths = list_code_files(sheen_window_get_session(self->window));
    for (guint i = 0; i < paths->len; i++)
      search_file(self, pattern, paths->pdata[i], &count);
  }

  g_autofree char *summary =
      count > LIMIT_LISTED_MATCHES
          ? g_strdup_printf(_("%d of %d"), LIMIT_LISTED_MATCHES, (int)count)
          : g_strdup_printf(ngettext("%u match", "%u matches", count), count);
  gtk_label_set_text(GTK_LABEL(self->summary), error ? error->message : pattern ? summary : "");
  gtk_widget_set_tooltip_text(self->summary, error ? error->message : NULL);
  gtk_widget_set_sensitive(self->replace_button, count > 0);
}

static void
search_soon(SheenProjectSearch *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->timer = g_timeout_add_once(PAUSE_MS, search, self);
}

/* Each file is changed in its tab, where that can be looked at, undone or saved. */
static gboolean
replace_in_file(SheenProjectSearch *self, const GRegex *pattern, const char *path, GError **error)
{
  const char *replacement = gtk_editable_get_text(GTK_EDITABLE(self->form.replacement));
  SheenDocument *document =
      sheen_session_open_document(sheen_window_get_session(self->window), path, error);
  if (!document)
    return FALSE;

  const char *text = g_bytes_get_data(sheen_document_get_bytes(document), NULL);
  g_autofree char *replaced =
      gtk_source_search_settings_get_regex_enabled(self->form.settings)
          ? g_regex_replace(pattern, text, -1, 0, replacement, 0, error)
          : g_regex_replace_literal(pattern, text, -1, 0, replacement, 0, error);
  if (replaced)
    sheen_document_replace_all(document, replaced);
  return replaced != NULL;
}

static void
replace_all(SheenProjectSearch *self)
{
  g_autoptr(GRegex) pattern = make_pattern(self->form.settings, NULL);
  g_autoptr(GPtrArray) paths = list_code_files(sheen_window_get_session(self->window));
  g_autoptr(GError) error = NULL;
  guint total = 0;

  for (guint i = 0; pattern && !error && i < paths->len; i++) {
    guint count = search_file(self, pattern, paths->pdata[i], NULL);
    if (count > 0 && replace_in_file(self, pattern, paths->pdata[i], &error))
      total += count;
  }
  if (error)
    sheen_window_toast(self->window, "%s", error->message);
  else
    sheen_window_toast(self->window, ngettext("Replaced %u match", "Replaced %u matches", total),
                       total);
}

/* The page */

static void
build_page(SheenProjectSearch *self)
{
  SearchForm *form = &self->form;

  *form = search_form_new(_("Find in Project"), _("Replace in Project With"));
  self->summary = g_object_new(GTK_TYPE_LABEL, "width-chars", 12, "max-width-chars", 12,
                               "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(self->summary, "dim-label");
  gtk_box_append(form->find_row, self->summary);
  self->replace_button = search_form_add_button(
      form->replace_row, gtk_button_new_with_label(_("Replace in All Files")),
      G_CALLBACK(replace_all), self);
  gtk_widget_set_sensitive(self->replace_button, FALSE);
  sheen_follow(form->settings, G_CALLBACK(search_soon), self, "notify", NULL);

  self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(self->list, "search-results");
  sheen_set_name(self->list, _("Matches"));
  gtk_box_append(GTK_BOX(self), form->grid);
  gtk_box_append(GTK_BOX(self),
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", TRUE,
                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

static void
sheen_project_search_map(GtkWidget *widget)
{
  SheenProjectSearch *self = SHEEN_PROJECT_SEARCH(widget);
  if (!self->form.grid)
    build_page(self);
  GTK_WIDGET_CLASS(sheen_project_search_parent_class)->map(widget);
  search_soon(self);
}

static void
sheen_project_search_unmap(GtkWidget *widget)
{
  g_clear_handle_id(&SHEEN_PROJECT_SEARCH(widget)->timer, g_source_remove);
  GTK_WIDGET_CLASS(sheen_project_search_parent_class)->unmap(widget);
}

static void
sheen_project_search_class_init(SheenProjectSearchClass *class)
{
  GTK_WIDGET_CLASS(class)->map = sheen_project_search_map;
  GTK_WIDGET_CLASS(class)->unmap = sheen_project_search_unmap;
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "search.show", "(ayuu)", show_match);
}

static void
sheen_project_search_init(SheenProjectSearch *self)
{
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

static void
open_page(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenProjectSearch *self = data;
  sheen_window_show_page(self->window, "search");
  if (!self->form.grid)
    build_page(self);
  search_form_focus(&self->form, sheen_window_get_view(self->window));
}

void
sheen_project_search_attach(SheenWindow *window)
{
  SheenProjectSearch *self = g_object_new(SHEEN_TYPE_PROJECT_SEARCH, NULL);

  self->window = window;
  sheen_window_add_page(window, "search", _("Search"), GTK_WIDGET(self));
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(search_soon), self, "program-changed",
               "files-changed", NULL);
  g_action_map_add_action_entries(G_ACTION_MAP(window),
                                  &(GActionEntry){"find-in-project", open_page}, 1, self);
  sheen_window_add_menu_item(window, SHEEN_SECTION_CODE, _("Find in _Project…"),
                             "win.find-in-project");
  sheen_window_add_shortcut(window, SHEEN_SECTION_CODE, _("Find in Project"), "win.find-in-project",
                            "<Control><Shift>f");
}
