/* The lists show everything, however long, and lead to what they show. */
#include "tests/window/code.h"

static void
scroll_to(GtkWidget *list, const char *text)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
  GListModel *items = G_LIST_MODEL(gtk_list_view_get_model(GTK_LIST_VIEW(list)));

  DESK_WAIT(g_list_model_get_n_items(items) > 0);
  desk_settle();
  gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
  desk_find(text);
  desk_settle();
}

static GtkWidget *
list_in(const char *type_name)
{
  GtkWidget *scroller = gtk_widget_get_last_child(desk_find_type(g_type_from_name(type_name)));
  return gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller));
}

static void
test_files_and_matches(void)
{
  for (int i = 0; i < 600; i++) {
    g_autofree char *path = g_strdup_printf("part%03d.bas", i);
    desk_write(path, "' needle\n");
  }
  desk_write("main.bas", "PRINT 1\n");
  desk_open(".");
  scroll_to(list_in("SheenFileTree"), "part599.bas");
  desk_click("part599.bas");
  g_assert_cmpstr(sheen_document_get_path(sheen_session_get_document(desk_session())), ==,
                  "part599.bas");
  g_assert_true(gtk_widget_is_focus(code_view()));
  desk_type("'");
  desk_find("Not Saved");

  desk_press("<Control><Shift>f");
  desk_type("needle");
  desk_find("600 matches");
  scroll_to(desk_find("Matches"), "part599.bas:1");
  desk_click("part599.bas:1");
  g_assert_true(gtk_widget_is_focus(code_view()));

  /* Not every file that is changed gets a tab, but each does once it is shown. */
  desk_click("Find and Replace");
  desk_click("Replace in All Files");
  desk_find("0 matches");
  g_assert_cmpint(adw_tab_view_get_n_pages(ADW_TAB_VIEW(desk_find_type(ADW_TYPE_TAB_VIEW))), <, 30);
  sheen_window_show_file(desk_window(), "part300.bas", (Position){0});
  g_assert_cmpstr(desk_text(), ==, "' \n");
  desk_press("<Control>z");
  desk_find("600 matches");
}

static void
test_outline(void)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (int i = 0; i < 500; i++)
    g_string_append_printf(text, "SUB Step%d()\nEND SUB\n", i);
  desk_write("other.bas", "");
  desk_write("main.bas", text->str);
  desk_open(".");
  scroll_to(list_in("SheenOutline"), "Step499");
  desk_click("Step499");
  g_assert_cmpint(code_cursor_line(), ==, 999);
  g_assert_true(gtk_widget_is_focus(code_view()));

  desk_put_cursor_after("SUB Step2");
  desk_type("x");
  desk_find("Step2x");
  g_assert_true(gtk_widget_is_focus(code_view()));
}

static void
test_room_for_tabs(void)
{
  const char *name = "enemy_movement.bas";

  desk_open_text("SHADER \"a\"\nWHEN DRAWING\nSET COLOR = IMAGE\nEND WHEN\nEND SHADER\n");
  GtkWidget *tabs = desk_find_type(ADW_TYPE_TAB_VIEW);
  int height = gtk_widget_get_height(tabs);
  desk_press("<Control>g");
  DESK_WAIT(gtk_widget_get_height(tabs) < height);
  desk_press("<Control>n");
  DESK_WAIT(gtk_widget_get_height(tabs) >= height);
  sheen_window_show_file(desk_window(), "main.bas", (Position){0});
  DESK_WAIT(gtk_widget_get_height(tabs) < height);

  for (int i = 0; i < 8; i++) {
    g_autofree char *path = g_strdup_printf("%d/%s", i, name);
    desk_write(path, "");
    sheen_window_show_file(desk_window(), path, (Position){0});
  }
  g_autoptr(PangoLayout) title = gtk_widget_create_pango_layout(tabs, name);
  int needed = 0;
  pango_layout_get_pixel_size(title, &needed, NULL);
  DESK_WAIT(gtk_widget_get_width(gtk_widget_get_parent(desk_find(name))) >= needed);
}

static void
test_files_stay_in_place(void)
{
  for (int i = 0; i < 100; i++) {
    g_autofree char *path = g_strdup_printf("part%03d.txt", i);
    desk_write(path, "");
  }
  desk_write("main.bas", "PRINT LOADTEXT(\"part050.txt\")\n");
  desk_open(".");
  desk_type("'\n");
  sheen_window_show_file(desk_window(), "part050.txt", (Position){0});
  desk_find("part050.txt");
  GtkWidget *list = list_in("SheenFileTree");
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
  DESK_WAIT(gtk_adjustment_get_value(scroll) > 0);
  gtk_adjustment_set_value(
      scroll, (gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll)) / 2);
  desk_settle();
  double place = gtk_adjustment_get_value(scroll);

  desk_click("File Actions");
  desk_click("Rename…");
  desk_type("part051b\n");
  DESK_WAIT(desk_read("part051b.txt"));
  desk_find("part051b.txt");
  desk_press("<Control><Alt>s");
  DESK_WAIT(!desk_peek("Not Saved"));
  desk_settle();
  /* The renamed row has moved by one, and newer GTK holds the view by that row. */
  double row = gtk_adjustment_get_upper(scroll) / 100;
  g_assert_cmpfloat_with_epsilon(gtk_adjustment_get_value(scroll), place, row + 2);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/lists/files-and-matches", test_files_and_matches);
  desk_add("/lists/outline", test_outline);
  desk_add("/lists/room-for-tabs", test_room_for_tabs);
  desk_add("/lists/files-stay-in-place", test_files_stay_in_place);
  return desk_run();
}
