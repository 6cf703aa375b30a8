/* Editing a game while it runs, rewinding it, and looping a stretch of it. */
#include "tests/support/command.h"
#include "tests/window/desk.h"
#include "ui/timeline/track.h"

/* The right arrow moves a white block, which leaves a red trail on the canvas. */
static const char walker[] = "SCREEN 64, 48\n"
                             "USE NUMBER pace DEFAULT 2\n"
                             "MAKEIMAGE \"dot\", [\"#\"]\n"
                             "ENABLE SPRITE 0\n"
                             "SHOW SPRITE 0 !! image(\"dot\") scale(4) y(10)\n"
                             "x = 0\n"
                             "DO\n"
                             "    x += KEYPRESSED(\"right\") * pace * 4\n"
                             "    SET SPRITE 0 !! x(x)\n"
                             "    RECT (x, 20), (4, 4) !! color(#FF0000)\n"
                             "    IF KEYPRESSED(\"e\") THEN PRINT 1 / 0\n"
                             "LOOP\n";

static SheenRun *
game(void)
{
  return sheen_session_get_game(desk_session());
}

static guint64
moment(void)
{
  return desk_status()->frames;
}

static void
let_frames_pass(guint64 count)
{
  guint64 until = moment() + count;
  DESK_WAIT(moment() >= until);
}

static void
await_block_at(int x)
{
  DESK_WAIT(desk_game_pixel(x + 1, 11) == 0xFFFFFF);
}

/* Leaves the block at 16, and gives a moment at which it was at 8. */
static guint64
play_two_steps(void)
{
  desk_open_text(walker);
  desk_press("F5");
  let_frames_pass(10);
  desk_press("Right");
  await_block_at(8);
  let_frames_pass(10);
  guint64 between = moment();
  let_frames_pass(10);
  desk_press("Right");
  await_block_at(16);
  let_frames_pass(10);
  return between;
}

static void
drag_on_track(guint64 from, guint64 to)
{
  GtkWidget *track = desk_find("Timeline");
  desk_drag(track, sheen_track_place_of(SHEEN_TRACK(track), from), 10,
            sheen_track_place_of(SHEEN_TRACK(track), to), 10);
}

static void
replace_after(const char *text, const char *with)
{
  desk_put_cursor_after(text);
  desk_press("BackSpace");
  desk_type(with);
}

static void
test_swap(void)
{
  play_two_steps();
  replace_after("pace * 4", "8");
  desk_press("F6");
  desk_press("Right");
  await_block_at(32);
  g_assert_cmphex(desk_game_pixel(9, 21), ==, 0xFF0000);
  g_assert_null(desk_peek("Replay"));

  replace_after("x = 0", "4");
  desk_assert_all_named();
  desk_click("Replay");
  await_block_at(52);
  g_assert_cmphex(desk_game_pixel(9, 21), ==, 0);
  g_assert_null(desk_peek("Replay"));
}

static void
test_mend_and_go_on(void)
{
  play_two_steps();
  desk_press("e");
  DESK_WAIT(sheen_run_get_paused(game()));
  replace_after("1 / 0", "8");
  DESK_WAIT(!sheen_run_get_paused(game()));
  let_frames_pass(10); /* a tap that is over before the first of them belongs to the pause */
  desk_press("F6");
  desk_press("Right");
  await_block_at(24);
}

static void
await_failure(void)
{
  DESK_WAIT(desk_status()->state == RUN_FAILED && sheen_run_get_paused(game()));
}

static void
test_mend_a_default(void)
{
  desk_open_text("USE NUMBER size DEFAULT 2\nDO\n    CLS RGB(1 / size, 0, 0)\nLOOP\n");
  desk_press("F5");
  let_frames_pass(10);
  replace_after("DEFAULT 2", "0");
  await_failure();
  desk_type(".5");
  DESK_WAIT(desk_game_pixel(1, 1) == 0xFF0000);
  let_frames_pass(10);
}

static void
test_mend_a_data_file(void)
{
  desk_write("size.json", "2");
  desk_open_text("size = LOADDATA(\"size.json\")\nDO\n    CLS RGB(1 / size, 0, 0)\nLOOP\n");
  desk_press("F5");
  let_frames_pass(10);
  sheen_window_show_file(desk_window(), "size.json", (Position){1, 1});
  replace_after("2", "0");
  await_failure();
  desk_type(".5");
  DESK_WAIT(desk_game_pixel(1, 1) == 0xFF0000);
  let_frames_pass(10);
}

