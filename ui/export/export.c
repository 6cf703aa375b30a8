/* The ways to share a game or its picture. */
#include "base/i18n.h"
#include "ui/export/dialog.h"
#include "ui/export/recorder.h"

void sheen_export_attach(SheenWindow *window);

static void
show_dialog(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sheen_export_dialog_show(window);
}

void
sheen_export_attach(SheenWindow *window)
{
  SheenSection share = SHEEN_SECTION_SHARE;

  g_action_map_add_action_entries(G_ACTION_MAP(window), &(GActionEntry){"export", show_dialog}, 1,
                                  window);
  sheen_recorder_attach(window);
  sheen_window_add(window, SHEEN_SLOT_HEADER,
                   g_object_new(GTK_TYPE_BUTTON, "label", _("Export"), "action-name", "win.export",
                                "tooltip-text", _("Make one file that plays the game"), NULL));
  sheen_window_add_shortcut(window, share, _("Export Game"), "win.export", "<Control>e");
  sheen_window_add_shortcut(window, share, _("Save Picture"), "win.save-picture",
                            "<Control><Shift>p");
  sheen_window_add_shortcut(window, share, _("Record Animation"), "win.record",
                            "<Control><Shift>r");
}
