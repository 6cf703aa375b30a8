#include "ui/application.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "ui/feature-list.h"
#include "ui/gtk-faults.h"
#include "ui/shell/autosave.h"

#define RESOURCES "/org/sheenbasic/Sheen"
#define FIRST_EXAMPLE "resource://" RESOURCES "/examples/effects/reflection.bas"

struct _SheenApplication {
  AdwApplication parent;
};

G_DEFINE_FINAL_TYPE(SheenApplication, sheen_application, ADW_TYPE_APPLICATION)

SheenApplication *
sheen_application_new(void)
{
  /* Each launch is a process of its own, so that one game's fault cannot close another's window. */
  return g_object_new(SHEEN_TYPE_APPLICATION, "application-id", SHEEN_APP_ID, "flags",
                      G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}

/* Settings and style */

/* It is looked for from the executable, so that a build tree or a moved installation works too. */
static GSettingsSchema *
find_schema(void)
{
  const char *places[] = {"../data/settings", "../../data/settings", SHEEN_SCHEMAS_FROM_HELPERS};
  g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *here = g_path_get_dirname(executable ? executable : ".");

  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *folder = g_build_filename(here, places[i], NULL);
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, NULL);
    if (source)
      return g_settings_schema_source_lookup(source, SHEEN_APP_ID, FALSE);
  }
  return NULL;
}

GSettings *
sheen_settings(void)
{
  static GSettings *settings;

  if (!settings) {
    g_autoptr(GSettingsSchema) schema = find_schema();
    settings = schema ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(SHEEN_APP_ID);
  }
  return settings;
}

