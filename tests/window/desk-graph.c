#include "tests/window/desk-graph.h"

#include <math.h>

#include "ui/graph/canvas.h"
#include "ui/graph/card.h"

static int gestures;

GtkWidget *
desk_canvas(void)
{
  return desk_find_type(SHEEN_TYPE_GRAPH_CANVAS);
}

void
desk_open_graph(const char *text)
{
  desk_open_text(text);
  desk_put_cursor_after("WHEN DRAWING");
  desk_press("<Control>g");
  DESK_WAIT(sheen_graph_canvas_is_idle(desk_canvas()));
  gestures = 0;
}

int
desk_count_gestures(void)
{
  return gestures;
}

gboolean
desk_has_keyboard(const char *node)
{
  return gtk_widget_get_focus_child(desk_canvas()) == desk_find(node);
}

graphene_point_t
desk_place_of(const char *name)
{
  graphene_point_t place;
  g_assert_true(
      gtk_widget_compute_point(desk_find(name), desk_canvas(), graphene_point_zero(), &place));
  return place;
}

static void
let_go(void)
{
  desk_button(1, FALSE);
  gestures++;
}

void
desk_point_at_port(const char *name)
{
  GtkWidget *port = desk_find(name);
  desk_move(port, g_str_has_prefix(name, "Input") ? 9 : gtk_widget_get_width(port) - 9,
            gtk_widget_get_height(port) / 2.0);
}

void
desk_start_wire(const char *from)
{
  desk_point_at_port(from);
  desk_button(1, TRUE);
  desk_move(desk_canvas(), 4, 4);
}

void
desk_wire(const char *from, const char *to)
{
  desk_start_wire(from);
  desk_point_at_port(to);
  let_go();
}

static void
choose(const char *words)
{
  desk_find("Search Nodes");
  desk_type(words);
  desk_press("Return");
  gestures++;
  DESK_WAIT(sheen_graph_canvas_is_idle(desk_canvas()));
}

void
desk_add_node(const char *words)
{
  desk_click("Add Node");
  gestures++;
  choose(words);
}

static gboolean
is_open_ground(double x, double y)
{
  return gtk_widget_pick(gtk_widget_get_parent(desk_canvas()), x, y, GTK_PICK_DEFAULT) ==
         desk_canvas();
}

void
desk_grow(const char *port, const char *words)
{
  graphene_point_t at = desk_place_of(port);
  gboolean is_input = g_str_has_prefix(port, "Input");
  double x = CLAMP(at.x + (is_input ? -50.0 : 60.0), 4, gtk_widget_get_width(desk_canvas()) - 4),
         y = at.y;

  while (y > 0 && !is_open_ground(x, y))
    y -= 10;
  desk_start_wire(port);
  desk_move(desk_canvas(), x, MAX(y, 2));
  let_go();
  choose(words);
}

void
desk_insert(const char *input, const char *words)
{
  GtkWidget *port = desk_find(input);

  desk_double_click_at(port, -2, gtk_widget_get_height(port) / 2.0);
  gestures++;
  choose(words);
}

void
desk_click_node(const char *name)
{
  desk_click_at(desk_find(name), 30, 12);
  gestures++;
}

void
desk_use_menu(const char *name, const char *item)
{
  GtkWidget *widget = desk_find(name);

  desk_move(widget, gtk_widget_get_width(widget) / 2.0, 10);
  desk_button(3, TRUE);
  desk_button(3, FALSE);
  desk_click(item);
  gestures += 2;
}

void
desk_slide(const char *name, double value)
{
  SheenGraphPort *port = SHEEN_GRAPH_PORT(desk_find(name));
  for (int drags = 0; fabs(sheen_graph_port_get_value(port) - value) > 1e-9; drags++) {
    g_assert_cmpint(drags, <, 8);
    SliderRange range = sheen_graph_port_get_range(port);
    double pixels = (value - sheen_graph_port_get_value(port)) / (range.to - range.from) * 200;
    graphene_point_t start;
    g_assert_true(gtk_widget_compute_point(
        GTK_WIDGET(port), desk_canvas(),
        &GRAPHENE_POINT_INIT((float)gtk_widget_get_width(GTK_WIDGET(port)) - 10, 10), &start));
    double x = floorf(start.x), y = floorf(start.y);
    desk_move(desk_canvas(), x, y);
    desk_button(1, TRUE);
    desk_move(desk_canvas(), x, y + 6);
    desk_move(desk_canvas(), x + round(CLAMP(pixels, -x, 400)), y + 6);
    let_go();
  }
}

static GBytes *
capture(void)
{
  Picture *picture = desk_capture();
  GBytes *pixels = g_bytes_new(picture->pixels, picture_bytes(picture));
  picture_unref(picture);
  return pixels;
}

void
desk_expect_picture_of(const char *typed)
{
  sheen_run_set_paused(sheen_session_get_preview(desk_session()), TRUE);
  desk_settle();
  g_autoptr(GBytes) built = capture();
  sheen_document_replace_all(sheen_session_get_document(desk_session()), typed);
  g_assert_false(program_has_errors(sheen_session_get_program(desk_session())));
  DESK_WAIT(sheen_session_get_report(desk_session())->program ==
            sheen_session_get_program(desk_session()));
  g_autoptr(GBytes) expected = capture();

  gsize size, differing = 0;
  const guchar *a = g_bytes_get_data(built, &size), *b = g_bytes_get_data(expected, NULL);
  for (gsize i = 0; i < size; i++)
    differing += abs(a[i] - b[i]) > 1;
  g_assert_cmpuint(differing, ==, 0);
}
