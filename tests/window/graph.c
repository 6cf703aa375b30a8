/* Shaders are built in the graph by mouse and by keyboard, and their pictures compared. */
#include <math.h>

#include "tests/window/desk.h"
#include "ui/graph/canvas.h"

#define HEAD "SHADER \"fx\"\n"
#define STRIPES                                                                                \
  "CLS #C86432\nFOR x = 0 TO 319 STEP 16\n    RECT (x, 0), (8, 240) !! color(#2080F0)\nNEXT\n" \
  "SET LAYER 0 !! shader(\"fx\")\nPAUSE\n"
#define PROGRAM(uses, lines) \
  HEAD uses "    WHEN DRAWING\n" lines "    END WHEN\nEND SHADER\n" STRIPES

static SheenGraphCanvas *
canvas(void)
{
  return SHEEN_GRAPH_CANVAS(desk_find_type(SHEEN_TYPE_GRAPH_CANVAS));
}

static void
open_graph(const char *text)
{
  desk_open_text(text);

  desk_put_cursor_after("WHEN DRAWING");
  desk_press("<Control>g");
  desk_settle();
}

static const char *
selected_title(void)
{
  const SheenGraphModel *model = canvas()->model;
  return model->selected == GRAPH_NONE ? "" : graph_node(model->graph, model->selected)->title;
}

/* Onto an input's dot, or else the middle of a widget. */
static void
point_at(const char *name)
{
  GtkWidget *widget = desk_find(name);
  desk_move(widget, g_str_has_prefix(name, "Input") ? 9 : gtk_widget_get_width(widget) - 9,
            gtk_widget_get_height(widget) / 2.0);
}

static void
start_wire(const char *from)
{
  point_at(from);
  desk_button(1, TRUE);
  desk_move(GTK_WIDGET(canvas()), 4, 4);
}

static void
wire(const char *from, const char *to)
{
  start_wire(from);
  point_at(to);
  desk_button(1, FALSE);
}

/* Scrolls the palette with the wheel until the row is in view, and clicks it. */
static void
choose(const char *title)
{
  GtkWidget *list = desk_find("Nodes to Add"), *row = gtk_widget_get_first_child(list);
  GtkWidget *scroller = gtk_widget_get_ancestor(list, GTK_TYPE_SCROLLED_WINDOW);
  while (!GTK_IS_LIST_BOX_ROW(row) ||
         !g_str_equal(((PaletteItem *)g_object_get_data(G_OBJECT(row), "item"))->title, title))
    row = gtk_widget_get_next_sibling(row);
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(row, list, &bounds));
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)),
                           bounds.origin.y - 40);
  desk_settle();
  desk_click_at(row, 20, 10);
  DESK_WAIT(!canvas()->popover);
}

/* Drags a wire from a port into the open, and picks the node for its other end. */
static void
grow(const char *port, const char *title)
{
  start_wire(port);
  desk_button(1, FALSE);
  choose(title);
}

/* Drags a slider until it shows the value, as a person does who watches the number. */
static void
slide(const char *name, double value)
{
  SheenGraphPort *port = SHEEN_GRAPH_PORT(desk_find(name));
  for (int drags = 0; fabs(sheen_graph_port_get_value(port) - value) > 1e-9; drags++) {
    g_assert_cmpint(drags, <, 8);
    SliderRange range = sheen_graph_port_get_range(port);
    double pixels = (value - sheen_graph_port_get_value(port)) / (range.to - range.from) * 200;
    graphene_point_t start;
    g_assert_true(gtk_widget_compute_point(
        GTK_WIDGET(port), GTK_WIDGET(canvas()),
        &GRAPHENE_POINT_INIT((float)gtk_widget_get_width(GTK_WIDGET(port)) - 10, 10), &start));
    double x = floorf(start.x), y = floorf(start.y);
    desk_move(GTK_WIDGET(canvas()), x, y);
    desk_button(1, TRUE);
    desk_move(GTK_WIDGET(canvas()), x, y + 6);
    desk_move(GTK_WIDGET(canvas()), x + round(CLAMP(pixels, -x, 400)), y + 6);
    desk_button(1, FALSE);
  }
}

