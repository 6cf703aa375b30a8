/* Writing code: colors, marks, indenting, and help with it. */
#include "tests/window/code.h"

#define GLOW                                                            \
  "SHADER \"glow\"\n    USE NUMBER reach DEFAULT 4\n    WHEN DRAWING\n" \
  "        SET COLOR = OWNTEXTURE(UV) * reach\n    END WHEN\nEND SHADER\n"

/* The color that the highlighter gives to the first `text`, or 0 for none. */
static guint32
ink_of(const char *text)
{
  GtkTextIter start, end, iter = code_find(text);
  guint32 ink = 0;

  gtk_text_buffer_get_bounds(code_buffer(), &start, &end);
  gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(code_buffer()), &start, &end);
  g_autoptr(GSList) tags = gtk_text_iter_get_tags(&iter);
  for (const GSList *tag = tags; tag; tag = tag->next) {
    g_autoptr(GdkRGBA) color = NULL;
    g_object_get(tag->data, "foreground-rgba", &color, NULL);
    ink = color ? gdk_rgba_hash(color) : ink;
  }
  return ink;
}

static void
test_highlighting(void)
{
  desk_write("tint.glsl", "@fs fs\nvoid main() { getTexColor(vBytes, vUv); }\n@end\n");
  desk_open_text(GLOW "uv = SIN(TIME) ' FOR\ntime2 = \"NEXT\" : cls\nline = 1\n");

  guint32 function = ink_of("SIN"), value = ink_of("TIME");
  g_assert_cmpuint(function, !=, 0);
  g_assert_cmpuint(function, !=, value);
  g_assert_cmpuint(ink_of("OWNTEXTURE"), ==, function);
  g_assert_cmpuint(ink_of("UV"), ==, value);
  g_assert_cmpuint(ink_of("cls"), ==, function);
  g_assert_cmpuint(ink_of("FOR"), ==, ink_of("' FOR"));
  g_assert_cmpuint(ink_of("NEXT"), ==, ink_of("glow"));
  g_assert_cmpuint(ink_of("uv") | ink_of("time2") | ink_of("line"), ==, 0);

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_cmpuint(ink_of("SIN"), !=, function);
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);

  sheen_window_show_file(desk_window(), "tint.glsl", (Position){0});
  g_assert_cmpuint(ink_of("getTexColor"), ==, function);
  g_assert_cmpuint(ink_of("void"), !=, 0);
}

static gboolean
is_underlined_in_red(const char *text)
{
  GdkRectangle box = code_box(text);
  for (int x = 0; x < 6; x++) {
    guint32 pixel = desk_pixel(code_view(), box.x + x, box.y + box.height - 1);
    if (pixel >> 16 > (pixel & 0xFF) + 60)
      return TRUE;
  }
  return FALSE;
}

static void
test_errors_and_fixes(void)
{
  desk_open_text("score = 1\nPRINT score\n");
  desk_put_cursor_after("PRINT score");
  desk_type("s + 1");
  DESK_WAIT(is_underlined_in_red("scores"));
  g_assert_false(is_underlined_in_red("score ="));

  desk_press("<Alt>Return");
  desk_press("Return");
  g_assert_cmpstr(desk_text(), ==, "score = 1\nPRINT score + 1\n");
  DESK_WAIT(!is_underlined_in_red("score + 1"));

  desk_press("<Control>z");
  graphene_point_t sign = code_sign("PRINT");
  desk_click_at(code_view(), sign.x, sign.y);
  desk_assert_all_named();
  desk_press("Return");
  g_assert_cmpstr(desk_text(), ==, "score = 1\nPRINT score + 1\n");

  desk_press("<Control>z");
  code_point_at("res + 1");
  sheen_window_show_page(desk_window(), "search"); /* the list of problems has this button too */
  desk_click("Change to “score”");
  DESK_WAIT(g_str_equal(desk_text(), "score = 1\nPRINT score + 1\n"));
  desk_press("Escape"); /* GTK 4.8 complains if a popover goes while its tooltip timer runs */
}

