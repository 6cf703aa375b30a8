#include "ui/shell/sandbox.h"

#include <glib/gi18n.h>

#include "project/places.h"
#include "ui/shell/window-private.h"

gboolean
sandbox_lacks_project(SheenWindow *self)
{
  return !place_lasts(sheen_session_get_directory(self->session), NULL);
}

gboolean
sheen_window_check_can_add_files(SheenWindow *self)
{
  if (!place_is_made_up(sheen_session_get_directory(self->session)) && !sandbox_lacks_project(self))
    return TRUE;

  AdwToast *toast = sheen_window_toast(self, _("To add or rename files, Sheen needs the folder"));
  adw_toast_set_button_label(toast, _("Open _Folder…"));
  adw_toast_set_action_name(toast, "win.open-folder");
  return FALSE;
}

static GFile *
find_in(const char *directory, GFile *file)
{
  g_autoptr(GFile) folder = g_file_new_for_path(directory);
  return place_is_in_portal(directory) && !place_is_made_up(directory)
             ? place_find_within(folder, file)
             : NULL;
}

GFile *
sheen_window_recognize_file(SheenWindow *self, GFile *file)
{
  if (!g_file_is_native(file) || !place_is_in_portal(g_file_peek_path(file)))
    return g_object_ref(file);

  GFile *found = find_in(sheen_session_get_directory(self->session), file);
  g_autoptr(GPtrArray) drafts = found ? NULL : sheen_autosave_list_free_drafts();
  for (guint i = 0; !found && i < drafts->len; i++)
    found = find_in(((const Draft *)drafts->pdata[i])->folder, file);
  return found ? found : g_object_ref(file);
}

static void
on_opened(SheenWindow *self)
{
  const char *text = NULL;

  if (place_is_made_up(sheen_session_get_directory(self->session)))
    text =
        _("Sheen can see only this file. Open its folder to use the images and sounds beside it");
  else if (sandbox_lacks_project(self))
    text = _("Sheen cannot see what is in this folder until you open it from here");
  sheen_notice_set_text(self->portal_notice, text);
}

void
sandbox_attach(SheenWindow *self)
{
  self->portal_notice = sheen_notice_new();
  sheen_notice_add_button(self->portal_notice, _("Open _Folder…"), "win.open-folder");
  sheen_window_add(self, SHEEN_SLOT_ABOVE_CODE, GTK_WIDGET(self->portal_notice));
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
}