static void
right_click(const char *name, const char *item)
{
  GtkWidget *widget = desk_find(name);
  desk_move(widget, gtk_widget_get_width(widget) / 2.0, 10);
  desk_button(3, TRUE);
  desk_button(3, FALSE);
  desk_click(item);
}

static GBytes *
capture(void)
{
  Picture *picture = desk_capture();
  GBytes *pixels = g_bytes_new(picture->pixels, picture_bytes(picture));
  picture_unref(picture);
  return pixels;
}

/* The picture must be that of the same effect as a person typed it, at the same moment. */
static void
expect_picture_of(const char *typed)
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

static void
test_sepia_by_mouse(void)
{
  open_graph(PROGRAM("", ""));
  grow("Output of IMAGE", "Brightness");
  grow("Output of gray", "Tint");
  slide("Input b.x of tinted", 1.2);
  slide("Input b.z of tinted", 0.8);
  grow("Output of tinted", "With Alpha");
  wire("Output of paint", "Input color of SET COLOR");
  g_assert_cmpstr(desk_text(), ==,
                  PROGRAM("", "        gray = DOT(IMAGE.rgb, (0.3, 0.59, 0.11))\n"
                              "        tinted = gray * (1.2, 1, 0.8)\n"
                              "        SET COLOR = RGBA(tinted, IMAGE.a)\n"));

  /* #C86432 has a brightness of 124.5. */
  DESK_WAIT((desk_game_pixel(12, 100) | 0x000100) == 0x957D64);
  GtkWidget *result = desk_find("Node SET COLOR");
  DESK_WAIT(desk_pixel(result, 50, 60) >> 16 > (desk_pixel(result, 50, 60) & 0xFF) + 30);
  desk_assert_all_named();
  expect_picture_of(PROGRAM("", "light = IMAGE.r * 0.3 + IMAGE.g * 0.59 + IMAGE.b * 0.11\n"
                                "SET COLOR = RGBA(light * 1.2, light, light * 0.8, IMAGE.a)\n"));
}

static void
add(const char *title)
{
  desk_click("Add Node");
  choose(title);
}

static void
test_underwater_by_mouse(void)
{
  open_graph(PROGRAM("", ""));
  add("UV");
  grow("Output y of UV", "Multiply");
  slide("Input b of scaled", 20);
  right_click("Input b of scaled", "Turn into a Parameter…");
  desk_click("Create");
  add("TIME");
  grow("Output of TIME", "Multiply");
  slide("Input b of scaled2", 3);
  grow("Output of scaled", "Add");
  wire("Output of scaled2", "Input b of sum");
  grow("Output of sum", "SIN");
  grow("Output of wave", "Multiply");
  slide("Input b of scaled", 2);
  grow("Output of scaled", "PX");
  grow("Output of UV", "Add");
  wire("Output of offset", "Input b of sum");
  grow("Output of sum", "OWNTEXTURE");
  grow("Output of pixel", "Wash");
  slide("Input green of RGBA", 0.3);
  slide("Input blue of RGBA", 0.6);
  slide("Input amount of mixed", 0.25);
  wire("Output of mixed", "Input color of SET COLOR");
  g_assert_cmpstr(
      desk_text(), ==,
      PROGRAM(
          "    USE NUMBER amount DEFAULT 20\n",
          "        scaled = SIN(UV.y * amount + TIME * 3) * 2\n"
          "        SET COLOR = MIX(OWNTEXTURE(UV + PX(scaled, 0)), RGBA(0, 0.3, 0.6, IMAGE.a), 0.25)\n"));
  expect_picture_of(
      PROGRAM("", "sway = 2 * SIN(UV.y * 20 + TIME * 3)\n"
                  "SET COLOR = MIX(OWNTEXTURE(UV + PX(sway, 0)), RGB(0, 0.3, 0.6), 0.25)\n"));
}

