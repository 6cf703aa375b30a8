#include "ui/effects/bring.h"

#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "lang/glsl/companions.h"
#include "lang/glsl/stored.h"
#include "project/trees.h"
#include "ui/effects/insert.h"
#include "ui/shell/sandbox.h"

static GFile *
get_root(SheenWindow *window)
{
  return sheen_session_get_file(sheen_window_get_session(window), "");
}

static void
use_file(SheenWindow *window, GFile *file)
{
  g_autoptr(GFile) root = get_root(window);
  g_autofree char *path = g_file_get_relative_path(root, file);

  sheen_session_note_files_changed(sheen_window_get_session(window));
  effect_insert_file(window, path);
}

/* Files */

/* Its text if it is a whole shader, or else NULL. */
static char *
read_shader(GFile *file)
{
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::size,standard::type", 0, NULL, NULL);
  g_autofree char *name = g_file_get_basename(file);
  FileKind kind = file_kind_of(name);
  g_autofree char *text = NULL;

  if (!info || g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR ||
      g_file_info_get_size(info) > LIMIT_GLSL_BYTES ||
      (kind != FILE_KIND_SHADER && kind != FILE_KIND_DATA && kind != FILE_KIND_OTHER) ||
      !g_file_load_contents(file, NULL, &text, NULL, NULL, NULL))
    return NULL;
  gboolean is_shader =
      kind == FILE_KIND_SHADER ? glsl_find_kind(text, &(GlslKind){0}) : glsl_is_shader(text);
  return is_shader ? g_steal_pointer(&text) : NULL;
}

typedef struct {
  GFile *shader;
  GSList **dropped;
  GHashTable *found; /* its path from the shader's folder → GFile */
} Companions;

/* A sandbox shows only the files that were dropped, each in a folder of its own. */
static void
find_companion(void *context, const char *written)
{
  Companions *companions = context;
  Path path;

  if (!path_clean(written, &path, NULL))
    return;
  g_autofree char *name = g_path_get_basename(path.text);
  for (GSList *link = *companions->dropped; link; link = link->next) {
    g_autofree char *other = g_file_get_basename(link->data);
    if (g_str_equal(name, other) && !g_file_equal(link->data, companions->shader)) {
      g_hash_table_insert(companions->found, g_strdup(path.text), g_object_ref(link->data));
      *companions->dropped = g_slist_delete_link(*companions->dropped, link);
      return;
    }
  }
  g_autoptr(GFile) folder = g_file_get_parent(companions->shader);
  g_autoptr(GFile) beside = g_file_resolve_relative_path(folder, path.text);
  /* A stranger's shader must not bring the user's other files into a game that may be shared. */
  FileKind kind = file_kind_of(name);
  if ((kind == FILE_KIND_SHADER || kind == FILE_KIND_IMAGE) &&
      g_file_query_file_type(beside, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) ==
          G_FILE_TYPE_REGULAR &&
      !g_file_equal(beside, companions->shader) &&
      !g_hash_table_contains(companions->found, path.text))
    g_hash_table_insert(companions->found, g_strdup(path.text), g_steal_pointer(&beside));
}

