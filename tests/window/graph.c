/* Getting about the shader graph, and editing in it, by mouse and by keyboard. */
#include <math.h>

#include "tests/window/desk-graph.h"

#define RESULT "Input color of SET COLOR"
#define assert_text_has(part) g_assert_nonnull(strstr(desk_text(), part))

static const char stripes[] = GRAPH_PROGRAM(
    "", "        ' Across.\n        x = UV.x * 4 ' four\n\n        SET COLOR = RGB(x, 0, 0)\n");

static void
undo_to(const char *text, int steps)
{
  for (int i = 0; i < steps; i++) {
    g_assert_cmpstr(desk_text(), !=, text);
    desk_press("<Control>z");
  }
  g_assert_cmpstr(desk_text(), ==, text);
}

static void
test_refusals_and_undo(void)
{
  desk_open_graph(stripes);
  desk_start_wire("Output of UV");
  desk_point_at_port("Input green of RGB");
  g_assert_true(desk_shows("The wire carries more numbers than this takes"));
  desk_button(1, FALSE);
  desk_wire("Output r of RGB", "Input factor of x");
  g_assert_true(desk_shows("This would make a circle"));
  g_assert_cmpstr(desk_text(), ==, stripes);

  desk_slide("Input green of RGB", 0.5);
  desk_wire("Input red of RGB", "Input blue of RGB");
  assert_text_has("0.5, x)");

  desk_add_node("fract");
  desk_move(desk_find("Node fraction"), 40, 12);
  desk_button(1, TRUE);
  desk_move(desk_canvas(), 4, 4);
  desk_move(desk_find("Input blue of RGB"), -2, 10);
  desk_button(1, FALSE);
  assert_text_has("FRACT(x)");
  undo_to(stripes, 4);
}

static void
test_keyboard(void)
{
  desk_open_graph(stripes);
  desk_put_cursor_after("x = ");
  gtk_widget_grab_focus(desk_canvas());
  g_assert_true(desk_has_keyboard("Node x"));
  desk_type("rbands\n");
  while (!gtk_widget_has_focus(desk_find("Input factor of bands")))
    desk_press("Tab");
  desk_press("Right");
  desk_type("p");
  g_assert_true(desk_has_keyboard("Node factor"));

  desk_press("Right");
  while (!gtk_widget_has_focus(desk_find("Output of bands")))
    desk_press("Tab");
  desk_press("Return");
  desk_press("Right");
  while (!gtk_widget_has_focus(desk_find("Input green of RGB")))
    desk_press("Tab");
  desk_press("Return");
  desk_type("afract\n");
  assert_text_has("USE NUMBER factor DEFAULT 4.1");
  assert_text_has("bands = UV.x * factor ' four\n");
  assert_text_has("FRACT(bands)");
  desk_press("<Control>g");
  g_assert_null(desk_peek("Add Node"));
  g_assert_true(gtk_widget_has_focus(GTK_WIDGET(sheen_window_get_view(desk_window()))));
}

static char *
marked_text(void)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(sheen_session_get_document(desk_session()));
  GtkTextTag *tag =
      gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "sheen-graph-selection");
  GtkTextIter start, end;
  gtk_text_buffer_get_start_iter(buffer, &start);
  gtk_text_iter_forward_to_tag_toggle(&start, tag);
  end = start;
  gtk_text_iter_forward_to_tag_toggle(&end, tag);
  return gtk_text_iter_get_text(&start, &end);
}

static void
test_mark_follows_undo(void)
{
  desk_open_graph(stripes);
  desk_click_node("Node x");
  desk_type("rbands\n");
  undo_to(stripes, 1);
  g_autofree char *marked = marked_text();
  g_assert_cmpstr(marked, ==, "x = UV.x * 4");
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
  desk_open_graph("\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n" GRAPH_PROGRAM("", ""));
  DESK_WAIT(cursor_is_in_sight());
}

