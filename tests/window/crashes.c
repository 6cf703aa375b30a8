/* The IDE's process is killed at the worst moments, and then opened again. */
#include <signal.h>

#include "tests/window/desk.h"
#include "tests/window/screen.h"
#include "ui/studio/pixel-text.h"

enum { RED = 0xFF0000, KEY_GAP_MS = 30, MOST_LOST_MS = 2000 };

/* Waits for its preview, which is red. */
static GSubprocess *
launch(const char *program, const char *argument)
{
  GSubprocess *process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, program, desk_path(argument), NULL);

  screen_move(SCREEN_WIDTH / 4, 20); /* with no window manager, keys go where the pointer is */
  DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) == RED);
  return process;
}

static void
tap(guint keysym)
{
  screen_key(keysym, TRUE);
  screen_key(keysym, FALSE);
  screen_sync();
}

static void
save(void)
{
  screen_key(GDK_KEY_Control_L, TRUE);
  tap(GDK_KEY_s);
  screen_key(GDK_KEY_Control_L, FALSE);
  screen_sync();
}

static void
await_end(GSubprocess *process, int signal)
{
  DESK_WAIT(!g_subprocess_get_identifier(process));
  g_subprocess_wait(process, NULL, NULL);
  g_assert_cmpint(g_subprocess_get_term_sig(process), ==, signal);
  DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) != RED);
}

/* Types and saves until the process is killed. Gives how long before that each key was pressed. */
static GArray *
type_until_killed(GSubprocess *process, GString *text)
{
  GArray *ages = g_array_new(FALSE, FALSE, sizeof(gint64));
  gint64 end = g_get_monotonic_time() + g_test_rand_int_range(100, 4000) * 1000;
  int keys_per_save = g_test_rand_bit() ? 8 : 200;

  for (gint64 now; (now = g_get_monotonic_time()) < end;) {
    char digit = (char)g_test_rand_int_range('0', '9' + 1);
    gint64 age = (end - now) / 1000;
    tap(digit);
    g_string_append_c(text, digit);
    g_array_append_val(ages, age);
    if (g_test_rand_int_range(0, keys_per_save) == 0)
      save();
    g_usleep(g_test_rand_int_range(0, 2 * KEY_GAP_MS * 1000));
  }
  g_subprocess_force_exit(process);
  await_end(process, SIGKILL);
  return ages;
}

static void
test_kills(void)
{
  const char *start = "CLS #FF0000\n'";
  g_autofree char *ide = g_test_build_filename(G_TEST_BUILT, "..", "ui", "sheen-ide", NULL);
  gint64 most_lost = 0;

  for (int round = 0; round < (g_test_thorough() ? 50 : 2); round++) {
    g_autofree char *path = g_strdup_printf("%d/main.bas", round),
                    *place = g_strconcat(path, ":2:2", NULL);
    g_autoptr(GString) typed = g_string_new(start);
    desk_write(path, start);
    g_autoptr(GSubprocess) process = launch(ide, place);
    g_autoptr(GArray) ages = type_until_killed(process, typed);

    g_assert_true(g_str_has_prefix(desk_read(path), start));
    g_assert_true(g_str_has_prefix(typed->str, desk_read(path)));
    desk_open(path);
    g_assert_true(g_str_has_prefix(typed->str, desk_text()));
    g_assert_true(g_str_has_prefix(desk_text(), desk_read(path)));
    g_assert_false(sheen_document_get_changed_outside(sheen_session_get_document(desk_session())));
    size_t kept = strlen(desk_text()) - strlen(start);
    if (kept < ages->len)
      most_lost = MAX(most_lost, g_array_index(ages, gint64, kept));
    desk_close_all();
    DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) != RED);
  }
  g_test_message("at most %d ms of typing were lost", (int)most_lost);
  /* A busy machine could miss any deadline, so only the thorough run, on a quiet one, has this. */
  if (g_test_thorough())
    g_assert_cmpint(most_lost, <=, MOST_LOST_MS);
}

enum { IMAGE_SIDE = 256, PAPER = 0x0000FFFF };

/* Fails unless they are the whole image, with nothing in it but paper and the pencil's color. */
static int
count_dots(Grid colors)
{
  int count = 0;
  g_assert_cmpint(colors.width * colors.height, ==, IMAGE_SIDE * IMAGE_SIDE);
  for (int i = 0; i < IMAGE_SIDE * IMAGE_SIDE; i++) {
    g_assert_true(colors.cells[i] == PAPER || colors.cells[i] == 0xFF8A3CFF);
    count += colors.cells[i] != PAPER;
  }
  grid_clear(&colors);
  return count;
}

static int
count_saved_dots(const char *path)
{
  g_autoptr(GMappedFile) file = g_mapped_file_new(desk_path(path), FALSE, NULL);
  Picture *picture =
      picture_decode(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), path, NULL);
  g_assert_nonnull(picture);
  int count = count_dots(colors_of_picture(picture));
  picture_unref(picture);
  return count;
}

static void
test_kills_while_drawing(void)
{
  g_autofree char *ide = g_test_build_filename(G_TEST_BUILT, "..", "ui", "sheen-ide", NULL);

  for (int round = 0; round < (g_test_thorough() ? 50 : 1); round++) {
    g_autofree char *path = g_strdup_printf("%d/main.bas", round),
                    *image = g_strdup_printf("%d/a.png", round);
    desk_write(path, "LOADIMG \"a.png\", \"a\"\nCLS #FF0000\n");
    desk_write_image(image, IMAGE_SIDE, IMAGE_SIDE, PAPER >> 8);
    g_autoptr(GSubprocess) process = launch(ide, path);
    tap(GDK_KEY_F4);
    DESK_WAIT(screen_pixel(SCREEN_WIDTH / 3, SCREEN_HEIGHT / 2) == PAPER >> 8);
    DESK_WAIT((tap(GDK_KEY_space), save(), count_saved_dots(image) > 0));

    int drawn = 1;
    for (int more = g_test_rand_int_range(1, 30); more > 0; more--, drawn++) {
      tap(GDK_KEY_Right);
      tap(GDK_KEY_space);
      if (g_test_rand_bit())
        save();
      g_usleep(g_test_rand_int_range(0, 2 * KEY_GAP_MS * 1000));
    }
    g_subprocess_force_exit(process);
    await_end(process, SIGKILL);

    int saved = count_saved_dots(image);
    desk_open(path);
    sheen_window_show_file(desk_window(), "a.png", (Position){0});
    DESK_WAIT(g_str_has_prefix(desk_text(), "pixels "));
    int recovered = count_dots(pixel_text_read(desk_text()));
    g_assert_true(saved >= 1 && recovered >= saved && recovered <= drawn);
    desk_close_all();
    DESK_WAIT(screen_pixel(SCREEN_WIDTH - 100, 200) != RED);
  }
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/crashes/kills", test_kills);
  desk_add("/crashes/kills-while-drawing", test_kills_while_drawing);
  return desk_run();
}
