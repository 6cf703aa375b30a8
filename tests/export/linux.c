/* Games exported with the real Linux player. The script old-linux tries one in a window. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/export/workshop.h"
#include "tests/support/text.h"

/* Leaves only the export, as ./out. */
static bool
export_text(const char *text)
{
  if (!has_player(EXPORT_LINUX))
    return false;
  put_text("a.bas", text);
  run_fine("sheen export a.bas --target linux -o out");
  g_remove("a.bas");
  return true;
}

static void
test_needs_only_an_old_c_library(void)
{
  if (!export_text("PRINT 1"))
    return;
  g_autoptr(GBytes) out = get_bytes("out");
  g_assert_cmpuint(g_bytes_get_size(out), <, 3000000);
  g_assert_null(strstr(run_fine("./out --licenses"), "HarfBuzz"));
  const char *needs = run_fine("readelf --dynamic --version-info --wide out");
  assert_holds(needs, "[libc.so.6]");
  g_assert_false(g_regex_match_simple("NEEDED.*\\[(?!lib(c|m|dl|pthread|rt)\\.so)", needs, 0, 0));
  g_assert_false(g_regex_match_simple("GLIBC_2\\.(3[2-9]|[4-9]\\d)", needs, 0, 0));
}

static void
test_plays_as_sheen_run_does(void)
{
  if (!has_player(EXPORT_LINUX))
    return;
  put_sample_game();
  add_font_to_sample_game();
  g_autofree char *printed =
      g_strdup(run_fine("sheen run game --headless --frames 9 --screenshot run.png"));
  run_fine("sheen export game --target linux -o out");
  g_assert_no_errno(g_rename("game", "gone"));
  g_assert_cmpstr(run_fine("./out --headless --frames 9 --screenshot out.png"), ==, printed);
  g_autoptr(Picture) wanted = get_picture("run.png"), got = get_picture("out.png");
  g_assert_cmpint(picture_difference(got, wanted), ==, 0);
}

static void
test_saves_follow_it(void)
{
  if (!export_text("STORE \"n\", STORED(\"n\", 0) + 1 : PRINT STORED(\"n\")"))
    return;
  g_assert_cmpstr(run_fine("./out"), ==, "1\n");
  g_assert_no_errno(g_rename("out", "moved"));
  g_assert_cmpstr(run_fine("./moved"), ==, "2\n");
}

static void
test_error_has_its_place(void)
{
  if (!export_text("a = []\nPRINT a[3]"))
    return;
  const Outcome *outcome = run("./out");
  g_assert_cmpint(outcome->status, ==, 1);
  assert_holds(outcome->err, "a.bas:2:");
  g_assert_cmpint(run("./out --nonsense")->status, ==, 2);
}

static void
test_cut_off(void)
{
  if (!export_text("PRINT 1"))
    return;
  g_autoptr(GBytes) whole = get_bytes("out");
  g_assert_no_errno(truncate("out", (off_t)g_bytes_get_size(whole) - 20));
  const Outcome *outcome = run("./out");
  g_assert_cmpint(outcome->status, ==, 1);
  assert_holds(outcome->err, "damaged or was cut off");
}

static void
test_licences(void)
{
  if (!export_text("PRINT 1"))
    return;
  const char *notices = run_fine("./out --licenses");
  assert_holds(notices, "MIT License");
  assert_holds(notices, "Sam Lantinga");
  assert_holds(notices, "Copyright (c) 2017 Sean Barrett");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/export/linux/needs-only-an-old-c-library", test_needs_only_an_old_c_library);
  scratch_add("/export/linux/plays-as-sheen-run-does", test_plays_as_sheen_run_does);
  scratch_add("/export/linux/saves-follow-it", test_saves_follow_it);
  scratch_add("/export/linux/error-has-its-place", test_error_has_its_place);
  scratch_add("/export/linux/cut-off", test_cut_off);
  scratch_add("/export/linux/licences", test_licences);
  return g_test_run();
}
