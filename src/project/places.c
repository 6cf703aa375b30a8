#include "project/places.h"

#include <gio/gunixmounts.h>
#include <glib/gstdio.h>
#include <limits.h>
#include <sys/xattr.h>

#include "base/i18n.h"

enum { MOST_SEARCHED_FILES = 1000 };

/* The rest of `path`, which is "" for the folder itself. NULL if it is not in that folder. */
static const char *
skip_folder(const char *path, const char *folder)
{
  size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
  return g_str_has_prefix(path, folder) && (!path[length] || path[length] == '/') ? path + length
                                                                                  : NULL;
}

/* The portal */

/* What follows the portal's mount point, such as "1f2e3d/game/main.bas", or NULL. */
static const char *
skip_portal(const char *path)
{
  g_autofree char *announced = g_build_filename(g_get_user_runtime_dir(), "doc/", NULL);
  /* The first may be a link to the other. */
  const char *mounts[] = {announced, "/run/flatpak/doc/"};

  for (size_t i = 0; i < G_N_ELEMENTS(mounts); i++)
    if (g_str_has_prefix(path, mounts[i]))
      return path + strlen(mounts[i]);
  return NULL;
}

gboolean
place_is_in_portal(const char *path)
{
  return skip_portal(path) != NULL;
}

gboolean
place_is_made_up(const char *folder)
{
  const char *inside = skip_portal(folder);
  return inside && !strchr(inside, '/');
}

/* NULL if the file has been chosen for saving and is not written yet, or is gone. */
static char *
find_lone_name(const char *made_up)
{
  g_autoptr(GDir) directory = g_dir_open(made_up, 0, NULL);

  for (const char *name; directory && (name = g_dir_read_name(directory));)
    if (name[0] != '.')
      return g_strdup(name);
  return NULL;
}

/* What lasts */

static gboolean
is_beside_lone_file(const char *path)
{
  const char *inside = skip_portal(path), *slash = inside ? strchr(inside, '/') : NULL;

  if (!slash)
    return FALSE;
  g_autofree char *made_up = g_strndup(path, slash - path);
  g_autofree char *name = g_strndup(slash + 1, strcspn(slash + 1, "/"));
  g_autofree char *granted = find_lone_name(made_up);
  return granted && !g_str_equal(granted, name);
}

/* g_unix_mount_for() goes by device, so it misses a folder that is bound within its own disk. */
static GUnixMountEntry *
find_mount(const GList *mounts, const char *path)
{
  GUnixMountEntry *innermost = NULL;
  size_t longest = 0;

  for (; mounts; mounts = mounts->next) {
    const char *point = g_unix_mount_get_mount_path(mounts->data);
    if (strlen(point) >= longest && skip_folder(path, point)) {
      innermost = mounts->data;
      longest = strlen(point);
    }
  }
  return innermost;
}

/* Flatpak makes the sandbox out of new tmpfs mounts, and keeps its /tmp and its runtime folder in
 * $XDG_RUNTIME_DIR/.flatpak. A folder that it is given is bound from elsewhere on the host. */
static gboolean
is_sandbox_scratch(const char *path)
{
  g_autofree char *existing = g_strdup(path);

  while (!g_file_test(existing, G_FILE_TEST_EXISTS)) {
    g_autofree char *child = existing;
    existing = g_path_get_dirname(child);
  }
  g_autofree char *real = realpath(existing, NULL);
  g_autolist(GUnixMountEntry) mounts = g_unix_mounts_get(NULL);
  GUnixMountEntry *mount = real ? find_mount(mounts, real) : NULL;
  /* A GLib that is built without libmount does not tell. */
  const char *root = mount ? g_unix_mount_get_root_path(mount) : NULL, *source = root ? root : "/";

  if (!mount || place_is_in_portal(real) ||
      !g_file_test(real, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR)) /* such as /dev/stdout */
    return FALSE;
  return strstr(source, "/.flatpak/") ||
         (g_str_equal(g_unix_mount_get_fs_type(mount), "tmpfs") &&
          (g_str_equal(source, "/") || g_str_equal(source, "/newroot")));
}

gboolean
place_lasts(const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autofree char *name = g_filename_display_basename(absolute);

  if (!is_beside_lone_file(absolute) && !(g_getenv("FLATPAK_ID") && is_sandbox_scratch(absolute)))
    return TRUE;
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
              _("“%s” would be lost when Sheen quits, because the sandbox has not been given its "
                "folder. Choose the folder in Sheen, or pass --filesystem to “flatpak run”"),
              name);
  return FALSE;
}

/* Names for people */

