#include "ui/timeline/timeline.h"

#include <glib/gi18n.h>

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
  GameHistory *history;
  Buffer recording; /* waits for a file to be chosen, by when the game may have been stopped */

  gboolean has_sprite;
  double sprite;   /* whose ghosts are shown */
  Program *traced; /* the code that they were made with; NULL while there are none */
  size_t ghost_count;
};

G_DEFINE_FINAL_TYPE(SheenTimeline, sheen_timeline, GTK_TYPE_BOX)

static const char *const action_names[] = {"frame-back", "frame-forward", "loop", "next-ghost",
                                           "save-recording"};

GameHistory *
sheen_timeline_get_history(SheenTimeline *self)
{
  return self->history;
}

static Engine *
engine_of(SheenTimeline *self)
{
  return sheen_run_get_engine(self->game);
}

static bool
has_gl(SheenTimeline *self)
{
  return sheen_picture_make_current(sheen_window_get_picture(self->window));
}

static void
drop_ghosts(SheenTimeline *self)
{
  if (self->traced)
    game_history_show_ghosts(self->history, NULL);
  g_clear_pointer(&self->traced, program_unref);
}

/* After an edit, the paused frame too becomes what the new code makes of it. */
static void
update_ghosts(SheenTimeline *self)
{
  Engine *engine = engine_of(self);
  if (!game_history_loop(self->history) || !sheen_run_get_paused(self->game) ||
      engine_state(engine) == ENGINE_AT_BREAK) {
    drop_ghosts(self);
    return;
  }
  if (self->traced == engine_program(engine))
    return;
  if (self->traced)
    game_history_seek(self->history, engine_frames(engine), has_gl(self), NULL);
  drop_ghosts(self);
  self->traced = program_ref(engine_program(engine));
  self->ghost_count =
      game_history_show_ghosts(self->history, self->has_sprite ? &self->sprite : NULL);
  gtk_gl_area_queue_render(GTK_GL_AREA(sheen_window_get_picture(self->window)));
}

static char *
describe_ghosts(SheenTimeline *self)
{
  if (!sheen_run_get_paused(self->game))
    return g_strdup(_("Pause to see a sprite’s path"));
  if (!self->has_sprite)
    return g_strdup(_("Click a sprite to see its path"));
  return self->ghost_count
             ? g_strdup_printf(_("The path of sprite %.0f"), self->sprite)
             : g_strdup_printf(_("Sprite %.0f is not shown in this stretch"), self->sprite);
}

