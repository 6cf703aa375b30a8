/* The editor of a Color Ramp's gradient or a Curve's line. Each change is made in the text at once.
 */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/color-editor.h"
#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"
#include "ui/widgets.h"

enum { INSET = 9, HANDLE_REACH = 10, GRADIENT_HEIGHT = 48, CURVE_HEIGHT = 190 };

typedef struct {
  SheenGraphModel *model;
  SheenGraphPort *port;
  GraphStops stops;
  int selected;
  gboolean is_filling; /* the controls are being set, and not by the user */
  GtkWidget *area, *place, *value, *color, *add, *remove;
} StopsEditor;

/* Even stops: colors as 0xRRGGBB, or values in hundredths. */
static const struct Preset {
  const char *title;
  gboolean is_color;
  int count, at[9];
} presets[] = {
    {N_("Greys"), TRUE, 2, {0x000000, 0xFFFFFF}},
    {N_("Fire"), TRUE, 5, {0x000000, 0x901000, 0xF05800, 0xFFC830, 0xFFFFE6}},
    {N_("Sea"), TRUE, 4, {0x041030, 0x0A50A0, 0x30C0D0, 0xF0FFFF}},
    {N_("Dusk"), TRUE, 4, {0x18104A, 0x8A2A82, 0xF06A50, 0xFFE08A}},
    {N_("Rainbow"), TRUE, 6, {0xE02020, 0xF0D020, 0x30C040, 0x20C0E0, 0x3040E0, 0xC030C0}},
    {N_("Straight"), FALSE, 2, {0, 100}},
    {N_("Slow Start"), FALSE, 7, {0, 3, 11, 25, 44, 69, 100}},
    {N_("Slow End"), FALSE, 7, {0, 31, 56, 75, 89, 97, 100}},
    {N_("Slow Start and End"), FALSE, 7, {0, 7, 26, 50, 74, 93, 100}},
    {N_("Hill"), FALSE, 9, {0, 15, 50, 85, 100, 85, 50, 15, 0}},
};

static GraphStops
stops_of(const struct Preset *preset)
{
  GraphStops stops = {preset->count, preset->is_color};
  for (int i = 0; i < preset->count; i++) {
    int at = preset->at[i];
    stops.at[i] = (struct GraphStop){round(1000.0 * i / (preset->count - 1)) / 1000,
                                     {preset->is_color ? (at >> 16) / 255.0 : at / 100.0,
                                      (at >> 8 & 0xFF) / 255.0, (at & 0xFF) / 255.0, 1}};
  }
  return stops;
}

static void
editor_free(gpointer data)
{
  StopsEditor *editor = data;
  g_object_unref(editor->port);
  g_free(editor);
}

static struct GraphStop *
selected_stop(StopsEditor *editor)
{
  return &editor->stops.at[editor->selected];
}

