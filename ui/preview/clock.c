/* Pause, step and start over, for whichever of the preview and the game is shown. */
#include <glib/gi18n.h>

#include "engine/library.h"
#include "ui/preview/preview.h"
#include "ui/widgets.h"

/* In seconds. A frame that takes longer is plain to see. */
static const double slow_frame = 0.04;

struct _SheenClock {
  GtkBox parent;
  SheenSession *session;

  GtkButton *pause;
  GtkLabel *mode;
  GtkInscription *time;
};

G_DEFINE_FINAL_TYPE(SheenClock, sheen_clock, GTK_TYPE_BOX)

static char *
describe_time(SheenRun *run)
{
  const RunReport *report = sheen_run_get_report(run);
  guint64 frames = report ? report->status.frames : 0;
  double seconds = (double)frames / FRAMES_PER_SECOND, frame_time = sheen_run_get_frame_time(run);

  if (frame_time >= 1)
    return g_strdup_printf(_("slow: %.1f s a frame"), frame_time);
  if (!report)
    return g_strdup("");
  if (report->status.state == RUN_ENDED)
    return g_strdup(_("ended"));
  if (sheen_run_get_paused(run))
    return g_strdup_printf(_("%.2f s · frame %lu"), seconds, (unsigned long)MAX(frames, 1) - 1);
  if (frame_time > slow_frame && report->status.wants_ticks)
    return g_strdup_printf(_("slow: %.0f ms a frame"), frame_time * 1000);
  return g_strdup_printf(_("%.1f s"), seconds);
}

/* An inscription, unlike a label, takes a new text without a new layout of the window. */
static void
show_time(SheenClock *self)
{
  g_autofree char *text = describe_time(sheen_session_get_shown_run(self->session));
  gtk_inscription_set_text(self->time, text);
}

static void
show_state(SheenClock *self)
{
  gboolean is_paused = sheen_run_get_paused(sheen_session_get_shown_run(self->session));
  const char *name = is_paused ? _("Resume") : _("Pause");

  gtk_button_set_icon_name(self->pause, is_paused ? "media-playback-start-symbolic"
                                                  : "media-playback-pause-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->pause), name);
  sheen_set_name(self->pause, name);
  sheen_set_label(self->mode, sheen_session_get_playing(self->session) ? _("Game") : _("Preview"));
  show_time(self);
}

static void
on_pause(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SheenRun *run = sheen_session_get_shown_run(sheen_window_get_session(window));
  sheen_run_set_paused(run, !sheen_run_get_paused(run));
}

static void
on_step(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SheenRun *run = sheen_session_get_shown_run(sheen_window_get_session(window));

  sheen_run_set_paused(run, TRUE);
  sheen_run_send(run, COMMAND_STEP_FRAME, NULL);
}

static void
on_restart(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SheenSession *session = sheen_window_get_session(window);

  if (sheen_session_get_playing(session))
    g_action_group_activate_action(window, "run", NULL);
  else
    sheen_session_restart_preview(session);
}

void
sheen_clock_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"pause", on_pause}, {"step-frame", on_step}, {"restart", on_restart}};
  SheenClock *self = g_object_new(SHEEN_TYPE_CLOCK, NULL);
  SheenSession *session = sheen_window_get_session(window);
  SheenSection game = SHEEN_SECTION_GAME;

  self->session = session;
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  sheen_window_add(window, SHEEN_SLOT_PICTURE_BAR, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, game, _("Pause or Resume"), "win.pause", "F7");
  sheen_window_add_shortcut(window, game, _("Step One Frame"), "win.step-frame", "<Shift>F7");
  sheen_window_add_shortcut(window, game, _("Start Over"), "win.restart", "<Control>r");

  sheen_follow(session, G_CALLBACK(show_state), self, "notify::playing", NULL);
  sheen_follow_runs(session, G_CALLBACK(show_state), self, "notify::paused");
  sheen_follow_runs(session, G_CALLBACK(show_time), self, "frame");
  sheen_follow_runs(session, G_CALLBACK(show_time), self, "notify::frame-time");
  show_state(self);
}

static void
sheen_clock_class_init(SheenClockClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/preview/clock.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenClock, pause);
  gtk_widget_class_bind_template_child(widget_class, SheenClock, mode);
  gtk_widget_class_bind_template_child(widget_class, SheenClock, time);
}

static void
sheen_clock_init(SheenClock *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
