#include "ui/sidebar/listing.h"

#include "lang/assist/file-kinds.h"

typedef struct {
  char *path, *key;
} Entry;

static void
clear_entry(gpointer data)
{
  g_free(((Entry *)data)->path);
  g_free(((Entry *)data)->key);
}

static int
compare_entries(gconstpointer a, gconstpointer b)
{
  return strcmp(((const Entry *)a)->key, ((const Entry *)b)->key);
}

static Entry
describe(const char *folder, GFileInfo *info)
{
  gboolean is_folder = g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY;
  char *path = g_strconcat(folder, g_file_info_get_name(info), is_folder ? "/" : "", NULL);
  g_autofree char *order = g_utf8_collate_key_for_filename(g_file_info_get_display_name(info), -1);
  int rank = g_str_equal(path, MAIN_FILE)            ? 0
             : is_folder                             ? 2
             : file_kind_is_code(file_kind_of(path)) ? 1
                                                     : 3;
  return (Entry){path, g_strdup_printf("%d%s", rank, order)};
}

static void
add_folder(GPtrArray *paths, GFile *root, const char *folder, GHashTable *opened,
           GCancellable *cancellable)
{
  g_autoptr(GFile) file = g_file_resolve_relative_path(root, folder);
  g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
      file, "standard::name,standard::display-name,standard::type", 0, cancellable, NULL);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  GFileInfo *info = NULL;

  g_array_set_clear_func(entries, clear_entry);
  while (children && g_file_enumerator_iterate(children, &info, NULL, cancellable, NULL) && info) {
    const char *name = g_file_info_get_name(info);
    if (name[0] != '.' && !g_str_has_suffix(name, "~")) {
      Entry entry = describe(folder, info);
      g_array_append_val(entries, entry);
    }
  }
  g_array_sort(entries, compare_entries);
  for (guint i = 0; i < entries->len; i++) {
    const char *path = g_array_index(entries, Entry, i).path;
    g_ptr_array_add(paths, g_strdup(path));
    if (g_hash_table_contains(opened, path))
      add_folder(paths, root, path, opened, cancellable);
  }
}

static void
read_in_thread(GTask *task, gpointer root, gpointer opened, GCancellable *cancellable)
{
  GPtrArray *paths = g_ptr_array_new();

  add_folder(paths, root, "", opened, cancellable);
  g_ptr_array_add(paths, NULL);
  g_task_return_pointer(task, g_ptr_array_free(paths, FALSE), (GDestroyNotify)g_strfreev);
}

void
listing_read(GFile *root, GHashTable *opened, GCancellable *cancellable, GAsyncReadyCallback done,
             gpointer data)
{
  g_autoptr(GTask) task = g_task_new(root, cancellable, done, data);
  GHashTable *copy = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter folders;

  g_hash_table_iter_init(&folders, opened);
  for (gpointer folder; g_hash_table_iter_next(&folders, &folder, NULL);)
    g_hash_table_add(copy, g_strdup(folder));
  g_task_set_task_data(task, copy, (GDestroyNotify)g_hash_table_unref);
  g_task_run_in_thread(task, read_in_thread);
}

GStrv
listing_finish(GAsyncResult *result)
{
  return g_task_propagate_pointer(G_TASK(result), NULL);
}
