/* Each line's share of the program's time, as a column of the gutter while the frame meter is on.
 */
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

/* One for each window. */
typedef struct {
  SheenSession *session;
  GPtrArray *columns;
  gboolean is_on;
} Meter;

static Meter *
meter_of(SheenWindow *window)
{
  return g_object_get_data(G_OBJECT(window), "profile");
}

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
add_share(const Meter *meter, const Program *program, Span statement, double share)
{
  const Source *source = program_source(program, statement);
  gpointer document = sheen_session_find_document(meter->session, source->path);
  guint line = source_position(source, statement.start).line - 1;

  for (guint i = 0; i < meter->columns->len; i++) {
    SheenProfile *column = meter->columns->pdata[i];
    if (gtk_source_gutter_renderer_get_buffer(GTK_SOURCE_GUTTER_RENDERER(column)) != document)
      continue;
    g_array_set_size(column->by_line, MAX(column->by_line->len, line + 1));
    g_array_index(column->by_line, double, line) += share;
  }
}

static void
on_profile(SheenWindow *window, const Message *event, SheenRun *run)
{
  Meter *meter = meter_of(window);
  g_autoptr(GVariant) shares = NULL;
  guint32 serial = 0;

  g_variant_get(event->body, "(u@a(" TYPE_SPAN "d))", &serial, &shares);
  const Program *program = sheen_run_find_program(run, serial);
  for (guint i = 0; i < meter->columns->len; i++) {
    g_array_set_size(SHEEN_PROFILE(meter->columns->pdata[i])->by_line, 0);
    gtk_widget_queue_draw(meter->columns->pdata[i]);
  }
  for (gsize i = 0; program && i < g_variant_n_children(shares); i++) {
    g_autoptr(GVariant) span = NULL;
    double share = 0;
    g_variant_get_child(shares, i, "(@" TYPE_SPAN "d)", &span, &share);
    add_share(meter, program, variant_to_span(span, program), fmin(fmax(share, 0), 1));
  }
}

static void
on_meter_toggled(SheenWindow *window, const char *action, GVariant *state)
{
  Meter *meter = meter_of(window);

  meter->is_on = g_variant_get_boolean(state);
  for (guint i = 0; i < meter->columns->len; i++)
    gtk_widget_set_visible(meter->columns->pdata[i], meter->is_on);
}

static void
forget_column(gpointer columns, GObject *column)
{
  g_ptr_array_remove(columns, column);
  g_ptr_array_unref(columns);
}

static void
on_view_added(SheenWindow *window, GtkSourceView *view)
{
  Meter *meter = meter_of(window);
  GObject *column = g_object_new(SHEEN_TYPE_PROFILE, "visible", meter->is_on, "tooltip-text",
                                 _("The share of the program’s time that each line takes"), NULL);

  g_ptr_array_add(meter->columns, column);
  g_object_weak_ref(column, forget_column, g_ptr_array_ref(meter->columns));
  gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                           GTK_SOURCE_GUTTER_RENDERER(column), GUTTER_POSITION);
}

static void
meter_free(gpointer data)
{
  g_ptr_array_unref(((Meter *)data)->columns);
  g_free(data);
}

void
profile_attach(SheenWindow *window)
{
  Meter *meter = g_new(Meter, 1);

  *meter = (Meter){sheen_window_get_session(window), g_ptr_array_new()};
  g_object_set_data_full(G_OBJECT(window), "profile", meter, meter_free);
  g_signal_connect(window, "view-added", G_CALLBACK(on_view_added), NULL);
  g_signal_connect(window, "action-state-changed::frame-meter", G_CALLBACK(on_meter_toggled), NULL);
  sheen_follow_runs(meter->session, G_CALLBACK(on_profile), window, "event::profile");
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
