/* No work is lost: saving, the question before it is dropped, and drafts. */
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "project/drafts/drafts.h"
#include "project/trees.h"
#include "tests/window/desk.h"
#include "ui/session/change.h"

static char *
get_store(void)
{
  return g_build_filename(g_get_user_data_dir(), "sheen", "drafts", NULL);
}

static gboolean
draft_has(const char *part)
{
  g_autofree char *store = get_store();
  g_autoptr(GPtrArray) drafts = drafts_list(store);
  const Draft *draft = drafts->len > 0 ? drafts->pdata[0] : NULL;
  const DraftTab *tab = draft ? &g_array_index(draft->tabs, DraftTab, draft->current_tab) : NULL;

  return tab && tab->text && strstr(tab->text, part);
}

static void
test_line_ends_and_permissions(void)
{
  GStatBuf status;

  desk_write("main.bas", "\xEF\xBB\xBFx = 1\r\nPRINT y");
  g_chmod(desk_path("main.bas"), 0751);
  desk_open("main.bas:1:6");
  DESK_WAIT(desk_shows("main.bas:2"));
  desk_type("\ny = x");
  g_assert_cmpstr(desk_read("main.bas"), ==, "\xEF\xBB\xBFx = 1\r\nPRINT y");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("main.bas"), ==, "\xEF\xBB\xBFx = 1\r\ny = x\r\nPRINT y");
  g_assert_cmpint(g_stat(desk_path("main.bas"), &status), ==, 0);
  g_assert_cmpuint(status.st_mode & 0777, ==, 0751);
}

static void
test_question(void)
{
  desk_open_text("PRINT 1\n");
  desk_type("'");
  desk_press("<Control>w");
  desk_click("Cancel");
  desk_press("<Control>q");
  desk_click("Cancel");
  g_assert_cmpstr(desk_text(), ==, "'PRINT 1\n");
  desk_press("<Control>q");
  desk_click("Discard");
  g_assert_null(desk_window());

  desk_open("main.bas:1:1");
  g_assert_cmpstr(desk_text(), ==, "PRINT 1\n");
  desk_type("'");
  desk_press("<Control>q");
  desk_click("Save");
  g_assert_null(desk_window());
  g_assert_cmpstr(desk_read("main.bas"), ==, "'PRINT 1\n");
}

static void
assert_mark_is_true(void)
{
  g_assert_cmpint(sheen_session_has_unsaved_work(desk_session()), ==,
                  !g_str_equal(desk_text(), desk_read("main.bas")));
}

static void
test_undo_past_a_save(void)
{
  const char *undo = "<Control>z", *redo = "<Control><Shift>z", *save = "<Control>s";
  const char *keys[] = {"Return", "a",  undo,    save, redo, undo, undo, redo,
                        redo,     save, "space", undo, save, undo, undo};

  desk_open_text("PRINT 1\n");
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    desk_press(keys[i]);
    assert_mark_is_true();
  }

  desk_press(save);
  desk_write("main.bas", "PRINT 2\n");
  DESK_WAIT(g_str_equal(desk_text(), "PRINT 2\n"));
  desk_type("'");
  for (int i = 0; i < 2; i++) {
    desk_press(undo);
    assert_mark_is_true();
  }
}

static void
test_opening_is_cancelled(void)
{
  desk_write("other/main.bas", "");
  desk_open_text("PRINT 1\n");
  desk_type("'");
  desk_drop("other");
  desk_click("Cancel");
  desk_press("<Control>w");
  desk_click("Discard");
  DESK_WAIT(desk_shows("Welcome to Sheen"));
}

static void
test_changed_outside(void)
{
  desk_open_text("PRINT 1\n");
  desk_write("main.bas", "PRINT 2\n");
  DESK_WAIT(g_str_equal(desk_text(), "PRINT 2\n"));

  desk_type("'");
  desk_write("main.bas", "PRINT 3\n");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("main.bas"), ==, "PRINT 3\n");
  desk_click("Reload");
  g_assert_cmpstr(desk_text(), ==, "PRINT 3\n");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, "'PRINT 2\n");

  desk_write("main.bas", "PRINT 4\n");
  desk_click("Keep My Edits");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("main.bas"), ==, "'PRINT 2\n");
}

/* Permissions would not stop root, so something is put in the way instead. */
static void
test_failures_are_shown_and_tried_again(void)
{
  g_autofree char *store = get_store(), *above = g_path_get_dirname(store);

  g_mkdir_with_parents(above, 0700);
  g_assert_true(g_file_set_contents(store, "", 0, NULL));
  desk_open_text("PRINT 1\n");
  desk_type("'");
  DESK_WAIT(desk_shows("not safe from a crash"));
  g_unlink(store);
  DESK_WAIT(draft_has("'PRINT") && !desk_shows("not safe from a crash"));

  g_unlink(desk_path("main.bas"));
  g_mkdir(desk_path("main.bas"), 0700);
  desk_press("<Control>s");
  DESK_WAIT(desk_shows("“main.bas” cannot be written"));
  g_rmdir(desk_path("main.bas"));
  DESK_WAIT(!desk_shows("cannot be written"));
  g_assert_cmpstr(desk_read("main.bas"), ==, "'PRINT 1\n");
}

