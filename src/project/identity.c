#include "project/identity.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "project/manifest.h"

enum { MOST_NEIGHBORS = 1000 }; /* that are asked for their id */

char *
identity_get(const char *directory)
{
  g_autoptr(GKeyFile) manifest = manifest_read(directory, NULL);
  return manifest ? manifest_get_id(manifest) : NULL;
}

/* In each of these, a NULL `id` means the path. */

static SaveStore *
open_saves(const char *directory, const char *id, const char *main_path, SaveAccess access)
{
  g_autofree char *main_file = g_build_filename(directory, main_path, NULL);
  return id ? save_store_for_id(id, main_path, access) : save_store_for_program(main_file, access);
}

static char *
saves_path(const char *directory, const char *id, const char *main_path)
{
  g_autofree SaveStore *store = open_saves(directory, id, main_path, SAVES_READ_ONLY);
  return g_strdup(store->place);
}

static char *
data_path(const char *kind, const char *directory, const char *id)
{
  g_autofree char *real = realpath(directory, NULL);
  g_autofree char *key = id ? g_strconcat("id ", id, NULL) : g_strdup(real ? real : directory);
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
  return g_build_filename(g_get_user_data_dir(), "sheen", kind, name, NULL);
}

/* Frees both. What is at `to` already is the game's own, and stays. */
static void
refile(char *from, char *to)
{
  if (!g_file_test(to, G_FILE_TEST_EXISTS))
    g_rename(from, to);
  g_free(from);
  g_free(to);
}

/* Any file in the folder may have been run as a program. */
static void
refile_all(const char *from, const char *to, const char *id)
{
  g_autoptr(GDir) files = g_dir_open(to, 0, NULL);

  refile(data_path("takes", from, NULL), data_path("takes", to, id));
  refile(data_path("graphs", from, NULL), data_path("graphs", to, id));
  for (const char *name; files && (name = g_dir_read_name(files));)
    refile(saves_path(from, NULL, name), saves_path(to, id, name));
}

static char *
read_or_write_id(const char *directory, gboolean *was_made, GError **error)
{
  g_autoptr(GKeyFile) manifest = manifest_read(directory, error);
  g_autofree char *id = manifest ? manifest_get_id(manifest) : NULL;

  if (id || !manifest)
    return g_steal_pointer(&id);
  id = g_uuid_string_random();
  manifest_set_id(manifest, id);
  if (!manifest_write(directory, manifest, error))
    return NULL;
  if (was_made)
    *was_made = TRUE;
  refile_all(directory, directory, id);
  return g_steal_pointer(&id);
}

char *
identity_make(const char *directory, gboolean *was_made, GError **error)
{
  /* Exports for two targets may start together, and must agree. */
  int lock = g_open(directory, O_RDONLY | O_CLOEXEC, 0);

  if (was_made)
    *was_made = FALSE;
  if (lock >= 0)
    flock(lock, LOCK_EX);
  char *id = read_or_write_id(directory, was_made, error);
  if (lock >= 0)
    close(lock);
  return id;
}

/* A game may get its id while it runs, from a save or an export, and its saves move then. So until
 * then they are looked for afresh at each use. */
typedef struct {
  SaveStore store;
  FileFacts last_seen;
  SaveAccess access;
  char directory[PATH_MAX], main_path[PATH_MAX], id[PATH_MAX], place[PATH_MAX];
} GameSaves;

static SaveStore *
find_saves(SaveStore *store)
{
  GameSaves *game = (GameSaves *)store;
  g_autofree char *new_id = *game->id ? NULL : identity_get(game->directory);

  if (new_id) {
    g_strlcpy(game->id, new_id, sizeof game->id);
    refile(saves_path(game->directory, NULL, game->main_path),
           saves_path(game->directory, new_id, game->main_path));
  }
  SaveStore *found =
      open_saves(game->directory, *game->id ? game->id : NULL, game->main_path, game->access);
  g_strlcpy(game->place, found->place, sizeof game->place);
  return found;
}

static bool
read_saves(SaveStore *store, Buffer *contents, Problem *problem)
{
  g_autofree SaveStore *found = find_saves(store);
  return found->read(found, contents, problem);
}

static bool
write_saves(SaveStore *store, const Buffer *contents, Problem *problem)
{
  g_autofree SaveStore *found = find_saves(store);
  return found->write(found, contents, problem);
}

static bool
set_saves_aside(SaveStore *store, Problem *problem)
{
  g_autofree SaveStore *found = find_saves(store);
  return found->set_aside(found, problem);
}

static bool
have_saves_changed(SaveStore *store)
{
  return save_file_has_changed(store->place, &((GameSaves *)store)->last_seen);
}

SaveStore *
identity_open_saves(const char *directory, const char *main_path, SaveAccess access)
{
  GameSaves *game = g_new0(GameSaves, 1);
  gboolean can_write = access == SAVES_WRITABLE;

  game->store = (SaveStore){game->place, read_saves, can_write ? write_saves : NULL,
                            can_write ? set_saves_aside : NULL, have_saves_changed};
  game->access = access;
  g_strlcpy(game->directory, directory, sizeof game->directory);
  g_strlcpy(game->main_path, main_path, sizeof game->main_path);
  free(find_saves(&game->store));
  return &game->store;
}

static char *
find_data(const char *kind, const char *directory)
{
  g_autofree char *id = identity_get(directory);

  if (id)
    refile(data_path(kind, directory, NULL), data_path(kind, directory, id));
  return data_path(kind, directory, id);
}

char *
identity_find_takes(const char *directory)
{
  return find_data("takes", directory);
}

char *
identity_find_graphs(const char *directory)
{
  return find_data("graphs", directory);
}

void
identity_follow_folder(const char *from, const char *to)
{
  g_autofree char *id = identity_get(to);
  refile_all(from, to, id);
}

void
identity_follow_program(const char *directory, const char *from, const char *to)
{
  g_autofree char *id = identity_get(directory);

  refile(saves_path(directory, id, from), saves_path(directory, id, to));
  refile(saves_path(directory, NULL, from), saves_path(directory, id, to));
}

static gboolean
has_id(const char *directory, const char *id)
{
  g_autofree char *own = identity_get(directory);
  return g_strcmp0(own, id) == 0;
}

char *
identity_find_folder(const char *directory, const char *id)
{
  if (has_id(directory, id))
    return g_strdup(directory);

  g_autofree char *parent = g_path_get_dirname(directory), *found = NULL;
  g_autoptr(GDir) neighbors = g_dir_open(parent, 0, NULL);
  const char *name = NULL;

  for (int i = 0; neighbors && i < MOST_NEIGHBORS && (name = g_dir_read_name(neighbors)); i++) {
    g_autofree char *neighbor = g_build_filename(parent, name, NULL);
    if (!has_id(neighbor, id))
      continue;
    if (found)
      return NULL; /* one is a copy, and only the user knows which */
    found = g_steal_pointer(&neighbor);
  }
  return g_steal_pointer(&found);
}
