/* A program reaches its own folder, by any fair spelling, and nothing else. */
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project/folder.h"
#include "tests/support/scratch.h"

static char *
in_test_folder(const char *path)
{
  return g_build_filename(g_getenv("HOME"), path, NULL);
}

static void
put(const char *path, const char *text)
{
  g_autofree char *full = in_test_folder(path);
  g_autofree char *parent = g_path_get_dirname(full);
  g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
  g_assert_true(g_file_set_contents(full, text, -1, NULL));
}

static void
put_link(const char *path, const char *target)
{
  g_autofree char *full = in_test_folder(path);
  g_assert_no_errno(symlink(target, full));
}

static Folder *
make_game(void)
{
  put("game/art/hero.png", "hero");
  put("game/twin.txt", "lower");
  put("game/TWIN.txt", "upper");
  put("game-other/secret.txt", "secret");
  g_autofree char *directory = in_test_folder("game");
  return folder_new(directory);
}

/* `expected` is the contents, or a part of the refusal. */
static void
assert_reads(Folder *folder, const char *path, bool succeeds, const char *expected)
{
  Buffer contents = {0};
  Problem problem = {""};
  bool is_read = files_read(folder_files(folder), path, 1 << 20, &contents, &problem);
  const char *got = is_read ? buffer_text(&contents) : problem.message;
  if (is_read != succeeds || !strstr(got, expected))
    g_test_fail_printf("%s gives \"%s\", not \"%s\"", path, got, expected);
  buffer_free(&contents);
}

static void
test_spellings(void)
{
  g_autoptr(Folder) folder = make_game();
  assert_reads(folder, "Art\\Hero.PNG", true, "hero");
  assert_reads(folder, "./art//../art/hero.png", true, "hero");
  assert_reads(folder, "TWIN.txt", true, "upper");
  assert_reads(folder, "Twin.txt", false, "only in letter case");
  assert_reads(folder, "art/heor.png", false, "Did you mean “hero.png”");
  assert_reads(folder, "music.ogg", false, "no file “music.ogg”");
  assert_reads(folder, "", false, "empty");
}

static void
test_outside(void)
{
  g_autoptr(Folder) folder = make_game();
  g_autofree char *absolute = in_test_folder("game-other/secret.txt");
  assert_reads(folder, absolute, false, "outside");
  assert_reads(folder, "../game-other/secret.txt", false, "outside");
  assert_reads(folder, "art\\..\\..\\game-other\\secret.txt", false, "outside");
  assert_reads(folder, "C:\\art\\hero.png", false, "outside");
}

static void
test_links(void)
{
  g_autoptr(Folder) folder = make_game();
  put_link("game/inner.png", "art/hero.png");
  put_link("game/outer.txt", "../game-other/secret.txt");
  put_link("game/door", "../game-other");
  assert_reads(folder, "inner.png", true, "hero");
  assert_reads(folder, "outer.txt", false, "leads out");
  assert_reads(folder, "door/secret.txt", false, "leads out");
  assert_reads(folder, "door/secrte.txt", false, "Copy it there");
}

static void
test_not_files(void)
{
  g_autoptr(Folder) folder = make_game();
  g_autofree char *pipe = in_test_folder("game/pipe");
  g_assert_no_errno(mkfifo(pipe, 0600));
  assert_reads(folder, "pipe", false, "not a file");
  assert_reads(folder, "art", false, "not a file");
}

static void
test_limits(void)
{
  g_autoptr(Folder) folder = make_game();
  g_autofree char *most = g_strnfill(1 << 20, 'a'), *more = g_strnfill((1 << 20) + 1, 'a');
  put("game/most", most);
  put("game/more", more);
  assert_reads(folder, "most", true, "aaaa");
  assert_reads(folder, "more", false, "limit of 1 MiB");

  Path clean;
  most[LIMIT_PATH_BYTES] = more[LIMIT_PATH_BYTES + 1] = '\0';
  g_assert_true(path_clean(most, &clean, NULL));
  g_assert_false(path_clean(more, &clean, NULL));
}

static void
test_overlay(void)
{
  g_autoptr(Folder) folder = make_game();
  g_autoptr(GBytes) unsaved = g_bytes_new_static("unsaved", strlen("unsaved"));
  folder_overlay(folder, "twin.txt", unsaved);
  assert_reads(folder, "twin.txt", true, "unsaved");
  folder_overlay(folder, "twin.txt", NULL);
  assert_reads(folder, "twin.txt", true, "lower");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/paths/spellings", test_spellings);
  scratch_add("/paths/outside", test_outside);
  scratch_add("/paths/links", test_links);
  scratch_add("/paths/not-files", test_not_files);
  scratch_add("/paths/limits", test_limits);
  scratch_add("/paths/overlay", test_overlay);
  return g_test_run();
}
