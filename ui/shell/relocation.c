/* A project's folder that is renamed, moved or deleted while it is open. It is held open, since
 * the system can then say where it is, however far it or a folder above it has gone. */
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "project/identity.h"
#include "ui/shell/window-private.h"

static void
set_state(SheenWindow *self, FolderState state)
{
  g_autofree char *text =
      g_strdup_printf(_("The folder “%s” is gone. What is open here is kept until you save it"),
                      sheen_session_get_title(self->session));

  self->folder_state = state;
  sheen_notice_set_text(self->folder_notice, state == FOLDER_GONE ? text : NULL);
  outside_note_document(self);
}

static gboolean
is_held_folder(SheenWindow *self, const char *path)
{
  struct stat held, named;
  return fstat(self->folder_descriptor, &held) == 0 && stat(path, &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* NULL if it has been deleted, or is in the trash. */
static char *
locate_held_folder(SheenWindow *self)
{
  g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", self->folder_descriptor);
  g_autofree char *path = g_file_read_link(link, NULL);

  return path && is_held_folder(self, path) &&
                 !g_regex_match_simple("/(Trash|\\.Trash[-/]\\d+)/files/", path, G_REGEX_RAW, 0)
             ? g_steal_pointer(&path)
             : NULL;
}

static void
move_to(SheenWindow *self, const char *directory)
{
  g_autofree char *from = g_strdup(sheen_session_get_directory(self->session)),
                  *to = g_strdup(directory);

  identity_follow_folder(from, to);
  sheen_session_move(self->session, to);
  sheen_session_check_files(self->session);
}

void
relocation_check(SheenWindow *self)
{
  const char *directory = sheen_session_get_directory(self->session);

  if (sheen_session_is_untitled(self->session) ||
      (self->folder_state == FOLDER_THERE && is_held_folder(self, directory)))
    return;
  g_autofree char *moved = locate_held_folder(self);
  if (moved && !g_str_equal(moved, directory)) {
    move_to(self, moved);
    sheen_window_toast(self, _("The folder has moved, and Sheen has followed it"));
  } else if (g_file_test(directory, G_FILE_TEST_IS_DIR)) {
    move_to(self, directory);
  } else if (self->folder_state == FOLDER_THERE) {
    set_state(self, FOLDER_GONE);
    sheen_session_check_files(self->session);
  }
}

void
relocation_note_restored_work(SheenWindow *self)
{
  if (self->folder_state == FOLDER_NOT_MADE_YET && !sheen_session_is_untitled(self->session))
    set_state(self, FOLDER_GONE);
}

void
relocation_detach(SheenWindow *self)
{
  if (self->folder_descriptor >= 0)
    close(self->folder_descriptor);
  self->folder_descriptor = -1;
}

static void
on_opened(SheenWindow *self)
{
  relocation_detach(self);
  self->folder_descriptor =
      g_open(sheen_session_get_directory(self->session), O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  set_state(self, self->folder_descriptor >= 0 ? FOLDER_THERE : FOLDER_NOT_MADE_YET);
}

static gboolean
check_when_idle(gpointer self)
{
  if (SHEEN_WINDOW(self)->autosave)
    relocation_check(self);
  return G_SOURCE_REMOVE;
}

/* Following the folder frees the monitor that is reporting. */
static void
on_files_changed(SheenWindow *self)
{
  g_idle_add_full(G_PRIORITY_DEFAULT, check_when_idle, g_object_ref(self), g_object_unref);
}

static void
on_found(gpointer self, GFile *folder)
{
  move_to(self, g_file_peek_path(folder));
}

static void
on_find_folder(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Find the Project’s Folder"),
                    on_found);
}

void
relocation_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {{"find-folder", on_find_folder}};

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  self->folder_descriptor = -1;
  self->folder_notice = sheen_notice_new();
  sheen_notice_add_button(self->folder_notice, _("_Find Folder…"), "win.find-folder");
  sheen_notice_add_button(self->folder_notice, _("Save _Elsewhere…"), "win.save-all");
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->folder_notice));
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
  sheen_follow(self->session, G_CALLBACK(on_files_changed), self, "files-changed", NULL);
}
