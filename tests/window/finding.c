/* Searching the file, the project and the manual. */
#include "tests/window/code.h"
#include "ui/editor/matches.h"
#include "ui/manual/book.h"

static void
test_in_file(void)
{
  desk_open_text("hp = 1\nHP += hp2\nhp2 = hp\n");
  desk_press("<Control>h");
  desk_type("hp");
  desk_find("1 of 5");
  desk_click("Whole Words Only");
  desk_press("Return");
  desk_find("2 of 3");
  g_assert_cmpint(code_cursor_line(), ==, 2);
  desk_assert_all_named();

  desk_click("Replace With");
  desk_type("life\n");
  g_assert_cmpstr(desk_text(), ==, "hp = 1\nlife += hp2\nhp2 = hp\n");
  desk_click("Replace All");
  g_assert_cmpstr(desk_text(), ==, "life = 1\nlife += hp2\nhp2 = life\n");
  desk_press("Escape");
  g_assert_null(desk_peek("Replace All"));
  g_assert_true(gtk_widget_is_focus(code_view()));
}

static void
test_in_project(void)
{
  const char *library = "\xEF\xBB\xBF' é\r\nCONST top = 1 ' <a&b>\r\n";

  desk_write("code/lib.bas", library);
  desk_open_text("INCLUDE \"code/lib.bas\"\nPRINT top\n");
  desk_press("<Control><Shift>f");
  desk_type("top");
  desk_find("2 matches");
  desk_assert_all_named();
  desk_click("code/lib.bas:2");
  g_assert_cmpint(code_cursor_line(), ==, 2);

  desk_click("Find and Replace");
  desk_click("Replace in Project With");
  desk_type("\\0");
  desk_click("Replace in All Files");
  desk_find("0 matches");
  g_assert_cmpstr(desk_text(), ==, "' é\nCONST \\0 = 1 ' <a&b>\n");
  g_assert_cmpstr(desk_read("code/lib.bas"), ==, library);
  sheen_window_show_file(desk_window(), "main.bas", (Position){0});
  g_assert_cmpstr(desk_text(), ==, "INCLUDE \"code/lib.bas\"\nPRINT \\0\n");
}

/* Text is searched a stretch at a time, which must not show. */
static void
test_matches_across_stretches(void)
{
  static const char *const patterns[] = {"a",       "é+$",    "^b",        "\\bab\\b",
                                         "(?<=a)b", "b\\s+a", "(?s)c.*?c", "a(?=[^c]*c)",
                                         "\\r\\n",  "b(?!é)"};
  static const char *const pieces[] = {"a", "b", "é", " ", "\n", "\r\n"};
  g_autoptr(GRand) random = g_rand_new_with_seed(14);
  g_autoptr(GString) text = g_string_new(NULL);

  for (int i = 1; i < 6000; i++)
    g_string_append(text,
                    i % 900 ? pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))] : "c");
  for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
    g_autoptr(GRegex) pattern =
        g_regex_new(patterns[i], G_REGEX_MULTILINE, G_REGEX_MATCH_NOTEMPTY, NULL);
    g_autoptr(GMatchInfo) plain = NULL;
    size_t from = 0;
    g_assert_true(g_regex_match(pattern, text->str, 0, &plain));
    for (; g_match_info_matches(plain); g_match_info_next(plain, NULL)) {
      g_autoptr(GMatchInfo) match = sheen_find_match(pattern, text->str, text->len, &from, NULL);
      int wanted[2], found[2];
      g_match_info_fetch_pos(plain, 0, &wanted[0], &wanted[1]);
      g_match_info_fetch_pos(match, 0, &found[0], &found[1]);
      g_assert_cmpmem(found, sizeof found, wanted, sizeof wanted);
    }
    g_assert_null(sheen_find_match(pattern, text->str, text->len, &from, NULL));
  }
}

static gboolean
is_in_view(GtkWidget *widget)
{
  GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;
  return gtk_widget_compute_bounds(widget, scroller, &bounds) && bounds.size.height > 0 &&
         bounds.origin.y >= 0 && bounds.origin.y < (float)gtk_widget_get_height(scroller);
}

static void
test_manual(void)
{
  SheenWindow *window = desk_open_text("PRINT SMOOTHSTEP(0, 1, 0.5)\n");

  desk_put_cursor_after("SMOO");
  desk_press("<Control>f");
  desk_press("F1");
  DESK_WAIT(!desk_peek("Close Search"));
  DESK_WAIT(is_in_view(desk_find("SMOOTHSTEP")));
  desk_assert_all_named();

  desk_type("loadimg\n");
  DESK_WAIT(is_in_view(desk_find("LOADIMG")));
  desk_click("Try This Example");
  DESK_WAIT(desk_window() != window);
  g_assert_nonnull(strstr(desk_text(), "LOADIMG"));
  g_assert_false(program_has_errors(sheen_session_get_program(desk_session())));
  gtk_window_destroy(GTK_WINDOW(desk_window()));

  desk_click("Contents");
  desk_click("Your first game");
  DESK_WAIT(desk_shows("Draw a hero"));
  desk_click("Back");
  desk_find("Guides");
}

static void
check_links(const Book *book, const Page *page, const char *markup)
{
  for (const char *at = markup; (at = strstr(at, "href=\""));) {
    at += strlen("href=\"");
    g_autofree char *link = g_strndup(at, strcspn(at, "\""));
    if (!g_str_has_prefix(link, "https://") && !book_follow(book, page, link).page) {
      g_test_message("%s links to %s, which the manual does not have", page->name, link);
      g_test_fail();
    }
  }
}

static void
test_manual_links(void)
{
  g_autoptr(Book) book = book_new();

  for (guint p = 0; p < book->pages->len; p++) {
    const Page *page = book->pages->pdata[p];
    g_assert_cmpint(page_piece(page, 0)->kind, ==, PIECE_HEADING);
    for (guint i = 0; i < page->pieces->len; i++)
      for (guint cell = 0; cell < page_piece(page, i)->cells->len; cell++)
        check_links(book, page, page_piece(page, i)->cells->pdata[cell]);
  }
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/finding/in-file", test_in_file);
  desk_add("/finding/in-project", test_in_project);
  desk_add("/finding/matches-across-stretches", test_matches_across_stretches);
  desk_add("/finding/manual", test_manual);
  desk_add("/finding/manual-links", test_manual_links);
  return desk_run();
}
