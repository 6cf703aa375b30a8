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
  static const struct {
    const char *action, *title, *key;
  } items[] = {
      {"win.export", N_("Export the game"), "<Control>e"},
      {"win.save-picture", N_("Save the picture"), "<Control><Shift>p"},
      {"win.record", N_("Start or stop recording an animation"), "<Control><Shift>r"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), &(GActionEntry){"export", show_dialog}, 1,
                                  window);
  sheen_recorder_attach(window);
  sheen_window_add(window, SHEEN_SLOT_HEADER,
                   g_object_new(GTK_TYPE_BUTTON, "label", _("Export"), "action-name", "win.export",
                                "tooltip-text", _("Make one file that plays the game"), NULL));
  for (size_t i = 0; i < G_N_ELEMENTS(items); i++)
    sheen_window_add_shortcut(window, SHEEN_SECTION_SHARE, _(items[i].title), items[i].action,
                              items[i].key);
}
