/* Bringing files into the project, by dropping or choosing them, and opening those that are not
 * text. */
#include <glib/gi18n.h>

#include "ui/assets/copy-in.h"
#include "ui/assets/kinds.h"
#include "ui/assets/viewer.h"
#include "ui/effects/insert.h"
#include "ui/effects/paste.h"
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
  if (file_has_ending(path, "png") &&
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

static void
add_file(SheenWindow *window, GFile *file, GSList **dropped)
{
  g_autofree char *text = NULL, *path = asset_copy_in(window, file, dropped);
  g_autofree char *name = path ? g_filename_display_name(path) : NULL;
  FileKind kind = asset_read(file, &text);

  if (!path)
    return;
  if (kind == FILE_KIND_SHADER && text) {
    effect_insert_file(window, path);
    return;
  }
  /* GLSL that is no whole shader is a part of one, or else shows why it does not load. */
  if (kind == FILE_KIND_SHADER)
    sheen_window_show_file(window, path, (Position){0});
  else
    asset_insert_load_line(window, path);
  sheen_window_toast(window, _("“%s” is in the project"), name);
}

static gboolean
may_need_others(GFile *file)
{
  g_autofree char *text = NULL;

  return asset_read(file, &text) != FILE_KIND_TILESET && text;
}

/* A program or a folder is opened. Anything else is for this program to use. */
static gboolean
on_drop(SheenWindow *window, const GValue *value)
{
  GSList *files = g_value_get_boxed(value);
  g_autoptr(GSList) others = g_slist_copy(files);

  for (const GSList *link = files; link; link = link->next)
    if (g_slist_find(others, link->data) && may_need_others(link->data)) {
      others = g_slist_remove(others, link->data);
      add_file(window, link->data, &others);
    }
  for (const GSList *link = others; link; link = link->next) {
    const char *path = g_file_peek_path(link->data);
    if (path && (file_kind_of(path) == FILE_KIND_BASIC || g_file_test(path, G_FILE_TEST_IS_DIR))) {
      sheen_window_open(window, link->data, (Position){0});
      break;
    }
    add_file(window, link->data, &(GSList *){NULL});
  }
  return TRUE;
}

static void
add_chosen(gpointer window, GFile *file)
{
  add_file(window, file, &(GSList *){NULL});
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
