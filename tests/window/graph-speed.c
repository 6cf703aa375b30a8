/* How many frames a second the window draws with a graph of 200 nodes open, at rest and panned. */
#include <math.h>

#include "tests/window/desk-graph.h"
#include "ui/graph/canvas.h"

enum { SECONDS = 3, LINES = 200, ROWS = 10 };

static gboolean
count_frame(GtkWidget *canvas, GdkFrameClock *clock, gpointer frames)
{
  ++*(int *)frames;
  return G_SOURCE_CONTINUE;
}

static gboolean
pan(GtkWidget *canvas, GdkFrameClock *clock, gpointer unused)
{
  double phase = (double)gdk_frame_clock_get_frame_time(clock) / G_USEC_PER_SEC * 4;
  sheen_graph_canvas_pan(SHEEN_GRAPH_CANVAS(canvas), round(12 * cos(phase)), round(4 * sin(phase)));
  return G_SOURCE_CONTINUE;
}

static void
measure(const char *title, gboolean pans)
{
  GtkWidget *canvas = desk_canvas();
  int frames = 0;
  guint counting = gtk_widget_add_tick_callback(canvas, count_frame, &frames, NULL);
  guint panning = pans ? gtk_widget_add_tick_callback(canvas, pan, NULL, NULL) : 0;
  for (gint64 end = g_get_monotonic_time() + SECONDS * G_TIME_SPAN_SECOND;
       g_get_monotonic_time() < end;)
    g_main_context_iteration(NULL, TRUE);
  gtk_widget_remove_tick_callback(canvas, counting);
  if (pans)
    gtk_widget_remove_tick_callback(canvas, panning);
  g_test_message("%s: %.1f frames a second", title, (double)frames / SECONDS);
}

static void
time_graph(void)
{
  g_autoptr(GString) lines = g_string_new(NULL);
  for (int i = 0; i < LINES; i++)
    if (i < ROWS)
      g_string_append_printf(lines, "v%d = UV.x * %d\n", i, i + 1);
    else
      g_string_append_printf(lines, "v%d = MIX(v%d, v%d, 0.5)\n", i, i - ROWS,
                             i - ROWS + (i % ROWS ? -1 : 1));
  g_autofree char *text =
      g_strdup_printf(GRAPH_PROGRAM("", "%sSET COLOR = v%d\n"), lines->str, LINES - 1);
  desk_open_graph(text);
  measure("at rest", FALSE);
  measure("panning", TRUE);
  desk_click("Fit the Graph");
  measure("panning, all in sight", TRUE);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/graph-speed", time_graph);
  return desk_run();
}
