/* The tutorial, followed step by step from an empty project to an export. */
#include "tests/support/text.h"
#include "tests/window/desk-studio.h"

/* Types the next block of code in the tutorial, and leaves the indenting to the editor. */
static void
type_block(GMatchInfo *blocks)
{
  g_autofree char *block = g_match_info_fetch(blocks, 1);
  g_auto(GStrv) lines = g_strsplit(block, "\n", 0);

  for (char **line = lines; line[1]; line++) {
    desk_type(g_strstrip(*line));
    desk_press("Escape");
    desk_press("Return");
  }
  g_assert_cmpuint(sheen_session_get_program(desk_session())->diagnostics.list.count, ==, 0);
  g_match_info_next(blocks, NULL);
}

static void
draw_hero(void)
{
  desk_choose_in_game_menu("New Image");
  desk_type("cf");
  desk_stroke(0, 0, 15, 15);
  desk_choose_items("Palette", 0, 0);
  desk_type("b");
  desk_dot(5, 5);
  desk_dot(10, 5);
  desk_put_cursor_after("\"ima");
  desk_press("F2");
  desk_type("hero\n");
  assert_holds(desk_text(), "MAKEIMAGE \"hero\"");
  assert_holds(desk_text(), "\"oooooooooooooooo\"");
}

static void
build_level(void)
{
  desk_choose_in_game_menu("New Map");
  desk_type("t");
  desk_choose_in_list("Solidity", "Solid");
  desk_stroke(0, 29, 39, 29);
  desk_stroke(20, 24, 26, 24);
  desk_type("o");
  desk_click("Class");
  desk_type("start");
  desk_dot(3, 27);
  desk_dot(10, 28);
  desk_click("Class");
  desk_press("<Control>a");
  desk_type("gem");
  desk_dot(23, 23);
  desk_press("F4");
}

static void
test_from_nothing_to_an_export(void)
{
  g_autofree char *page = NULL;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "..", "docs", "tutorial.md", NULL), &page, NULL, NULL));
  g_autoptr(GRegex) code =
      g_regex_new("^```basic[^\\n]*\\n(.*?)^```", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) blocks = NULL;
  g_regex_match(code, page, 0, &blocks);

  desk_write("players/web.html", "<p>the web player</p>");
  desk_write("players/linux", "the Linux player");
  g_setenv("SHEEN_PLAYERS", desk_path("players"), TRUE);
  desk_open_text("");
  draw_hero();
  build_level();
  desk_press("<Control>End");
  type_block(blocks);

  desk_choose_in_game_menu("New Sound");
  desk_click("Coin");
  desk_press("F4");
  desk_put_cursor_after("speed, \"level\")");
  desk_press("Return");
  type_block(blocks);

  desk_choose_in_game_menu("New Song");
  desk_type("adgkgd");
  assert_holds(desk_text(), "\"C:2 E:2 G:2 C5:2 G4:2 E:2 R:20\"");
  desk_press("F4");
  desk_put_cursor_after("speed = (0, 0)");
  desk_press("Return");
  type_block(blocks);
  desk_press("<Control>Home");
  desk_press("Return");
  desk_press("Up");
  type_block(blocks);
  g_assert_false(g_match_info_matches(blocks));

  /* The hero stands on the ground, and walks into the first gem. */
  desk_press("F5");
  DESK_WAIT(desk_game_pixel(24, 226) == 0xFF8A3C && desk_game_pixel(84, 227) == 0xFFD84A);
  desk_hold("Right", TRUE);
  DESK_WAIT(desk_game_pixel(24, 226) != 0xFF8A3C && desk_game_pixel(84, 227) != 0xFFD84A &&
            desk_game_pixel(84, 227) != 0xFF8A3C);
  desk_hold("Right", FALSE);
  desk_press("<Shift>F5");

  desk_press("<Control>s");
  desk_click("Export");
  desk_click("Linux Program");
  DESK_WAIT(gtk_widget_is_sensitive(desk_find("Export…")));
  desk_click("Export…");
  desk_choose("gems.html");
  DESK_WAIT(desk_shows("Exported"));
  assert_holds(desk_read("gems.html"), "the web player");
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/tutorial/from-nothing-to-an-export", test_from_nothing_to_an_export);
  return desk_run();
}
