/* The picture follows the text, key by key. */
#include "tests/window/desk.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };

#define TINTED                                                                                      \
  "SHADER \"tint\"\n    WHEN DRAWING\n        SET COLOR = RGB(1, 0, 0)\n    END WHEN\nEND SHADER\n" \
  "CLS #000000\nSET LAYER 0 !! shader(\"tint\")\n"

static void
test_typing(void)
{
  desk_open_text("CLS #FF0000\n'CLS #00FF0");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  desk_put_cursor_after("'");
  desk_press("BackSpace");
  desk_press("End");
  g_assert_cmphex(desk_game_pixel(10, 10), ==, RED);
  DESK_WAIT(desk_shows("main.bas:2"));
  desk_type("0");
  g_assert_cmphex(desk_game_pixel(10, 10), ==, GREEN);
  DESK_WAIT(desk_shows("No problems"));
  desk_assert_all_named();
}

static void
test_number_edit_compiles_nothing(void)
{
  desk_open_text(TINTED "DO\nx = TIME\nLOOP\n");
  DESK_WAIT(desk_game_pixel(10, 10) == RED && desk_status()->frames > 20);
  guint32 compilations = desk_status()->compilations;
  guint64 frames = desk_status()->frames;

  desk_put_cursor_after("RGB(1, 0, ");
  desk_type("1");
  g_assert_cmphex(desk_game_pixel(10, 10), ==, 0xFF00FF);
  g_assert_cmpuint(desk_status()->compilations, ==, compilations);
  g_assert_cmpuint(desk_status()->frames, >=, frames);
}

static void
test_clock(void)
{
  desk_open_text("DO\n    CLS RGB(FRAME MOD 2, 0, 0)\nLOOP\n");
  DESK_WAIT(desk_status()->frames > 3);
  desk_click("Pause");
  g_assert_false(sheen_run_wants_ticks(sheen_session_get_preview(desk_session())));
  guint64 frames = desk_status()->frames;
  guint32 before = desk_game_pixel(10, 10);

  desk_click("Step One Frame");
  g_assert_cmpuint(desk_status()->frames, ==, frames + 1);
  g_assert_cmphex(desk_game_pixel(10, 10), ==, before ^ RED);

  /* An edit while it is paused shows the same moment. */
  desk_put_cursor_after("MOD 2, 0, ");
  desk_type("1");
  DESK_WAIT(desk_status()->frames == frames + 1 &&
            desk_game_pixel(10, 10) == (before ^ RED ^ BLUE));

  desk_click("Start Over");
  g_assert_cmpuint(desk_status()->frames, ==, 1);
  desk_click("Resume");
  DESK_WAIT(desk_status()->frames > 3);
}

static void
test_shader_alone(void)
{
  desk_open_text("SHADER \"spare\"\n    WHEN DRAWING\n        SET COLOR = RGB(0, 1, 0)\n"
                 "    END WHEN\nEND SHADER\nCLS #0000FF\n");
  desk_put_cursor_after("CLS");
  DESK_WAIT(desk_game_pixel(160, 120) == BLUE);
  desk_put_cursor_after("SET COLOR");
  DESK_WAIT(desk_game_pixel(160, 120) == GREEN && desk_shows("“spare” alone"));
  desk_type("(");
  g_assert_cmphex(desk_game_pixel(160, 120), ==, GREEN);
  desk_press("<Control>z");
  desk_put_cursor_after("CLS");
  DESK_WAIT(desk_game_pixel(160, 120) == BLUE && !desk_shows("alone"));
}

static void
test_problem_leads_to_its_place(void)
{
  desk_open_text("score = 1\nCLS #FF0000\nPRINT scroe\n");
  DESK_WAIT(desk_shows("No Picture Yet"));
  desk_click("main.bas:3");
  g_assert_cmpuint(sheen_document_get_cursor(sheen_session_get_document(desk_session())), ==,
                   strlen("score = 1\nCLS #FF0000\nPRINT "));
  desk_click("Fix");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  g_assert_nonnull(strstr(desk_text(), "PRINT score"));
}

static void
test_included_file(void)
{
  desk_write("main.bas", "INCLUDE \"parts/sky.bas\"\nCLS sky\n");
  desk_write("parts/sky.bas", "CONST sky = #FF0000\n");
  desk_open("parts/sky.bas:1:20");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  desk_press("BackSpace");
  desk_press("BackSpace");
  desk_type("FF");
  DESK_WAIT(desk_game_pixel(10, 10) == 0xFF00FF);
  g_assert_cmpstr(desk_read("parts/sky.bas"), ==, "CONST sky = #FF0000\n");
}

static void
test_asset_reload(void)
{
  desk_write_image("art/hero.png", 16, 16, RED);
  desk_open_text("LOADIMG \"Art\\Hero.PNG\", \"hero\"\nn = NEWSPRITE()\n"
                 "SET SPRITE n !! image(\"hero\")\nSHOW SPRITE n\nDO\nLOOP\n");
  DESK_WAIT(desk_game_pixel(8, 8) == RED);
  desk_write_image("art/hero.png", 16, 16, GREEN);
  DESK_WAIT(desk_game_pixel(8, 8) == GREEN);

  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 30);
  desk_write_image("art/hero.png", 16, 16, WHITE);
  DESK_WAIT(desk_game_pixel(8, 8) == WHITE);
  g_assert_true(sheen_session_get_playing(desk_session()));
  g_assert_cmpuint(desk_status()->frames, >, 30);
}

static void
test_opening_again_beside_another_window(void)
{
  desk_write("other/main.bas", TINTED);
  desk_open("other");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  RunStatus before = *desk_status();

  desk_write("main.bas", TINTED "CLS #00FF00\nSET LAYER 0 !! shader(\"\")\n");
  for (int round = 0; round < (g_test_thorough() ? 50 : 2); round++) {
    desk_open("main.bas:8");
    DESK_WAIT(desk_game_pixel(10, 10) == GREEN);
    gtk_window_close(GTK_WINDOW(desk_window()));
    desk_click("Start Over");
    DESK_WAIT(desk_game_pixel(10, 10) == RED);
  }
  g_assert_cmpuint(desk_status()->gl_programs, ==, before.gl_programs);
  g_assert_cmpuint(desk_status()->gl_textures, ==, before.gl_textures);
}

static void
test_picture_grows_with_the_window(void)
{
  desk_write("main.bas", "CLS #FF0000\n");
  GtkWindow *window = GTK_WINDOW(desk_open("."));
  int usual = gtk_widget_get_width(desk_picture()), width = 0, height = 0;

  gtk_window_get_default_size(window, &width, &height);
  gtk_window_set_default_size(window, 1, height);
  DESK_WAIT(gtk_widget_get_width(desk_picture()) < usual);
  desk_settle();
  gtk_window_set_default_size(window, width, height);
  DESK_WAIT(gtk_widget_get_width(desk_picture()) == usual);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/preview/typing", test_typing);
  desk_add("/preview/number-edit-compiles-nothing", test_number_edit_compiles_nothing);
  desk_add("/preview/clock", test_clock);
  desk_add("/preview/shader-alone", test_shader_alone);
  desk_add("/preview/problem-leads-to-its-place", test_problem_leads_to_its_place);
  desk_add("/preview/included-file", test_included_file);
  desk_add("/preview/asset-reload", test_asset_reload);
  desk_add("/preview/opening-again-beside-another-window",
           test_opening_again_beside_another_window);
  desk_add("/preview/picture-grows-with-the-window", test_picture_grows_with_the_window);
  return desk_run();
}
