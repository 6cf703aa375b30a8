/* Replacing a user's file keeps everything about it but its bytes. */
#include "project/replace.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/export/workshop.h"
#include "tests/support/text.h"

static void
assert_replaced(const char *path, const char *other_name)
{
  g_assert_true(file_replace(path, "new", 3, NULL));
  g_assert_cmpstr(run_fine("cat %s", other_name), ==, "new");
}

static void
test_links_stay(void)
{
  put_text("file", "the old text");
  put_link("alias", "file");
  assert_replaced("alias", "file");
  g_assert_true(g_file_test("alias", G_FILE_TEST_IS_SYMLINK));

  put_text("one", "the old text");
  g_assert_no_errno(link("one", "two"));
  assert_replaced("one", "two");
}

static void
test_owner_and_permissions_stay(void)
{
  GStatBuf before, after;

  put_text("file", "old");
  if (geteuid() == 0)
    g_assert_no_errno(chown("file", 1234, 5678));
  g_assert_no_errno(g_chmod("file", 0751));
  g_assert_no_errno(g_stat("file", &before));
  assert_replaced("file", "file");
  g_assert_no_errno(g_stat("file", &after));
  g_assert_cmpuint(after.st_mode, ==, before.st_mode);
  g_assert_cmpuint(after.st_uid, ==, before.st_uid);
  g_assert_cmpuint(after.st_gid, ==, before.st_gid);
}

/* The kernel refuses a write past this size half-way, just as it does on a full disk. */
static void
test_full_disk_leaves_the_old_file(void)
{
  g_autoptr(GError) error = NULL;
  struct rlimit usual;

  put_text("game/file", "old");
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max});
  gboolean is_replaced = file_replace("game/file", "a longer text", 13, &error);
  gboolean is_made = file_replace("game/new", "a longer text", 13, NULL);
  setrlimit(RLIMIT_FSIZE, &usual);

  g_assert_false(is_replaced || is_made);
  g_assert_cmpstr(error->message, ==, "“file” cannot be written: File too large");
  g_assert_cmpstr(run_fine("ls -A game"), ==, "file\n");
  g_assert_cmpstr(run_fine("cat game/file"), ==, "old");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/replace/links-stay", test_links_stay);
  scratch_add("/replace/owner-and-permissions-stay", test_owner_and_permissions_stay);
  scratch_add("/replace/full-disk-leaves-the-old-file", test_full_disk_leaves_the_old_file);
  return g_test_run();
}
