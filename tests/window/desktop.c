/* The window as a citizen of the desktop: its templates, styles, panes and smaller windows. */
#include "tests/window/desk.h"

static guint
build_templates(const char *folder)
{
  g_auto(GStrv) names = g_resources_enumerate_children(folder, 0, NULL);
  g_autoptr(GtkBuilder) builder = gtk_builder_new();
  guint count = 0;

  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat(folder, *name, NULL);
    if (g_str_has_suffix(path, "/"))
      count += build_templates(path);
    g_autoptr(GBytes) bytes =
        g_str_has_suffix(path, ".ui") ? g_resources_lookup_data(path, 0, NULL) : NULL;
    g_auto(GStrv) parts = g_regex_split_simple("<template class=\"(\\w+)\"",
                                               bytes ? g_bytes_get_data(bytes, NULL) : "", 0, 0);
    if (g_strv_length(parts) < 2)
      continue;
    GType type = gtk_builder_get_type_from_name(builder, parts[1]);
    g_assert_cmpstr(g_type_name(type), ==, parts[1]);
    g_autoptr(GtkWidget) widget = g_object_ref_sink(g_object_new(type, NULL));
    if (GTK_IS_WINDOW(widget))
      gtk_window_destroy(GTK_WINDOW(widget));
    count++;
  }
  return count;
}

static void
test_every_template_builds(void)
{
  g_assert_cmpuint(build_templates("/org/sheenbasic/Sheen/"), >=, 20);
}

static guint32
code_background(void)
{
  return desk_pixel(GTK_WIDGET(sheen_window_get_view(desk_window())), 300, 500) & 0xFF;
}

static void
test_preferences_and_help(void)
{
  desk_open_text("CLS\n");
  g_assert_cmpuint(code_background(), >, 200);
  desk_click("Main Menu");
  desk_assert_all_named();
  desk_click("Preferences");
  desk_click("Dark");
  desk_click("Use the System’s Font");
  g_assert_false(g_settings_get_boolean(sheen_settings(), "use-system-font"));
  desk_assert_all_named();
  desk_press("Escape");
  DESK_WAIT(code_background() < 60);

  desk_press("<Control>question");
  DESK_WAIT(desk_shows("Save All"));
  desk_press("Escape");
  desk_click("Main Menu");
  desk_click("About Sheen");
  DESK_WAIT(desk_shows(SHEEN_VERSION));
}

static void
test_panes_are_remembered(void)
{
  desk_open_text("CLS\n");
  g_assert_cmpint(gtk_widget_get_width(desk_picture()), ==, 640);
  g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(desk_window())), <=, 1280);
  desk_press("<Control>b");
  desk_press("<Control>j");
  g_assert_cmpint(gtk_widget_get_width(desk_picture()), ==, 480);
  desk_drag(desk_picture(), -1, 100, 59, 100);
  int width = gtk_widget_get_width(desk_picture());
  g_assert_cmpint(width, <, 440);
  desk_press("<Control>q");

  desk_open("main.bas");
  desk_find("Outline");
  g_assert_null(desk_peek("Console"));
  g_assert_cmpint(gtk_widget_get_width(desk_picture()), ==, width);
  desk_click("Fill the Window");
  g_assert_cmpint(gtk_widget_get_width(desk_picture()), >, 1200);
  desk_press("F6");
  g_assert_cmpint(gtk_widget_get_width(desk_picture()), ==, width);
}

static void
test_long_program(void)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (int i = 0; i < 2500; i++)
    g_string_append_printf(text, "FUNCTION f%d(a)\n    b = a * %d\n    RETURN b\nEND FUNCTION\n", i,
                           i);
  g_string_append(text, "CLS RGB(f1(1), 0, 0)\n");
  desk_write("main.bas", text->str);
  desk_open("main.bas:10001:17");
  GtkAdjustment *scroll =
      gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(sheen_window_get_view(desk_window())));
  DESK_WAIT(gtk_adjustment_get_value(scroll) > 0);
  desk_type("+1");
  g_assert_cmphex(desk_game_pixel(10, 10), ==, 0xFFFF00);
}

static void
test_bytes_follow_random_edits(void)
{
  const char *pieces[] = {"a", "é", "\n", "\r", "\r\n", "\u2029", "→b\nc"};
  g_autoptr(GFile) file = g_file_new_for_path(desk_path("main.bas"));
  g_autoptr(SheenDocument) document = sheen_document_new(file, "main.bas");
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document);

  for (int round = 0; round < 2000; round++) {
    int count = gtk_text_buffer_get_char_count(buffer), at = g_test_rand_int_range(0, count + 1);
    g_autofree char *text = NULL;
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_offset(buffer, &start, at);
    gtk_text_buffer_get_iter_at_offset(buffer, &end, at + 2);
    if (g_test_rand_int_range(0, 3) == 0)
      gtk_text_buffer_delete(buffer, &start, &end);
    else
      gtk_text_buffer_insert(buffer, &start, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))],
                             -1);
    g_object_get(buffer, "text", &text, NULL);
    g_assert_cmpstr(sheen_document_get_text(document), ==, text);
    sheen_document_get_cursor(document);
  }
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/desktop/preferences-and-help", test_preferences_and_help);
  desk_add("/desktop/panes-are-remembered", test_panes_are_remembered);
  desk_add("/desktop/bytes-follow-random-edits", test_bytes_follow_random_edits);
  desk_add("/desktop/long-program", test_long_program);
  desk_add("/desktop/every-template-builds", test_every_template_builds);
  return desk_run();
}
