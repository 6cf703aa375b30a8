/* The graph's popovers are made anew for each opening, and must leave nothing behind. The argument
 * is how often each is opened. */
#include <malloc.h>

#include "tests/window/desk-graph.h"
#include "ui/graph/canvas.h"

/* What caches and the allocator vary by. */
enum { HEAP_SLACK = 384 << 10, WARMING_OPENINGS = 10, ICONS_THAT_GTK_KEEPS = 100 };

static int openings = 200;

static gsize
measure_heap(void)
{
  desk_forget_strings();
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/* As happens while the rest of the window is used. */
static void
crowd_out_icons(void)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display(gdk_display_get_default());
  for (int i = 0; i < ICONS_THAT_GTK_KEEPS; i++)
    g_object_unref(gtk_icon_theme_lookup_icon(theme, i % 2 ? "go-up-symbolic" : "go-down-symbolic",
                                              NULL, 16, 1, GTK_TEXT_DIR_NONE, 0));
}

static gboolean
are_pictures_drawn(GtkWidget *widget)
{
  if (GTK_IS_PICTURE(widget))
    return gtk_picture_get_paintable(GTK_PICTURE(widget)) != NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (!are_pictures_drawn(child))
      return FALSE;
  return TRUE;
}

/* The node list draws its pictures while it is open, and keeps them. */
static void
open_often(const char *widget, const char *key, int times)
{
  for (int i = 0; i < times; i++) {
    gtk_widget_grab_focus(desk_find(widget));
    desk_press(key);
    g_assert_false(sheen_graph_canvas_is_idle(desk_canvas()));
    DESK_WAIT(are_pictures_drawn(desk_canvas()));
    desk_press("Escape");
    crowd_out_icons();
  }
}

static void
test_openings(void)
{
  static const struct {
    const char *what, *widget, *key;
  } popovers[] = {
      {"node list", "Node ramp", "a"},
      {"menu", "Node ramp", "Menu"},
      {"text", "Node ramp", "e"},
      {"stops", "Input gradient of ramp", "Return"},
  };
  desk_open_graph(GRAPH_PROGRAM("    USE NUMBER heat DEFAULT 0.5\n",
                                "        ramp = RAMP(heat, [#000000, #FFFFFF], [0, 1])\n"
                                "        SET COLOR = ramp\n"));
  sheen_run_set_paused(sheen_session_get_preview(desk_session()), TRUE);
  desk_click_node("Node ramp");

  for (size_t i = 0; i < G_N_ELEMENTS(popovers); i++) {
    open_often(popovers[i].widget, popovers[i].key, WARMING_OPENINGS);
    gsize before = measure_heap();
    open_often(popovers[i].widget, popovers[i].key, openings);
    gsize after = measure_heap();
    g_test_message("%s: heap %zu KiB, and %zu KiB after %d openings", popovers[i].what,
                   before >> 10, after >> 10, openings);
    g_assert_cmpuint(after, <=, before + HEAP_SLACK);
  }
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  openings = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : openings;
  desk_add("/graph/openings", test_openings);
  return desk_run();
}
