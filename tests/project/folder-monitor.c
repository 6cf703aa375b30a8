/* Each test runs on an ordinary folder, and on one of the portal's, which is scanned. */
#include "project/folder-monitor.h"

#include <glib/gstdio.h>

#include "project/folder-scan.h"
#include "project/trees.h"

static char *top, *directory;
static GHashTable *reported;

static const char *
at(const char *path)
{
  g_autofree char *full = g_build_filename(directory, path, NULL);
  return g_intern_string(full);
}

static void
put(const char *path, const char *text)
{
  g_autofree char *folder = g_path_get_dirname(at(path));

  g_mkdir_with_parents(folder, 0700);
  FILE *file = fopen(at(path), "w");
  g_assert_nonnull(file);
  fputs(text, file);
  fclose(file);
}

static void
on_changed(const char *const *paths, gpointer data)
{
  for (; *paths; paths++)
    g_hash_table_add(reported, g_strdup(*paths));
}

static void
await(const char *path)
{
  while (!g_hash_table_remove(reported, path))
    g_main_context_iteration(NULL, TRUE);
}

/* Returns once the monitor knows what the folder holds. */
static FolderMonitor *
start(const char *place)
{
  g_free(directory);
  directory = g_build_filename(top, place, strrchr(g_test_get_path(), '/'), NULL);
  put("art/hero.png", "red");
  put("old.bas", "");

  FolderMonitor *monitor = folder_monitor_new(directory, on_changed, NULL);
  g_hash_table_remove_all(reported);
  for (int tick = 0; !g_hash_table_contains(reported, "ready"); tick++) {
    if (tick % 100 == 0)
      put("ready", "");
    g_usleep(5 * G_TIME_SPAN_MILLISECOND);
    g_main_context_iteration(NULL, FALSE);
  }
  return monitor;
}

static void
test_changes(gconstpointer place)
{
  FolderMonitor *monitor = start(place);

  put(".hidden", "");
  put("art/hero.png", "tan");
  put("levels/first/cave.tmx", "");
  g_unlink(at("old.bas"));
  await("art/hero.png");
  await("levels/first/cave.tmx");
  await("old.bas");
  g_assert_false(g_hash_table_contains(reported, ".hidden"));

  put("levels/first/lake.tmx", "");
  await("levels/first/lake.tmx");
  folder_monitor_look_now(monitor);
  folder_monitor_free(monitor);
}

static void
test_folder_goes_and_comes_back(gconstpointer place)
{
  FolderMonitor *monitor = start(place);
  g_autofree char *elsewhere = g_strconcat(directory, "-renamed", NULL);

  g_assert_no_errno(g_rename(directory, elsewhere));
  await("");
  g_assert_no_errno(g_rename(elsewhere, directory));
  await("");
  put("art/new.png", "");
  await("art/new.png");
  folder_monitor_free(monitor);
}

static void
test_half_written_file_is_held_back(void)
{
  g_free(directory);
  directory = g_build_filename(top, "half", NULL);
  put("hero.png", "old");
  g_autoptr(GHashTable) first = folder_scan(directory, (const char *[]){NULL});
  put("hero.png", "n");
  g_autoptr(GHashTable) second = folder_scan(directory, (const char *[]){NULL});
  put("hero.png", "new one");
  g_autoptr(GPtrArray) early = folder_scan_compare(directory, first, second);
  g_assert_cmpuint(early->len, ==, 0);

  g_autoptr(GHashTable) third = folder_scan(directory, (const char *[]){NULL});
  g_autoptr(GPtrArray) late = folder_scan_compare(directory, second, third);
  g_assert_cmpstrv((char **)late->pdata, ((const char *[]){"hero.png", NULL}));
}

int
main(int argc, char **argv)
{
  top = g_dir_make_tmp("sheen-monitor-XXXXXX", NULL);
  reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_setenv("XDG_RUNTIME_DIR", top, TRUE);
  g_setenv("GIO_USE_VFS", "local", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/monitor/local/changes", "local", test_changes);
  g_test_add_data_func("/monitor/local/gone", "local", test_folder_goes_and_comes_back);
  g_test_add_data_func("/monitor/portal/changes", "doc/1a", test_changes);
  g_test_add_data_func("/monitor/portal/gone", "doc/2b", test_folder_goes_and_comes_back);
  g_test_add_func("/monitor/half-written", test_half_written_file_is_held_back);
  int status = g_test_run();

  g_autoptr(GFile) folder = g_file_new_for_path(top);
  tree_delete(folder);
  return status;
}
