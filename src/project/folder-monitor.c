/* The kernel announces changes to local files. Those that are made behind the document portal, a
 * network share or another FUSE file system it never hears of, so there the folder is scanned. */
#include "project/folder-monitor.h"

#include "project/folder-scan.h"
#include "project/places.h"

enum {
  SETTLE_MS = 40, /* a save by another program is often several changes */
  SCAN_INTERVAL_MS = 400,
  REST_PER_SCAN = 20, /* a large folder is scanned less often, so that it costs no more */
};

struct FolderMonitor {
  GFile *top;
  FolderMonitorFunc *changed;
  gpointer data;
  guint timer;

  GHashTable *monitors; /* GFile → GFileMonitor */
  GHashTable *paths;    /* that have changed since the last report */

  GCancellable *freed; /* NULL unless the folder is scanned */
  FolderScan *last_scan;
  GHashTable *included; /* paths */
};

/* Announced changes */

static void watch_tree(FolderMonitor *monitor, GFile *top, gboolean is_new);

static gboolean
report(gpointer data)
{
  FolderMonitor *monitor = data;
  g_auto(GStrv) paths = (GStrv)g_hash_table_get_keys_as_array(monitor->paths, NULL);

  g_hash_table_steal_all(monitor->paths);
  monitor->timer = 0;
  monitor->changed((const char *const *)paths, monitor->data);
  return G_SOURCE_REMOVE;
}

static void
note_change(FolderMonitor *monitor, GFile *file)
{
  char *path = g_file_get_relative_path(monitor->top, file);

  g_hash_table_add(monitor->paths, path ? path : g_strdup(""));
  if (!monitor->timer)
    monitor->timer = g_timeout_add(SETTLE_MS, report, monitor);
}

static gboolean
is_inside(gpointer file, gpointer value, gpointer folder)
{
  return g_file_has_prefix(file, folder);
}

static void
on_changed(FolderMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename(file);
  gboolean is_top = g_file_equal(file, monitor->top);
  gboolean is_created = event == G_FILE_MONITOR_EVENT_CREATED;
  gboolean is_deleted = event == G_FILE_MONITOR_EVENT_DELETED;

  /* A file that is being written is reported when it is closed. */
  if (is_top ? !is_created && !is_deleted : name[0] == '.' || event == G_FILE_MONITOR_EVENT_CHANGED)
    return;
  note_change(monitor, file);
  if (is_deleted)
    g_hash_table_foreach_remove(monitor->monitors, is_inside, file);
  if (is_deleted && !is_top) /* the top's own monitor tells when it is back */
    g_hash_table_remove(monitor->monitors, file);
  if (is_created && g_file_query_file_type(file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) ==
                        G_FILE_TYPE_DIRECTORY)
    watch_tree(monitor, file, TRUE);
}

static void
watch_folder(FolderMonitor *monitor, GFile *folder)
{
  GFileMonitor *added = g_hash_table_contains(monitor->monitors, folder)
                            ? NULL
                            : g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (!added)
    return;
  g_signal_connect_swapped(added, "changed", G_CALLBACK(on_changed), monitor);
  g_hash_table_insert(monitor->monitors, g_object_ref(folder), added);
}

/* A new folder may have been filled before it was watched, so what it holds is reported too. */
static void
watch_tree(FolderMonitor *monitor, GFile *top, gboolean is_new)
{
  GQueue queue = G_QUEUE_INIT;

  g_queue_push_tail(&queue, g_object_ref(top));
  while (queue.length > 0 && g_hash_table_size(monitor->monitors) < LIMIT_WATCHED_FOLDERS) {
    g_autoptr(GFile) folder = g_queue_pop_head(&queue);
    watch_folder(monitor, folder);
    if (g_hash_table_size(monitor->monitors) + queue.length >= LIMIT_WATCHED_FOLDERS)
      continue;

    g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
        folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
    GFileInfo *info = NULL;
    GFile *child = NULL;
    while (children && g_file_enumerator_iterate(children, &info, &child, NULL, NULL) && info) {
      if (g_file_info_get_name(info)[0] == '.')
        continue;
      if (is_new)
        note_change(monitor, child);
      if (g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY)
        g_queue_push_tail(&queue, g_object_ref(child));
    }
  }
  g_queue_clear_full(&queue, g_object_unref);
}

static void
drop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

/* Scanning */

