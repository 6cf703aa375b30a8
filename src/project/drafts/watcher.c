#include "project/drafts/watcher.h"

enum { SETTLE_MS = 40 }; /* a save by another program is often several changes */

struct Watcher {
  GFile *top;
  GHashTable *monitors; /* GFile → GFileMonitor */
  GHashTable *paths;    /* that have changed since the last report */
  guint timer;
  WatcherFunc *changed;
  gpointer data;
};

static void watch_tree(Watcher *watcher, GFile *top);

static gboolean
report(gpointer data)
{
  Watcher *watcher = data;
  g_auto(GStrv) paths = (GStrv)g_hash_table_get_keys_as_array(watcher->paths, NULL);

  g_hash_table_steal_all(watcher->paths);
  watcher->timer = 0;
  watcher->changed((const char *const *)paths, watcher->data);
  return G_SOURCE_REMOVE;
}

static void
on_changed(Watcher *watcher, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *path = g_file_get_relative_path(watcher->top, file);

  /* A file that is being written is reported when it is closed. */
  if (!path || name[0] == '.' || event == G_FILE_MONITOR_EVENT_CHANGED)
    return;
  if (event == G_FILE_MONITOR_EVENT_DELETED)
    g_hash_table_remove(watcher->monitors, file);
  if (event == G_FILE_MONITOR_EVENT_CREATED &&
      g_file_query_file_type(file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) ==
          G_FILE_TYPE_DIRECTORY)
    watch_tree(watcher, file);
  g_hash_table_add(watcher->paths, g_steal_pointer(&path));
  if (!watcher->timer)
    watcher->timer = g_timeout_add(SETTLE_MS, report, watcher);
}

static void
queue_subfolders(GFile *folder, GQueue *queue)
{
  g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
      folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  GFileInfo *info = NULL;

  while (children && g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info)
    if (g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY &&
        g_file_info_get_name(info)[0] != '.')
      g_queue_push_tail(queue, g_file_enumerator_get_child(children, info));
}

static void
watch_tree(Watcher *watcher, GFile *top)
{
  GQueue queue = G_QUEUE_INIT;

  g_queue_push_tail(&queue, g_object_ref(top));
  while (queue.length > 0 && g_hash_table_size(watcher->monitors) < MOST_WATCHED_FOLDERS) {
    g_autoptr(GFile) folder = g_queue_pop_head(&queue);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
      continue;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_changed), watcher);
    g_hash_table_insert(watcher->monitors, g_object_ref(folder), monitor);
    if (g_hash_table_size(watcher->monitors) + queue.length < MOST_WATCHED_FOLDERS)
      queue_subfolders(folder, &queue);
  }
  g_queue_clear_full(&queue, g_object_unref);
}

static void
drop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

Watcher *
watcher_new(const char *directory, WatcherFunc *changed, gpointer data)
{
  Watcher *watcher = g_new0(Watcher, 1);

  watcher->top = g_file_new_for_path(directory);
  watcher->monitors =
      g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, drop_monitor);
  watcher->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  watcher->changed = changed;
  watcher->data = data;
  watch_tree(watcher, watcher->top);
  return watcher;
}

void
watcher_free(Watcher *watcher)
{
  g_clear_handle_id(&watcher->timer, g_source_remove);
  g_hash_table_unref(watcher->monitors);
  g_hash_table_unref(watcher->paths);
  g_object_unref(watcher->top);
  g_free(watcher);
}
