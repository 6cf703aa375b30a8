/* `sheen export`, with a line of text in place of each player. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <utime.h>

#include "project/export/bundle.h"
#include "project/export/export.h"
#include "tests/export/workshop.h"
#include "tests/support/text.h"

static void
prepare(void)
{
  put_text("players/linux", "the Linux player");
  put_text("players/web.html", "<p>the web player</p>");
  put_sample_game();
}

static void
assert_refused(const Outcome *outcome, int status, const char *message)
{
  assert_holds(outcome->err, message);
  g_assert_cmpint(outcome->status, ==, status);
}

static void
test_same_input_same_bytes(void)
{
  prepare();
  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++) {
    if (target == EXPORT_WINDOWS)
      continue; /* it needs a real player: see the script wine */
    g_remove("game/first");
    g_remove("second");
    run_fine("sheen export game --target %s -o game/first", export_target_name(target));
    g_assert_no_errno(g_utime("game/art/hero.png", &(struct utimbuf){target, target}));
    run_fine("sheen export ./game/main.bas --target %s -o second", export_target_name(target));
    g_autoptr(GBytes) first = get_bytes("game/first"), second = get_bytes("second");
    g_assert_true(g_bytes_equal(first, second));
  }
}

static void
test_title_and_icon(void)
{
  prepare();
  put_image("game/Icon.png", 20, 10, 0x102030);
  put_text("out", "");
  run_fine("sheen export game --target linux -o out --title Überflug");
  g_assert_true(g_file_test("out", G_FILE_TEST_IS_EXECUTABLE));

  g_autoptr(GBytes) out = get_bytes("out");
  Bundle bundle;
  g_assert_true(
      bundle_read(&bundle, (Bytes){g_bytes_get_data(out, NULL), g_bytes_get_size(out)}, NULL));
  g_assert_cmpstr(bundle.title, ==, "Überflug");
  g_autoptr(Picture) icon = picture_decode(bundle.icon.data, bundle.icon.size, "", NULL);
  g_assert_cmpint(icon->width, ==, 120);
  g_assert_cmpmem(picture_at(icon, 0, 29), 4, "\0\0\0\0", 4);
  g_assert_cmpmem(picture_at(icon, 0, 30), 4, "\x10\x20\x30\xFF", 4);
  bundle_free(&bundle);
}

static void
test_animated_icon(void)
{
  /* One pixel: red, and then blue. */
  static const char gif[] = "GIF89a\1\0\1\0\x80\0\0\xFF\0\0\0\0\xFF"
                            ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"
                            ",\0\0\0\0\1\0\1\0\0\2\2\x4C\1\0;";
  g_assert_true(g_file_set_contents("icon.gif", gif, sizeof gif - 1, NULL));
  g_autoptr(GBytes) png = export_icon_load("icon.gif", NULL);
  g_autoptr(Picture) icon =
      picture_decode(g_bytes_get_data(png, NULL), g_bytes_get_size(png), "", NULL);
  g_assert_cmpmem(picture_at(icon, 0, 0), 4, "\xFF\0\0\xFF", 4);
  g_assert_cmpmem(picture_at(icon, icon->width - 1, icon->height - 1), 4, "\xFF\0\0\xFF", 4);
}

static void
test_title_from_the_program(void)
{
  prepare();
  put_text("a.bas", "SET SCREEN !! title(\"Cats & <Dogs>\")");
  run_fine("sheen export a.bas --target web -o out");
  assert_holds(run_fine("cat out"), "<title>Cats &amp; &lt;Dogs&gt;</title>");
}

static void
test_archives(void)
{
  prepare();
  run_fine("sheen export game --target web -o out.ZIP");
  run_fine("sheen export game --target web -o out.html");
  g_autofree char *page = g_strdup(run_fine("cat out.html"));
  g_assert_cmpstr(run_fine("unzip -p out.ZIP index.html"), ==, page);
  g_autoptr(GBytes) first = get_bytes("out.ZIP");
  g_setenv("TZ", "JST-9", TRUE);
  run_fine("sheen export game --target web -o out.ZIP");
  g_autoptr(GBytes) second = get_bytes("out.ZIP");
  g_assert_true(g_bytes_equal(first, second));

  run_fine("sheen export game --target linux -o out.tar.gz --title '../Über: Flug'");
  run_fine("env LC_ALL=C.UTF-8 tar -x -f out.tar.gz");
  g_assert_true(g_file_test("Über Flug", G_FILE_TEST_IS_EXECUTABLE));

  put_text("mine.zip", "not an export");
  assert_refused(run("sheen export game --target web -o mine.zip"), 1, "left as it is");
  assert_refused(run("sheen export game --target linux -o out.ZIP"), 1, "left as it is");
  assert_refused(run("sheen export game --target web -o out.7z"), 1, ".zip or .tar.gz");
  put_text("players/windows.exe", "MZ and no more");
  assert_refused(run("sheen export game --target windows -o out.exe"), 1, "is damaged");
}

