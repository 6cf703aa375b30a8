#include "ui/takes/album.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "project/identity.h"
#include "project/keys.h"

/* A key file: [Takes] has the version, and each later group is a take. */
enum { ALBUM_VERSION = 1 };

static void
take_free(gpointer data)
{
  SheenTake *take = data;
  g_free(take->shader);
  g_free(take->body);
  g_clear_object(&take->thumbnail);
  g_free(take);
}

static char *
key_of(const SheenTake *take)
{
  return g_strdup_printf("%s\n%d\n%s", take->shader, take->number, take->body);
}

static GHashTable *
keys_of(const GPtrArray *takes)
{
  GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < takes->len; i++)
    g_hash_table_add(keys, key_of(takes->pdata[i]));
  return keys;
}

static gboolean
is_among(const SheenTake *take, GHashTable *keys)
{
  g_autofree char *key = key_of(take);
  return g_hash_table_contains(keys, key);
}

static void
read_take(GPtrArray *takes, GKeyFile *file, const char *group)
{
  g_autofree char *picture = keys_get_text(file, group, "Thumbnail");
  SheenTake *take = g_new0(SheenTake, 1);
  take->shader = keys_get_text(file, group, "Shader");
  take->body = keys_get_text(file, group, "Body");
  take->number = CLAMP(g_key_file_get_integer(file, group, "Number", NULL), 1, G_MAXINT / 2);
  if (picture) {
    gsize size;
    guchar *png = g_base64_decode(picture, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(png, size);
    take->thumbnail = size ? gdk_texture_new_from_bytes(bytes, NULL) : NULL;
  }
  if (take->shader && take->body)
    g_ptr_array_add(takes, take);
  else
    take_free(take);
}

static GPtrArray *
read_takes(const char *path, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) failure = NULL;

  if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &failure) &&
      !g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  if (g_key_file_get_integer(file, "Takes", "Version", NULL) > ALBUM_VERSION) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("This project’s takes are from a later version of Sheen"));
    return NULL;
  }
  GPtrArray *takes = g_ptr_array_new_with_free_func(take_free);
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  for (char **group = groups; *group; group++)
    read_take(takes, file, *group);
  return takes;
}

static int
next_number(const SheenAlbum *album, const char *shader)
{
  int last =
      album->removed && g_str_equal(album->removed->shader, shader) ? album->removed->number : 0;
  for (guint i = 0; i < album->takes->len; i++) {
    const SheenTake *take = album->takes->pdata[i];
    if (g_str_equal(take->shader, shader))
      last = MAX(last, take->number);
  }
  return last + 1;
}

/* A take that is not in the file yet gives way to one that has its number there. */
static void
admit(SheenAlbum *album, SheenTake *newcomer)
{
  g_ptr_array_add(album->takes, newcomer);
  for (guint i = 0; i + 1 < album->takes->len; i++) {
    SheenTake *take = album->takes->pdata[i];
    if (take->number == newcomer->number && g_str_equal(take->shader, newcomer->shader))
      take->number = next_number(album, take->shader);
  }
}

void
sheen_album_refresh(SheenAlbum *album)
{
  char *path = identity_find_takes(album->directory);

  /* What another file lacks has not been deleted from it. */
  if (g_strcmp0(path, album->path) != 0 && !g_file_test(path, G_FILE_TEST_EXISTS))
    g_hash_table_remove_all(album->stored);
  g_free(album->path);
  album->path = path;
  g_clear_error(&album->damage);
  g_autoptr(GPtrArray) theirs = read_takes(path, &album->damage);
  if (!theirs)
    return;

  g_autoptr(GHashTable) before = g_steal_pointer(&album->stored), ours = keys_of(album->takes);
  album->stored = keys_of(theirs);
  for (guint i = album->takes->len; i-- > 0;)
    if (is_among(album->takes->pdata[i], before) &&
        !is_among(album->takes->pdata[i], album->stored))
      g_ptr_array_remove_index(album->takes, i);
  for (guint i = 0; i < theirs->len;)
    if (is_among(theirs->pdata[i], before) || is_among(theirs->pdata[i], ours))
      i++;
    else
      admit(album, g_ptr_array_steal_index(theirs, i));
}

SheenAlbum *
sheen_album_open(const char *project_directory)
{
  SheenAlbum *album = g_new0(SheenAlbum, 1);
  album->directory = g_strdup(project_directory);
  album->takes = g_ptr_array_new_with_free_func(take_free);
  album->stored = keys_of(album->takes);
  sheen_album_refresh(album);
  return album;
}

void
sheen_album_free(SheenAlbum *album)
{
  g_free(album->directory);
  g_hash_table_unref(album->stored);
  g_free(album->path);
  g_ptr_array_unref(album->takes);
  g_clear_pointer(&album->removed, take_free);
  g_clear_error(&album->damage);
  g_free(album);
}