static const char stripes[] = PROGRAM(
    "", "        ' Across.\n        x = UV.x * 4 ' four\n        SET COLOR = RGB(x, 0, 0)\n");

static void
test_refusals_and_undo(void)
{
  open_graph(stripes);
  start_wire("Output of UV");
  point_at("Input green of RGB");
  g_assert_true(desk_shows("This takes a number, but the wire carries a pair"));
  desk_button(1, FALSE);
  wire("Output r of RGB", "Input b of x");
  g_assert_true(desk_shows("This would make a circle"));
  g_assert_cmpstr(desk_text(), ==, stripes);

  slide("Input green of RGB", 0.5);
  wire("Input red of RGB", "Input blue of RGB");
  g_assert_nonnull(strstr(desk_text(), "RGB(0, 0.5, x)"));

  add("FRACT");
  GtkWidget *card = desk_find("Node fraction");
  desk_move(card, 40, 50);
  desk_button(1, TRUE);
  desk_move(desk_find("Input blue of RGB"), 3, 10);
  desk_button(1, FALSE);
  g_assert_nonnull(strstr(desk_text(), "RGB(0, 0.5, FRACT(x))"));

  for (int i = 0; i < 4; i++)
    desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, stripes);
}

static void
test_keyboard(void)
{
  open_graph(stripes);
  desk_press("Left");
  desk_press("Left");
  desk_press("Left");
  g_assert_cmpstr(selected_title(), ==, "x");
  desk_type("rbands\n");
  desk_press("Tab");
  desk_press("Tab");
  desk_press("Right");
  desk_type("pcount\n");
  g_assert_cmpstr(selected_title(), ==, "count");

  /* From the output of `bands` to the second input of RGB. */
  desk_press("Right");
  for (int i = 0; i < 3; i++)
    desk_press("Tab");
  desk_press("Return");
  desk_press("Right");
  desk_press("Tab");
  desk_press("Tab");
  desk_press("Return");
  desk_type("afract\n");
  desk_press("Right");
  desk_press("Tab");
  desk_press("Delete");
  g_assert_cmpstr(
      desk_text(), ==,
      PROGRAM(
          "    USE NUMBER count DEFAULT 4.1\n",
          "        ' Across.\n        bands = UV.x * count ' four\n        SET COLOR = RGB(0, FRACT(bands), 0)\n"));
  desk_press("<Control>g");
  g_assert_null(desk_peek("Nodes"));
  g_assert_true(gtk_widget_has_focus(GTK_WIDGET(sheen_window_get_view(desk_window()))));
}

static bool
cursor_is_in_sight(void)
{
  GtkTextView *view = GTK_TEXT_VIEW(sheen_window_get_view(desk_window()));
  GdkRectangle visible, place;
  gtk_text_view_get_visible_rect(view, &visible);
  gtk_text_view_get_cursor_locations(view, NULL, &place, NULL);
  return gdk_rectangle_contains_point(&visible, place.x, place.y);
}

static void
test_cursor_stays_in_sight(void)
{
  open_graph("\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n" PROGRAM("", ""));
  DESK_WAIT(cursor_is_in_sight());
}

static void
test_follows_the_code(void)
{
  open_graph(
      PROGRAM("", "        x = SIN(UV.x * 9) + 1\n        IF x > 1 THEN SET COLOR = IMAGE / 2\n"));
  desk_put_cursor_after("UV.x");
  g_assert_cmpstr(selected_title(), ==, "x");
  desk_click("Open x");
  desk_click_at(desk_find("Node SIN"), 40, 50);
  SheenDocument *document = sheen_session_get_document(desk_session());
  g_assert_true(g_str_has_prefix(desk_text() + sheen_document_get_cursor(document), "SIN("));

  desk_put_cursor_after("+ 1");
  desk_type(" +");
  g_assert_true(desk_shows("The graph waits for line 3 of main.bas"));
  desk_type(" TIME ");
  desk_find("Node TIME");

  desk_click("Edit IF as Text");
  desk_press("<Control>End");
  desk_type(" ELSE nope");
  desk_click("Apply");
  g_assert_null(strstr(desk_text(), "nope"));
  desk_click("Code");
  desk_press("<Control>End");
  desk_type(" = 1");
  desk_press("<Control>Return");
  g_assert_nonnull(strstr(desk_text(), "IMAGE / 2 ELSE nope = 1\n"));
}