static void
test_comments_stay_out(void)
{
  prepare();
  put_text("a.bas", "' secret\r\nPRINT \"it's\"; _ ' secret\n  1 : REM secret\n");
  run_fine("sheen export a.bas --target linux -o out");
  g_autoptr(GBytes) out = get_bytes("out");
  Bundle bundle;
  g_assert_true(
      bundle_read(&bundle, (Bytes){g_bytes_get_data(out, NULL), g_bytes_get_size(out)}, NULL));
  g_autofree char *text = g_strdelimit(g_strdup(bundle.entries.items[0].contents.data), "\r", ' ');
  g_assert_cmpstr(g_strchug(text), ==, "PRINT \"it's\"; _ \n  1 : \n");
  bundle_free(&bundle);
}

static void
test_list(void)
{
  put_text("a.bas", "PRINT 1\n");
  g_assert_cmpstr(run_fine("sheen export a.bas --list"), ==, "         8  a.bas\n");
}

static void
test_failure_leaves_the_old_file(void)
{
  prepare();
  put_text("out/game", "");
  run_fine("sheen export game --target web -o out/game");
  g_autofree char *old = g_strdup(run_fine("cat out/game"));
  put_text("broken.bas", "\nIF");
  put_text("missing.bas", "LOADIMG \"no.png\", \"no\"");
  assert_refused(run("sheen export broken.bas --target web -o out/game"), 1, "broken.bas:2:");
  assert_refused(run("sheen export missing.bas --target web -o out/game"), 1, "missing.bas:1:9:");
  assert_refused(run("sheen export game --target web -o out/game --icon broken.bas"), 1,
                 "“broken.bas” is not a PNG");
  assert_refused(run("sheen export game --target web -o out/game --title ''"), 1,
                 "Give the game a title");
  assert_refused(run("sheen export game --target web -o out/game --title %0101d", 0), 1,
                 "limit of 100");

  /* The kernel refuses a write past this size half-way, just as it does on a full disk. */
  put_text("plain.bas", "PRINT 1");
  g_autofree char *player = g_strnfill(2000, 'p');
  put_text("players/web.html", player);
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
  const Outcome *full = run("sheen export plain.bas --target web -o out/game");
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_refused(full, 1, "cannot be written");

  g_remove("players/web.html");
  assert_refused(run("sheen export game --target web -o out/game"), 1, "“./dev players” builds it");
  g_assert_cmpstr(run_fine("ls -A out"), ==, "game\n");
  g_assert_cmpstr(run_fine("cat out/game"), ==, old);
}

static void
test_wrong_places(void)
{
  prepare();
  put_link("alias", "game/art/hero.png");
  assert_refused(run("sheen export game --target web -o game/main.bas"), 1, "the game’s own files");
  assert_refused(run("sheen export game --target web -o alias"), 1, "the game’s own files");
  assert_refused(run("sheen export game --target linux -o game"), 1, "is a folder");
  assert_refused(run("sheen export game --target web -o no/such"), 1, "cannot be written");
}

static void
test_wrong_usage(void)
{
  assert_refused(run("sheen export game -o out"), 2, "--target web|windows|linux");
  assert_refused(run("sheen export game --target web"), 2, "-o OUT");
  assert_refused(run("sheen export game --target amiga -o out"), 2, "no target “amiga”");
}

int
main(int argc, char **argv)
{
  g_setenv("SHEEN_PLAYERS", "players", TRUE);
  g_test_init(&argc, &argv, NULL);
  scratch_add("/export/command/same-input-same-bytes", test_same_input_same_bytes);
  scratch_add("/export/command/title-and-icon", test_title_and_icon);
  scratch_add("/export/command/animated-icon", test_animated_icon);
  scratch_add("/export/command/title-from-the-program", test_title_from_the_program);
  scratch_add("/export/command/archives", test_archives);
  scratch_add("/export/command/comments-stay-out", test_comments_stay_out);
  scratch_add("/export/command/list", test_list);
  scratch_add("/export/command/failure-leaves-the-old-file", test_failure_leaves_the_old_file);
  scratch_add("/export/command/wrong-places", test_wrong_places);
  scratch_add("/export/command/wrong-usage", test_wrong_usage);
  return g_test_run();
}
