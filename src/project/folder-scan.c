#include "project/folder-scan.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "project/folder-monitor.h"

#define FOLDER_STAMP "folder"

enum { SETTLE_MICROSECONDS = 60 * G_TIME_SPAN_MILLISECOND };

/* Text that changes when the file does. NULL if there is none. */
static char *
read_stamp(const char *directory, const char *path)
{
  g_autofree char *full = g_build_filename(directory, path, NULL);
  GStatBuf status;

  if (g_lstat(full, &status) != 0)
    return NULL;
  if (S_ISDIR(status.st_mode))
    return g_strdup(FOLDER_STAMP);
  return g_strdup_printf("%jd %jd.%ld %jd.%ld", (intmax_t)status.st_size,
                         (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                         (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

/* Takes over `path`. */
static void
add_file(FolderScan *scan, GPtrArray *folders, const char *directory, char *path)
{
  char *stamp = read_stamp(directory, path);

  if (!stamp) {
    g_free(path);
    return;
  }
  if (g_str_equal(stamp, FOLDER_STAMP) && folders->len < LIMIT_WATCHED_FOLDERS)
    g_ptr_array_add(folders, g_strdup(path));
  g_hash_table_insert(scan, path, stamp);
}

FolderScan *
folder_scan(const char *directory, const char *const *included)
{
  FolderScan *scan = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);

  add_file(scan, folders, directory, g_strdup(""));
  for (guint i = 0; i < folders->len; i++) {
    g_autofree char *full = g_build_filename(directory, folders->pdata[i], NULL);
    g_autoptr(GDir) children = g_dir_open(full, 0, NULL);
    for (const char *name; children && g_hash_table_size(scan) < MOST_SCANNED_FILES &&
                           (name = g_dir_read_name(children));)
      if (name[0] != '.')
        add_file(scan, folders, directory, g_build_filename(folders->pdata[i], name, NULL));
  }
  for (; *included; included++)
    add_file(scan, folders, directory, g_strdup(*included));
  return scan;
}

static GPtrArray *
list_differences(FolderScan *before, FolderScan *after)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  GHashTableIter iter;
  gpointer path = NULL, stamp = NULL;

  for (g_hash_table_iter_init(&iter, after); g_hash_table_iter_next(&iter, &path, &stamp);)
    if (g_strcmp0(stamp, g_hash_table_lookup(before, path)) != 0)
      g_ptr_array_add(paths, g_strdup(path));
  for (g_hash_table_iter_init(&iter, before); g_hash_table_iter_next(&iter, &path, NULL);)
    if (!g_hash_table_contains(after, path))
      g_ptr_array_add(paths, g_strdup(path));
  return paths;
}

GPtrArray *
folder_scan_compare(const char *directory, FolderScan *before, FolderScan *after)
{
  GPtrArray *paths = list_differences(before, after);

  if (paths->len > 0)
    g_usleep(SETTLE_MICROSECONDS);
  for (guint i = paths->len; i-- > 0;) {
    const char *path = paths->pdata[i], *old = g_hash_table_lookup(before, path);
    g_autofree char *now = read_stamp(directory, path);
    if (g_strcmp0(now, g_hash_table_lookup(after, path)) == 0)
      continue;
    if (old)
      g_hash_table_insert(after, g_strdup(path), g_strdup(old));
    else
      g_hash_table_remove(after, path);
    g_ptr_array_remove_index_fast(paths, i);
  }
  return paths;
}
