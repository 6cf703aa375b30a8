#include "ui/takes/album.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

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
path_for(const char *project_directory)
{
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, project_directory, -1);
  return g_build_filename(g_get_user_data_dir(), "sheen", "takes", name, NULL);
}

static void
read_take(SheenAlbum *album, GKeyFile *file, const char *group)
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
    g_ptr_array_add(album->takes, take);
  else
    take_free(take);
}

SheenAlbum *
sheen_album_open(const char *project_directory)
{
  SheenAlbum *album = g_new0(SheenAlbum, 1);
  g_autoptr(GKeyFile) file = g_key_file_new();
  album->path = path_for(project_directory);
  album->takes = g_ptr_array_new_with_free_func(take_free);

  if (!g_key_file_load_from_file(file, album->path, G_KEY_FILE_NONE, &album->damage)) {
    if (g_error_matches(album->damage, G_FILE_ERROR, G_FILE_ERROR_NOENT))
      g_clear_error(&album->damage);
  } else if (g_key_file_get_integer(file, "Takes", "Version", NULL) > ALBUM_VERSION) {
    g_set_error_literal(&album->damage, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("This project’s takes are from a later version of Sheen"));
  } else {
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
      read_take(album, file, *group);
  }
  return album;
}

void
sheen_album_free(SheenAlbum *album)
{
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
save(const SheenAlbum *album, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autofree char *folder = g_path_get_dirname(album->path);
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
  g_mkdir_with_parents(folder, 0700);
  return g_key_file_save_to_file(file, album->path, error);
}

SheenTake *
sheen_album_add(SheenAlbum *album, const char *shader, const char *body, GdkTexture *thumbnail,
                GError **error)
{
  int count = 0, number = album->removed && g_str_equal(album->removed->shader, shader)
                              ? album->removed->number + 1
                              : 1;
  for (guint i = 0; i < album->takes->len; i++) {
    const SheenTake *other = album->takes->pdata[i];
    if (g_str_equal(other->shader, shader)) {
      count++;
      number = MAX(number, other->number + 1);
    }
  }
  if (count >= LIMIT_TAKES) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                _("A shader can have %d takes. Delete one first"), LIMIT_TAKES);
    return NULL;
  }
  SheenTake *take = g_new(SheenTake, 1);
  *take = (SheenTake){g_strdup(shader), number, g_strdup(body),
                      thumbnail ? g_object_ref(thumbnail) : NULL};
  g_ptr_array_add(album->takes, take);
  save(album, error);
  return take;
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
  g_ptr_array_insert(album->takes, (int)album->removed_from, g_steal_pointer(&album->removed));
  save(album, error);
}

void
sheen_album_move(SheenAlbum *album, const char *project_directory, GError **error)
{
  g_free(album->path);
  album->path = path_for(project_directory);
  if (album->takes->len > 0)
    save(album, error);
}
