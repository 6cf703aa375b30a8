#include "ui/editor/highlighting.h"

#include <adwaita.h>

#include "lang/assist/file-kinds.h"

#define RESOURCES "/org/sheenbasic/Sheen/"

/* GtkSourceView 5.6 reads definitions only from files, so they are copied out of the resources. */
static char *
unpack(const char *kind)
{
  g_autofree char *resources = g_strconcat(RESOURCES, kind, NULL);
  g_auto(GStrv) names = g_resources_enumerate_children(resources, 0, NULL);
  char *folder = g_build_filename(g_get_user_cache_dir(), "sheen", SHEEN_VERSION, kind, NULL);

  g_mkdir_with_parents(folder, 0700);
  for (char **name = names; *name; name++) {
    g_autofree char *from = g_build_filename(resources, *name, NULL);
    g_autofree char *to = g_build_filename(folder, *name, NULL), *old = NULL;
    g_autoptr(GBytes) bytes = g_resources_lookup_data(from, 0, NULL);
    const char *text = g_bytes_get_data(bytes, NULL);
    if (!g_file_get_contents(to, &old, NULL, NULL) || !g_str_equal(old, text))
      g_file_set_contents(to, text, -1, NULL);
  }
  return folder;
}

static void
register_definitions(void)
{
  static gboolean is_done;
  if (is_done)
    return;
  is_done = TRUE;
  g_autofree char *languages = unpack("language"), *schemes = unpack("schemes");
  gtk_source_language_manager_prepend_search_path(gtk_source_language_manager_get_default(),
                                                  languages);
  gtk_source_style_scheme_manager_set_search_path(gtk_source_style_scheme_manager_get_default(),
                                                  (const char *[]){schemes, NULL});
}

static GtkSourceLanguage *
language_for(const char *file_name)
{
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default();
  FileKind kind = file_name && strchr(file_name, '.') ? file_kind_of(file_name) : FILE_KIND_BASIC;

  if (kind == FILE_KIND_BASIC)
    return gtk_source_language_manager_get_language(manager, "sheen-basic");
  if (kind == FILE_KIND_SHADER)
    return gtk_source_language_manager_get_language(manager, "sheen-glsl");
  return gtk_source_language_manager_guess_language(manager, file_name, NULL);
}

static GtkSourceStyleScheme *
present_scheme(void)
{
  gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());

  register_definitions();
  return gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                    is_dark ? "sheen-dark" : "sheen-light");
}

static void
follow_style(GtkSourceBuffer *buffer)
{
  gtk_source_buffer_set_style_scheme(buffer, present_scheme());
}

void
sheen_highlight_buffer(GtkSourceBuffer *buffer, const char *file_name)
{
  AdwStyleManager *style = adw_style_manager_get_default();

  follow_style(buffer);
  gtk_source_buffer_set_language(buffer, language_for(file_name));
  g_signal_handlers_disconnect_by_func(style, follow_style, buffer);
  g_signal_connect_object(style, "notify::dark", G_CALLBACK(follow_style), buffer,
                          G_CONNECT_SWAPPED);
}
