#include <epoxy/gl.h>
#include <glib/gi18n.h>

#include "ui/timeline/timeline.h"
#include "ui/widgets.h"

enum {
  SAMPLE_COUNT = 120,
  SAMPLES_A_REPORT = 15, /* figures that changed with every frame could not be read */
};

static const double frame_time = 1000.0 / FRAMES_PER_SECOND;

/* In milliseconds. */
typedef struct {
  double script, drawing;
} Sample;

#define SHEEN_TYPE_METER (sheen_meter_get_type())
G_DECLARE_FINAL_TYPE(SheenMeter, sheen_meter, SHEEN, METER, GtkBox)

struct _SheenMeter {
  GtkBox parent;
  GtkInscription *script, *drawing, *calls, *sprites, *memory;
  GtkDrawingArea *graph;

  SheenSession *session;
  Sample samples[SAMPLE_COUNT]; /* a ring */
  size_t count;
  gint64 stepping_since, drawing_since;
  guint frames_stepped;
  double script_time; /* of the frame that is waiting to be drawn */
};

G_DEFINE_FINAL_TYPE(SheenMeter, sheen_meter, GTK_TYPE_BOX)

static double
milliseconds_since(gint64 time)
{
  return (double)(g_get_monotonic_time() - time) / 1000;
}

/* 0 is the newest. */
static Sample
sample_at(const SheenMeter *self, size_t age)
{
  return age < self->count ? self->samples[(self->count - 1 - age) % SAMPLE_COUNT] : (Sample){0};
}

static void
use_color_of(cairo_t *cairo, gpointer widget)
{
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  gdk_cairo_set_source_rgba(cairo, &color);
}

static void
draw_graph(GtkDrawingArea *graph, cairo_t *cairo, int width, int height, gpointer data)
{
  SheenMeter *self = data;
  double across = (double)width / SAMPLE_COUNT, up = height / (frame_time * 1.5);

  for (int is_script = 0; is_script <= 1; is_script++) {
    for (size_t age = 0; age < SAMPLE_COUNT; age++) {
      Sample sample = sample_at(self, age);
      double time = sample.script + (is_script ? 0 : sample.drawing);
      cairo_rectangle(cairo, width - (double)age * across, height, -across,
                      -MIN(time * up, height));
    }
    use_color_of(cairo, is_script ? self->script : self->drawing);
    cairo_fill(cairo);
  }
  use_color_of(cairo, graph);
  cairo_set_line_width(cairo, 1);
  cairo_set_dash(cairo, (double[]){2, 3}, 2, 0);
  cairo_move_to(cairo, 0, (int)(height - frame_time * up) + 0.5);
  cairo_rel_line_to(cairo, width, 0);
  cairo_stroke(cairo);
}

static void
take_text(GtkInscription *label, char *text)
{
  gtk_inscription_set_text(label, text);
  g_free(text);
}

static void
report(SheenMeter *self, const Engine *engine)
{
  EngineCounts counts = engine_counts(engine);
  g_autofree char *memory = g_format_size(counts.memory);
  size_t count = MIN(self->count, SAMPLES_A_REPORT);
  Sample mean = {0};

  for (size_t age = 0; age < count; age++) {
    mean.script += sample_at(self, age).script / (double)count;
    mean.drawing += sample_at(self, age).drawing / (double)count;
  }
  take_text(self->script, g_strdup_printf(_("Script %.2f ms"), mean.script));
  take_text(self->drawing, g_strdup_printf(_("Drawing %.2f ms"), mean.drawing));
  take_text(self->calls,
            g_strdup_printf(ngettext("%zu draw call", "%zu draw calls", counts.draw_calls),
                            counts.draw_calls));
  take_text(self->sprites,
            g_strdup_printf(ngettext("%zu sprite", "%zu sprites", counts.sprites), counts.sprites));
  take_text(self->memory, g_strdup_printf(_("%s of data"), memory));
  gtk_widget_queue_draw(GTK_WIDGET(self->graph));
}

static gboolean
on_advance(SheenMeter *self)
{
  if (self->frames_stepped++ == 0)
    self->stepping_since = g_get_monotonic_time();
  return FALSE;
}

static void
on_frame(SheenMeter *self)
{
  if (self->frames_stepped > 0)
    self->script_time = milliseconds_since(self->stepping_since) / self->frames_stepped;
  self->frames_stepped = 0;
}

static gboolean
on_render(SheenMeter *self)
{
  self->drawing_since = g_get_monotonic_time();
  return FALSE;
}

static void
on_drawn(SheenMeter *self)
{
  SheenRun *run = sheen_session_get_shown_run(self->session);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !sheen_run_get_engine(run))
    return;

  /* Until then, the driver has only been asked to draw. */
  glFinish();
  self->samples[self->count++ % SAMPLE_COUNT] =
      (Sample){self->script_time, milliseconds_since(self->drawing_since)};
  if (self->count % SAMPLES_A_REPORT == 1 || !sheen_run_wants_ticks(run))
    report(self, sheen_run_get_engine(run));
}

static void
on_shown(SheenMeter *self, GtkGLArea *picture)
{
  self->count = 0;
  gtk_gl_area_queue_render(picture);
}

void
sheen_meter_attach(SheenWindow *window)
{
  SheenMeter *self = g_object_new(SHEEN_TYPE_METER, NULL);
  SheenPicture *picture = sheen_window_get_picture(window);
  g_autoptr(GPropertyAction) action = g_property_action_new("frame-meter", self, "visible");

  self->session = sheen_window_get_session(window);
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_menu_item(window, SHEEN_SECTION_GAME, _("Frame _Meter"), "win.frame-meter");
  sheen_window_add_shortcut(window, SHEEN_SECTION_GAME, _("Frame Meter"), "win.frame-meter",
                            "<Control>m");

  SheenRun *runs[] = {sheen_session_get_preview(self->session),
                      sheen_session_get_game(self->session)};
  for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_signal_connect_object(runs[i], "advance", G_CALLBACK(on_advance), self, G_CONNECT_SWAPPED);
    sheen_follow(runs[i], G_CALLBACK(on_frame), self, "frame", NULL);
  }
  g_signal_connect_object(picture, "render", G_CALLBACK(on_render), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self, "map", G_CALLBACK(on_shown), picture, 0);
  sheen_follow(picture, G_CALLBACK(on_drawn), self, "drawn", NULL);
}

static void
sheen_meter_class_init(SheenMeterClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/timeline/meter.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenMeter, script);
  gtk_widget_class_bind_template_child(widget_class, SheenMeter, drawing);
  gtk_widget_class_bind_template_child(widget_class, SheenMeter, graph);
  gtk_widget_class_bind_template_child(widget_class, SheenMeter, calls);
  gtk_widget_class_bind_template_child(widget_class, SheenMeter, sprites);
  gtk_widget_class_bind_template_child(widget_class, SheenMeter, memory);
}

static void
sheen_meter_init(SheenMeter *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(self->graph, draw_graph, self, NULL);
}