static void
test_colors_and_looking_about(void)
{
  open_graph(PROGRAM("", "        SET COLOR = IMAGE * #FFFFFF\n"));
  GtkWidget *widget = GTK_WIDGET(canvas());
  desk_click("Input b of Multiply");
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(desk_find_type(GTK_TYPE_COLOR_CHOOSER_WIDGET)),
                             &(GdkRGBA){1, 0, 0, 1});
  desk_press("Escape");
  g_assert_nonnull(strstr(desk_text(), "IMAGE * #FF0000\n"));
  DESK_WAIT(desk_game_pixel(12, 100) == 0xC80000);

  Camera fitted = canvas()->camera;
  desk_drag(widget, 200, 20, 230, 60);
  g_assert_null(canvas()->popover);
  g_assert_cmpfloat_with_epsilon(canvas()->camera.x, fitted.x + 30, 0.5);
  g_assert_cmpfloat_with_epsilon(canvas()->camera.y, fitted.y + 40, 0.5);
  desk_button(4, TRUE);
  desk_button(4, FALSE);
  g_assert_cmpfloat(canvas()->camera.zoom, >, fitted.zoom);
  desk_click("Fit the Graph");
  g_assert_true(canvas()->camera.x == fitted.x && canvas()->camera.zoom == fitted.zoom);

  desk_double_click_at(desk_find("Node Multiply"), 30, 12);
  desk_type("red\n");
  g_assert_nonnull(strstr(desk_text(), "red = IMAGE * #FF0000\n        SET COLOR = red\n"));
  desk_click("Graph Menu");
  desk_click("Beside the Code");
  g_assert_cmpint(gtk_widget_get_height(widget), >, gtk_widget_get_width(widget));
  desk_find("Node red");
}

static void
test_opening_under_the_pointer(void)
{
  g_autofree char *lines = g_strnfill(60, '\n');
  GtkWidget *view = GTK_WIDGET(sheen_window_get_view(desk_open_text(lines)));
  int height = gtk_widget_get_height(view);
  desk_move(view, 12, height - 20);
  desk_press("<Control>g");
  g_assert_cmpint(gtk_widget_get_height(view), <, height - 20);
}

static void
test_first_shader(void)
{
  desk_open_text("CLS #FF0000");
  desk_click("Graph");
  desk_click("New Shader");
  desk_find("Node IMAGE");
  g_assert_cmpstr(selected_title(), ==, "SET COLOR");
  grow("Output b of IMAGE", "RGB");
  wire("Output of solid", "Input color of SET COLOR");
  DESK_WAIT(desk_game_pixel(10, 10) == 0x008000 || desk_game_pixel(10, 10) == 0x007F00);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/graph/sepia-by-mouse", test_sepia_by_mouse);
  if (g_test_thorough())
    desk_add("/graph/underwater-by-mouse", test_underwater_by_mouse);
  desk_add("/graph/refusals-and-undo", test_refusals_and_undo);
  desk_add("/graph/keyboard", test_keyboard);
  desk_add("/graph/cursor-stays-in-sight", test_cursor_stays_in_sight);
  desk_add("/graph/follows-the-code", test_follows_the_code);
  desk_add("/graph/colors-and-looking-about", test_colors_and_looking_about);
  desk_add("/graph/opening-under-the-pointer", test_opening_under_the_pointer);
  desk_add("/graph/first-shader", test_first_shader);
  return desk_run();
}
