#include "tests/support/memory-files.h"

#include "import/import.h"

#include <string.h>

/* The names directly inside `folder`, as a set. */
static GHashTable *
names_in(const MemoryFiles *memory, const char *folder)
{
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *prefix = g_strconcat(folder, *folder ? "/" : "", NULL);
  g_autoptr(GList) paths = g_hash_table_get_keys(memory->contents);
  for (const GList *path = paths; path; path = path->next) {
    if (g_str_has_prefix(path->data, prefix)) {
      const char *rest = (const char *)path->data + strlen(prefix);
      g_hash_table_add(names, g_strndup(rest, strcspn(rest, "/")));
    }
  }
  return names;
}

static bool
exists(Files *files, const char *path)
{
  const MemoryFiles *memory = (MemoryFiles *)files;
  g_autoptr(GHashTable) inside = names_in(memory, path);
  return g_hash_table_contains(memory->contents, path) || g_hash_table_size(inside) > 0;
}

static void
list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
  g_autoptr(GHashTable) inside = names_in((MemoryFiles *)files, folder);
  g_autoptr(GList) names = g_hash_table_get_keys(inside);
  for (const GList *name = names; name; name = name->next)
    visit(context, name->data);
}

static bool
read_file(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  GBytes *bytes = g_hash_table_lookup(((MemoryFiles *)files)->contents, path);
  if (!bytes)
    return problem_set(problem, "“%s” is not a file", path);
  if (g_bytes_get_size(bytes) > most)
    return files_refuse_size(path, most, problem);
  buffer_add(contents, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return true;
}

MemoryFiles *
memory_files_new(const char *main_text)
{
  MemoryFiles *memory = g_new0(MemoryFiles, 1);
  memory->files = (Files){.exists = exists, .list = list, .read = read_file, .import = import_file};
  memory->contents =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  if (main_text)
    memory_files_put(memory, "main.bas", main_text, -1);
  return memory;
}

void
memory_files_free(MemoryFiles *memory)
{
  g_hash_table_unref(memory->contents);
  g_free(memory);
}

void
memory_files_put(MemoryFiles *memory, const char *path, const void *bytes, gssize size)
{
  g_hash_table_insert(memory->contents, g_strdup(path),
                      g_bytes_new(bytes, size < 0 ? strlen(bytes) : (gsize)size));
}
