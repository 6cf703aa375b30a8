#include <glib/gi18n.h>

#include "ui/notice.h"
#include "ui/timeline/timeline.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_SWAPPER (sheen_swapper_get_type())
G_DECLARE_FINAL_TYPE(SheenSwapper, sheen_swapper, SHEEN, SWAPPER, AdwBin)

struct _SheenSwapper {
  AdwBin parent;
  SheenNotice *notice;

  SheenWindow *window;
  SheenSession *session;
  SheenRun *game;
  SwapNews news; /* what the notice is about */
};

G_DEFINE_FINAL_TYPE(SheenSwapper, sheen_swapper, ADW_TYPE_BIN)

static void
dismiss(SheenSwapper *self)
{
  self->news = NEWS_SWAPPED;
  sheen_notice_set_text(self->notice, NULL);
}

/* What an earlier edit has missed stays missed, until the game starts over. */
static void
on_swapped(SheenSwapper *self, const Message *event)
{
  const char *why = NULL;
  guint32 news = 0;

  g_variant_get(event->body, "(u&s)", &news, &why);
  if (news == NEWS_REFUSED || news == NEWS_PARTLY) {
    g_autofree char *text =
        g_strdup_printf(news == NEWS_REFUSED ? _("The game runs the old code: %s.")
                                             : _("Part of the edit needs a restart: %s."),
                        why);
    self->news = news;
    sheen_notice_set_text(self->notice, text);
  } else if (news == NEWS_REPLAYED || self->news == NEWS_REFUSED) {
    dismiss(self);
  }
}

static void
on_replay(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenSwapper *self = data;
  sheen_run_replay(self->game, sheen_session_get_good_program(self->session));
}

static void
on_playing_changed(SheenSwapper *self)
{
  sheen_enable_action(self->window, "restart-replay", sheen_session_get_playing(self->session));
}

void
sheen_swapper_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"restart-replay", on_replay}};
  SheenSwapper *self = g_object_new(SHEEN_TYPE_SWAPPER, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  self->game = sheen_session_get_game(self->session);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  on_playing_changed(self);
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, SHEEN_SECTION_GAME, _("Restart and Replay"),
                            "win.restart-replay", "<Control>F5");
  sheen_follow(self->session, G_CALLBACK(on_playing_changed), self, "notify::playing", NULL);
  sheen_follow(self->game, G_CALLBACK(dismiss), self, "started", "stopped", NULL);
  sheen_follow(self->game, G_CALLBACK(on_swapped), self, "event::swapped", NULL);
}

static void
sheen_swapper_class_init(SheenSwapperClass *class)
{
}

static void
sheen_swapper_init(SheenSwapper *self)
{
  GtkWidget *close = sheen_icon_button_new("window-close-symbolic", _("Dismiss"), NULL);

  self->notice = sheen_notice_new();
  gtk_widget_set_tooltip_text(
      sheen_notice_add_button(self->notice, _("Re_play"), "win.restart-replay"),
      _("Start the new code from the beginning, and play the same input up to now"));
  gtk_widget_set_valign(close, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(self->notice), close);
  g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->notice));
}
