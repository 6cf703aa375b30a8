#include "ui/sidebar/moving.h"

#include <glib/gi18n.h>

#include "engine/library.h"
#include "lang/assist/file-kinds.h"
#include "lang/assist/moves.h"
#include "ui/progress-dialog.h"
#include "ui/scan.h"

#define SHEEN_TYPE_MOVE (sheen_move_get_type())
G_DECLARE_FINAL_TYPE(SheenMove, sheen_move, SHEEN, MOVE, GObject)

struct _SheenMove {
  GObject parent;
  char *from, *to;
  GPtrArray *paths; /* of the files that name it, as they will be once it is renamed */
};

G_DEFINE_FINAL_TYPE(SheenMove, sheen_move, G_TYPE_OBJECT)

static gboolean
plan(gpointer data, const char *path, const char *text, Edits *edits, GError **error)
{
  const SheenMove *self = data;

  move_follow(path, text, self->from, self->to, edits);
  return TRUE;
}

static void
note_source(GObject *collector, Source *source, GCancellable *cancellable)
{
  SheenMove *self = SHEEN_MOVE(collector);
  g_autofree char *moved = sheen_path_after_rename(source->path, self->from, self->to);
  const char *path = moved ? moved : source->path;
  Edits edits = {0};

  if (move_may_concern(path))
    plan(self, path, source->text, &edits, NULL);
  if (edits.list.count > 0)
    g_ptr_array_add(self->paths, g_strdup(path));
  edits_free(&edits);
  source_free(source);
}

/* Whether a folder that `path` lies in, below the project's, has something called `name`. */
static gboolean
has_namesake(Files *files, const char *path, const char *name)
{
  for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
    g_autofree char *own = g_strdup_printf("%.*s/%s", (int)(slash - path), path, name);
    if (files->exists(files, own))
      return TRUE;
  }
  return FALSE;
}

/* A folder inside may hold another game, or a backup of this one, whose code means its own files.
 */
static void
leave_out_other_games(SheenMove *self, Files *files)
{
  Program *program = NULL;

  for (guint i = self->paths->len; i-- > 0;) {
    const char *path = self->paths->pdata[i];
    if (!file_kind_is_code(file_kind_of(path)) || !has_namesake(files, path, self->from))
      continue;
    if (!program)
      program = program_load(files, MAIN_FILE, &engine_library);
    if (!program_find_source(program, path))
      g_ptr_array_remove_index(self->paths, i);
  }
  g_clear_pointer(&program, program_unref);
}

static void
on_scanned(GObject *collector, GAsyncResult *result, gpointer window)
{
  SheenMove *self = SHEEN_MOVE(collector);
  g_autoptr(GError) error = NULL;

  if (!sheen_scan_finish(result))
    return;
  SheenSession *session = sheen_window_get_session(window);
  leave_out_other_games(self, folder_files(sheen_session_get_folder(session)));
  if (!sheen_session_rename(session, self->from, self->to, &error)) {
    sheen_window_toast(window, "%s", error->message);
    return;
  }
  SheenChange *change = sheen_change_new(session, g_ptr_array_ref(self->paths), plan,
                                         g_object_ref(self), g_object_unref);
  sheen_change_set_rename(change, &(Rename){RENAME_FILE, .from = self->from, .to = self->to});
  sheen_window_make_change(window, change, _("Renaming…"), NULL);
}

void
sheen_move_file(SheenWindow *window, const char *from, const char *to)
{
  g_autoptr(SheenMove) self = g_object_new(SHEEN_TYPE_MOVE, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  SheenSession *session = sheen_window_get_session(window);

  self->from = g_strdup(from);
  self->to = g_strdup(to);
  g_signal_connect_object(window, "unrealize", G_CALLBACK(g_cancellable_cancel), cancellable,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "opened", G_CALLBACK(g_cancellable_cancel), cancellable,
                          G_CONNECT_SWAPPED);
  sheen_scan_project(session, move_may_concern, note_source, self, cancellable, on_scanned, window);
}

static void
sheen_move_finalize(GObject *object)
{
  SheenMove *self = SHEEN_MOVE(object);

  g_free(self->from);
  g_free(self->to);
  g_ptr_array_unref(self->paths);
  G_OBJECT_CLASS(sheen_move_parent_class)->finalize(object);
}

static void
sheen_move_class_init(SheenMoveClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_move_finalize;
}

static void
sheen_move_init(SheenMove *self)
{
  self->paths = g_ptr_array_new_with_free_func(g_free);
}
