/* sheen run in a real window, on an X screen of its own. The game prints what it sees whenever that
 * changes, and the test waits for the line that it expects. */
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/window/screen.h"

/* It loads a file, so that it runs confined. */
#define WATCH(values)                                                            \
  "note$ = LOADTEXT(\"main.bas\")\n"                                             \
  "SCREEN 40, 30 !! title(\"Watched\") : CLS #204060\n"                          \
  "DO UNTIL KEYPRESSED(\"escape\")\n"                                            \
  "    turned += WHEEL.y : all$ = TYPEINTO(all$) : now$ = \"\" + [" values "]\n" \
  "    IF now$ <> was$ THEN PRINT now$ : was$ = now$\n"                          \
  "LOOP\n"

typedef struct {
  GSubprocess *process;
  GDataInputStream *lines;
  gulong window;
  int x, y;
} Player;

static char *
shell(const char *command)
{
  char *output = NULL;
  int status;
  g_assert_true(g_spawn_command_line_sync(command, &output, NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  return output;
}

static void
await_line(const Player *player, const char *wanted)
{
  for (gboolean is_there = FALSE; !is_there;) {
    g_autofree char *line = g_data_input_stream_read_line(player->lines, NULL, NULL, NULL);
    g_assert_nonnull(line);
    g_test_message("%s", line);
    is_there = g_str_equal(line, wanted);
  }
}

static Player
open_player(const char *text, const char *layout)
{
  g_autofree char *set_layout = g_strconcat("setxkbmap ", layout, NULL);
  g_free(shell(set_layout));
  command_write("main.bas", text);

  Player player = {command_start("run . --scale 4 --record a.input")};
  player.lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(player.process));
  g_autofree char *window = shell("xdotool search --sync --onlyvisible --class sheen-player");
  player.window = strtoul(window, NULL, 10);
  g_autofree char *ask_title = g_strdup_printf("xdotool getwindowname %lu", player.window);
  g_autofree char *title = shell(ask_title);
  g_assert_cmpstr(title, ==, "Watched\n");
  screen_focus(player.window);
  screen_locate(player.window, &player.x, &player.y);
  while (screen_pixel(player.x + 159, player.y + 119) != 0x204060)
    g_usleep(10000);
  return player;
}

static void
close_player(Player *player)
{
  screen_focus(player->window);
  screen_sync();
  g_free(shell("xdotool key Escape"));
  if (command_finish(player->process) != 0)
    g_error("the player failed: %s", command_errors);
  g_object_unref(player->lines);
  g_object_unref(player->process);
}

static void
test_keys_mouse_and_focus(void)
{
  Player player = open_player(WATCH("KEY(\"left\"), KEY(\"mouse right\"), MOUSE, turned"), "us");
  g_free(shell("xdotool keydown Left"));
  screen_move(player.x + 43, player.y + 20);
  screen_button(3, TRUE);
  screen_sync();
  await_line(&player, "[1, 1, (10, 5), 0]");
  screen_button(3, FALSE);
  screen_sync();
  g_free(shell("xdotool click 5"));
  await_line(&player, "[1, 0, (10, 5), 1]");

  /* The key is let go where the window cannot see it. */
  screen_focus(0);
  screen_sync();
  await_line(&player, "[0, 0, (10, 5), 1]");
  g_free(shell("xdotool keyup Left"));
  close_player(&player);

  g_assert_cmpint(command_status("run . --headless --input a.input"), ==, 0);
  g_assert_nonnull(strstr(command_output, "[1, 1, (10, 5), 0]\n"));
}

/* Key code 25 is where a US keyboard has W. */
static void
test_layouts(void)
{
  static const char *const layouts[][2] = {{"fr", "[1, 0, 1, \"z\"]"}, {"ru", "[1, 1, 0, \"ц\"]"}};
  for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
    Player player =
        open_player(WATCH("KEY(\"at w\"), KEY(\"w\"), KEY(\"z\"), all$"), layouts[i][0]);
    g_free(shell("xdotool keydown 25"));
    await_line(&player, layouts[i][1]);
    g_free(shell("xdotool keyup 25"));
    close_player(&player);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_unsetenv("WAYLAND_DISPLAY");
  /* For the player. SDL unloads the graphics driver, so what that still holds would look lost, and
   * SDL 2.26 reads past a string of its own while it handles keys of a Cyrillic layout. */
  g_setenv("ASAN_OPTIONS", "detect_leaks=0:intercept_strlen=0", TRUE);
  screen_start(1);
  scratch_add("/player/keys-mouse-and-focus", test_keys_mouse_and_focus);
  scratch_add("/player/layouts", test_layouts);
  return g_test_run();
}
