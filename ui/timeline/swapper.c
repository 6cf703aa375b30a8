#include <glib/gi18n.h>

#include "ui/notice.h"
#include "ui/timeline/timeline.h"
#include "ui/widgets.h"

enum { CATCH_UP_BUDGET = 14000 }; /* microseconds of replay between two pictures */

#define SHEEN_TYPE_SWAPPER (sheen_swapper_get_type())
G_DECLARE_FINAL_TYPE(SheenSwapper, sheen_swapper, SHEEN, SWAPPER, AdwBin)

/* What the notice is about. */
typedef enum { NEWS_NONE, NEWS_PARTLY, NEWS_REFUSED, NEWS_MENDED } News;

struct _SheenSwapper {
  AdwBin parent;
  SheenNotice *notice;
  GtkWidget *replay_button, *resume_button;

  SheenWindow *window;
  SheenSession *session;
  SheenRun *game;
  SheenTimeline *timeline;
  News news;
  gboolean pauses_after_replay;
};

G_DEFINE_FINAL_TYPE(SheenSwapper, sheen_swapper, ADW_TYPE_BIN)

static void
tell(SheenSwapper *self, News news, const char *text)
{
  self->news = news;
  sheen_notice_set_text(self->notice, text);
  gtk_widget_set_visible(self->replay_button, news != NEWS_MENDED);
  gtk_widget_set_visible(self->resume_button, news == NEWS_MENDED);
}

static void
dismiss(SheenSwapper *self)
{
  tell(self, NEWS_NONE, NULL);
}

static gboolean
on_swap(SheenSwapper *self, Program *program)
{
  gboolean had_failed = engine_state(sheen_run_get_engine(self->game)) == ENGINE_FAILED;
  Problem why;
  SwapOutcome outcome =
      game_history_swap(sheen_timeline_get_history(self->timeline), program, &why);

  if (outcome != SWAP_DONE) {
    gboolean is_refused = outcome == SWAP_REFUSED;
    g_autofree char *text = g_strdup_printf(is_refused ? _("The game runs the old code: %s.")
                                                       : _("Part of the edit needs a restart: %s."),
                                            why.message);
    tell(self, is_refused ? NEWS_REFUSED : NEWS_PARTLY, text);
  } else if (had_failed) {
    tell(self, NEWS_MENDED, _("The game is back at the start of the frame that failed."));
  } else if (self->news == NEWS_REFUSED) {
    dismiss(self);
  }
  return TRUE;
}

static void
on_replay(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenSwapper *self = data;
  Engine *engine = sheen_run_get_engine(self->game);
  Problem problem;

  self->pauses_after_replay =
      sheen_run_get_paused(self->game) && engine_state(engine) != ENGINE_FAILED;
  if (game_history_restart(sheen_timeline_get_history(self->timeline),
                           sheen_session_get_good_program(self->session), &problem)) {
    dismiss(self);
    sheen_run_set_paused(self->game, FALSE);
  } else {
    sheen_window_toast(self->window, _("The game cannot start again: %s"), problem.message);
  }
  sheen_run_changed(self->game);
}

static gboolean
on_advance(SheenSwapper *self)
{
  GameHistory *history = sheen_timeline_get_history(self->timeline);
  Engine *engine = sheen_run_get_engine(self->game);
  gint64 deadline = g_get_monotonic_time() + CATCH_UP_BUDGET;

  if (!game_history_is_catching_up(history))
    return FALSE;
  while (engine_step(engine) != ENGINE_AT_BREAK && game_history_is_catching_up(history) &&
         !engine_wants_drawing(engine) && g_get_monotonic_time() < deadline)
    continue;
  if (!game_history_is_catching_up(history) && self->pauses_after_replay)
    sheen_run_set_paused(self->game, TRUE);
  return TRUE;
}

static void
on_resume(SheenSwapper *self)
{
  gtk_widget_grab_focus(GTK_WIDGET(sheen_window_get_picture(self->window)));
  sheen_run_set_paused(self->game, FALSE);
}

static void
on_paused_changed(SheenSwapper *self)
{
  if (self->news == NEWS_MENDED && !sheen_run_get_paused(self->game))
    dismiss(self);
}

static void
on_playing_changed(SheenSwapper *self)
{
  sheen_enable_action(self->window, "restart-replay", sheen_session_get_playing(self->session));
}

void
sheen_swapper_attach(SheenWindow *window, SheenTimeline *timeline)
{
  static const GActionEntry actions[] = {{"restart-replay", on_replay}};
  SheenSwapper *self = g_object_new(SHEEN_TYPE_SWAPPER, NULL);

  self->window = window;
  self->timeline = timeline;
  self->session = sheen_window_get_session(window);
  self->game = sheen_session_get_game(self->session);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  on_playing_changed(self);
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_menu_item(window, SHEEN_SECTION_GAME, _("Restart and Re_play"),
                             "win.restart-replay");
  sheen_window_add_shortcut(window, SHEEN_SECTION_GAME, _("Restart and Replay"),
                            "win.restart-replay", "<Control>F5");
  sheen_follow(self->session, G_CALLBACK(on_playing_changed), self, "notify::playing", NULL);
  sheen_follow(self->game, G_CALLBACK(dismiss), self, "stopping", NULL);
  sheen_follow(self->game, G_CALLBACK(on_paused_changed), self, "notify::paused", NULL);
  g_signal_connect_object(self->game, "swap", G_CALLBACK(on_swap), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->game, "advance", G_CALLBACK(on_advance), self, G_CONNECT_SWAPPED);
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
  self->replay_button = sheen_notice_add_button(self->notice, _("Re_play"), "win.restart-replay");
  self->resume_button = sheen_notice_add_button(self->notice, _("_Go On"), NULL);
  gtk_widget_set_tooltip_text(
      self->replay_button,
      _("Start the new code from the beginning, and play the same input up to now"));
  gtk_widget_set_valign(close, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(self->notice), close);
  g_signal_connect_swapped(self->resume_button, "clicked", G_CALLBACK(on_resume), self);
  g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->notice));
}
