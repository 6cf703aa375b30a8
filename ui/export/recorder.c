#include "ui/export/recorder.h"

#include "base/i18n.h"
#include "engine/engine.h"
#include "project/drafts/replace.h"
#include "project/export/animation.h"
#include "ui/export/desktop.h"

/* Pictures are enlarged by the largest whole number that keeps their longer side within these. */
enum { PICTURE_SIDE = 1280, ANIMATION_SIDE = 640 };

enum { MILLISECONDS_BETWEEN_PICTURES = 33 };

typedef struct {
  SheenWindow *window;
  GtkWidget *stop_button;
  GBytes *unsaved; /* the file that a chooser is asking a place for */

  /* While it records. It goes by the clock, so that edits to a still picture show too. */
  Animation *animation;
  guint timer;
  gint64 started_at;
  int width, height;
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

/* NULL if nothing is shown. */
static Picture *
capture(Recorder *self, int side)
{
  Engine *engine =
      sheen_run_get_engine(sheen_session_get_shown_run(sheen_window_get_session(self->window)));
  if (!engine || !sheen_picture_make_current(sheen_window_get_picture(self->window)))
    return NULL;
  EngineWindow screen = engine_window(engine);
  return engine_screenshot(engine, MAX(1, side / MAX(screen.width, screen.height)), NULL);
}

static Picture *
capture_first(Recorder *self, int side)
{
  Picture *picture = capture(self, side);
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
  g_autoptr(GError) error = NULL;
  if (file_replace(path, g_bytes_get_data(self->unsaved, NULL), g_bytes_get_size(self->unsaved),
                   &error)) {
    sheen_window_toast(window, _("Saved “%s”"), name);
    g_clear_pointer(&self->unsaved, g_bytes_unref);
  } else {
    /* A recording cannot be made again, so it waits for a better place. */
    sheen_window_toast(window, "%s", error->message);
    sheen_choose_new_file(window, error->message, name, "", place_was_chosen);
  }
}

/* Takes over `file`. */
static void
offer(Recorder *self, GBytes *file, const char *heading, const char *ending)
{
  g_bytes_unref(self->unsaved);
  self->unsaved = file;
  sheen_choose_new_file(self->window, heading,
                        sheen_session_get_title(sheen_window_get_session(self->window)), ending,
                        place_was_chosen);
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
  offer(self, end_recording(self), _("Save Animation"), ".gif");
}

static void
show_time_left(Recorder *self)
{
  g_autofree char *label = g_strdup_printf(_("Stop Recording (%d)"),
                                           LIMIT_ANIMATION_SECONDS - (int)seconds_recorded(self));
  gtk_button_set_label(GTK_BUTTON(self->stop_button), label);
}

static gboolean
record_picture(gpointer data)
{
  Recorder *self = data;
  if (seconds_recorded(self) >= LIMIT_ANIMATION_SECONDS) {
    stop(self);
    return G_SOURCE_REMOVE;
  }
  Picture *picture = capture(self, ANIMATION_SIDE);
  if (picture && picture->width == self->width && picture->height == self->height)
    animation_add(self->animation, picture, seconds_recorded(self));
  else if (picture)
    picture_unref(picture);
  show_time_left(self);
  return G_SOURCE_CONTINUE;
}

static void
start(Recorder *self)
{
  Picture *first = capture_first(self, ANIMATION_SIDE);
  if (!first)
    return;
  self->width = first->width;
  self->height = first->height;
  self->started_at = g_get_monotonic_time();
  self->animation = animation_new(first->width, first->height);
  animation_add(self->animation, first, 0);
  /* On a par with drawing, so that neither starves the other on a slow machine. */
  self->timer = g_timeout_add_full(GDK_PRIORITY_REDRAW, MILLISECONDS_BETWEEN_PICTURES,
                                   record_picture, self, NULL);
  show_time_left(self);
  gtk_widget_show(self->stop_button);
}

static void
toggle_recording(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Recorder *self = data;
  (self->animation ? stop : start)(self);
}

static void
save_picture(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Picture *picture = capture_first(self, PICTURE_SIDE);
  if (!picture)
    return;
  Buffer png = {0};
  picture_encode_png(picture, &png);
  picture_unref(picture);
  offer(self, g_bytes_new_take(png.data, png.size), _("Save Picture"), ".png");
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