static gboolean
copy_to(GFile *from, GFile *to, GError **error)
{
  g_autoptr(GFile) folder = g_file_get_parent(to);

  g_file_make_directory_with_parents(folder, NULL, NULL);
  return g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

/* One that needs other files gets a folder of its own, where they all keep their names. */
static GFile *
copy_in(GFile *root, GFile *shader, GHashTable *companions, GError **error)
{
  g_autofree char *name = g_file_get_basename(shader);
  g_autofree char *stem = g_strndup(name, strcspn(name + 1, ".") + 1);
  g_autoptr(GFile) copy = tree_unused_child(root, g_hash_table_size(companions) ? stem : name);
  GHashTableIter iter;
  gpointer path, file;

  for (g_hash_table_iter_init(&iter, companions); g_hash_table_iter_next(&iter, &path, &file);) {
    g_autoptr(GFile) beside = g_file_resolve_relative_path(copy, path);
    if (!copy_to(file, beside, error))
      return NULL;
  }
  g_autoptr(GFile) target =
      g_hash_table_size(companions) ? g_file_get_child(copy, name) : g_object_ref(copy);
  return copy_to(shader, target, error) ? g_steal_pointer(&target) : NULL;
}

static void
bring_file(SheenWindow *window, GFile *file, const char *text, GSList **others)
{
  g_autoptr(GHashTable) found =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr(GFile) root = get_root(window);
  g_autoptr(GFile) known = sheen_window_recognize_file(window, file);
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(GError) error = NULL;

  glsl_list_companions(name, text, find_companion, &(Companions){file, others, found});
  if (g_file_has_prefix(known, root)) {
    g_autofree char *path = g_file_get_relative_path(root, known);
    effect_insert_file(window, path);
    return;
  }
  if (!sheen_window_check_can_add_files(window))
    return;
  g_autoptr(GFile) copy = copy_in(root, file, found, &error);
  if (copy)
    use_file(window, copy);
  else
    sheen_window_toast(window, "%s", error->message);
}

GSList *
shaders_bring_files(SheenWindow *window, GSList *files)
{
  GSList *others = g_slist_copy(files);

  for (const GSList *link = files; link; link = link->next) {
    g_autofree char *text = g_slist_find(others, link->data) ? read_shader(link->data) : NULL;
    if (text) {
      others = g_slist_remove(others, link->data);
      bring_file(window, link->data, text, &others);
    }
  }
  return others;
}

/* Pasting */

static void
bring_text(SheenWindow *window, const char *text)
{
  static const char *const names[GLSL_KIND_COUNT] = {
      [GLSL_SHADERTOY] = "shadertoy.glsl",
      [GLSL_SHADERTOY_EXPORT] = "shadertoy.json",
      [GLSL_TRANSITION] = "transition.glsl",
      [GLSL_ISF] = "isf.fs",
      [GLSL_LOVE] = "love.glsl",
      [GLSL_BONSAI] = "bonsai.glsl",
  };
  GlslKind kind;
  g_autoptr(GFile) root = get_root(window);
  g_autoptr(GError) error = NULL;

  if (!glsl_find_kind(text, &kind) || !sheen_window_check_can_add_files(window))
    return;
  g_autoptr(GFile) file = tree_unused_child(root, names[kind]);
  if (g_file_replace_contents(file, text, strlen(text), NULL, FALSE, 0, NULL, NULL, &error))
    use_file(window, file);
  else
    sheen_window_toast(window, "%s", error->message);
}

static void
insert_text(GtkTextView *view, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
  gboolean is_editable = gtk_text_view_get_editable(view);

  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete_selection(buffer, TRUE, is_editable);
  gtk_text_buffer_insert_interactive_at_cursor(buffer, text, -1, is_editable);
  gtk_text_buffer_end_user_action(buffer);
  gtk_text_view_scroll_mark_onscreen(view, gtk_text_buffer_get_insert(buffer));
}

/* `data` is a reference to a program's view, or to the window. */
static void
on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr(GtkWidget) widget = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

  if (!text || !gtk_widget_get_realized(widget))
    return;
  if (glsl_is_shader(text))
    bring_text(SHEEN_WINDOW(gtk_widget_get_root(widget)), text);
  else if (GTK_IS_TEXT_VIEW(widget))
    insert_text(GTK_TEXT_VIEW(widget), text);
}

static gboolean
read_clipboard(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_clipboard_read,
                                g_object_ref(widget));
  return TRUE;
}

static void
on_paste(GtkTextView *view)
{
  if (sheen_document_get_kind(SHEEN_DOCUMENT(gtk_text_view_get_buffer(view))) !=
      SHEEN_DOCUMENT_BASIC)
    return;
  g_signal_stop_emission_by_name(view, "paste-clipboard");
  read_clipboard(GTK_WIDGET(view), NULL, NULL);
}

static void
on_view_added(SheenWindow *window, GtkTextView *view)
{
  g_signal_connect(view, "paste-clipboard", G_CALLBACK(on_paste), NULL);
}

void
shaders_watch_pasting(SheenWindow *window)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string("<Control>v"),
                       gtk_callback_action_new(read_clipboard, NULL, NULL)));
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
  g_signal_connect(window, "view-added", G_CALLBACK(on_view_added), NULL);
}
