/* The pixel editor, on statements and on PNG files. */
#include "tests/support/text.h"
#include "tests/window/desk-studio.h"
#include "ui/studio/png-file.h"

enum { ORANGE = 0xFF8A3C };

#define IMAGE(rows, rest) "MAKEIMAGE \"a\", [" rows "]" rest "\n"
#define SHOWN "SHOW SPRITE NEWSPRITE() !! image(\"a\") scale(10)\nDO : LOOP\n"

static void
edit(const char *text)
{
  desk_open_text(text);
  desk_put_cursor_after("MAKEIMAGE");
  desk_press("F4");
}

static void
test_a_stroke_is_one_small_edit(void)
{
  static const char text[] = IMAGE("\n  \"....\", ' top\n  \"####\"\n", ", {\"#\": #00FF00}") SHOWN;
  edit(text);
  desk_assert_all_named();
  desk_stroke(0, 0, 2, 0);
  g_assert_cmpstr(desk_text(), ==,
                  IMAGE("\n  \"ooo.\", ' top\n  \"####\"\n", ", {\"#\": #00FF00, \"o\": #FF8A3C}")
                      SHOWN);
  DESK_WAIT(desk_game_pixel(5, 5) == ORANGE);
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, text);
  DESK_WAIT(desk_game_pixel(5, 5) == 0);
}

static void
test_a_running_game_goes_on(void)
{
  edit(IMAGE("\"..\"", "") "PRINT \"started\"\n" SHOWN);
  desk_press("F5");
  DESK_WAIT(sheen_session_get_playing(desk_session()) && desk_status()->frames > 20);
  desk_press("F6");
  guint64 frames = desk_status()->frames;
  desk_dot(1, 0);
  DESK_WAIT(desk_game_pixel(15, 5) == ORANGE);
  g_assert_cmpuint(desk_status()->frames, >, frames);
}

static void
test_tools_by_keyboard(void)
{
  edit(IMAGE("\"....\", \"....\", \"....\"", ""));
  desk_type("r\n");
  for (const char *const *key =
           (const char *[]){"Right", "Right", "Down", "Down", "Return", "Left", "Up", NULL};
       *key; key++)
    desk_press(*key);
  assert_holds(desk_text(), "[\"ooo.\", \"o.o.\", \"ooo.\"]");
  desk_type("]g ");
  assert_holds(desk_text(), "[\"ooo.\", \"oyo.\", \"ooo.\"]");
  desk_type("H");
  assert_holds(desk_text(), "[\".ooo\", \".oyo\", \".ooo\"]");
  desk_type("xe ");
  assert_holds(desk_text(), "[\".ooo\", \"...o\", \".ooo\"], {\"o\": #FF8A3C}");
}

static void
test_selection(void)
{
  edit(IMAGE("\"ab..\", \"....\"", ", {\"a\": #FF0000, \"b\": #0000FF}"));
  desk_type("m");
  desk_stroke(0, 0, 1, 0);
  desk_press("<Control>c");
  desk_stroke(0, 0, 2, 1);
  assert_holds(desk_text(), "[\"....\", \"..ab\"]");
  desk_press("Escape");
  desk_dot(0, 0);
  desk_press("<Control>v");
  desk_type("H");
  assert_holds(desk_text(), "[\"ba..\", \"..ab\"]");
}

static void
test_frames_and_marks(void)
{
  edit(IMAGE("\"#.\", \"..\"", ""));
  desk_click("Duplicate the Frame");
  desk_click("Eraser");
  desk_dot(0, 0);
  desk_click("More for Frames");
  desk_click("Move Frame Earlier");
  g_assert_cmpstr(desk_text(), ==, IMAGE("\"..#.\", \"....\"", " !! frames((2, 2))"));
  desk_click("Hitbox");
  desk_stroke(0, 1, 1, 1);
  assert_holds(desk_text(), "frames((2, 2)) hitbox((0, 1, 2, 1))");
  desk_click("Size");
  desk_click("Width");
  desk_press("<Control>a");
  desk_type("3");
  desk_click("Resize");
  assert_holds(desk_text(), "[\"...#..\", \"......\"] !! frames((3, 2))");
}

static void
test_palette_files(void)
{
  desk_write("two.gpl",
             "\xEF\xBB\xBFGIMP Palette\r\nName: Two\r\n#\r\n  1   2   3\tInk\r\n255 0 128\r\n");
  desk_write("bad.hex", "ff0000\nred\n");
  edit(IMAGE("\".\"", ""));
  desk_click("Palettes");
  desk_click("Open a Palette…");
  desk_choose("two.gpl");
  DESK_WAIT(!desk_peek("Cancel"));
  desk_choose_items("Palette", 1, 1);
  desk_dot(0, 0);
  assert_holds(desk_text(), "#FF0080");
  desk_click("Palettes");
  desk_click("Open a Palette…");
  desk_choose("bad.hex");
  DESK_WAIT(desk_shows("Line 2 of “bad.hex” is not a color"));
}

static Grid
read_png(void)
{
  g_autoptr(GMappedFile) file = g_mapped_file_new(desk_path("a.png"), FALSE, NULL);
  Picture *picture = picture_decode_exactly(g_mapped_file_get_contents(file),
                                            g_mapped_file_get_length(file), "", NULL);
  Grid colors = colors_of_picture(picture);
  picture_unref(picture);
  return colors;
}