static void
apply_color_scheme(void)
{
  g_autofree char *name = g_settings_get_string(sheen_settings(), "color-scheme");

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     g_str_equal(name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                     : g_str_equal(name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                  : ADW_COLOR_SCHEME_DEFAULT);
}

static void
load_style(const char *feature)
{
  g_autofree char *path = g_strconcat(RESOURCES "/", feature, "/style.css", NULL);

  if (!g_resources_get_info(path, 0, NULL, NULL, NULL))
    return;
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
  gtk_css_provider_load_from_resource(provider, path);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* Where GL is done in software, GTK's own use of it is several times slower than cairo. */
static void
choose_renderer(void)
{
  if (g_getenv("GSK_RENDERER"))
    return;
  g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(gdk_display_get_default(), NULL);
  if (!context || !gdk_gl_context_realize(context, NULL))
    return;
  gdk_gl_context_make_current(context);
  const char *renderer = (const char *)glGetString(GL_RENDERER);
  if (renderer && g_regex_match_simple("llvmpipe|softpipe|swrast|SwiftShader", renderer, 0, 0))
    g_setenv("GSK_RENDERER", "cairo", FALSE);
  gdk_gl_context_clear_current();
}

/* Windows */

static SheenWindow *
open_example(SheenApplication *self)
{
  g_autoptr(GFile) example = g_file_new_for_uri(FIRST_EXAMPLE);
  SheenWindow *window = sheen_window_new_for_file(GTK_APPLICATION(self), example, (Position){0});

  g_action_group_activate_action(G_ACTION_GROUP(window), "welcome", NULL);
  return window;
}

static gboolean
has_folder(const Draft *draft)
{
  return g_file_test(draft->folder, G_FILE_TEST_IS_DIR);
}

/* NULL if all unsaved work has its folder. */
static const Draft *
find_orphan(const GPtrArray *drafts)
{
  for (guint i = 0; i < drafts->len; i++)
    if (!has_folder(drafts->pdata[i]))
      return drafts->pdata[i];
  return NULL;
}

static void
mention_orphan(SheenWindow *window)
{
  g_autoptr(GPtrArray) drafts = sheen_autosave_list_free_drafts();
  const Draft *orphan = find_orphan(drafts);

  if (!orphan)
    return;
  AdwToast *toast = sheen_window_toast(
      window, _("There is unsaved work from “%s”, whose folder is gone"), orphan->title);
  adw_toast_set_timeout(toast, 0);
  adw_toast_set_button_label(toast, _("_Show"));
  adw_toast_set_action_name(toast, "win.welcome");
}

static void
open_last_projects(SheenApplication *self)
{
  g_autoptr(GPtrArray) drafts = sheen_autosave_list_free_drafts();
  const Draft *last = NULL;
  SheenWindow *window = NULL;
  gint64 newest = 0;

  for (guint i = 0; i < drafts->len; i++)
    newest = MAX(newest, ((const Draft *)drafts->pdata[i])->time);
  for (guint i = 0; i < drafts->len; i++) {
    const Draft *draft = drafts->pdata[i];
    if (!has_folder(draft))
      continue;
    if (draft_has_unsaved_work(draft) || (draft->is_open && draft->time == newest))
      window = sheen_window_new_for_draft(GTK_APPLICATION(self), draft);
    else if (!last && !draft->is_untitled)
      last = draft;
  }
  if (window) {
    mention_orphan(window);
    return;
  }
  if (last) {
    window = sheen_window_new_for_draft(GTK_APPLICATION(self), last);
    g_action_group_activate_action(G_ACTION_GROUP(window), "welcome", NULL);
    return;
  }
  window = open_example(self);
  if (!find_orphan(drafts))
    sheen_window_show_file(window, MAIN_FILE, (Position){0});
}

/* Takes ":7" or ":7:18" off the end, unless a file has that very name. */
static Position
split_position(char *argument)
{
  Position position = {0};
  guint64 number = 0;
  char *colon = NULL;

  while (!position.column && !g_file_test(argument, G_FILE_TEST_EXISTS) &&
         (colon = strrchr(argument, ':')) &&
         g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT32, &number, NULL)) {
    position = (Position){(uint32_t)MAX(number, 1), position.line};
    *colon = '\0';
  }
  return position;
}

void
sheen_application_open(SheenApplication *self, const char *argument)
{
  if (!argument) {
    open_last_projects(self);
    return;
  }
  g_autofree char *path = g_strdup(argument);
  Position position = split_position(path);
  g_autoptr(GFile) file =
      g_str_has_prefix(path, "file://") ? g_file_new_for_uri(path) : g_file_new_for_path(path);
  mention_orphan(sheen_window_new_for_file(GTK_APPLICATION(self), file, position));
}

static void
on_new_window(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  open_example(self);
}

static void
on_quit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
  for (const GList *window = windows; window; window = window->next)
    gtk_window_close(window->data);
}

/* The type */

static void
sheen_application_startup(GApplication *application)
{
  static const GActionEntry actions[] = {{"new-window", on_new_window}, {"quit", on_quit}};

  G_APPLICATION_CLASS(sheen_application_parent_class)->startup(application);
  gtk_source_init();
  g_set_application_name(_("Sheen"));
  gtk_window_set_default_icon_name(SHEEN_APP_ID);
  choose_renderer();
  sheen_guard_against_gtk_faults();
#define LOAD_STYLE(feature) load_style(#feature);
  load_style("shell");
  SHEEN_FEATURES(LOAD_STYLE)
  g_signal_connect(sheen_settings(), "changed::color-scheme", apply_color_scheme, NULL);
  apply_color_scheme();
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
}

static int
sheen_application_command_line(GApplication *application, GApplicationCommandLine *command_line)
{
  g_auto(GStrv) arguments = g_application_command_line_get_arguments(command_line, NULL);
  size_t next = 1;

  do
    sheen_application_open(SHEEN_APPLICATION(application), arguments[next]);
  while (arguments[next] && arguments[++next]);
  return 0;
}

static void
sheen_application_class_init(SheenApplicationClass *class)
{
  G_APPLICATION_CLASS(class)->startup = sheen_application_startup;
  G_APPLICATION_CLASS(class)->command_line = sheen_application_command_line;
}

static void
sheen_application_init(SheenApplication *self)
{
}
