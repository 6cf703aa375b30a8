/* sheen fmt, on files as people save them. */
#include <glib/gstdio.h>

#define MESSY "\xEF\xBB\xBFinclude \"lib.bas\"\r\nprint top"
#define TIDY "\xEF\xBB\xBFINCLUDE \"lib.bas\"\r\nPRINT top\r\n"

static char *folder;

static void
put(const char *name, const char *text)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void
assert_holds(const char *name, const char *expected)
{
  g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  g_assert_cmpstr(text, ==, expected);
}

static void
assert_fmt(const char *first, const char *second, int status, const char *said)
{
  g_autofree char *built = g_test_build_filename(G_TEST_BUILT, "..", "src", "cli", "sheen", NULL);
  g_autofree char *out = NULL, *errors = NULL;
  g_autoptr(GError) failure = NULL;
  const char *argv[] = {built, "fmt", first, second, NULL};
  int result;

  g_assert_true(
      g_spawn_sync(folder, (char **)argv, NULL, 0, NULL, NULL, &out, &errors, &result, NULL));
  g_assert_cmpint(g_spawn_check_wait_status(result, &failure) ? 0 : failure->code, ==, status);
  g_autofree char *all = g_strconcat(out, errors, NULL);
  if (!g_pattern_match_simple(said, all))
    g_assert_cmpstr(all, ==, said);
}

static void
test_files_and_folders(void)
{
  put("main.bas", MESSY);
  put("lib.bas", "const top=1");
  assert_fmt("--check", ".", 1, "./main.bas\n./lib.bas\n");
  assert_holds("main.bas", MESSY);

  assert_fmt("main.bas", NULL, 0, "");
  assert_holds("main.bas", TIDY);
  assert_holds("lib.bas", "const top=1");
  assert_fmt(".", NULL, 0, "");
  assert_holds("lib.bas", "CONST top = 1\n");
  assert_fmt("--check", ".", 0, "");
}

static void
test_refusals(void)
{
  put("open.bas", "a=1\ndo\n");
  put("latin.bas", "print \"\xE9\"");
  put("wide.bas", "\xFF\xFEp");
  put("notes.txt", "a=1");
  assert_fmt("open.bas", NULL, 1, "open.bas:2:1: error: *mend line 2 first\n");
  assert_holds("open.bas", "a=1\ndo\n");
  assert_fmt("latin.bas", "wide.bas", 1, "*latin.bas*UTF-8*wide.bas*UTF-8*");
  assert_holds("latin.bas", "print \"\xE9\"");
  assert_holds("wide.bas", "\xFF\xFEp");
  assert_fmt("notes.txt", NULL, 1, "*not a .bas file\n");
  assert_fmt("missing.bas", NULL, 1, "*no file “missing.bas”*");
  assert_fmt(NULL, NULL, 2, "*FILE*");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  folder = g_dir_make_tmp("sheen-fmt-XXXXXX", NULL);
  g_test_add_func("/fmt/files-and-folders", test_files_and_folders);
  g_test_add_func("/fmt/refusals", test_refusals);
  int status = g_test_run();

  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_remove(path);
  }
  g_rmdir(folder);
  return status;
}