static void
write_take(GKeyFile *file, const char *group, const SheenTake *take)
{
  g_key_file_set_string(file, group, "Shader", take->shader);
  g_key_file_set_integer(file, group, "Number", take->number);
  g_key_file_set_string(file, group, "Body", take->body);
  if (take->thumbnail) {
    g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(take->thumbnail);
    g_autofree char *picture = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_key_file_set_string(file, group, "Thumbnail", picture);
  }
}

static gboolean
write_takes(const SheenAlbum *album, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (album->damage) {
    g_set_error(error, album->damage->domain, album->damage->code, "%s (%s)",
                album->damage->message, album->path);
    return FALSE;
  }
  g_key_file_set_integer(file, "Takes", "Version", ALBUM_VERSION);
  for (guint i = 0; i < album->takes->len; i++) {
    g_autofree char *group = g_strdup_printf("Take %u", i + 1);
    write_take(file, group, album->takes->pdata[i]);
  }
  return g_key_file_save_to_file(file, album->path, error);
}

static void
save(SheenAlbum *album, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(album->path);
  g_mkdir_with_parents(folder, 0700);
  int lock = g_open(folder, O_RDONLY | O_CLOEXEC, 0);

  if (lock >= 0)
    flock(lock, LOCK_EX);
  sheen_album_refresh(album);
  if (write_takes(album, error)) {
    g_hash_table_unref(album->stored);
    album->stored = keys_of(album->takes);
  }
  if (lock >= 0)
    close(lock);
}

SheenTake *
sheen_album_add(SheenAlbum *album, const char *shader, const char *body, GdkTexture *thumbnail,
                GError **error)
{
  int count = 0;
  sheen_album_refresh(album);
  for (guint i = 0; i < album->takes->len; i++)
    count += g_str_equal(((const SheenTake *)album->takes->pdata[i])->shader, shader);
  if (count >= LIMIT_TAKES) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                _("A shader can have %d takes. Delete one first"), LIMIT_TAKES);
    return NULL;
  }
  SheenTake *take = g_new(SheenTake, 1);
  *take = (SheenTake){g_strdup(shader), next_number(album, shader), g_strdup(body),
                      thumbnail ? g_object_ref(thumbnail) : NULL};
  g_ptr_array_add(album->takes, take);
  save(album, error);
  return take;
}

void
sheen_album_set_thumbnail(SheenAlbum *album, SheenTake *take, GdkTexture *thumbnail, GError **error)
{
  g_set_object(&take->thumbnail, thumbnail);
  save(album, error);
}

void
sheen_album_remove(SheenAlbum *album, SheenTake *take, GError **error)
{
  g_clear_pointer(&album->removed, take_free);
  if (g_ptr_array_find(album->takes, take, &album->removed_from))
    album->removed = g_ptr_array_steal_index(album->takes, album->removed_from);
  save(album, error);
}

void
sheen_album_put_back(SheenAlbum *album, GError **error)
{
  if (!album->removed)
    return;
  g_ptr_array_insert(album->takes, (int)MIN(album->removed_from, album->takes->len),
                     g_steal_pointer(&album->removed));
  save(album, error);
}

static gboolean
has_body(const SheenAlbum *album, const char *shader, const char *body, guint count)
{
  for (guint i = 0; i < count; i++) {
    const SheenTake *take = album->takes->pdata[i];
    if (g_str_equal(take->shader, shader) && g_str_equal(take->body, body))
      return TRUE;
  }
  return FALSE;
}

void
sheen_album_copy_takes(SheenAlbum *album, const char *from, const char *to, GError **error)
{
  sheen_album_refresh(album);
  guint count = album->takes->len;

  for (guint i = 0; i < count; i++) {
    const SheenTake *take = album->takes->pdata[i];
    if (!g_str_equal(take->shader, from) || has_body(album, to, take->body, count))
      continue;
    SheenTake copy = {g_strdup(to), MAX(take->number, next_number(album, to)), g_strdup(take->body),
                      take->thumbnail ? g_object_ref(take->thumbnail) : NULL};
    g_ptr_array_add(album->takes, g_memdup2(&copy, sizeof copy));
  }
  if (album->takes->len > count)
    save(album, error);
}

void
sheen_album_revise(SheenAlbum *album, SheenTakeReviser *revise, gconstpointer data, GError **error)
{
  gboolean has_changed = FALSE;

  sheen_album_refresh(album);
  if (album->removed)
    revise(album->removed, data);
  g_autoptr(GPtrArray) takes = g_steal_pointer(&album->takes);
  album->takes = g_ptr_array_new_with_free_func(take_free);
  while (takes->len > 0) {
    SheenTake *take = g_ptr_array_steal_index(takes, 0);
    has_changed |= revise(take, data);
    admit(album, take);
  }
  if (has_changed)
    save(album, error);
}

void
sheen_album_move(SheenAlbum *album, const char *project_directory, GError **error)
{
  g_free(album->directory);
  album->directory = g_strdup(project_directory);
  g_hash_table_remove_all(album->stored);
  if (album->takes->len > 0)
    save(album, error);
}
