/* Work survives what happens around it: folders that move or go, second windows, git, slow disks.
 */
#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>

#include "project/drafts/drafts.h"
#include "project/identity.h"
#include "project/trees.h"
#include "tests/window/desk.h"
#include "ui/takes/album.h"

/* A network share: it has no permissions, and takes as long as the test likes. */
static gint is_on_share, is_stalled, stalls;

int
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
fchmod(int descriptor, mode_t mode)
{
  int (*real)(int, mode_t) = NULL;

  *(void **)&real = dlsym(RTLD_NEXT, "fchmod");
  if (!g_atomic_int_get(&is_on_share))
    return real(descriptor, mode);
  g_atomic_int_inc(&stalls);
  while (g_atomic_int_get(&is_stalled))
    g_usleep(1000);
  errno = EOPNOTSUPP;
  return -1;
}

static char *
get_store(void)
{
  return g_build_filename(g_get_user_data_dir(), "sheen", "drafts", NULL);
}

static gboolean
some_draft_has(const char *part)
{
  g_autofree char *store = get_store();
  g_autoptr(GPtrArray) drafts = drafts_list(store);

  for (guint i = 0; i < drafts->len; i++) {
    const GArray *tabs = ((const Draft *)drafts->pdata[i])->tabs;
    const char *text = tabs->len > 0 ? g_array_index(tabs, DraftTab, 0).text : NULL;
    if (text && strstr(text, part))
      return TRUE;
  }
  return FALSE;
}

static void
type_until_drafted(const char *text)
{
  desk_type(text);
  DESK_WAIT(some_draft_has(text));
}

static void
move(const char *from, const char *to)
{
  g_assert_no_errno(g_rename(desk_path(from), desk_path(to)));
}

static void
delete_tree(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(desk_path(path));
  tree_delete(file);
}

static gboolean
exists(const char *path)
{
  return g_file_test(desk_path(path), G_FILE_TEST_EXISTS);
}

static void
open_game(void)
{
  desk_write("game/main.bas", "PRINT 1\n");
  desk_open("game/main.bas");
}

static void
test_draft_follows_the_id(void)
{
  open_game();
  g_assert_false(exists("game/sheen.ini"));
  desk_press("<Control>s");
  g_assert_true(exists("game/sheen.ini"));
  type_until_drafted("'mine");
  desk_close_all();

  desk_write("copy/sheen.ini", desk_read("game/sheen.ini"));
  desk_write("copy/main.bas", "PRINT 1\n");
  desk_open("copy");
  g_assert_cmpstr(desk_text(), ==, "PRINT 1\n");
  desk_close_all();

  delete_tree("copy");
  move("game", "renamed");
  desk_open(NULL);
  g_assert_cmpstr(desk_text(), ==, "'minePRINT 1\n");
  g_assert_cmpstr(sheen_session_get_title(desk_session()), ==, "renamed");
}

static void
test_draft_of_a_deleted_folder(void)
{
  open_game();
  type_until_drafted("'mine");
  desk_close_all();
  delete_tree("game");

  desk_open(NULL);
  DESK_WAIT(desk_shows("its folder is gone"));
  desk_click("game");
  DESK_WAIT(desk_shows("The folder “game” is gone"));
  g_assert_cmpstr(desk_text(), ==, "'minePRINT 1\n");
  desk_assert_all_named();
  desk_press("<Control>s");
  desk_find("Save Your Game");
  desk_type("rescued\n");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_assert_cmpstr(desk_read("../rescued/main.bas"), ==, "'minePRINT 1\n");
  g_assert_false(exists("game") || desk_shows("is gone"));
  g_assert_true(exists("."));
  delete_tree("../rescued");
}

/* The release that wrote this draft had no ids, and its folder is nowhere now. */
static void
test_draft_of_the_first_release(void)
{
  const char *fixtures = g_test_get_filename(G_TEST_DIST, "project", "first-release", NULL);
  g_autofree char *store = get_store(), *text = NULL;
  g_autofree char *main_file = g_build_filename(fixtures, "main.bas", NULL);
  g_autoptr(GFile) from = g_file_new_build_filename(fixtures, "drafts", NULL);
  g_autoptr(GFile) to = g_file_new_for_path(store);

  g_assert_true(tree_copy(from, to, NULL) && g_file_get_contents(main_file, &text, NULL, NULL));
  desk_write("renamed/main.bas", text);
  desk_open("other/main.bas");
  desk_click("Show");
  desk_click("game");
  desk_click("Find Folder…");
  desk_choose("renamed");
  DESK_WAIT(g_str_equal(sheen_session_get_title(desk_session()), "renamed"));
  desk_press("<Control>s");
  g_assert_true(g_str_has_suffix(desk_read("renamed/main.bas"), "' unsaved"));
}

static void
test_two_windows_come_back(void)
{
  open_game();
  type_until_drafted("'one");
  desk_open("game/main.bas");
  type_until_drafted("'two");

  for (int start = 0; start < 2; start++) {
    desk_close_all();
    desk_open(start ? "game" : NULL);
    g_autoptr(GString) texts = g_string_new(NULL);
    for (; desk_window(); gtk_window_destroy(GTK_WINDOW(desk_window())))
      g_string_append(texts, desk_text());
    g_assert_true(g_str_equal(texts->str, "'onePRINT 1\n'twoPRINT 1\n") ||
                  g_str_equal(texts->str, "'twoPRINT 1\n'onePRINT 1\n"));
  }
}

static void
assert_takes(const char *directory, const char *expected)
{
  SheenAlbum *album = sheen_album_open(desk_path(directory));
  g_autoptr(GString) found = g_string_new(NULL);

  for (int number = 1; number < 9; number++)
    for (guint i = 0; i < album->takes->len; i++) {
      const SheenTake *take = album->takes->pdata[i];
      if (take->number == number)
        g_string_append_printf(found, "%d%s", number, take->body);
    }
  g_assert_cmpstr(found->str, ==, expected);
  sheen_album_free(album);
}