static void
test_png_is_a_document(void)
{
  /* A transparent pixel that has a color, and one that is hardly there. */
  Grid colors = {3, 1, (guint32[]){0x12345600, 0xFE010203, 0x00FF00FF}};
  g_autoptr(GString) png = png_write(&colors, NULL);
  g_file_set_contents(desk_path("a.png"), png->str, (gssize)png->len, NULL);
  desk_open_text("LOADIMG \"a.png\", \"a\"\n" SHOWN);
  desk_put_cursor_after("LOADIMG");
  desk_press("F4");
  desk_dot(2, 0);
  DESK_WAIT(desk_game_pixel(25, 5) == ORANGE);
  desk_press("<Control>z");
  DESK_WAIT(desk_game_pixel(25, 5) == 0x00FF00);
  desk_press("<Control><Shift>z");

  /* The draft outlives a crash. */
  desk_flush_draft();
  desk_close_all();
  desk_open(".");
  DESK_WAIT(desk_game_pixel(25, 5) == ORANGE);
  desk_press("<Control>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_auto(Grid) saved = read_png();
  colors.cells[2] = 0xFF8A3CFF;
  g_assert_true(grid_equal(&saved, &colors));

  desk_write_image("a.png", 3, 1, 0x0000FF);
  DESK_WAIT(desk_game_pixel(25, 5) == 0x0000FF);
}

static void
test_a_loss_is_told_first(void)
{
  g_autoptr(GFile) from =
      g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "render", "images", "16-bit.png", NULL));
  g_autoptr(GFile) to = g_file_new_for_path(desk_path("a.png"));
  g_assert_true(g_file_copy(from, to, 0, NULL, NULL, NULL, NULL));
  desk_open_text("LOADIMG \"a.png\", \"a\"\n");
  desk_put_cursor_after("LOADIMG");
  desk_press("F4");
  DESK_WAIT(desk_shows("16 bits in each channel"));
  desk_dot(0, 0);
  g_assert_false(sheen_session_has_unsaved_work(desk_session()));
  desk_click("Edit It Anyway");
  desk_dot(0, 0);
  g_assert_true(sheen_session_has_unsaved_work(desk_session()));
}

static void
test_close_up(void)
{
  desk_open_text(IMAGE("\"####\", \"####\", \"####\"", ", {\"#\": #00FF00}") "CLS #0000FF\n");
  desk_put_cursor_after("[\"#");
  DESK_WAIT(desk_game_pixel(160, 120) == 0x00FF00);
  desk_put_cursor_after("CLS");
  DESK_WAIT(desk_game_pixel(160, 120) == 0x0000FF);
}

static void
test_undo_keeps_to_what_was_done_here(void)
{
  desk_write_image("a.png", 4, 4, 0x00FF00);
  desk_open_text("LOADIMG \"a.png\", \"a\"\n");
  SheenDocument *code = sheen_session_get_document(desk_session());
  desk_press("<Control>End");
  desk_type("'mine");
  g_autofree char *typed = g_strdup(desk_text());
  sheen_window_show_file(desk_window(), "a.png", (Position){0});
  SheenDocument *image = sheen_session_get_document(desk_session());

  desk_settle();
  desk_dot(0, 0);
  g_assert_false(sheen_document_has_saved_text(image));
  desk_type("o");
  desk_dot(2, 2);
  assert_holds(sheen_document_get_text(code), "origin");
  for (int i = 0; i < 3; i++)
    desk_press("<Control>z");
  g_assert_cmpstr(sheen_document_get_text(code), ==, typed);
  g_assert_true(sheen_document_has_saved_text(image));

  desk_press("<Control><Shift>z");
  g_assert_false(sheen_document_has_saved_text(image));
  g_assert_cmpstr(sheen_document_get_text(code), ==, typed);
  desk_press("<Control><Shift>z");
  assert_holds(sheen_document_get_text(code), "origin");
}

static void
test_draft_of_a_lost_png(void)
{
  desk_open_text("");
  sheen_session_restore_document(desk_session(), "a.png", "pixels 1 1 1\n00FF00FF\n", "gone");
  sheen_window_show_file(desk_window(), "a.png", (Position){0});
  desk_press("<Control>z");
  desk_press("<Control>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_auto(Grid) saved = read_png();
  g_assert_cmphex(grid_get(&saved, 0, 0), ==, 0x00FF00FF);
}

static void
test_no_png_is_begun(void)
{
  desk_write("main.bas", "");
  desk_open("new.png");
  g_assert_null(sheen_session_find_document(desk_session(), "new.png"));
  DESK_WAIT(desk_shows("“new.png”"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/pixels/a-stroke-is-one-small-edit", test_a_stroke_is_one_small_edit);
  desk_add("/pixels/a-running-game-goes-on", test_a_running_game_goes_on);
  desk_add("/pixels/tools-by-keyboard", test_tools_by_keyboard);
  desk_add("/pixels/selection", test_selection);
  desk_add("/pixels/frames-and-marks", test_frames_and_marks);
  desk_add("/pixels/palette-files", test_palette_files);
  desk_add("/pixels/png-is-a-document", test_png_is_a_document);
  desk_add("/pixels/a-loss-is-told-first", test_a_loss_is_told_first);
  desk_add("/pixels/close-up", test_close_up);
  desk_add("/pixels/undo-keeps-to-what-was-done-here", test_undo_keeps_to_what_was_done_here);
  desk_add("/pixels/draft-of-a-lost-png", test_draft_of_a_lost_png);
  desk_add("/pixels/no-png-is-begun", test_no_png_is_begun);
  return desk_run();
}
