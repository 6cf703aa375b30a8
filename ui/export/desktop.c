#include "ui/export/desktop.h"

#include <fcntl.h>
#include <stdbool.h>

void
sheen_choose_new_file(gpointer widget, const char *heading, const char *name, const char *ending,
                      SheenChosen *chosen)
{
  g_autofree char *whole = g_strdelimit(g_strconcat(name, ending, NULL), "/\\:*?\"<>|", '-');
  gtk_file_chooser_set_current_name(
      sheen_choose_file(widget, GTK_FILE_CHOOSER_ACTION_SAVE, heading, chosen), whole);
}

void
sheen_open_file(GtkWindow *window, const char *path)
{
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  gtk_show_uri(window, uri, GDK_CURRENT_TIME);
}

/* A sandbox sees the file alone, in a folder made for it. Only the portal knows the real one. */
static bool
ask_portal(const char *path)
{
  g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
  int descriptor = bus ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0)
    return false;
  g_autoptr(GUnixFDList) descriptors = g_unix_fd_list_new_from_array(&descriptor, 1);
  g_dbus_connection_call_with_unix_fd_list(
      bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.portal.OpenURI", "OpenDirectory", g_variant_new("(sha{sv})", "", 0, NULL),
      NULL, G_DBUS_CALL_FLAGS_NONE, -1, descriptors, NULL, NULL, NULL);
  return true;
}

void
sheen_show_in_folder(GtkWindow *window, const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  if (!g_getenv("FLATPAK_ID") || !ask_portal(path))
    sheen_open_file(window, folder);
}