static void
test_follows_the_code(void)
{
  desk_open_graph(GRAPH_PROGRAM(
      "    FUNCTION half(c)\n        RETURN c / 2\n    END FUNCTION\n",
      "        x = SIN(UV.x * 9) + 1\n        IF x > 1 THEN SET COLOR = half(IMAGE)\n"));
  desk_click("Open x");
  desk_click_node("Node SIN");
  SheenDocument *document = sheen_session_get_document(desk_session());
  g_assert_true(g_str_has_prefix(desk_text() + sheen_document_get_cursor(document), "SIN("));

  desk_put_cursor_after("+ 1");
  desk_type(" +");
  g_assert_true(desk_shows("The graph waits for line 6 of main.bas"));
  desk_type(" TIME ");
  desk_find("Node TIME");

  desk_put_cursor_after("RETURN c");
  desk_find("Node c");
  g_assert_null(desk_peek("Node TIME"));
  desk_put_cursor_after("half(IM");
  desk_click("Go into half");
  desk_slide("Input divisor of Divide", 4);
  assert_text_has("RETURN c / 4\n");
  desk_press("Escape");
  desk_press("u");
  desk_find("Node TIME");

  desk_click("Go into half");
  sheen_document_replace_all(document, "CLS\n");
  DESK_WAIT(desk_shows("No Shader Yet"));
}

static void
test_frames(void)
{
  static const char empty[] = GRAPH_PROGRAM("", "        SET COLOR = IMAGE\n");
  desk_open_graph(empty);
  desk_add_node("if");
  desk_click("Fit the Graph");
  DESK_WAIT(desk_game_pixel(12, 100) == 0xC86432 && desk_game_pixel(316, 100) == 0x3584E4);
  desk_assert_all_named();

  desk_click("Fold IF");
  desk_find("Unfold IF UV.x < 0.5");
  g_assert_null(desk_peek("Frame ELSE"));
  undo_to(empty, 1);
}

static void
test_bulk_edits(void)
{
  static const char text[] = GRAPH_PROGRAM(
      "", "        wave = SIN(UV.x)\n        high = ABS(wave)\n        SET COLOR = high\n");
  desk_open_graph(text);
  graphene_point_t from = desk_place_of("Node wave"), to = desk_place_of("Node high");
  desk_drag(desk_canvas(), from.x + 30, fminf(from.y, to.y) - 20, to.x + 30,
            fmaxf(from.y, to.y) + 20);
  desk_press("<Control>c");
  desk_press("<Control>v");
  assert_text_has("high2 = ABS(wave2)\n");
  desk_press("Delete");
  g_assert_cmpstr(desk_text(), ==, text);

  desk_click_node("Node wave");
  desk_hold("Shift_L", TRUE);
  desk_click_node("Node high");
  desk_hold("Shift_L", FALSE);
  desk_press("<Control>c");
  desk_press("g");
  assert_text_has("END FUNCTION\n");
  desk_click("Add Node");
  desk_find("Category This Shader");
  desk_press("Escape");
  undo_to(text, 1);

  desk_put_cursor_after("PAUSE\n");
  desk_press("<Control>v");
  assert_text_has("PAUSE\nwave = SIN(UV.x)\nhigh = ABS(wave)\n");
}

static void
test_nodes_stay_put(void)
{
  desk_open_graph(stripes);
  desk_drag(desk_find("Node RGB"), 40, 12, 50, 72);
  graphene_point_t moved = desk_place_of("Node RGB"), other = desk_place_of("Node UV");
  desk_add_node("noise");
  graphene_point_t after = desk_place_of("Node RGB"), other_after = desk_place_of("Node UV");
  g_assert_cmpfloat_with_epsilon(after.y - other_after.y, moved.y - other.y, 1);
  g_assert_cmpfloat_with_epsilon(after.x - other_after.x, moved.x - other.x, 1);
  desk_press("<Control>z");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_text(), ==, stripes);

  desk_close_all();
  desk_open_graph(stripes);
  g_assert_cmpfloat_with_epsilon(desk_place_of("Node RGB").y - desk_place_of("Node UV").y,
                                 moved.y - other.y, 1);
}

static void
test_showing_a_node(void)
{
  desk_open_graph(
      GRAPH_PROGRAM("", "        x = STEP(0.5, UV.x)\n        SET COLOR = RGB(x, 0, 0)\n"));
  desk_move(desk_find("Node x"), 40, 50);
  desk_click("Show x on the Picture");
  DESK_WAIT(desk_game_pixel(300, 100) == 0xFFFFFF);
  desk_click("Stop Showing x");
  DESK_WAIT(desk_game_pixel(300, 100) == 0xFF0000);
}

