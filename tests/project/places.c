/* Places as a sandbox sees them. flatpak/check tries the real portal. */
#include "project/places.h"

#include <glib/gstdio.h>
#include <sys/xattr.h>

#include "project/replace.h"
#include "project/trees.h"

static char *top;

/* The path lasts until the program ends. */
static const char *
at(const char *path)
{
  g_autofree char *full = g_build_filename(top, path, NULL);
  return g_intern_string(full);
}

static void
put(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(at(path));

  g_mkdir_with_parents(folder, 0700);
  g_assert_true(g_file_set_contents(at(path), "PRINT 1\n", -1, NULL));
}

static void
assert_text(char *text, const char *expected)
{
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void
test_lone_file(void)
{
  g_autoptr(GError) error = NULL;

  g_mkdir_with_parents(at("doc/1a"), 0700);
  g_assert_true(place_lasts(at("doc/1a/my game.bas"), NULL));
  put("doc/1a/.sheen-temporary");
  put("doc/1a/my game.bas");
  g_assert_true(place_lasts(at("doc/1a/my game.bas"), NULL));
  g_assert_false(place_lasts(at("doc/1a/other.bas"), &error));
  g_assert_nonnull(strstr(error->message, "“other.bas” would be lost"));
  g_assert_false(place_lasts(at("doc/1a/art/hero.png"), NULL));
  g_assert_true(place_is_made_up(at("doc/1a")));
  assert_text(place_title(at("doc/1a")), "my game");
}

static void
test_granted_folder(void)
{
  put("doc/2b/lake/main.bas");
  g_assert_true(place_lasts(at("doc/2b/lake/art/new.png"), NULL));
  g_assert_false(place_lasts(at("doc/2b/beside"), NULL));
  g_assert_false(place_is_made_up(at("doc/2b/lake")));
  assert_text(place_title(at("doc/2b/lake")), "lake");
  assert_text(place_describe(at("doc/2b/lake")), "…/lake");
}

static void
test_scratch(void)
{
  g_assert_true(place_lasts("/dev/shm/new/main.bas", NULL));
  g_setenv("FLATPAK_ID", SHEEN_APP_ID, TRUE);
  g_assert_false(place_lasts("/dev/shm/new/main.bas", NULL));
  g_assert_false(file_replace("/dev/shm/sheen-lost.bas", "", 0, NULL));
  g_assert_false(file_recreate("/dev/shm/sheen-lost.html", "", 0, NULL));
  g_assert_true(place_lasts("/dev/null", NULL));
  g_assert_true(place_lasts(g_test_get_filename(G_TEST_BUILT, "main.bas", NULL), NULL));
  g_unsetenv("FLATPAK_ID");
}

static void
assert_found(const char *folder, const char *path, const char *expected)
{
  g_autoptr(GFile) holder = g_file_new_for_path(at(folder));
  g_autoptr(GFile) file = g_file_new_for_path(at(path));
  g_autoptr(GFile) found = place_find_within(holder, file);

  g_assert_cmpstr(found ? g_file_peek_path(found) : NULL, ==, expected ? at(expected) : NULL);
}

static void
test_one_file_under_two_paths(void)
{
  put("doc/3c/lake/art/hero.bas");
  put("doc/5e/hero.bas");
  g_usleep(20 * G_TIME_SPAN_MILLISECOND); /* longer than a tick of the file system's clock */
  g_mkdir(at("doc/4d"), 0700);
  g_assert_no_errno(link(at("doc/3c/lake/art/hero.bas"), at("doc/4d/hero.bas")));

  assert_found("doc/3c/lake", "doc/4d/hero.bas", "doc/3c/lake/art/hero.bas");
  assert_found("doc/3c/lake", "doc/3c/lake/new.bas", "doc/3c/lake/new.bas");
  assert_found("doc/3c/lake", "doc/5e/hero.bas", NULL);

  g_mkdir(at("doc/4e"), 0700);
  g_assert_no_errno(link(at("doc/4d/hero.bas"), at("doc/4e/hero.bas")));
  g_assert_true(place_is_same(at("doc/4d"), at("doc/4e")));
  g_assert_false(place_is_same(at("doc/4d"), at("doc/5e")));

  g_assert_no_errno(symlink(at("doc/3c/lake"), at("doc/4d/lake")));
  g_mkdir(at("doc/5e/lake"), 0700);
  g_assert_true(place_is_same(at("doc/3c/lake"), at("doc/4d/lake")));
  g_assert_false(place_is_same(at("doc/3c/lake"), at("doc/5e/lake")));
}

static gboolean
tell_host_path(const char *path, const char *host)
{
  return setxattr(at(path), "user.document-portal.host-path", at(host), strlen(at(host)), 0) == 0;
}

static void
test_host_paths(void)
{
  put("doc/6f/lake/main.bas");
  put("doc/7a/hero.bas");
  put("doc/8b/hero.bas");
  if (!tell_host_path("doc/6f/lake", "Games/lake")) {
    g_test_skip("The temporary folder has no extended attributes");
    return;
  }
  tell_host_path("doc/7a/hero.bas", "Games/lake/art/hero.bas");
  tell_host_path("doc/8b/hero.bas", "Games/lake-2/hero.bas");

  assert_text(place_describe(at("doc/6f/lake")), "~/Games/lake");
  assert_text(place_describe(at("doc/7a")), "~/Games/lake/art");
  assert_found("doc/6f/lake", "doc/7a/hero.bas", "doc/6f/lake/art/hero.bas");
  assert_found("doc/6f/lake", "doc/8b/hero.bas", NULL);
}

int
main(int argc, char **argv)
{
  top = g_dir_make_tmp("sheen-places-XXXXXX", NULL);
  g_setenv("HOME", top, TRUE);
  g_setenv("XDG_RUNTIME_DIR", top, TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/places/lone-file", test_lone_file);
  g_test_add_func("/places/granted-folder", test_granted_folder);
  g_test_add_func("/places/scratch", test_scratch);
  g_test_add_func("/places/one-file-under-two-paths", test_one_file_under_two_paths);
  g_test_add_func("/places/host-paths", test_host_paths);
  int status = g_test_run();

  g_autoptr(GFile) folder = g_file_new_for_path(top);
  tree_delete(folder);
  return status;
}
