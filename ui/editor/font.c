/* The code's font, as a style sheet that follows the settings. */
#include "ui/editor/editor-private.h"
#include "ui/widgets.h"

static void
write_font(GString *css, const char *name)
{
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(name);
  g_autofree char *family = g_strdup(pango_font_description_get_family(font));
  char size[G_ASCII_DTOSTR_BUF_SIZE];

  if (family)
    g_string_append_printf(css, "font-family: \"%s\", monospace;",
                           g_strdelimit(family, "\"\\\n\r\f", ' '));
  if (pango_font_description_get_size(font) > 0)
    g_string_append_printf(
        css, "font-size: %s%s;",
        g_ascii_dtostr(size, sizeof size,
                       pango_units_to_double(pango_font_description_get_size(font))),
        pango_font_description_get_size_is_absolute(font) ? "px" : "pt");
  g_string_append_printf(css, "font-weight: %d;", (int)pango_font_description_get_weight(font));
}

static void
follow_settings(GtkCssProvider *provider)
{
  g_autoptr(GString) css = g_string_new("textview.sheen-editor {");
  g_autofree char *font = g_settings_get_string(sheen_settings(), "font");

  if (!g_settings_get_boolean(sheen_settings(), "use-system-font"))
    write_font(css, font);
  g_string_append_c(css, '}');
  gtk_css_provider_load_from_data(provider, css->str, -1);
}

void
editor_font_load(void)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

  sheen_follow(sheen_settings(), G_CALLBACK(follow_settings), provider, "changed::font",
               "changed::use-system-font", NULL);
  follow_settings(provider);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}