static void
fill_controls(StopsEditor *editor)
{
  const struct GraphStop *stop = selected_stop(editor);
  editor->is_filling = TRUE;
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(editor->place), stop->place);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(editor->value), stop->parts[0]);
  if (editor->color)
    g_object_set(editor->color, "rgba",
                 &(GdkRGBA){(float)stop->parts[0], (float)stop->parts[1], (float)stop->parts[2],
                            (float)stop->parts[3]},
                 NULL);
  editor->is_filling = FALSE;
  gtk_widget_set_sensitive(editor->add, editor->stops.count < GRAPH_MOST_STOPS);
  gtk_widget_set_sensitive(editor->remove, editor->stops.count > 2);
  g_autofree char *description =
      g_strdup_printf(_("Stop %d of %d"), editor->selected + 1, editor->stops.count);
  gtk_accessible_update_property(GTK_ACCESSIBLE(editor->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  gtk_widget_queue_draw(editor->area);
}

static void
commit(StopsEditor *editor)
{
  GraphChange change = {0};
  Inlet inlet = sheen_port_inlet(sheen_graph_port_get_place(editor->port));
  gtk_widget_queue_draw(editor->area);
  if (gtk_widget_get_root(GTK_WIDGET(editor->port)))
    sheen_graph_model_commit(editor->model, &change,
                             graph_set_stops(editor->model->graph, inlet, &editor->stops, &change));
}

/* The selected stop stays selected as it passes others. */
static void
move_stop(StopsEditor *editor, double place)
{
  struct GraphStop *stops = editor->stops.at, moved = stops[editor->selected];
  int at = editor->selected;
  moved.place = round(CLAMP(place, 0, 1) * 100) / 100;
  for (; at > 0 && stops[at - 1].place > moved.place; at--)
    stops[at] = stops[at - 1];
  for (; at + 1 < editor->stops.count && stops[at + 1].place < moved.place; at++)
    stops[at] = stops[at + 1];
  stops[editor->selected = at] = moved;
}

/* It starts with the value that the ramp has there. */
static void
add_stop(StopsEditor *editor, double place)
{
  GraphStops *stops = &editor->stops;
  int after = 0;
  while (after < stops->count && stops->at[after].place < place)
    after++;
  struct GraphStop from = stops->at[MAX(after - 1, 0)],
                   to = stops->at[MIN(after, stops->count - 1)];
  double share = to.place > from.place ? (place - from.place) / (to.place - from.place) : 0;
  editor->selected = stops->count++;
  for (int i = 0; i < 4; i++)
    selected_stop(editor)->parts[i] =
        round(adw_lerp(from.parts[i], to.parts[i], share) * 1000) / 1000;
  move_stop(editor, place);
}

static GraphBox
plot_of(StopsEditor *editor)
{
  return (GraphBox){INSET, editor->stops.is_color ? 2 : INSET,
                    gtk_widget_get_width(editor->area) - 2 * INSET,
                    gtk_widget_get_height(editor->area) - 2 * INSET};
}

static GraphPoint
handle_of(StopsEditor *editor, int stop)
{
  GraphBox plot = plot_of(editor);
  double low, high;
  sheen_curve_bounds(&editor->stops, &low, &high);
  double depth =
      editor->stops.is_color ? 1.1 : (high - editor->stops.at[stop].parts[0]) / (high - low);
  return (GraphPoint){plot.x + editor->stops.at[stop].place * plot.width,
                      plot.y + depth * plot.height};
}

static void
draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  StopsEditor *editor = data;
  const GraphColors *colors = sheen_graph_colors();
  sheen_draw_stops(cr, &editor->stops, plot_of(editor));
  for (int i = 0; i < editor->stops.count; i++) {
    GraphPoint at = handle_of(editor, i);
    const double *parts = editor->stops.at[i].parts;
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, editor->stops.is_color ? 7 : 5, 0, 2 * G_PI);
    sheen_ink(cr,
              editor->stops.is_color
                  ? (GdkRGBA){(float)parts[0], (float)parts[1], (float)parts[2], 1}
                  : colors->card,
              1);
    cairo_fill_preserve(cr);
    sheen_ink(cr, i == editor->selected ? colors->accent : colors->faint, 1);
    cairo_set_line_width(cr, i == editor->selected ? 3.5 : 1.5);
    cairo_stroke(cr);
  }
}

static void
drag_to(StopsEditor *editor, double x, double y)
{
  GraphBox plot = plot_of(editor);
  double low, high;
  sheen_curve_bounds(&editor->stops, &low, &high);
  if (!editor->stops.is_color)
    selected_stop(editor)->parts[0] =
        round(adw_lerp(high, low, CLAMP((y - plot.y) / plot.height, 0, 1)) * 100) / 100;
  move_stop(editor, (x - plot.x) / plot.width);
  fill_controls(editor);
  commit(editor);
}

static void
on_drag_begin(StopsEditor *editor, double x, double y)
{
  double least = INFINITY;
  for (int i = 0; i < editor->stops.count; i++) {
    GraphPoint at = handle_of(editor, i);
    double distance = hypot(at.x - x, editor->stops.is_color ? 0 : at.y - y);
    editor->selected = distance < least ? i : editor->selected;
    least = MIN(least, distance);
  }
  gtk_widget_grab_focus(editor->area);
  if (least > HANDLE_REACH && editor->stops.count < GRAPH_MOST_STOPS) {
    add_stop(editor, (x - INSET) / plot_of(editor).width);
    drag_to(editor, x, y);
  }
  fill_controls(editor);
}

static void
on_drag_update(StopsEditor *editor, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;
  gtk_gesture_drag_get_start_point(gesture, &x, &y);
  if (dx != 0 || dy != 0)
    drag_to(editor, x + dx, y + dy);
}

static void
on_add(StopsEditor *editor)
{
  const struct GraphStop *stop = selected_stop(editor);
  const struct GraphStop *other =
      editor->selected + 1 < editor->stops.count ? stop + 1 : stop - (editor->selected > 0);
  if (editor->stops.count == GRAPH_MOST_STOPS)
    return;
  add_stop(editor, (stop->place + other->place) / 2);
  fill_controls(editor);
  commit(editor);
}

static void
on_remove(StopsEditor *editor)
{
  GraphStops *stops = &editor->stops;
  if (stops->count <= 2)
    return;
  for (int i = editor->selected; i + 1 < stops->count; i++)
    stops->at[i] = stops->at[i + 1];
  stops->count--;
  editor->selected = MIN(editor->selected, stops->count - 1);
  fill_controls(editor);
  commit(editor);
}