typedef struct {
  char *directory;
  GStrv included;
  FolderScan *before, *after;
  GPtrArray *paths;
  gint64 microseconds;
} ScanJob;

static gboolean start_scan(gpointer data);

static void
scan_job_free(gpointer data)
{
  ScanJob *job = data;

  g_free(job->directory);
  g_strfreev(job->included);
  g_clear_pointer(&job->before, g_hash_table_unref);
  g_clear_pointer(&job->after, g_hash_table_unref);
  g_clear_pointer(&job->paths, g_ptr_array_unref);
  g_free(job);
}

static void
scan_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *freed)
{
  ScanJob *job = data;
  gint64 start = g_get_monotonic_time();

  job->after = folder_scan(job->directory, (const char *const *)job->included);
  job->microseconds = g_get_monotonic_time() - start;
  if (job->before)
    job->paths = folder_scan_compare(job->directory, job->before, job->after);
  g_task_return_boolean(task, TRUE);
}

static void
on_scanned(GObject *source, GAsyncResult *result, gpointer data)
{
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  FolderMonitor *monitor = data;
  ScanJob *job = g_task_get_task_data(G_TASK(result));
  gint64 rest_ms = job->microseconds * REST_PER_SCAN / G_TIME_SPAN_MILLISECOND;

  monitor->last_scan = g_steal_pointer(&job->after);
  monitor->timer = g_timeout_add((guint)MAX(rest_ms, SCAN_INTERVAL_MS), start_scan, monitor);
  if (job->paths && job->paths->len > 0)
    monitor->changed((const char *const *)job->paths->pdata, monitor->data);
}

static gboolean
start_scan(gpointer data)
{
  FolderMonitor *monitor = data;
  g_autoptr(GTask) task = g_task_new(NULL, monitor->freed, on_scanned, monitor);
  ScanJob *job = g_new0(ScanJob, 1);
  g_autofree gpointer *included = g_hash_table_get_keys_as_array(monitor->included, NULL);

  job->directory = g_file_get_path(monitor->top);
  job->included = g_strdupv((GStrv)included);
  job->before = g_steal_pointer(&monitor->last_scan);
  monitor->timer = 0;
  g_task_set_task_data(task, job, scan_job_free);
  g_task_run_in_thread(task, scan_in_thread);
  return G_SOURCE_REMOVE;
}

static gboolean
hides_changes(GFile *folder)
{
  if (place_is_in_portal(g_file_peek_path(folder)))
    return TRUE;

  g_autoptr(GFileInfo) info =
      g_file_query_filesystem_info(folder, "filesystem::type,filesystem::remote", NULL, NULL);
  return info &&
         (g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE) ||
          g_strcmp0(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_FILESYSTEM_TYPE),
                    "fuse") == 0);
}

/* Either */

FolderMonitor *
folder_monitor_new(const char *directory, FolderMonitorFunc *changed, gpointer data)
{
  FolderMonitor *monitor = g_new0(FolderMonitor, 1);

  monitor->top = g_file_new_for_path(directory);
  monitor->monitors =
      g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, drop_monitor);
  monitor->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  monitor->included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  monitor->changed = changed;
  monitor->data = data;
  if (hides_changes(monitor->top)) {
    monitor->freed = g_cancellable_new();
    start_scan(monitor);
  } else {
    watch_tree(monitor, monitor->top, FALSE);
  }
  return monitor;
}

void
folder_monitor_include(FolderMonitor *monitor, const char *path)
{
  if (monitor->freed) {
    g_hash_table_add(monitor->included, g_strdup(path));
    return;
  }
  g_autoptr(GFile) file = g_file_get_child(monitor->top, path);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  if (g_file_has_prefix(folder, monitor->top))
    watch_folder(monitor, folder);
}

void
folder_monitor_look_now(FolderMonitor *monitor)
{
  if (!monitor->freed || !monitor->timer)
    return;
  g_source_remove(monitor->timer);
  start_scan(monitor);
}

void
folder_monitor_free(FolderMonitor *monitor)
{
  g_cancellable_cancel(monitor->freed);
  g_clear_object(&monitor->freed);
  g_clear_pointer(&monitor->last_scan, g_hash_table_unref);
  g_clear_handle_id(&monitor->timer, g_source_remove);
  g_hash_table_unref(monitor->monitors);
  g_hash_table_unref(monitor->paths);
  g_hash_table_unref(monitor->included);
  g_object_unref(monitor->top);
  g_free(monitor);
}
