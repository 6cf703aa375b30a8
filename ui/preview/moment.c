/* Pins a moment of a played game, which the preview then loops, and says so over the picture. */
#include <glib/gi18n.h>

#include "engine/library.h"
#include "ui/preview/preview.h"
#include "ui/widgets.h"

enum { PINNED_FRAMES = 4 * FRAMES_PER_SECOND };

struct _SheenMoment {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  guint64 first, last;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(SheenMoment, sheen_moment, GTK_TYPE_BOX)

static void
update(SheenMoment *self)
{
  const RunReport *report = sheen_session_get_report(self->session);
  gboolean is_playing = sheen_session_get_playing(self->session);
  gboolean is_pinned = !is_playing && sheen_session_get_moment(self->session);
  double first = (double)self->first / FRAMES_PER_SECOND;
  g_autofree char *text = NULL;

  sheen_enable_action(self->window, "pin-moment",
                      is_playing && report && report->status.frames > 0);
  sheen_enable_action(self->window, "unpin-moment", is_pinned);
  gtk_widget_set_visible(GTK_WIDGET(self), is_pinned);
  if (!is_pinned)
    return;
  if (report ? report->status.is_catching_up
             : sheen_run_get_program(sheen_session_get_preview(self->session)) != NULL)
    text = g_strdup_printf(_("Playing up to %.1f s…"), first);
  else
    text =
        g_strdup_printf(_("Pinned: %.1f to %.1f s"), first, (double)self->last / FRAMES_PER_SECOND);
  sheen_set_label(self->label, text);
}

static void
take_moment(gpointer data, GVariant *answer)
{
  SheenMoment *self = data;
  g_autoptr(GVariant) moment = g_variant_get_maybe(answer);

  if (!moment)
    return;
  sheen_session_pin_moment(self->session, moment);
  g_action_group_activate_action(G_ACTION_GROUP(self->window), "switch-keyboard", NULL);
  update(self);
}

/* The loop, if there is one. Otherwise from the playhead on, or else the last few seconds. */
static void
on_pin(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenMoment *self = data;
  const RunStatus *status = &sheen_session_get_report(self->session)->status;

  if (status->loop_first < status->loop_last) {
    self->first = status->loop_first;
    self->last = status->loop_last;
  } else {
    self->last = MIN(status->frames + PINNED_FRAMES, status->last_moment);
    self->first =
        status->frames < self->last ? status->frames : self->last - MIN(self->last, PINNED_FRAMES);
  }
  sheen_run_ask(sheen_session_get_game(self->session), QUESTION_MOMENT,
                g_variant_new("(tt)", self->first, self->last), self, take_moment);
}

static void
on_unpin(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  sheen_session_pin_moment(SHEEN_MOMENT(data)->session, NULL);
  update(data);
}

void
sheen_moment_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"pin-moment", on_pin}, {"unpin-moment", on_unpin}};
  SheenMoment *self = g_object_new(SHEEN_TYPE_MOMENT, NULL);
  SheenSection game = SHEEN_SECTION_GAME;

  self->window = window;
  self->session = sheen_window_get_session(window);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, game, _("Preview from Here"), "win.pin-moment", "<Alt>h");
  sheen_window_add_shortcut(window, game, _("Preview from the Start"), "win.unpin-moment",
                            "<Alt><Shift>h");
  sheen_follow(self->session, G_CALLBACK(update), self, "notify::playing", "opened", NULL);
  sheen_follow_runs(self->session, G_CALLBACK(update), self, "frame");
  sheen_follow_runs(self->session, G_CALLBACK(update), self, "stopped");
  update(self);
}

static void
sheen_moment_class_init(SheenMomentClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/preview/moment.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenMoment, label);
}

static void
sheen_moment_init(SheenMoment *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
