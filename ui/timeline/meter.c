#include <glib/gi18n.h>

#include "engine/library.h"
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
} FrameCost;

#define SHEEN_TYPE_METER (sheen_meter_get_type())
G_DECLARE_FINAL_TYPE(SheenMeter, sheen_meter, SHEEN, METER, GtkBox)

struct _SheenMeter {
  GtkBox parent;
  GtkInscription *script, *drawing, *calls, *sprites, *memory;
  GtkDrawingArea *graph;

  SheenSession *session;
  FrameCost samples[SAMPLE_COUNT]; /* a ring */
  size_t count;
};

G_DEFINE_FINAL_TYPE(SheenMeter, sheen_meter, GTK_TYPE_BOX)

/* 0 is the newest. */
static FrameCost
sample_at(const SheenMeter *self, size_t age)
{
  return age < self->count ? self->samples[(self->count - 1 - age) % SAMPLE_COUNT] : (FrameCost){0};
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
      FrameCost sample = sample_at(self, age);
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
report(SheenMeter *self, const RunStatus *status)
{
  size_t draw_calls = status->draw_calls, sprites = status->sprites;
  g_autofree char *memory = g_format_size(status->memory);
  size_t count = MIN(self->count, SAMPLES_A_REPORT);
  FrameCost mean = {0};

  for (size_t age = 0; age < count; age++) {
    mean.script += sample_at(self, age).script / (double)count;
    mean.drawing += sample_at(self, age).drawing / (double)count;
  }
  take_text(self->script, g_strdup_printf(_("Script %.2f ms"), mean.script));
  take_text(self->drawing, g_strdup_printf(_("Drawing %.2f ms"), mean.drawing));
  take_text(self->calls,
            g_strdup_printf(ngettext("%zu draw call", "%zu draw calls", draw_calls), draw_calls));
  take_text(self->sprites,
            g_strdup_printf(ngettext("%zu sprite", "%zu sprites", sprites), sprites));
  take_text(self->memory, g_strdup_printf(_("%s of data"), memory));
  gtk_widget_queue_draw(GTK_WIDGET(self->graph));
}

static void
on_frame(SheenMeter *self, SheenRun *run)
{
  const RunStatus *status = &sheen_run_get_report(run)->status;

  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || status->picture_width == 0)
    return;
  self->samples[self->count++ % SAMPLE_COUNT] =
      (FrameCost){status->script_microseconds / 1000.0, status->drawing_microseconds / 1000.0};
  if (self->count % SAMPLES_A_REPORT == 1 || !status->wants_ticks)
    report(self, status);
}

static void
on_shown(SheenMeter *self)
{
  self->count = 0;
  sheen_session_set_for_runs(self->session, SETTING_PROFILE,
                             g_variant_new_boolean(gtk_widget_get_visible(GTK_WIDGET(self))));
}

void
sheen_meter_attach(SheenWindow *window)
{
  SheenMeter *self = g_object_new(SHEEN_TYPE_METER, NULL);
  g_autoptr(GPropertyAction) action = g_property_action_new("frame-meter", self, "visible");

  self->session = sheen_window_get_session(window);
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, SHEEN_SECTION_GAME, _("Frame Meter"), "win.frame-meter",
                            "<Control>m");
  sheen_follow_runs(self->session, G_CALLBACK(on_frame), self, "frame");
  g_signal_connect(self, "notify::visible", G_CALLBACK(on_shown), NULL);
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