static void
test_undo_a_refused_edit(void)
{
  desk_open_text("CLS\nFOR i = 1 TO 9999 : WAIT : NEXT\n");
  desk_press("F5");
  let_frames_pass(10);
  desk_put_cursor_after("CLS\n");
  desk_type("'");
  DESK_WAIT(desk_shows("The game runs the old code"));
  desk_press("BackSpace");
  DESK_WAIT(!desk_shows("The game runs the old code"));
}

static void
test_rewind(void)
{
  guint64 between = play_two_steps();
  desk_press("<Alt>comma");
  g_assert_true(sheen_run_get_paused(game()));
  guint64 last = desk_status()->last_moment;
  g_assert_cmpuint(moment(), ==, last - 1);

  drag_on_track(moment(), between);
  await_block_at(8);
  g_assert_cmphex(desk_game_pixel(17, 21), ==, 0);
  between = moment();
  desk_click("Forward One Frame");
  g_assert_cmpuint(moment(), ==, between + 1);

  gtk_widget_grab_focus(desk_find("Timeline"));
  desk_press("End");
  await_block_at(16);
  desk_press("Home");
  desk_press("Right");
  await_block_at(0);

  sheen_run_set_paused(game(), FALSE);
  let_frames_pass(last);
  g_assert_cmphex(desk_game_pixel(9, 21), ==, 0);
  desk_press("<Shift>F5");
  g_assert_null(desk_peek("Timeline"));
}

static void
test_loop_and_ghosts(void)
{
  guint64 between = play_two_steps();
  desk_press("<Alt>comma");
  drag_on_track(moment(), between);
  desk_click("Loop This Stretch");
  await_block_at(16);
  await_block_at(8);

  desk_click("Next Sprite");
  DESK_WAIT(desk_shows("The path of sprite 0"));
  g_assert_cmphex(desk_game_pixel(17, 11), >, 0);
  g_assert_cmphex(desk_game_pixel(41, 11), ==, 0);
  replace_after("DEFAULT 2", "8");
  DESK_WAIT(desk_game_pixel(41, 11) > 0 && desk_game_pixel(17, 11) == 0);
  desk_assert_all_named();
  Stretch loop = {desk_status()->loop_first, desk_status()->loop_last};
  drag_on_track(loop.first, 1);
  g_assert_cmpuint(desk_status()->loop_first, <, 10);
  gtk_widget_grab_focus(desk_find("Timeline"));
  desk_press("<Control>Left");
  g_assert_cmpuint(desk_status()->loop_last, ==, loop.last - 1);
  desk_press("<Alt>l");
  g_assert_cmpuint(desk_status()->loop_last, ==, 0);
}

static void
test_saved_recording_replays(void)
{
  desk_open_text(
      "CLS\nDO\nIF KEYPRESSED(\"a\") THEN PRINT \"at \"; FRAME; \" \"; RND(1000)\nLOOP\n");
  desk_click("Console");
  desk_press("F5");
  let_frames_pass(10);
  desk_press("a");
  let_frames_pass(10);
  desk_click("Save Recording");
  desk_choose("play.input");
  DESK_WAIT(desk_read("play.input"));

  g_autofree char *arguments =
      g_strdup_printf("run '%s' --headless --input '%s' --frames %" G_GUINT64_FORMAT,
                      desk_path("main.bas"), desk_path("play.input"), moment());
  g_assert_cmpint(command_status(arguments), ==, 0);
  g_assert_true(g_str_has_prefix(command_output, "at "));
  g_assert_true(desk_shows(g_strchomp(command_output)));
}

static void
test_meter(void)
{
  desk_open_text(walker);
  desk_press("<Control>m");
  desk_find("Frame Times");
  DESK_WAIT(desk_shows("1 sprite") && desk_shows("Script "));
  desk_press("<Control>m");
  g_assert_null(desk_peek("Frame Times"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/timeline/swap", test_swap);
  desk_add("/timeline/mend", test_mend_and_go_on);
  desk_add("/timeline/mend-a-default", test_mend_a_default);
  desk_add("/timeline/mend-a-data-file", test_mend_a_data_file);
  desk_add("/timeline/undo-a-refused-edit", test_undo_a_refused_edit);
  desk_add("/timeline/rewind", test_rewind);
  desk_add("/timeline/loop", test_loop_and_ghosts);
  desk_add("/timeline/saved-recording", test_saved_recording_replays);
  desk_add("/timeline/meter", test_meter);
  return desk_run();
}
