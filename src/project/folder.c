#include "project/folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "base/i18n.h"
#include "project/imports.h"

struct Folder {
  Files files;
  char *directory;
  GHashTable *overlays; /* path → GBytes */
  gboolean is_snapshot;
  Imports *imports;
  FolderRead *tell;
  gpointer listener;
};

static gboolean
holds(const Folder *folder, const char *real_path)
{
  g_autoptr(GFile) top = g_file_new_for_path(folder->directory);
  g_autoptr(GFile) file = g_file_new_for_path(real_path);
  return g_file_has_prefix(file, top) || g_file_equal(file, top);
}

static bool
exists(Files *files, const char *path)
{
  const Folder *folder = (Folder *)files;
  g_autofree char *full = g_build_filename(folder->directory, path, NULL);
  return g_hash_table_contains(folder->overlays, path) || g_file_test(full, G_FILE_TEST_EXISTS);
}

static void
list(Files *files, const char *path, FileVisitor *visit, void *context)
{
  const Folder *folder = (Folder *)files;
  g_autofree char *full = g_build_filename(folder->directory, path, NULL);
  g_autofree char *real = realpath(full, NULL);
  g_autoptr(GDir) directory = real && holds(folder, real) ? g_dir_open(real, 0, NULL) : NULL;
  for (const char *name; directory && (name = g_dir_read_name(directory));)
    visit(context, name);
}

static GBytes *
read_from_disk(const Folder *folder, const char *path, size_t most, Problem *problem)
{
  g_autofree char *full = g_build_filename(folder->directory, path, NULL);
  g_autofree char *real = realpath(full, NULL);
  g_autoptr(GError) error = NULL;
  GStatBuf status;
  char *data = NULL;
  gsize size = 0;

  if (!real || g_stat(real, &status) != 0)
    problem_set(problem, _("“%s” cannot be read: %s"), path, g_strerror(errno));
  else if (!holds(folder, real))
    problem_set(
        problem,
        _("“%s” is a link that leads out of the game’s folder. Copy the file itself into the folder"),
        path);
  else if (!S_ISREG(status.st_mode))
    problem_set(problem, _("“%s” is not a file. Write the name of a file in the game’s folder"),
                path);
  else if ((guint64)status.st_size > most)
    files_refuse_size(path, most, problem);
  else if (!g_file_get_contents(real, &data, &size, &error))
    problem_set(problem, _("“%s” cannot be read: %s"), path, error->message);
  return data ? g_bytes_new_take(data, size) : NULL;
}

static bool
read_file(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  Folder *folder = (Folder *)files;
  if (folder->tell)
    folder->tell(folder->listener, path);
  GBytes *overlay = g_hash_table_lookup(folder->overlays, path);
  g_autoptr(GBytes) bytes =
      overlay ? g_bytes_ref(overlay) : read_from_disk(folder, path, most, problem);
  if (!bytes)
    return false;
  if (folder->is_snapshot && !overlay)
    folder_overlay(folder, path, bytes);
  if (g_bytes_get_size(bytes) > most)
    return files_refuse_size(path, most, problem);
  buffer_add(contents, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return true;
}

static bool
import(Files *files, ImportKind kind, const char *path, Imported *imported, Problem *problem)
{
  return imports_get(((Folder *)files)->imports, kind, path, imported, problem);
}

Folder *
folder_new(const char *directory)
{
  Folder *folder = g_new0(Folder, 1);
  char *real = realpath(directory, NULL);
  folder->files = (Files){.exists = exists, .list = list, .read = read_file, .import = import};
  folder->directory = real ? real : g_canonicalize_filename(directory, NULL);
  folder->overlays =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  folder->imports = imports_new(folder);
  return folder;
}

static void
copy_overlay(gpointer path, gpointer contents, gpointer snapshot)
{
  folder_overlay(snapshot, path, contents);
}

Folder *
folder_snapshot(const Folder *folder)
{
  Folder *snapshot = folder_new(folder->directory);

  snapshot->is_snapshot = TRUE;
  g_hash_table_foreach(folder->overlays, copy_overlay, snapshot);
  return snapshot;
}

void
folder_tell_of_reads(Folder *folder, FolderRead *tell, gpointer data)
{
  folder->tell = tell;
  folder->listener = data;
}

void
folder_import_in_background(Folder *folder, FolderImported *done, gpointer data)
{
  imports_use_background(folder->imports, done, data);
}

gboolean
folder_is_importing(const Folder *folder)
{
  return imports_are_under_way(folder->imports);
}

void
folder_free(Folder *folder)
{
  imports_free(folder->imports);
  g_hash_table_unref(folder->overlays);
  g_free(folder->directory);
  g_free(folder);
}

Files *
folder_files(Folder *folder)
{
  return &folder->files;
}

const char *
folder_directory(const Folder *folder)
{
  return folder->directory;
}

void
folder_overlay(Folder *folder, const char *path, GBytes *contents)
{
  if (contents)
    g_hash_table_insert(folder->overlays, g_strdup(path), g_bytes_ref(contents));
  else
    g_hash_table_remove(folder->overlays, path);
}
