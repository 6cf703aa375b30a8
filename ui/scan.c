#include "ui/scan.h"

typedef struct {
  Folder *folder; /* the thread's own */
  GTree *paths;
  SheenScanFilter *wants;
  SheenScanVisitor *visit;
} Scan;

static void
scan_free(gpointer data)
{
  Scan *scan = data;

  folder_free(scan->folder);
  g_tree_unref(scan->paths);
  g_free(scan);
}

static void
add_folder(const Scan *scan, const char *path, GCancellable *cancellable)
{
  g_autoptr(GFile) folder = g_file_new_build_filename(folder_directory(scan->folder), path, NULL);
  g_autoptr(GFileEnumerator) children =
      g_file_enumerate_children(folder, "standard::name,standard::type",
                                G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, cancellable, NULL);
  GFileInfo *info = NULL;

  while (children && g_file_enumerator_iterate(children, &info, NULL, cancellable, NULL) && info) {
    const char *name = g_file_info_get_name(info);
    g_autofree char *inner = g_build_filename(path, name, NULL);
    if (name[0] == '.')
      continue;
    if (g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY)
      add_folder(scan, inner, cancellable);
    else if (scan->wants(inner))
      g_tree_insert(scan->paths, g_steal_pointer(&inner), NULL);
  }
}

static void
scan_in_thread(GTask *task, gpointer collector, gpointer data, GCancellable *cancellable)
{
  const Scan *scan = data;
  Files *files = folder_files(scan->folder);

  add_folder(scan, "", cancellable);
  for (GTreeNode *node = g_tree_node_first(scan->paths);
       node && !g_cancellable_is_cancelled(cancellable); node = g_tree_node_next(node)) {
    const char *path = g_tree_node_key(node);
    Buffer text = {0};
    files->read(files, path, (size_t)sheen_document_limit_for(path), &text, NULL);
    if (text.size > 0 && g_utf8_validate_len(text.data, text.size, NULL)) {
      char *plain = sheen_text_as_edited(buffer_text(&text));
      scan->visit(collector, source_new(0, path, plain, (uint32_t)strlen(plain)), cancellable);
    }
    buffer_free(&text);
  }
  g_task_return_boolean(task, TRUE);
}

static int
compare_paths(gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp(a, b);
}

void
sheen_scan_project(SheenSession *session, SheenScanFilter *wants, SheenScanVisitor *visit,
                   gpointer collector, GCancellable *cancellable, GAsyncReadyCallback done,
                   gpointer data)
{
  g_autoptr(GTask) task = g_task_new(collector, cancellable, done, data);
  SheenDocument *document = NULL;
  Scan *scan = g_new(Scan, 1);

  *scan = (Scan){folder_new(sheen_session_get_directory(session)),
                 g_tree_new_full(compare_paths, NULL, g_free, NULL), wants, visit};
  for (guint i = 0; (document = sheen_session_document_at(session, i)); i++) {
    const char *path = sheen_document_get_path(document);
    folder_overlay(scan->folder, path, sheen_document_get_contents(document));
    g_tree_insert(scan->paths, g_strdup(path), NULL);
  }
  g_task_set_task_data(task, scan, scan_free);
  g_task_run_in_thread(task, scan_in_thread);
}

gboolean
sheen_scan_finish(GAsyncResult *result)
{
  return g_task_propagate_boolean(G_TASK(result), NULL);
}