static gboolean
has_sign(const char *line)
{
  graphene_point_t sign = code_sign(line);
  for (int x = -6; x <= 6; x++)
    if (desk_pixel(code_view(), sign.x + (float)x, sign.y) !=
        desk_pixel(code_view(), sign.x - 10, sign.y))
      return TRUE;
  return FALSE;
}

static void
test_frame_loop_sign(void)
{
  desk_open_text("n = 0\nDO UNTIL n > 3\n    n += 1\nLOOP\nDO ' game\n    CLS\nLOOP\n");
  DESK_WAIT(has_sign("DO ' game"));
  g_assert_false(has_sign("DO UNTIL"));
}

static void
test_blocks(void)
{
  desk_open_text("");
  desk_type("DO\nIF 1 THEN\nCLS\nELSE\nWAIT");
  g_assert_cmpstr(desk_text(), ==,
                  "DO\n    IF 1 THEN\n        CLS\n    ELSE\n        WAIT\n    END IF\nLOOP");

  desk_type("\nEND IF\nloop_count = 1\nLOOP\n");
  g_assert_cmpstr(desk_text(), ==,
                  "DO\n    IF 1 THEN\n        CLS\n    ELSE\n        WAIT\n    END IF\n"
                  "    loop_count = 1\nLOOP\n");
}

static void
test_completion(void)
{
  desk_open_text(GLOW);
  desk_press("<Control>End");
  desk_type("set la");
  desk_find("SET LAYER");
  desk_assert_all_named();
  desk_press("Tab");
  desk_type("0 !! sha");
  desk_find("shader_params");
  desk_press("Down");
  desk_press("Up");
  desk_press("Return");
  desk_type("\"");
  desk_click_at(desk_find("Completions"), 40, 12);
  desk_type(")\nx = MIX(1, ");
  DESK_WAIT(desk_shows("MIX(from, to, amount)"));
  desk_press("<Control>space");
  desk_find("Completions");
  desk_press("Escape");
  g_assert_null(desk_peek("Completions"));
  g_assert_false(desk_shows("MIX(from, to, amount)"));
  g_assert_cmpstr(desk_text(), ==, GLOW "SET LAYER 0 !! shader(\"glow\")\nx = MIX(1, ");
}

static void
test_hover(void)
{
  desk_write_image("hero.png", 12, 7, 0x00FF00);
  desk_open_text("LOADIMG \"hero.png\", \"hero\"\nat = (1, 2)\nPUTIMAGE at, \"hero\" ' here\n");

  code_point_at("ro\" ' here");
  DESK_WAIT(desk_shows("12 × 7 pixels"));
  desk_put_cursor_after("PUTIMAGE a");
  desk_press("<Control>i");
  DESK_WAIT(desk_shows("Its value is a pair."));
}

static void
test_definition_and_rename(void)
{
  desk_write("lib.bas", "' Enemies.\nSUB fire()\nEND SUB\n");
  desk_open_text("INCLUDE \"lib.bas\"\nfire\nfire()\n");
  desk_put_cursor_after("fi");
  desk_press("F2");
  desk_type("next\n");
  DESK_WAIT(desk_shows("reserved word"));
  desk_press("<Control>a");
  desk_type("shoot\n");
  g_assert_cmpstr(desk_text(), ==, "INCLUDE \"lib.bas\"\nshoot\nshoot()\n");

  desk_press("F12");
  g_assert_cmpstr(desk_text(), ==, "' Enemies.\nSUB shoot()\nEND SUB\n");
  g_assert_cmpint(code_cursor_line(), ==, 2);
  desk_press("<Control>l");
  desk_type("3\n");
  g_assert_cmpint(code_cursor_line(), ==, 3);
  desk_press("<Alt>Left");
  desk_press("<Control>d");
  g_assert_cmpstr(desk_text(), ==, "INCLUDE \"lib.bas\"\nshoot\nshoot\nshoot()\n");

  code_point_at("lib.bas");
  desk_hold("Control_L", TRUE);
  desk_button(1, TRUE);
  desk_button(1, FALSE);
  desk_hold("Control_L", FALSE);
  g_assert_true(g_str_has_prefix(desk_text(), "' Enemies."));
}