static void
test_failure_goes_with_its_tab(void)
{
  desk_open_text("PRINT 1\n");
  desk_type("'");
  g_unlink(desk_path("main.bas"));
  g_mkdir(desk_path("main.bas"), 0700);
  desk_press("<Control>s");
  DESK_WAIT(desk_shows("cannot be written"));
  desk_press("<Control>w");
  desk_click("Discard");
  DESK_WAIT(!desk_shows("cannot be written"));
}

static void
test_failed_file_is_saved_elsewhere(void)
{
  desk_write("lib.bas", "' lib\n");
  desk_open_text("PRINT 1\n");
  desk_type("'");
  g_unlink(desk_path("main.bas"));
  g_mkdir(desk_path("main.bas"), 0700);
  sheen_window_show_file(desk_window(), "lib.bas", (Position){0});
  desk_press("<Control><Alt>s");
  desk_click("Save As…");
  desk_choose("second.bas");
  DESK_WAIT(sheen_session_find_document(desk_session(), "second.bas"));
  g_assert_cmpstr(desk_read("second.bas"), ==, "'PRINT 1\n");
}

static void
test_save_as(void)
{
  desk_open_text("PRINT 1\r\n");
  desk_type("'");
  desk_press("<Control><Shift>s");
  desk_choose("second.bas");
  DESK_WAIT(sheen_session_find_document(desk_session(), "second.bas"));
  g_assert_cmpstr(desk_read("second.bas"), ==, "'PRINT 1\r\n");
  g_assert_cmpstr(desk_read("main.bas"), ==, "PRINT 1\r\n");
  g_assert_false(sheen_session_has_unsaved_work(desk_session()));
}

static void
test_tabs_and_text_come_back(void)
{
  desk_write("more.bas", "PRINT 2\n");
  desk_open_text("INCLUDE \"more.bas\"\n");
  sheen_window_show_file(desk_window(), "more.bas", (Position){1, 8});
  desk_type("0");
  DESK_WAIT(draft_has("PRINT 20"));
  desk_close_all();

  desk_open(NULL);
  desk_type("7");
  g_assert_cmpstr(desk_text(), ==, "PRINT 207\n");
  g_assert_nonnull(sheen_session_find_document(desk_session(), "main.bas"));
  g_assert_cmpstr(desk_read("more.bas"), ==, "PRINT 2\n");
}

static void
test_untitled_comes_back_and_is_saved(void)
{
  g_autoptr(GFile) saved = g_file_new_build_filename(g_get_home_dir(), "my lake", NULL);
  g_autoptr(GFile) art = g_file_get_child(saved, "harbor.png");

  desk_open(NULL);
  desk_type("'mine");
  DESK_WAIT(draft_has("'mine"));
  desk_close_all();

  desk_open(NULL);
  g_assert_true(g_str_has_prefix(desk_text(), "'mine"));
  desk_press("<Control>s");
  desk_find("Save Your Game");
  desk_assert_all_named();
  desk_type("my lake\n");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_assert_true(g_str_has_prefix(desk_read("../my lake/main.bas"), "'mine"));
  g_assert_true(g_file_query_exists(art, NULL));
  g_assert_nonnull(desk_read("../my lake/sheen.ini"));
  tree_delete(saved);
}

static void
test_untitled_is_changed_outside(void)
{
  desk_open(NULL);
  g_autoptr(GFile) art = sheen_session_get_file(desk_session(), "painted.txt");

  g_assert_false(sheen_session_has_unsaved_work(desk_session()));
  g_assert_true(g_file_set_contents(g_file_peek_path(art), "hours of work", -1, NULL));
  DESK_WAIT(sheen_session_has_unsaved_work(desk_session()));
  desk_press("<Control>q");
  desk_click("Cancel");
  g_assert_true(g_file_query_exists(art, NULL));
}

static void
test_grown_too_large_outside(void)
{
  g_autofree char *large = g_strnfill(LIMIT_SOURCE_BYTES + 1, '\n');

  desk_open_text("PRINT 1\n");
  desk_write("main.bas", large);
  sheen_session_check_files(desk_session());
  desk_press("<Control>s");
  g_assert_cmpuint(strlen(desk_read("main.bas")), ==, strlen(large));
  desk_click("Reload");
  DESK_WAIT(desk_shows("is larger than 8 MiB"));
  desk_click("Keep My Edits");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("main.bas"), ==, "PRINT 1\n");
}