static void
refresh(SheenTimeline *self)
{
  if (!self->history)
    return;
  update_ghosts(self);

  const Stretch *loop = game_history_loop(self->history);
  Stretch reach = game_history_reach(self->history);
  guint64 moment = engine_frames(engine_of(self));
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
conclude(SheenTimeline *self, bool is_fine, const Problem *problem)
{
  if (!is_fine)
    sheen_window_toast(self->window, _("The game cannot go there: %s"), problem->message);
  sheen_run_changed(self->game);
}

static void
on_moved(SheenTimeline *self, guint64 moment)
{
  Problem problem;
  sheen_run_set_paused(self->game, TRUE);
  if (moment != engine_frames(engine_of(self)) ||
      engine_state(engine_of(self)) != ENGINE_BETWEEN_FRAMES)
    conclude(self, game_history_seek(self->history, moment, has_gl(self), &problem), &problem);
}

/* Shows the end that is being moved. */
static void
on_loop_moved(SheenTimeline *self, guint64 first, guint64 last)
{
  const Stretch *before = game_history_loop(self->history);
  gboolean shows_end = before && before->first == first && sheen_run_get_paused(self->game);
  Problem problem;
  drop_ghosts(self);
  conclude(self,
           game_history_start_loop(self->history, (Stretch){first, last}, has_gl(self), &problem) &&
               (!shows_end || game_history_seek(self->history, last, has_gl(self), &problem)),
           &problem);
}

static void
on_frame_back(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Engine *engine = engine_of(data);
  EngineState state = engine_state(engine);
  gboolean is_in_frame = state != ENGINE_BETWEEN_FRAMES && state != ENGINE_ENDED;
  on_moved(data, engine_frames(engine) - (engine_frames(engine) > 0 && !is_in_frame));
}

static void
on_frame_forward(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  guint64 moment = engine_frames(engine_of(self));
  sheen_run_set_paused(self->game, TRUE);
  if (moment < game_history_reach(self->history).last && !game_history_loop(self->history))
    on_moved(self, moment + 1);
  else
    sheen_run_step(self->game);
}

/* A new loop runs from the playhead to the newest moment, or over the last few seconds. */
static void
on_loop(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  guint64 moment = engine_frames(engine_of(self)), last = game_history_reach(self->history).last;

  if (game_history_loop(self->history)) {
    game_history_end_loop(self->history);
    sheen_run_set_paused(self->game, TRUE);
    sheen_run_changed(self->game);
    return;
  }
  on_loop_moved(self, moment < last ? moment : last - MIN(last, USUAL_LOOP_FRAMES), last);
  if (game_history_loop(self->history))
    sheen_run_set_paused(self->game, FALSE);
}

static void
choose_sprite(SheenTimeline *self, double sprite)
{
  self->has_sprite = TRUE;
  self->sprite = sprite;
  drop_ghosts(self);
  sheen_run_set_paused(self->game, TRUE);
  sheen_run_changed(self->game);
}

static void
on_next_ghost(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  double sprite;
  if (engine_next_sprite(engine_of(self), self->has_sprite ? self->sprite : -1, &sprite))
    choose_sprite(self, sprite);
}

static void
on_picture_pressed(GtkGestureClick *click, int presses, double x, double y, SheenTimeline *self)
{
  double sprite;
  if (self->history && game_history_loop(self->history) &&
      sheen_picture_to_screen(sheen_window_get_picture(self->window), &x, &y) &&
      engine_sprite_at(engine_of(self), x, y, &sprite))
    choose_sprite(self, sprite);
}

static void
write_recording(gpointer widget, GFile *file)
{
  SheenTimeline *self = widget;
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_file_get_parse_name(file);

  if (g_file_replace_contents(file, self->recording.data, self->recording.size, NULL, FALSE,
                              G_FILE_CREATE_NONE, NULL, NULL, &error))
    sheen_window_toast(self->window, _("Saved. Play it with “sheen run” and --input %s"), name);
  else
    sheen_window_toast(self->window, _("The recording was not saved: %s"), error->message);
}

static void
on_save_recording(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTimeline *self = data;
  g_autofree char *name =
      g_strconcat(sheen_session_get_title(sheen_window_get_session(self->window)), ".input", NULL);

  sheen_run_set_paused(self->game, TRUE);
  buffer_truncate(&self->recording, 0);
  recording_write(game_history_recording(self->history), &self->recording);
  gtk_file_chooser_set_current_name(
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Recording"), write_recording),
      name);
}

static void
set_active(SheenTimeline *self, gboolean active)
{
  gtk_widget_set_visible(GTK_WIDGET(self), active);
  for (size_t i = 0; i < G_N_ELEMENTS(action_names); i++)
    sheen_enable_action(self->window, action_names[i], active);
}

static void
on_started(SheenTimeline *self)
{
  self->history = game_history_new(engine_of(self), LIMIT_HISTORY_BYTES);
  self->has_sprite = FALSE;
  set_active(self, TRUE);
}

static void
forget_history(SheenTimeline *self)
{
  g_clear_pointer(&self->traced, program_unref);
  g_clear_pointer(&self->history, game_history_free);
}

static void
on_stopping(SheenTimeline *self)
{
  forget_history(self);
  set_active(self, FALSE);
}

void
sheen_timeline_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"frame-back", on_frame_back},
                                         {"frame-forward", on_frame_forward},
                                         {"loop", on_loop, NULL, "false"},
                                         {"next-ghost", on_next_ghost},
                                         {"save-recording", on_save_recording}};
  SheenTimeline *self = g_object_new(SHEEN_TYPE_TIMELINE, NULL);
  SheenSection game = SHEEN_SECTION_GAME;
  GtkGesture *click = gtk_gesture_click_new();

  self->window = window;
  self->game = sheen_session_get_game(sheen_window_get_session(window));
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  set_active(self, FALSE);
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, game, _("Back One Frame"), "win.frame-back", "<Alt>comma");
  sheen_window_add_shortcut(window, game, _("Forward One Frame"), "win.frame-forward",
                            "<Alt>period");
  sheen_window_add_shortcut(window, game, _("Loop This Stretch"), "win.loop", "<Alt>l");
  sheen_follow(self->game, G_CALLBACK(on_started), self, "started", NULL);
  sheen_follow(self->game, G_CALLBACK(on_stopping), self, "stopping", NULL);
  sheen_follow(self->game, G_CALLBACK(refresh), self, "frame", "notify::paused", NULL);

  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
  g_signal_connect_object(click, "pressed", G_CALLBACK(on_picture_pressed), self, 0);
  gtk_widget_add_controller(GTK_WIDGET(sheen_window_get_picture(window)),
                            GTK_EVENT_CONTROLLER(click));

  sheen_swapper_attach(window, self);
  sheen_meter_attach(window);
}

static void
sheen_timeline_dispose(GObject *object)
{
  forget_history(SHEEN_TIMELINE(object));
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