static void
test_comment_and_format(void)
{
  const char *messy = "for i=1 to 2\nprint \"é\";i\nnext";

  desk_open_text(messy);
  desk_press("<Shift><Alt>f");
  g_assert_cmpstr(desk_text(), ==, "FOR i = 1 TO 2\n    PRINT \"é\"; i\nNEXT\n");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, messy);

  desk_press("<Control>a");
  desk_press("<Control>slash");
  g_assert_cmpstr(desk_text(), ==, "' for i=1 to 2\n' print \"é\";i\n' next");
  desk_press("<Control>slash");
  g_assert_cmpstr(desk_text(), ==, messy);
}

static void
test_scrubbing(void)
{
  desk_open_text("CLS RGB(0.00, 0, 0)\nPAUSE\n");
  graphene_point_t point = code_middle(".00");
  desk_move(code_view(), point.x, point.y);
  desk_button(1, TRUE);
  desk_move(code_view(), point.x + 100, point.y);
  desk_move(code_view(), point.x + 200, point.y);
  DESK_WAIT(desk_game_pixel(10, 10) == 0xFF0000);
  desk_button(1, FALSE);
  g_assert_cmpstr(desk_text(), ==, "CLS RGB(1.00, 0, 0)\nPAUSE\n");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, "CLS RGB(0.00, 0, 0)\nPAUSE\n");

  point = code_middle("0)");
  desk_click_at(code_view(), point.x, point.y);
  desk_press("<Control>Up");
  g_assert_cmpstr(desk_text(), ==, "CLS RGB(0.00, 0, 1)\nPAUSE\n");
  DESK_WAIT(desk_game_pixel(10, 10) == 0x0000FF);
}

static void
test_color_picker(void)
{
  desk_open_text("CLS #FF8000\nPAUSE\n");
  graphene_point_t sign = code_sign("CLS");
  DESK_WAIT(desk_pixel(code_view(), sign.x, sign.y) == 0xFF8000);
  desk_click_at(code_view(), sign.x, sign.y);
  GtkColorChooser *chooser = GTK_COLOR_CHOOSER(desk_find_type(GTK_TYPE_COLOR_CHOOSER_WIDGET));
  gtk_color_chooser_set_rgba(chooser, &(GdkRGBA){0, 0, 1, 1});
  gtk_color_chooser_set_rgba(chooser, &(GdkRGBA){0, 1, 0, 1});
  DESK_WAIT(desk_game_pixel(300, 10) == 0x00FF00);
  desk_press("Escape");
  g_assert_cmpstr(desk_text(), ==, "CLS #00FF00\nPAUSE\n");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, "CLS #FF8000\nPAUSE\n");

  desk_press("<Control>k");
  desk_find_type(GTK_TYPE_COLOR_CHOOSER_WIDGET);
  desk_press("Escape");
  g_assert_true(gtk_widget_is_focus(code_view()));
}

static void
test_long_file(void)
{
  g_autoptr(GString) text = g_string_new("CLS #FF0000\nPAUSE\n");

  for (int i = 0; i < 2500; i++)
    g_string_append_printf(text, "FUNCTION tint%d()\n    RETURN #00FF00\nEND FUNCTION\n\n", i);
  desk_open_text(text->str);
  desk_put_cursor_after("#FF0000");
  desk_type("\nCLS nt2499");
  DESK_WAIT(desk_peek("Completions"));
  desk_press("Tab");
  DESK_WAIT(desk_game_pixel(10, 10) == 0x00FF00);
}

