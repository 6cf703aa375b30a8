#include "ui/timeline/timeline.h"

#include <glib/gi18n.h>

#include "engine/library.h"
#include "protocol/values.h"
#include "ui/output.h"
#include "ui/timeline/track.h"
#include "ui/widgets.h"

enum { USUAL_LOOP_FRAMES = 3 * FRAMES_PER_SECOND };

struct _SheenTimeline {
  GtkBox parent;
  SheenTrack *track;
  GtkInscription *offset;
  GtkWidget *ghost_row;
  GtkLabel *ghost_hint;

  SheenWindow *window;
  SheenRun *game;
  Buffer recording; /* waits for a file to be chosen, by when the game may have been stopped */

  gboolean has_sprite;
  double sprite; /* whose ghosts are shown */
};

G_DEFINE_FINAL_TYPE(SheenTimeline, sheen_timeline, GTK_TYPE_BOX)

static const char *const action_names[] = {"frame-back", "frame-forward", "loop", "next-ghost",
                                           "save-recording"};

/* Only while the timeline is active. */
static const RunStatus *
status_of(SheenTimeline *self)
{
  return &sheen_run_get_report(self->game)->status;
}

static gboolean
is_looping(SheenTimeline *self)
{
  return sheen_run_get_report(self->game) &&
         status_of(self)->loop_first < status_of(self)->loop_last;
}

static char *
describe_ghosts(SheenTimeline *self)
{
  if (!sheen_run_get_paused(self->game))
    return g_strdup(_("Pause to see a sprite’s path"));
  if (!self->has_sprite)
    return g_strdup(_("Click a sprite to see its path"));
  return status_of(self)->ghosts
             ? g_strdup_printf(_("The path of sprite %.0f"), self->sprite)
             : g_strdup_printf(_("Sprite %.0f is not shown in this stretch"), self->sprite);
}

static void
refresh(SheenTimeline *self)
{
  gboolean is_active = sheen_run_get_report(self->game) != NULL;

  gtk_widget_set_visible(GTK_WIDGET(self), is_active);
  for (size_t i = 0; i < G_N_ELEMENTS(action_names); i++)
    sheen_enable_action(self->window, action_names[i], is_active);
  if (!is_active)
    return;

  const RunStatus *status = status_of(self);
  Stretch reach = {status->first_moment, status->last_moment};
  Stretch looped = {status->loop_first, status->loop_last};
  const Stretch *loop = is_looping(self) ? &looped : NULL;
  guint64 moment = status->frames;
  g_autofree char *offset =
      moment < reach.last
          /* Translators: seconds before the newest moment of the game. */
          ? g_strdup_printf(_("−%.2f s"), (double)(reach.last - moment) / FRAMES_PER_SECOND)
          : g_strdup(_("Now"));
  sheen_track_show(self->track, reach, moment, loop);
  gtk_inscription_set_text(self->offset, offset);
  g_simple_action_set_state(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), "loop")),
      g_variant_new_boolean(loop != NULL));
  gtk_widget_set_visible(self->ghost_row, loop != NULL);
  if (loop) {
    g_autofree char *hint = describe_ghosts(self);
    sheen_set_label(self->ghost_hint, hint);
  }
}

static void
on_moved(SheenTimeline *self, guint64 moment)
{
  sheen_run_set_paused(self->game, TRUE);
  sheen_run_send(self->game, COMMAND_SEEK, g_variant_new_uint64(moment));
}

static void
on_loop_moved(SheenTimeline *self, guint64 first, guint64 last)
{
  sheen_run_send(self->game, COMMAND_LOOP, g_variant_new("m(tt)", TRUE, first, last));
}

static void
on_seek_by_one(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  gboolean is_forward = g_str_equal(g_action_get_name(G_ACTION(action)), "frame-forward");

  sheen_run_set_paused(self->game, TRUE);
  sheen_run_send(self->game, COMMAND_SEEK_BY_ONE, g_variant_new_boolean(is_forward));
}

/* A new loop runs from the playhead to the newest moment, or over the last few seconds. */
static void
on_loop(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  guint64 moment = status_of(self)->frames, last = status_of(self)->last_moment;

  if (is_looping(self))
    sheen_run_send(self->game, COMMAND_LOOP, g_variant_new("m(tt)", FALSE, last, last));
  else
    on_loop_moved(self, moment < last ? moment : last - MIN(last, USUAL_LOOP_FRAMES), last);
}

static void
choose_sprite(gpointer data, GVariant *answer)
{
  SheenTimeline *self = data;
  gboolean is_found = FALSE;
  double sprite = 0;

  g_variant_get(answer, "m(d@" TYPE_SPAN ")", &is_found, &sprite, NULL);
  if (!is_found)
    return;
  self->has_sprite = TRUE;
  self->sprite = sprite;
  sheen_run_set_paused(self->game, TRUE);
  sheen_run_send(self->game, COMMAND_GHOST, g_variant_new_double(sprite));
}

