#include "ui/sidebar/listing.h"

#include "ui/assets/kinds.h"

enum { MOST_READ = 10 * LIMIT_LISTED_FILES }; /* of one folder */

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
  FileKind kind = file_kind_of(path);
  int rank = g_str_equal(path, "main.bas")                         ? 0
             : kind == FILE_KIND_BASIC || kind == FILE_KIND_SHADER ? 1
             : is_folder                                           ? 2
                                                                   : 3;
  return (Entry){path, g_strdup_printf("%d%s", rank, order)};
}

static void
add_folder(GPtrArray *paths, GFile *root, const char *folder, GHashTable *opened)
{
  g_autoptr(GFile) file = g_file_resolve_relative_path(root, folder);
  g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
      file, "standard::name,standard::display-name,standard::type", 0, NULL, NULL);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  GFileInfo *info = NULL;

  g_array_set_clear_func(entries, clear_entry);
  while (children && entries->len < MOST_READ &&
         g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info) {
    const char *name = g_file_info_get_name(info);
    if (name[0] != '.' && !g_str_has_suffix(name, "~")) {
      Entry entry = describe(folder, info);
      g_array_append_val(entries, entry);
    }
  }
  g_array_sort(entries, compare_entries);
  for (guint i = 0; i < entries->len && paths->len < LIMIT_LISTED_FILES; i++) {
    const char *path = g_array_index(entries, Entry, i).path;
    g_ptr_array_add(paths, g_strdup(path));
    if (g_hash_table_contains(opened, path))
      add_folder(paths, root, path, opened);
  }
}

GStrv
listing_make(GFile *root, GHashTable *opened)
{
  GPtrArray *paths = g_ptr_array_new();

  add_folder(paths, root, "", opened);
  g_ptr_array_add(paths, NULL);
  return (GStrv)g_ptr_array_free(paths, FALSE);
}