static void
test_colors_and_looking_about(void)
{
  desk_open_graph(GRAPH_PROGRAM("", "        SET COLOR = IMAGE * #FFFFFF\n"));
  desk_click("Input tint of Tint");
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(desk_find_type(GTK_TYPE_COLOR_CHOOSER_WIDGET)),
                             &(GdkRGBA){1, 0, 0, 1});
  desk_press("Escape");
  assert_text_has("IMAGE * #FF0000\n");
  DESK_WAIT(desk_game_pixel(12, 100) == 0xC80000);

  graphene_point_t fitted = desk_place_of("Node IMAGE");
  float apart = desk_place_of("Node Tint").x - fitted.x;
  desk_move(desk_canvas(), 400, 20);
  desk_button(2, TRUE);
  desk_move(desk_canvas(), 430, 60);
  desk_button(2, FALSE);
  g_assert_cmpfloat_with_epsilon(desk_place_of("Node IMAGE").x, fitted.x + 30, 0.5);
  g_assert_cmpfloat_with_epsilon(desk_place_of("Node IMAGE").y, fitted.y + 40, 0.5);
  desk_button(4, TRUE);
  desk_button(4, FALSE);
  g_assert_cmpfloat(desk_place_of("Node Tint").x - desk_place_of("Node IMAGE").x, >, apart);
  desk_click("Fit the Graph");
  g_assert_cmpfloat(desk_place_of("Node IMAGE").x, ==, fitted.x);

  desk_double_click_at(desk_find("Node Tint"), 30, 12);
  desk_type("red\n");
  assert_text_has("red = IMAGE * #FF0000\n        SET COLOR = red\n");
  desk_click("Graph Menu");
  desk_click("Beside the Code");
  g_assert_cmpint(gtk_widget_get_height(desk_canvas()), >, gtk_widget_get_width(desk_canvas()));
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
test_a_number_is_grey(void)
{
  desk_open_text("CLS #FF0000");
  desk_click("Graph");
  desk_click("New Shader");
  desk_wire("Output r of IMAGE", RESULT);
  DESK_WAIT(desk_game_pixel(10, 10) == 0xFFFFFF);
}

static GMenuModel *
open_and_close_menu(void)
{
  desk_press("Menu");
  GtkWidget *popover = desk_find_type(GTK_TYPE_POPOVER_MENU);
  GMenuModel *menu = gtk_popover_menu_get_menu_model(GTK_POPOVER_MENU(popover));
  GMenuModel *section = g_menu_model_get_item_link(menu, 0, G_MENU_LINK_SECTION);
  g_object_add_weak_pointer(G_OBJECT(popover), (gpointer *)&popover);
  desk_press("Escape");
  DESK_WAIT(!popover);
  return section;
}

static void
test_menus_leave_nothing_behind(void)
{
  desk_open_graph(stripes);
  desk_click_node("Node x");
  g_autoptr(GMenuModel) first = open_and_close_menu();
  g_autoptr(GMenuModel) second = open_and_close_menu();
  g_assert_true(first == second);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/graph/refusals-and-undo", test_refusals_and_undo);
  desk_add("/graph/keyboard", test_keyboard);
  desk_add("/graph/cursor-stays-in-sight", test_cursor_stays_in_sight);
  desk_add("/graph/follows-the-code", test_follows_the_code);
  desk_add("/graph/frames", test_frames);
  desk_add("/graph/bulk-edits", test_bulk_edits);
  desk_add("/graph/nodes-stay-put", test_nodes_stay_put);
  desk_add("/graph/showing-a-node", test_showing_a_node);
  desk_add("/graph/colors-and-looking-about", test_colors_and_looking_about);
  desk_add("/graph/opening-under-the-pointer", test_opening_under_the_pointer);
  desk_add("/graph/a-number-is-grey", test_a_number_is_grey);
  desk_add("/graph/menus-leave-nothing-behind", test_menus_leave_nothing_behind);
  desk_add("/graph/mark-follows-undo", test_mark_follows_undo);
  return desk_run();
}
