/* Bringing files into the project, by dropping or choosing them, and opening those that are not
 * text. */
#include <glib/gi18n.h>

#include "project/trees.h"
#include "ui/assets/kinds.h"
#include "ui/assets/viewer.h"
#include "ui/effects/bring.h"
#include "ui/shell/sandbox.h"
#include "ui/widgets.h"

void sheen_assets_attach(SheenWindow *window);

static gboolean
on_open_asset(SheenWindow *window, const char *path)
{
  FileKind kind = file_kind_of(path);
  g_autofree char *key = g_strconcat("sheen-viewer ", path, NULL);
  g_autofree char *title = g_filename_display_basename(path);

  if (kind == FILE_KIND_FONT)
    asset_insert_load_line(window, path);
  if (kind != FILE_KIND_IMAGE && kind != FILE_KIND_SOUND)
    return kind == FILE_KIND_FONT;
  const char *dot = strrchr(path, '.');
  if (g_ascii_strcasecmp(dot, ".png") == 0 &&
      sheen_session_open_document(sheen_window_get_session(window), path, NULL))
    return FALSE;
  GtkWidget *viewer = sheen_window_find_tab(window, key);
  if (!viewer) {
    viewer = sheen_viewer_new(window, path);
    gtk_widget_set_name(viewer, key);
  }
  sheen_window_show_tab(window, viewer, title, asset_icon_name(kind));
  return TRUE;
}

/* Gives its path in the project, or NULL. No file that is there is ever replaced. */
static char *
copy_in(SheenWindow *window, GFile *file)
{
  SheenSession *session = sheen_window_get_session(window);
  g_autoptr(GFile) root = sheen_session_get_file(session, "");
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(GFile) copy = tree_unused_child(root, name);
  g_autoptr(GFile) known = sheen_window_recognize_file(window, file);
  g_autoptr(GError) error = NULL;

  if (g_file_has_prefix(known, root))
    return g_file_get_relative_path(root, known);
  if (!sheen_window_check_can_add_files(window))
    return NULL;
  if (!g_file_copy(file, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, &error)) {
    sheen_window_toast(window, "%s", error->message);
    return NULL;
  }
  sheen_session_note_files_changed(session);
  return g_file_get_relative_path(root, copy);
}

static void
add_file(gpointer window, GFile *file)
{
  g_autofree char *path = copy_in(window, file);
  g_autofree char *name = path ? g_filename_display_name(path) : NULL;

  if (!path)
    return;
  /* GLSL that is no whole shader is a part of one, or else shows why it does not load. */
  if (file_kind_of(path) == FILE_KIND_SHADER)
    sheen_window_show_file(window, path, (Position){0});
  else
    asset_insert_load_line(window, path);
  sheen_window_toast(window, _("“%s” is in the project"), name);
}

/* A program or a folder is opened. Anything else is for this program to use. */
static gboolean
on_drop(SheenWindow *window, const GValue *value)
{
  g_autoptr(GSList) others = shaders_bring_files(window, g_value_get_boxed(value));

  for (const GSList *link = others; link; link = link->next) {
    const char *path = g_file_peek_path(link->data);
    if (path && (file_kind_of(path) == FILE_KIND_BASIC || g_file_test(path, G_FILE_TEST_IS_DIR))) {
      sheen_window_open(window, link->data, (Position){0});
      break;
    }
    add_file(window, link->data);
  }
  return TRUE;
}

static void
add_chosen(gpointer window, GFile *file)
{
  g_autoptr(GSList) others = shaders_bring_files(window, &(GSList){file});

  if (others)
    add_file(window, file);
}

static void
on_add_file(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (sheen_window_check_can_add_files(window))
    sheen_choose_file(window, GTK_FILE_CHOOSER_ACTION_OPEN,
                      _("Add an Image, Sound, Font, Map or Shader"), add_chosen);
}

void
sheen_assets_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"add-file", on_add_file}};
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  /* Before the editor, which would take the files' names for text. */
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
  shaders_watch_pasting(window);
  g_signal_connect(window, "open-asset", G_CALLBACK(on_open_asset), NULL);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