static gboolean
on_key(StopsEditor *editor, guint key)
{
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    editor->selected =
        CLAMP(editor->selected + (key == GDK_KEY_Left ? -1 : 1), 0, editor->stops.count - 1);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    on_remove(editor);
  else if (key == GDK_KEY_Insert || key == GDK_KEY_a)
    on_add(editor);
  else
    return FALSE;
  fill_controls(editor);
  return TRUE;
}

static void
on_control_changed(StopsEditor *editor)
{
  if (editor->is_filling)
    return;
  if (editor->color)
    sheen_color_editor_get(editor->color, selected_stop(editor)->parts);
  else
    selected_stop(editor)->parts[0] = gtk_spin_button_get_value(GTK_SPIN_BUTTON(editor->value));
  move_stop(editor, gtk_spin_button_get_value(GTK_SPIN_BUTTON(editor->place)));
  commit(editor);
}

static void
on_preset(StopsEditor *editor, GObject *button)
{
  editor->stops = stops_of(g_object_get_data(button, "preset"));
  editor->selected = 0;
  fill_controls(editor);
  commit(editor);
}

static void
draw_preset(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer preset)
{
  GraphStops stops = stops_of(preset);
  sheen_draw_stops(cr, &stops, (GraphBox){1, 1, width - 2, height - 2});
}

static void
add_presets(StopsEditor *editor, GtkBox *box)
{
  for (const struct Preset *preset = presets; preset < presets + G_N_ELEMENTS(presets); preset++) {
    if (preset->is_color != editor->stops.is_color)
      continue;
    GtkWidget *sample =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", preset->is_color ? 18 : 30, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", sample, "has-frame", FALSE,
                                     "tooltip-text", _(preset->title), NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_preset, (gpointer)preset, NULL);
    sheen_set_name(sample, _(preset->title));
    sheen_set_name(button, _(preset->title));
    g_object_set_data(G_OBJECT(button), "preset", (gpointer)preset);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_preset), editor);
    gtk_box_append(box, button);
  }
}

void
sheen_graph_ask_stops(SheenGraphCanvas *self, SheenGraphPort *port)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/sheenbasic/Sheen/graph/stops.ui");
  GObject *box = gtk_builder_get_object(builder, "editor"),
          *drag = gtk_builder_get_object(builder, "drag");
  StopsEditor *editor = g_new(StopsEditor, 1);
  *editor =
      (StopsEditor){self->model,
                    g_object_ref(port),
                    graph_input_stops(graph_input(
                        self->model->graph, sheen_port_inlet(sheen_graph_port_get_place(port)))),
                    .area = GTK_WIDGET(gtk_builder_get_object(builder, "area")),
                    .place = GTK_WIDGET(gtk_builder_get_object(builder, "place")),
                    .value = GTK_WIDGET(gtk_builder_get_object(builder, "value")),
                    .add = GTK_WIDGET(gtk_builder_get_object(builder, "add")),
                    .remove = GTK_WIDGET(gtk_builder_get_object(builder, "remove"))};
  g_object_set_data_full(box, "editor", editor, editor_free);
  gboolean is_color = editor->stops.is_color;
  gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(editor->area),
                                      is_color ? GRADIENT_HEIGHT : CURVE_HEIGHT);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(editor->area), draw, editor, NULL);
  gtk_widget_set_visible(editor->value, !is_color);
  add_presets(editor, GTK_BOX(gtk_builder_get_object(builder, "presets")));
  if (is_color) {
    editor->color = sheen_color_editor_new(selected_stop(editor)->parts, TRUE);
    gtk_box_append(GTK_BOX(box), editor->color);
    g_signal_connect_swapped(editor->color, "notify::rgba", G_CALLBACK(on_control_changed), editor);
  }
  fill_controls(editor);

  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), editor);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), editor);
  g_signal_connect_swapped(gtk_builder_get_object(builder, "keys"), "key-pressed",
                           G_CALLBACK(on_key), editor);
  g_signal_connect_swapped(editor->place, "value-changed", G_CALLBACK(on_control_changed), editor);
  g_signal_connect_swapped(editor->value, "value-changed", G_CALLBACK(on_control_changed), editor);
  g_signal_connect_swapped(editor->add, "clicked", G_CALLBACK(on_add), editor);
  g_signal_connect_swapped(editor->remove, "clicked", G_CALLBACK(on_remove), editor);
  sheen_graph_pop_up_editor(self, GTK_WIDGET(box), port);
}
