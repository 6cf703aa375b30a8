#include "project/manifest.h"

#include "base/i18n.h"
#include "project/folder.h"
#include "project/keys.h"
#include "project/replace.h"

#define GAME "Game"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean
parse(GKeyFile *manifest, const char *text, size_t size, GError **error)
{
  size_t mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  g_autoptr(GError) failure = NULL;

  if (!g_utf8_validate_len(text, size, NULL)) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("“%s” is not UTF-8 text. Save it as UTF-8 in the program that made it"),
                MANIFEST_FILE);
    return FALSE;
  }
  if (!g_key_file_load_from_data(manifest, text + mark, size - mark,
                                 G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
                                 &failure)) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("“%s” must be mended in a text editor: %s"), MANIFEST_FILE, failure->message);
    return FALSE;
  }
  if (g_key_file_get_integer(manifest, GAME, "version", NULL) > MANIFEST_VERSION) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("“%s” is from a newer Sheen. Upgrade Sheen to use it"), MANIFEST_FILE);
    return FALSE;
  }
  return TRUE;
}

GKeyFile *
manifest_read(const char *directory, GError **error)
{
  g_autoptr(GKeyFile) manifest = g_key_file_new();
  g_autoptr(Folder) folder = folder_new(directory);
  Files *files = folder_files(folder);
  Buffer text = {0};
  Problem problem;

  if (!files->exists(files, MANIFEST_FILE))
    return g_steal_pointer(&manifest);
  gboolean is_read = files->read(files, MANIFEST_FILE, LIMIT_MANIFEST_BYTES, &text, &problem);
  if (is_read)
    is_read = parse(manifest, buffer_text(&text), text.size, error);
  else
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, problem.message);
  buffer_free(&text);
  return is_read ? g_steal_pointer(&manifest) : NULL;
}

gboolean
manifest_write(const char *directory, GKeyFile *manifest, GError **error)
{
  g_autofree char *path = g_build_filename(directory, MANIFEST_FILE, NULL);
  gsize size = 0;

  g_key_file_set_integer(manifest, GAME, "version", MANIFEST_VERSION);
  g_autofree char *text = g_key_file_to_data(manifest, &size, NULL);
  return file_replace(path, text, size, error);
}

char *
manifest_get_id(GKeyFile *manifest)
{
  g_autofree char *id = keys_get_text(manifest, GAME, "id");
  return id && *g_strstrip(id) ? g_steal_pointer(&id) : NULL;
}

void
manifest_set_id(GKeyFile *manifest, const char *id)
{
  g_key_file_set_string(manifest, GAME, "id", id);
  g_key_file_set_comment(manifest, GAME, "id",
                         " Saved games go with this id. To make a copy of the folder into another"
                         " game, delete it there.",
                         NULL);
}

/* A group's name can hold neither brackets nor bytes that are not UTF-8. */
static char *
export_group(const char *main_path)
{
  g_autofree char *escaped = g_uri_escape_string(main_path, "/ ", TRUE);
  return g_strconcat("Export ", escaped, NULL);
}

char *
manifest_get_export(GKeyFile *manifest, const char *main_path, const char *key)
{
  g_autofree char *group = export_group(main_path);
  return keys_get_text(manifest, group, key);
}

void
manifest_set_export(GKeyFile *manifest, const char *main_path, const char *key, const char *value)
{
  g_autofree char *group = export_group(main_path);

  if (value)
    g_key_file_set_string(manifest, group, key, value);
  else
    g_key_file_remove_key(manifest, group, key, NULL);
}