static void
test_indent_after_continued_lines(void)
{
  desk_open_text("");
  desk_type("IF 1 THEN\nrows = [\n1,\n{\n2: 3}\n], 4\nx = (1,\n2)\ny = 1 + _\n2\nEND IF\nPRINT 1");
  g_assert_cmpstr(desk_text(), ==,
                  "IF 1 THEN\n    rows = [\n        1,\n        {\n            2: 3}\n    ], 4\n"
                  "    x = (1,\n        2)\n    y = 1 + _\n        2\nEND IF\nPRINT 1");

  /* What is not typed is not indented. */
  SheenDocument *document = SHEEN_DOCUMENT(code_buffer());
  sheen_document_replace_all(document, "DO");
  desk_press("<Control>End");
  sheen_document_replace_all(document, "DO\n");
  g_assert_cmpstr(desk_text(), ==, "DO\n");
}

static void
test_picker_opens_at_any_height(void)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (int line = 0; line < 30; line++)
    g_string_append_printf(text, "c%d = #FF8000\n", line);
  desk_open_text(text->str);
  for (int line = 2; line < 24; line += 4) {
    g_autofree char *name = g_strdup_printf("c%d =", line);
    desk_put_cursor_after(name);
    desk_press("<Control>k");
    GtkWidget *picker = desk_find_type(GTK_TYPE_COLOR_CHOOSER_WIDGET);
    desk_settle();
    g_assert_true(gtk_widget_get_mapped(picker));
    desk_press("Escape");
  }
}

static void
test_new_line_is_shown_from_its_start(void)
{
  g_autofree char *name = g_strnfill(200, 'x');
  g_autofree char *text = g_strconcat("DO\n    PRINT \"", name, "\"\nLOOP\n", NULL);
  GtkScrollable *view = GTK_SCROLLABLE(sheen_window_get_view(desk_open_text(text)));
  GtkAdjustment *across = gtk_scrollable_get_hadjustment(view);

  desk_put_cursor_after("x\"");
  DESK_WAIT(gtk_adjustment_get_value(across) > 0);
  desk_press("Return");
  DESK_WAIT(gtk_adjustment_get_value(across) == 0);
}

/* As a percentage of the view's height. */
static int
cursor_height(void)
{
  GdkRectangle seen, cursor;

  gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(code_view()), &seen);
  gtk_text_view_get_cursor_locations(GTK_TEXT_VIEW(code_view()), NULL, &cursor, NULL);
  return seen.y > 0 ? 100 * (cursor.y - seen.y) / seen.height : -1;
}

static void
test_added_lines_are_scrolled_to(void)
{
  g_autofree char *lines = g_strnfill(200, '\n');

  desk_open_text("CLS\n");
  sheen_session_edit(desk_session(), &(TextEdit){{0, 4, 4}, lines}, 1);
  sheen_window_show_file(desk_window(), "main.bas", (Position){100, 1});
  DESK_WAIT(cursor_height() > 20 && cursor_height() < 60);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/editor/highlighting", test_highlighting);
  desk_add("/editor/errors-and-fixes", test_errors_and_fixes);
  desk_add("/editor/frame-loop-sign", test_frame_loop_sign);
  desk_add("/editor/blocks", test_blocks);
  desk_add("/editor/completion", test_completion);
  desk_add("/editor/hover", test_hover);
  desk_add("/editor/definition-and-rename", test_definition_and_rename);
  desk_add("/editor/comment-and-format", test_comment_and_format);
  desk_add("/editor/scrubbing", test_scrubbing);
  desk_add("/editor/color-picker", test_color_picker);
  desk_add("/editor/long-file", test_long_file);
  desk_add("/editor/indent-after-continued-lines", test_indent_after_continued_lines);
  desk_add("/editor/picker-opens-at-any-height", test_picker_opens_at_any_height);
  desk_add("/editor/new-line-is-shown-from-its-start", test_new_line_is_shown_from_its_start);
  desk_add("/editor/added-lines-are-scrolled-to", test_added_lines_are_scrolled_to);
  return desk_run();
}