static void
on_next_ghost(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  sheen_run_ask(self->game, QUESTION_SPRITE_AFTER,
                g_variant_new_double(self->has_sprite ? self->sprite : -1), self, choose_sprite);
}

static void
on_picture_pressed(GtkGestureClick *click, int presses, double x, double y, SheenTimeline *self)
{
  if (is_looping(self) && sheen_picture_to_screen(sheen_window_get_picture(self->window), &x, &y))
    sheen_run_ask(self->game, QUESTION_SPRITE_AT, g_variant_new("(dd)", x, y), self, choose_sprite);
}

static void
write_recording(gpointer widget, GFile *file)
{
  SheenTimeline *self = widget;
  g_autofree char *name = g_file_get_parse_name(file);
  Problem problem;

  if (sheen_write_output(sheen_window_get_session(self->window), g_file_peek_path(file),
                         OUTPUT_RECORDING, self->recording.data, self->recording.size, &problem))
    sheen_window_toast(self->window, _("Saved. Play it with “sheen run” and --input %s"), name);
  else
    sheen_window_toast(self->window, _("The recording was not saved: %s"), problem.message);
}

static void
offer_recording(gpointer data, GVariant *answer)
{
  SheenTimeline *self = data;
  g_autoptr(GVariant) moment = g_variant_get_maybe(answer);

  if (!moment)
    return;
  g_autofree char *name =
      g_strconcat(sheen_session_get_title(sheen_window_get_session(self->window)), ".input", NULL);
  buffer_truncate(&self->recording, 0);
  variant_add_bytes(moment, 0, &self->recording);
  gtk_file_chooser_set_current_name(
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Recording"), write_recording),
      name);
}

static void
on_save_recording(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;

  sheen_run_set_paused(self->game, TRUE);
  sheen_run_ask(self->game, QUESTION_MOMENT,
                g_variant_new("(tt)", (guint64)0, status_of(self)->last_moment), self,
                offer_recording);
}

static void
on_started(SheenTimeline *self)
{
  self->has_sprite = FALSE;
}

static void
on_refused(SheenTimeline *self, const Message *event)
{
  sheen_window_toast(self->window, "%s", g_variant_get_string(event->body, NULL));
}

void
sheen_timeline_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"frame-back", on_seek_by_one},
                                         {"frame-forward", on_seek_by_one},
                                         {"loop", on_loop, NULL, "false"},
                                         {"next-ghost", on_next_ghost},
                                         {"save-recording", on_save_recording}};
  SheenTimeline *self = g_object_new(SHEEN_TYPE_TIMELINE, NULL);
  SheenSection game = SHEEN_SECTION_GAME;
  GtkGesture *click = gtk_gesture_click_new();

  self->window = window;
  self->game = sheen_session_get_game(sheen_window_get_session(window));
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  refresh(self);
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, game, _("Back One Frame"), "win.frame-back", "<Alt>comma");
  sheen_window_add_shortcut(window, game, _("Forward One Frame"), "win.frame-forward",
                            "<Alt>period");
  sheen_window_add_shortcut(window, game, _("Loop This Stretch"), "win.loop", "<Alt>l");
  sheen_follow(self->game, G_CALLBACK(on_started), self, "started", NULL);
  sheen_follow_runs(sheen_window_get_session(window), G_CALLBACK(on_refused), self,
                    "event::refused");
  sheen_follow(self->game, G_CALLBACK(refresh), self, "frame", "stopped", "notify::paused", NULL);

  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
  g_signal_connect_object(click, "pressed", G_CALLBACK(on_picture_pressed), self, 0);
  gtk_widget_add_controller(GTK_WIDGET(sheen_window_get_picture(window)),
                            GTK_EVENT_CONTROLLER(click));

  sheen_swapper_attach(window);
  sheen_meter_attach(window);
}

static void
sheen_timeline_dispose(GObject *object)
{
  buffer_free(&SHEEN_TIMELINE(object)->recording);
  G_OBJECT_CLASS(sheen_timeline_parent_class)->dispose(object);
}

static void
sheen_timeline_class_init(SheenTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_timeline_dispose;
  g_type_ensure(SHEEN_TYPE_TRACK);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/timeline/timeline.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenTimeline, track);
  gtk_widget_class_bind_template_child(widget_class, SheenTimeline, offset);
  gtk_widget_class_bind_template_child(widget_class, SheenTimeline, ghost_row);
  gtk_widget_class_bind_template_child(widget_class, SheenTimeline, ghost_hint);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
  gtk_widget_class_bind_template_callback(widget_class, on_loop_moved);
}

static void
sheen_timeline_init(SheenTimeline *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
