/* Each line's share of the program's time, shown in the gutter while the frame meter is on. */
#include <glib/gi18n.h>

#include "protocol/values.h"
#include "ui/debugger/debugger.h"
#include "ui/gutter-lines.h"
#include "ui/widgets.h"

enum { GUTTER_POSITION = -25, PADDING = 3 };

static const double least_shown = 0.005;

#define SHEEN_TYPE_PROFILE (sheen_profile_get_type())
G_DECLARE_FINAL_TYPE(SheenProfile, sheen_profile, SHEEN, PROFILE, GtkSourceGutterRenderer)

struct _SheenProfile {
  GtkSourceGutterRenderer parent;
  GArray *by_line; /* of double */
};

G_DEFINE_FINAL_TYPE(SheenProfile, sheen_profile, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static PangoLayout *
layout_of(GtkWidget *widget, double share)
{
  g_autofree char *text = g_strdup_printf(_("%.0f%%"), share * 100);
  return gtk_widget_create_pango_layout(widget, text);
}

static void
sheen_profile_snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                            GtkSourceGutterLines *lines, guint line)
{
  GArray *by_line = SHEEN_PROFILE(renderer)->by_line;
  double share = line < by_line->len ? g_array_index(by_line, double, line) : 0;
  if (share < least_shown)
    return;

  GtkWidget *widget = GTK_WIDGET(renderer);
  g_autoptr(PangoLayout) layout = layout_of(widget, share);
  int width = gtk_widget_get_width(widget), y, height, text_width, text_height;
  GdkRGBA ink, heat = {1, 0.47F, 0, (float)(0.1 + 0.7 * sqrt(share))};
  sheen_gutter_line_extent(lines, line, &y, &height);
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
  pango_layout_get_pixel_size(layout, &text_width, &text_height);
  gtk_snapshot_append_color(snapshot, &heat,
                            &GRAPHENE_RECT_INIT(0, (float)y, (float)width, (float)height));
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot,
                         &GRAPHENE_POINT_INIT((float)(width - text_width - PADDING),
                                              (float)y + (float)(height - text_height) / 2));
  gtk_snapshot_append_layout(snapshot, layout, &ink);
  gtk_snapshot_restore(snapshot);
}

static void
sheen_profile_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *least,
                      int *natural, int *least_baseline, int *natural_baseline)
{
  g_autoptr(PangoLayout) layout = layout_of(widget, 1);
  int width;

  pango_layout_get_pixel_size(layout, &width, NULL);
  *least = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? width + 2 * PADDING : 0;
}

static void
on_profile(SheenProfile *self, const Message *event, SheenRun *run)
{
  GtkSourceBuffer *buffer = gtk_source_gutter_renderer_get_buffer(GTK_SOURCE_GUTTER_RENDERER(self));
  g_autoptr(GVariant) shares = NULL;
  guint32 serial = 0;

  g_variant_get(event->body, "(u@a(" TYPE_SPAN "d))", &serial, &shares);
  const Program *program = sheen_run_find_program(run, serial);
  const Source *source =
      program && buffer
          ? program_find_source(program, sheen_document_get_path(SHEEN_DOCUMENT(buffer)))
          : NULL;
  g_array_set_size(self->by_line, 0);
  for (gsize i = 0; source && i < g_variant_n_children(shares); i++) {
    g_autoptr(GVariant) span = NULL;
    double share = 0;
    g_variant_get_child(shares, i, "(@" TYPE_SPAN "d)", &span, &share);
    Span statement = variant_to_span(span, program);
    if (statement.file != source->file)
      continue;
    guint line = source_position(source, statement.start).line - 1;
    g_array_set_size(self->by_line, MAX(self->by_line->len, line + 1));
    g_array_index(self->by_line, double, line) += fmin(fmax(share, 0), 1);
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
on_meter_toggled(GtkWidget *self, const char *action, GVariant *state)
{
  gtk_widget_set_visible(self, g_variant_get_boolean(state));
}

void
profile_attach(SheenWindow *window, GtkSourceView *view)
{
  g_autoptr(GVariant) is_on =
      g_action_group_get_action_state(G_ACTION_GROUP(window), "frame-meter");
  SheenProfile *self =
      g_object_new(SHEEN_TYPE_PROFILE, "visible", g_variant_get_boolean(is_on), "tooltip-text",
                   _("The share of the program’s time that each line takes"), NULL);

  gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                           GTK_SOURCE_GUTTER_RENDERER(self), GUTTER_POSITION);
  sheen_follow(window, G_CALLBACK(on_meter_toggled), self, "action-state-changed::frame-meter",
               NULL);
  sheen_follow_runs(sheen_window_get_session(window), G_CALLBACK(on_profile), self,
                    "event::profile");
}

static void
sheen_profile_finalize(GObject *object)
{
  g_array_unref(SHEEN_PROFILE(object)->by_line);
  G_OBJECT_CLASS(sheen_profile_parent_class)->finalize(object);
}

static void
sheen_profile_class_init(SheenProfileClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_profile_finalize;
  GTK_WIDGET_CLASS(class)->measure = sheen_profile_measure;
  GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->snapshot_line = sheen_profile_snapshot_line;
}

static void
sheen_profile_init(SheenProfile *self)
{
  self->by_line = g_array_new(FALSE, TRUE, sizeof(double));
  gtk_widget_add_css_class(GTK_WIDGET(self), "time-shares");
}
