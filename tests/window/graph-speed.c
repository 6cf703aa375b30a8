/* How many frames a second the window draws with a shader's graph open, and how often a moving
 * thumbnail is renewed; first at rest, and then while the graph is panned.
 *
 *   run-graph-speed FILE */
#include <math.h>

#include "tests/window/desk.h"
#include "ui/graph/canvas.h"

enum { SECONDS = 3 };

static char *path;

typedef struct {
  SheenGraphCanvas *canvas;
  int frames, thumbnails, width;
  gboolean pans;
} Count;

static void
on_frame(Count *count)
{
  count->frames++;
  if (!count->pans)
    return;
  Camera camera = count->canvas->camera;
  camera.x += round(4 * cos(count->frames / 10.0));
  sheen_graph_canvas_look(count->canvas, camera, FALSE);
}

static void
on_painted(Count *count, int node, const Thumbnail *thumbnail, int width)
{
  count->thumbnails += node == graph_result(count->canvas->model->graph);
  count->width = width;
}

static gboolean
set_flag(gpointer flag)
{
  return !(*(gboolean *)flag = TRUE);
}

static void
measure(const char *title, SheenGraphCanvas *canvas, gboolean pans)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(desk_window()));
  Count count = {canvas, .pans = pans};
  gboolean is_over = FALSE;
  gulong frames = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_frame), &count);
  gulong thumbnails =
      canvas ? g_signal_connect_swapped(canvas->painter, "painted", G_CALLBACK(on_painted), &count)
             : 0;
  g_timeout_add(SECONDS * 1000, set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration(NULL, TRUE);
  g_signal_handler_disconnect(clock, frames);
  if (canvas)
    g_signal_handler_disconnect(canvas->painter, thumbnails);
  g_test_message("%s: %.1f frames a second, %.1f thumbnails a second, %d pixels wide", title,
                 (double)count.frames / SECONDS, (double)count.thumbnails / SECONDS, count.width);
}

static void
copy_folder(void)
{
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
  for (const char *name; directory && (name = g_dir_read_name(directory));) {
    g_autoptr(GFile) from = g_file_new_build_filename(folder, name, NULL),
                     to = g_file_new_for_path(desk_path(name));
    g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL);
  }
}

static void
time_graph(void)
{
  g_autofree char *name = g_path_get_basename(path);
  copy_folder();
  desk_open(name);
  desk_put_cursor_after("WHEN DRAWING");
  measure("closed", NULL, FALSE);
  desk_press("<Control>g");
  SheenGraphCanvas *canvas = SHEEN_GRAPH_CANVAS(desk_find_type(SHEEN_TYPE_GRAPH_CANVAS));
  measure("open", canvas, FALSE);
  measure("panning", canvas, TRUE);
  desk_press("<Shift>o");
  measure("every expression open", canvas, FALSE);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  if (argc != 2)
    g_error("name a program that has a shader");
  path = argv[1];
  desk_add("/graph-speed", time_graph);
  return desk_run();
}
