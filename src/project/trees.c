#include "project/trees.h"

static GFileEnumerator *
list_children(GFile *folder, GError **error)
{
  return g_file_enumerate_children(folder, "standard::name,standard::type",
                                   G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, error);
}

gboolean
tree_copy(GFile *from, GFile *to, GError **error)
{
  g_autoptr(GFileEnumerator) children = list_children(from, error);
  GFileCopyFlags flags = G_FILE_COPY_NOFOLLOW_SYMLINKS | G_FILE_COPY_TARGET_DEFAULT_PERMS;
  GFileInfo *info = NULL;
  GFile *child = NULL;

  if (!children)
    return FALSE;
  if (!g_file_query_exists(to, NULL) && !g_file_make_directory_with_parents(to, NULL, error))
    return FALSE;
  while (g_file_enumerator_iterate(children, &info, &child, NULL, error)) {
    if (!info)
      return TRUE;
    g_autoptr(GFile) copy = g_file_get_child(to, g_file_info_get_name(info));
    if (g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY
            ? !tree_copy(child, copy, error)
            : !g_file_copy(child, copy, flags, NULL, NULL, NULL, error))
      break;
  }
  return FALSE;
}

void
tree_delete(GFile *top)
{
  GFileType type = g_file_query_file_type(top, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL);
  g_autoptr(GFileEnumerator) children =
      type == G_FILE_TYPE_DIRECTORY ? list_children(top, NULL) : NULL;
  GFile *child = NULL;

  while (children && g_file_enumerator_iterate(children, NULL, &child, NULL, NULL) && child)
    tree_delete(child);
  g_file_delete(top, NULL, NULL);
}

GFile *
tree_unused_child(GFile *folder, const char *name)
{
  const char *dot = strrchr(name, '.'), *extension = dot && dot > name ? dot : "";
  int stem = (int)(strlen(name) - strlen(extension));
  GFile *child = g_file_get_child(folder, name);

  for (guint number = 2; g_file_query_exists(child, NULL); number++) {
    g_autofree char *numbered = g_strdup_printf("%.*s-%u%s", stem, name, number, extension);
    g_object_unref(child);
    child = g_file_get_child(folder, numbered);
  }
  return child;
}