static void
test_two_windows_share_takes(void)
{
  desk_write("game/main.bas", "");
  SheenAlbum *one = sheen_album_open(desk_path("game")), *two = sheen_album_open(desk_path("game"));

  SheenTake *first = sheen_album_add(one, "fx", "a", NULL, NULL);
  sheen_album_add(two, "fx", "b", NULL, NULL);
  assert_takes("game", "1a2b");
  g_free(identity_make(desk_path("game"), NULL, NULL));
  sheen_album_remove(one, first, NULL);
  sheen_album_add(two, "fx", "c", NULL, NULL);
  assert_takes("game", "2b3c");
  sheen_album_put_back(one, NULL);
  move("game", "renamed");
  assert_takes("renamed", "1a2b3c");
  sheen_album_free(one);
  sheen_album_free(two);
}

static void
test_open_folder_is_followed(void)
{
  desk_write("jam/game/main.bas", "PRINT 1\n");
  desk_open("jam/game/main.bas");
  desk_type("'");
  move("jam/game", "jam/renamed");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("jam/renamed/main.bas"), ==, "'PRINT 1\n");
  g_assert_false(exists("jam/game"));

  desk_type("'");
  move("jam", "done");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("done/renamed/main.bas"), ==, "''PRINT 1\n");
  g_assert_false(exists("jam"));
  desk_write("done/renamed/main.bas", "PRINT 2\n");
  DESK_WAIT(g_str_equal(desk_text(), "PRINT 2\n"));
}

static void
test_trashed_folder_is_not_followed(void)
{
  open_game();
  desk_write("Trash/files/other", "");
  move("game", "Trash/files/game");
  desk_press("<Control>s");
  desk_find("Save Your Game");
  desk_click("Cancel");
  g_assert_false(exists("game"));
  g_assert_true(desk_shows("is gone") && sheen_session_has_unsaved_work(desk_session()));

  move("Trash/files/game", "game");
  desk_press("<Control>s");
  g_assert_false(desk_shows("is gone") || sheen_session_has_unsaved_work(desk_session()));
}

static void
test_branches(void)
{
  const char *texts[] = {"PRINT 1\n", "PRINT 2\n"};

  desk_open_text(texts[0]);
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_unlink(desk_path("main.bas"));
    DESK_WAIT(desk_shows("no longer in the folder"));
    g_assert_true(sheen_session_has_unsaved_work(desk_session()));
    desk_write("main.bas", texts[i]);
    DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
    g_assert_cmpstr(desk_text(), ==, texts[i]);
    g_assert_false(desk_shows("no longer") || desk_shows("Another program"));
  }

  g_unlink(desk_path("main.bas"));
  DESK_WAIT(some_draft_has("PRINT 2"));
  desk_close_all();
  desk_write("main.bas", "PRINT 3\n");
  desk_open("main.bas");
  g_assert_cmpstr(desk_text(), ==, "PRINT 3\n");

  g_unlink(desk_path("main.bas"));
  desk_type("'");
  desk_write("main.bas", "PRINT 4\n");
  DESK_WAIT(desk_shows("Another program"));
}

/* Sheen would not write the same bytes for it. */
static void
test_branch_without_an_image(void)
{
  g_autoptr(GdkPixbuf) image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 4, 4);

  gdk_pixbuf_fill(image, 0xFF0000FF);
  desk_write("main.bas", "");
  g_assert_true(gdk_pixbuf_save(image, desk_path("hero.png"), "png", NULL, NULL));
  desk_open("main.bas");
  sheen_window_show_file(desk_window(), "hero.png", (Position){0});
  move("hero.png", ".away");
  DESK_WAIT(sheen_session_has_unsaved_work(desk_session()));
  move(".away", "hero.png");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
}

static void
test_slow_share(void)
{
  SheenWindow *window = desk_open_text("PRINT 1\n");
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(sheen_session_get_document(desk_session()));

  type_until_drafted("'a");
  g_atomic_int_set(&is_stalled, TRUE);
  g_atomic_int_set(&is_on_share, TRUE);
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
  DESK_WAIT(g_atomic_int_get(&stalls) > 0);
  gtk_text_buffer_insert_at_cursor(buffer, "b", -1);
  gtk_window_close(GTK_WINDOW(window));
  g_atomic_int_set(&is_stalled, FALSE);

  desk_find("Save Changes?");
  g_assert_cmpstr(desk_read("main.bas"), ==, "'aPRINT 1\n");
  desk_click("Save");
  g_assert_null(desk_window());
  g_assert_cmpstr(desk_read("main.bas"), ==, "'abPRINT 1\n");
  g_atomic_int_set(&is_on_share, FALSE);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/recovery/draft-follows-the-id", test_draft_follows_the_id);
  desk_add("/recovery/draft-of-a-deleted-folder", test_draft_of_a_deleted_folder);
  desk_add("/recovery/draft-of-the-first-release", test_draft_of_the_first_release);
  desk_add("/recovery/two-windows-come-back", test_two_windows_come_back);
  desk_add("/recovery/two-windows-share-takes", test_two_windows_share_takes);
  desk_add("/recovery/open-folder-is-followed", test_open_folder_is_followed);
  desk_add("/recovery/trashed-folder-is-not-followed", test_trashed_folder_is_not_followed);
  desk_add("/recovery/branches", test_branches);
  desk_add("/recovery/branch-without-an-image", test_branch_without_an_image);
  desk_add("/recovery/slow-share", test_slow_share);
  return desk_run();
}
