#include "ui/export/recorder.h"

#include "base/i18n.h"
#include "project/export/animation.h"
#include "protocol/values.h"
#include "ui/export/desktop.h"
#include "ui/output.h"

/* Pictures are enlarged by the largest whole number that keeps their longer side within these. */
enum { PICTURE_SIDE = 1280, ANIMATION_SIDE = 640 };

enum { CAPTURE_MS = 33 };

typedef struct {
  SheenWindow *window;
  GtkWidget *stop_button;
  GBytes *unsaved; /* the file that a chooser is asking a place for */
  OutputKind unsaved_kind;

  /* While it records. It goes by the clock, so that edits to a still picture show too. */
  GifAnimation *animation;
  guint timer;
  gint64 started_at;
  int width, height;
  gboolean is_capturing;
} Recorder;

static Recorder *
recorder_of(gpointer window)
{
  return g_object_get_data(window, "sheen-recorder");
}

static double
seconds_recorded(const Recorder *self)
{
  return (double)(g_get_monotonic_time() - self->started_at) / G_USEC_PER_SEC;
}

static void
capture(Recorder *self, int side, AnswerHandler *handler)
{
  SheenRun *run = sheen_session_get_shown_run(sheen_window_get_session(self->window));
  const RunReport *report = sheen_run_get_report(run);
  int zoom = report ? side / MAX(report->status.screen_width, report->status.screen_height) : 1;

  self->is_capturing = TRUE;
  sheen_run_capture(run, MAX(zoom, 1), NULL, NULL, self->window, handler);
}

/* NULL if nothing is shown, which is then said. */
static Picture *
take_captured(Recorder *self, GVariant *captured)
{
  Picture *picture = variant_to_picture(captured);

  self->is_capturing = FALSE;
  if (!picture)
    sheen_window_toast(self->window, "%s", _("There is no picture yet"));
  return picture;
}

static void
place_was_chosen(gpointer window, GFile *file)
{
  Recorder *self = recorder_of(window);
  const char *path = g_file_peek_path(file);
  g_autofree char *name = g_filename_display_basename(path);
  Problem problem;
  if (sheen_write_output(sheen_window_get_session(window), path, self->unsaved_kind,
                         g_bytes_get_data(self->unsaved, NULL), g_bytes_get_size(self->unsaved),
                         &problem)) {
    sheen_window_toast(window, _("Saved “%s”"), name);
    g_clear_pointer(&self->unsaved, g_bytes_unref);
  } else {
    /* A recording cannot be made again, so it waits for a better place. */
    sheen_window_toast(window, "%s", problem.message);
    sheen_choose_new_file(window, problem.message, name, "", place_was_chosen);
  }
}

/* Takes over `file`. */
static void
offer(Recorder *self, GBytes *file, OutputKind kind, const char *heading)
{
  g_bytes_unref(self->unsaved);
  self->unsaved = file;
  self->unsaved_kind = kind;
  sheen_choose_new_file(self->window, heading,
                        sheen_session_get_title(sheen_window_get_session(self->window)),
                        kind == OUTPUT_GIF ? ".gif" : ".png", place_was_chosen);
}

static GBytes *
end_recording(Recorder *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  return animation_finish(g_steal_pointer(&self->animation), seconds_recorded(self));
}

static void
stop(Recorder *self)
{
  gtk_widget_hide(self->stop_button);
  offer(self, end_recording(self), OUTPUT_GIF, _("Save Animation"));
}

static void
show_time_left(Recorder *self)
{
  g_autofree char *label = g_strdup_printf(_("Stop Recording (%d)"),
                                           LIMIT_ANIMATION_SECONDS - (int)seconds_recorded(self));
  gtk_button_set_label(GTK_BUTTON(self->stop_button), label);
}

static void
add_picture(gpointer window, GVariant *captured)
{
  Recorder *self = recorder_of(window);
  Picture *picture = variant_to_picture(captured);

  self->is_capturing = FALSE;
  if (self->animation && picture && picture->width == self->width &&
      picture->height == self->height)
    animation_add(self->animation, picture, seconds_recorded(self));
  else
    picture_unref(picture);
}

static gboolean
record_picture(gpointer data)
{
  Recorder *self = data;
  if (seconds_recorded(self) >= LIMIT_ANIMATION_SECONDS) {
    stop(self);
    return G_SOURCE_REMOVE;
  }
  if (!self->is_capturing)
    capture(self, ANIMATION_SIDE, add_picture);
  show_time_left(self);
  return G_SOURCE_CONTINUE;
}

static void
start(gpointer window, GVariant *captured)
{
  Recorder *self = recorder_of(window);
  Picture *first = self->animation ? NULL : take_captured(self, captured);
  if (!first)
    return;
  self->width = first->width;
  self->height = first->height;
  self->started_at = g_get_monotonic_time();
  self->animation = animation_new(first->width, first->height);
  animation_add(self->animation, first, 0);
  /* On a par with drawing, so that neither starves the other on a slow machine. */
  self->timer = g_timeout_add_full(GDK_PRIORITY_REDRAW, CAPTURE_MS, record_picture, self, NULL);
  show_time_left(self);
  gtk_widget_show(self->stop_button);
}

static void
toggle_recording(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Recorder *self = data;
  if (self->animation)
    stop(self);
  else
    capture(self, ANIMATION_SIDE, start);
}

static void
offer_picture(gpointer window, GVariant *captured)
{
  Recorder *self = recorder_of(window);
  Picture *picture = take_captured(self, captured);
  if (!picture)
    return;
  Buffer png = {0};
  picture_encode_png(picture, &png);
  picture_unref(picture);
  offer(self, g_bytes_new_take(png.data, png.size), OUTPUT_PNG, _("Save Picture"));
}

static void
save_picture(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  capture(self, PICTURE_SIDE, offer_picture);
}

static void
drop_recording(Recorder *self)
{
  if (self->animation)
    g_bytes_unref(end_recording(self));
}

static void
recorder_free(gpointer data)
{
  Recorder *self = data;
  g_bytes_unref(self->unsaved);
  g_free(self);
}

void
sheen_recorder_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"record", toggle_recording},
                                         {"save-picture", save_picture}};
  Recorder *self = g_new0(Recorder, 1);
  self->window = window;
  self->stop_button = g_object_new(GTK_TYPE_BUTTON, "action-name", "win.record", "visible", FALSE,
                                   "focus-on-click", FALSE, "css-classes",
                                   (const char *[]){"destructive-action", "numeric", NULL}, NULL);
  g_object_set_data_full(G_OBJECT(window), "sheen-recorder", self, recorder_free);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(drop_recording), self);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_HEADER, self->stop_button);
}