char *
place_title(const char *folder)
{
  if (!place_is_made_up(folder))
    return g_filename_display_basename(folder);

  g_autofree char *name = find_lone_name(folder);
  char *extension = name ? strrchr(name, '.') : NULL;
  if (extension)
    *extension = '\0';
  return name ? g_filename_display_name(name) : g_strdup(_("untitled"));
}

char *
place_host_path(const char *path)
{
  if (!place_is_in_portal(path))
    return g_strdup(path);

  g_autofree char *lone = place_is_made_up(path) ? find_lone_name(path) : NULL;
  g_autofree char *asked = g_build_filename(path, lone, NULL);
  char told[PATH_MAX] = "";
  if (getxattr(asked, "user.document-portal.host-path", told, sizeof told - 1) <= 0)
    return NULL;
  return lone ? g_path_get_dirname(told) : g_strdup(told);
}

char *
place_portal_path(const char *path)
{
  return g_build_filename(g_get_user_runtime_dir(), "doc", skip_portal(path), NULL);
}

char *
place_describe(const char *path)
{
  g_autofree char *host = place_host_path(path);

  if (!host) {
    const char *chosen = strchr(skip_portal(path), '/');
    g_autofree char *known = g_filename_display_name(chosen ? chosen : "");
    return g_strconcat("…", known, NULL);
  }
  const char *in_home = skip_folder(host, g_get_home_dir());
  if (!in_home)
    return g_filename_display_name(host);
  g_autofree char *rest = g_filename_display_name(in_home);
  return g_strconcat("~", rest, NULL);
}

/* One file under two paths */

static gboolean
is_same_time(struct timespec a, struct timespec b)
{
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* The portal makes up inode numbers, but it passes on the time of the inode's last change, which no
 * copy keeps. */
static gboolean
is_alias(GFile *candidate, GFile *file)
{
  g_autofree char *name = g_file_get_basename(file), *other = g_file_get_basename(candidate);
  GStatBuf a, b;

  return g_str_equal(name, other) && g_stat(g_file_peek_path(candidate), &a) == 0 &&
         g_stat(g_file_peek_path(file), &b) == 0 && a.st_size == b.st_size &&
         is_same_time(a.st_mtim, b.st_mtim) && is_same_time(a.st_ctim, b.st_ctim);
}

gboolean
place_is_same(const char *folder, const char *other)
{
  if (g_str_equal(folder, other))
    return TRUE;
  if (!place_is_in_portal(folder) && !place_is_in_portal(other))
    return FALSE;

  g_autofree char *host = place_host_path(folder), *other_host = place_host_path(other);
  if (host && other_host && !g_str_equal(host, other_host))
    return FALSE;
  g_autofree char *name = place_is_made_up(folder) ? find_lone_name(folder) : NULL;
  g_autofree char *other_name = place_is_made_up(other) ? find_lone_name(other) : NULL;
  g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
  g_autoptr(GFile) other_file = g_file_new_build_filename(other, other_name, NULL);
  return is_alias(file, other_file);
}

static GFile *
search_for_alias(GFile *top, GFile *file)
{
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *name = g_file_get_basename(file);
  guint searched = 0;

  if (is_alias(top, file))
    return g_object_ref(top);
  g_ptr_array_add(folders, g_object_ref(top));
  for (guint i = 0; i < folders->len; i++) {
    g_autoptr(GFile) candidate = g_file_get_child(folders->pdata[i], name);
    if (is_alias(candidate, file))
      return g_steal_pointer(&candidate);

    g_autoptr(GFileEnumerator) children =
        g_file_enumerate_children(folders->pdata[i], "standard::name,standard::type",
                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
    GFileInfo *info = NULL;
    while (children && searched++ < MOST_SEARCHED_FILES &&
           g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info)
      if (g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY &&
          g_file_info_get_name(info)[0] != '.')
        g_ptr_array_add(folders, g_file_enumerator_get_child(children, info));
  }
  return NULL;
}

GFile *
place_find_within(GFile *folder, GFile *file)
{
  if (g_file_equal(file, folder) || g_file_has_prefix(file, folder))
    return g_object_ref(file);
  if (!g_file_is_native(file) || !place_is_in_portal(g_file_peek_path(file)))
    return NULL;

  g_autofree char *host_folder = place_host_path(g_file_peek_path(folder));
  g_autofree char *host_file = place_host_path(g_file_peek_path(file));
  if (!host_folder || !host_file || place_is_made_up(g_file_peek_path(folder)))
    return search_for_alias(folder, file);

  const char *rest = skip_folder(host_file, host_folder);
  return rest ? g_file_new_build_filename(g_file_peek_path(folder), rest, NULL) : NULL;
}