/* As when a running game reaches a breakpoint in another file. */
static void
test_tab_changes_behind_save_as(void)
{
  desk_write("lib.bas", "' lib\n");
  desk_open_text("PRINT 1\n");
  desk_press("<Control><Shift>s");
  sheen_session_set_document(desk_session(),
                             sheen_session_open_document(desk_session(), "lib.bas", NULL));
  desk_choose("second.bas");
  DESK_WAIT(sheen_session_find_document(desk_session(), "second.bas"));
  g_assert_cmpstr(desk_read("second.bas"), ==, "PRINT 1\n");
}

/* As after Open with Its App, or Open Folder among the copies. */
static void
test_untitled_in_two_windows(void)
{
  static const char *const places[] = {"main.bas", "art", "..", "../.."};
  SheenWindow *first = desk_open(NULL);
  g_autoptr(GFile) root = sheen_session_get_file(desk_session(), "");
  g_autoptr(GFile) art = g_file_get_child(root, "art");

  g_assert_true(g_file_make_directory(art, NULL, NULL));
  desk_type("'mine");
  DESK_WAIT(draft_has("'mine"));
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autoptr(GFile) file = g_file_resolve_relative_path(root, places[i]);
    gtk_window_close(GTK_WINDOW(sheen_window_new_for_file(
        gtk_window_get_application(GTK_WINDOW(first)), file, (Position){0})));
    DESK_WAIT(desk_window() == first);
    g_assert_true(g_file_query_exists(art, NULL));
  }
  gtk_window_close(GTK_WINDOW(first));
  desk_click("Discard");
  DESK_WAIT(!g_file_query_exists(root, NULL));
}

enum { SLICE_US = 1000 };

/* It uses up the slice, so that only one of its edits is made in that. */
static gboolean
plan_comment(gpointer data, const char *path, const char *text, Edits *edits, GError **error)
{
  g_usleep(2 * SLICE_US);
  edits_add(edits, (Span){0, 0, 1}, "'half");
  edits_add(edits, (Span){0, 8, 9}, "'half");
  return TRUE;
}

static void
test_no_draft_of_half_a_change(void)
{
  GPtrArray *paths = g_ptr_array_new();

  desk_open_text("PRINT 1\nPRINT 2\n");
  g_ptr_array_add(paths, (gpointer) "main.bas");
  g_autoptr(SheenChange) change =
      sheen_change_new(desk_session(), paths, plan_comment, NULL, g_free);
  while (!strstr(desk_text(), "half"))
    g_assert_false(sheen_change_advance(change, g_get_monotonic_time() + SLICE_US, NULL));
  desk_flush_draft();
  g_assert_false(draft_has("half"));
  sheen_change_advance(change, G_MAXINT64, NULL);
  DESK_WAIT(draft_has("'halfRINT 1\n'halfRINT 2"));
}

/* A pipe cannot be copied, and stands for a full disk. */
static void
test_no_half_of_a_project(void)
{
  desk_open(NULL);
  g_autoptr(GFile) obstacle = sheen_session_get_file(desk_session(), "pipe");

  g_assert_cmpint(mkfifo(g_file_peek_path(obstacle), 0600), ==, 0);
  desk_press("<Control>s");
  desk_type("my lake\n");
  desk_find("Try Again");
  g_assert_false(g_file_test(desk_path("../my lake"), G_FILE_TEST_EXISTS));
  g_assert_true(sheen_session_is_untitled(desk_session()));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/saving/line-ends-and-permissions", test_line_ends_and_permissions);
  desk_add("/saving/question", test_question);
  desk_add("/saving/undo-past-a-save", test_undo_past_a_save);
  desk_add("/saving/opening-is-cancelled", test_opening_is_cancelled);
  desk_add("/saving/changed-outside", test_changed_outside);
  desk_add("/saving/failures-are-shown-and-tried-again", test_failures_are_shown_and_tried_again);
  desk_add("/saving/failure-goes-with-its-tab", test_failure_goes_with_its_tab);
  desk_add("/saving/failed-file-is-saved-elsewhere", test_failed_file_is_saved_elsewhere);
  desk_add("/saving/save-as", test_save_as);
  desk_add("/saving/tabs-and-text-come-back", test_tabs_and_text_come_back);
  desk_add("/saving/untitled-comes-back-and-is-saved", test_untitled_comes_back_and_is_saved);
  desk_add("/saving/untitled-is-changed-outside", test_untitled_is_changed_outside);
  desk_add("/saving/grown-too-large-outside", test_grown_too_large_outside);
  desk_add("/saving/tab-changes-behind-save-as", test_tab_changes_behind_save_as);
  desk_add("/saving/untitled-in-two-windows", test_untitled_in_two_windows);
  desk_add("/saving/no-draft-of-half-a-change", test_no_draft_of_half_a_change);
  desk_add("/saving/no-half-of-a-project", test_no_half_of_a_project);
  return desk_run();
}
