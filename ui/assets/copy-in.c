#include "ui/assets/copy-in.h"

#include "lang/assist/data-strings.h"
#include "lang/glsl/companions.h"
#include "project/trees.h"
#include "ui/assets/kinds.h"
#include "ui/shell/sandbox.h"

typedef struct {
  GFile *first;
  GSList **dropped;
  GHashTable *found;  /* its path from the first file's folder → GFile */
  const char *holder; /* likewise, of the file that is being read */
} Companions;

/* A sandbox shows only the files that were dropped, each in a folder of its own. */
static GFile *
take_dropped(const Companions *companions, const char *path)
{
  g_autofree char *name = g_path_get_basename(path);

  for (GSList *link = *companions->dropped; link; link = link->next) {
    GFile *file = link->data;
    g_autofree char *other = g_file_get_basename(file);
    if (g_str_equal(name, other)) {
      *companions->dropped = g_slist_delete_link(*companions->dropped, link);
      return g_object_ref(file);
    }
  }
  return NULL;
}

/* A stranger's file must not bring the user's other files into a game that may be shared. */
static GFile *
find_beside(const Companions *companions, const char *path)
{
  g_autoptr(GFile) folder = g_file_get_parent(companions->first);
  g_autoptr(GFile) file = g_file_resolve_relative_path(folder, path);
  FileKind kind = file_has_ending(path, "json") ? asset_read(file, NULL) : file_kind_of(path);
  gboolean is_part =
      kind == FILE_KIND_SHADER || kind == FILE_KIND_IMAGE || kind == FILE_KIND_TILESET;

  return is_part && !g_file_equal(file, companions->first) &&
                 g_file_query_file_type(file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) ==
                     G_FILE_TYPE_REGULAR
             ? g_steal_pointer(&file)
             : NULL;
}

static void find_companions(Companions companions, GFile *file);

static void
note_path(void *context, const char *written)
{
  Companions inner = *(Companions *)context;
  g_autofree char *folder = g_path_get_dirname(inner.holder);
  g_autofree char *joined = g_build_filename(folder, written, NULL);
  Path path;

  if (!path_clean(joined, &path, NULL) || g_hash_table_contains(inner.found, path.text))
    return;
  GFile *file = take_dropped(&inner, path.text);
  file = file ? file : find_beside(&inner, path.text);
  if (!file)
    return;
  g_hash_table_insert(inner.found, g_strdup(path.text), file);
  inner.holder = path.text;
  find_companions(inner, file);
}

static void
note_string(void *context, Span span, const char *plain)
{
  if (file_kind_of(plain) != FILE_KIND_OTHER)
    note_path(context, plain);
}

static void
find_companions(Companions companions, GFile *file)
{
  g_autofree char *name = g_file_get_basename(file), *text = NULL;
  FileKind kind = asset_read(file, &text);

  if (text && kind == FILE_KIND_SHADER)
    glsl_list_companions(name, text, note_path, &companions);
  else if (text)
    data_strings_visit(text, note_string, &companions);
}

static gboolean
copy_to(GFile *from, GFile *to, GError **error)
{
  g_autoptr(GFile) folder = g_file_get_parent(to);

  g_file_make_directory_with_parents(folder, NULL, NULL);
  return g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

/* One that needs other files gets a folder of its own, where they all keep their names. */
static GFile *
copy_all(GFile *root, GFile *first, GHashTable *companions, GError **error)
{
  g_autofree char *name = g_file_get_basename(first);
  g_autofree char *stem = g_strndup(name, strcspn(name + 1, ".") + 1);
  g_autoptr(GFile) copy = tree_unused_child(root, g_hash_table_size(companions) ? stem : name);
  GHashTableIter iter;
  gpointer path, file;

  for (g_hash_table_iter_init(&iter, companions); g_hash_table_iter_next(&iter, &path, &file);) {
    g_autoptr(GFile) beside = g_file_resolve_relative_path(copy, path);
    if (!copy_to(file, beside, error))
      return NULL;
  }
  g_autoptr(GFile) target =
      g_hash_table_size(companions) ? g_file_get_child(copy, name) : g_object_ref(copy);
  return copy_to(first, target, error) ? g_steal_pointer(&target) : NULL;
}

char *
asset_copy_in(SheenWindow *window, GFile *file, GSList **dropped)
{
  SheenSession *session = sheen_window_get_session(window);
  g_autoptr(GFile) root = sheen_session_get_file(session, "");
  g_autoptr(GFile) known = sheen_window_recognize_file(window, file);
  g_autoptr(GHashTable) found =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr(GError) error = NULL;

  find_companions((Companions){file, dropped, found, "."}, file);
  if (g_file_has_prefix(known, root))
    return g_file_get_relative_path(root, known);
  if (!sheen_window_check_can_add_files(window))
    return NULL;
  g_autoptr(GFile) copy = copy_all(root, file, found, &error);
  if (!copy) {
    sheen_window_toast(window, "%s", error->message);
    return NULL;
  }
  sheen_session_note_files_changed(session);
  return g_file_get_relative_path(root, copy);
}
