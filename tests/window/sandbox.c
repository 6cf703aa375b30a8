/* What the window does with the places that a sandbox has. flatpak/check tries the real portals. */
#include <glib/gstdio.h>

#include "project/drafts/drafts.h"
#include "tests/window/desk.h"

#define PORTAL "../XDG_RUNTIME_DIR/doc/"
#define HERO "LOADIMG \"art/hero.png\", \"hero\"\nPUTIMAGE (0, 0), \"hero\"\n"

enum { RED = 0xFF0000, GREEN = 0x00FF00 };

static gboolean
is_saved(const char *path, const char *text)
{
  return g_strcmp0(desk_read(path), text) == 0 && !sheen_session_has_unsaved_work(desk_session());
}

static const char *
shown_path(void)
{
  return sheen_document_get_path(sheen_session_get_document(desk_session()));
}

/* The portal gives each choice a path of its own. */
static void
grant_again(const char *path, const char *again)
{
  g_autofree char *folder = g_path_get_dirname(desk_path(again));

  g_mkdir(folder, 0700);
  g_assert_no_errno(link(desk_path(path), desk_path(again)));
}

static void
test_first_save_needs_a_place_that_lasts(void)
{
  g_setenv("FLATPAK_ID", SHEEN_APP_ID, TRUE);
  g_settings_set(sheen_settings(), "games-folder", "^ay", "/dev/shm");
  desk_write(PORTAL "1a/Games/notes.txt", "");
  desk_open(NULL);
  desk_type("'mine");
  desk_press("<Control>s");
  desk_find("Choose a Place…");
  g_assert_false(gtk_widget_is_sensitive(desk_find("Save")));
  desk_assert_all_named();

  desk_type("lake\n");
  desk_choose(PORTAL "1a/Games");
  DESK_WAIT(!sheen_session_is_untitled(desk_session()));
  DESK_WAIT(is_saved(PORTAL "1a/Games/lake/main.bas", desk_text()));
  g_assert_true(g_str_has_prefix(desk_text(), "'mine"));
  desk_find("…/Games/lake");

  gtk_widget_activate_action(GTK_WIDGET(desk_window()), "app.new-window", NULL);
  desk_settle();
  desk_press("<Control>s");
  desk_find("…/Games");
  g_unsetenv("FLATPAK_ID");
}

static void
test_folder_that_was_never_given(void)
{
  g_autoptr(GFile) file = g_file_new_for_path("/dev/shm/sheen-never-given/main.bas");

  g_setenv("FLATPAK_ID", SHEEN_APP_ID, TRUE);
  desk_open_text("");
  sheen_window_open(desk_window(), file, (Position){0});
  DESK_WAIT(desk_shows("cannot see what is in this folder"));
  desk_type("'mine");
  desk_press("<Control>s");
  desk_find("Save Your Game");
  g_assert_false(g_file_query_exists(file, NULL));
  g_unsetenv("FLATPAK_ID");
}

static void
test_lone_file(void)
{
  const char *actions[] = {"files.rename", "files.new-file", "files.new-folder", "win.add-file"};

  g_settings_set(sheen_settings(), "show-sidebar", "mb", TRUE, TRUE);
  desk_write(PORTAL "2b/pond.bas", "PRINT 1\n");
  desk_open(PORTAL "2b/pond.bas");
  DESK_WAIT(desk_shows("Sheen can see only this file"));
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(desk_window())), ==, "pond – Sheen");

  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
    gtk_widget_activate_action(desk_find_type(g_type_from_name("SheenFileTree")), actions[i], NULL);
    DESK_WAIT(desk_shows("Sheen needs the folder"));
    g_assert_true(gtk_window_is_active(GTK_WINDOW(desk_window())));
  }
  desk_put_cursor_after("1");
  desk_type("2");
  desk_press("<Control>s");
  DESK_WAIT(is_saved(PORTAL "2b/pond.bas", "PRINT 12\n"));
  g_assert_null(desk_read(PORTAL "2b/sheen.ini"));

  g_mkdir(desk_path(PORTAL "3c"), 0700);
  desk_type("3");
  desk_press("<Control><Shift>s");
  desk_choose(PORTAL "3c/pool.bas");
  DESK_WAIT(g_str_equal(sheen_session_get_title(desk_session()), "pool"));
  g_assert_true(is_saved(PORTAL "3c/pool.bas", "PRINT 123\n"));
  g_assert_cmpstr(desk_read(PORTAL "2b/pond.bas"), ==, "PRINT 12\n");
}

static void
test_lone_file_meets_its_folder(void)
{
  g_autoptr(GFile) folder = g_file_new_for_path(desk_path(PORTAL "4d/lake"));

  desk_write(PORTAL "4d/lake/main.bas", "PRINT 1\n");
  desk_write(PORTAL "4d/lake/second.bas", "PRINT 2\n");
  grant_again(PORTAL "4d/lake/second.bas", PORTAL "5e/second.bas");
  desk_open(PORTAL "5e/second.bas");
  sheen_window_open(desk_window(), folder, (Position){0});
  DESK_WAIT(!desk_shows("only this file"));
  g_assert_cmpstr(shown_path(), ==, "second.bas");
  gtk_window_close(GTK_WINDOW(desk_window()));
  DESK_WAIT(!desk_window());

  desk_open(PORTAL "5e/second.bas");
  g_assert_cmpstr(sheen_session_get_title(desk_session()), ==, "lake");
  g_assert_false(desk_shows("only this file"));
}

static void
test_granted_folder(void)
{
  desk_write(PORTAL "6f/lake/main.bas", HERO);
  desk_write_image(PORTAL "6f/lake/art/hero.png", 32, 32, RED);
  grant_again(PORTAL "6f/lake/art/hero.png", PORTAL "7a/hero.png");
  desk_open(PORTAL "6f/lake");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);

  gtk_widget_activate_action(GTK_WIDGET(desk_window()), "win.add-file", NULL);
  desk_choose(PORTAL "7a/hero.png");
  DESK_WAIT(desk_shows("“art/hero.png” is in the project"));
  g_assert_null(desk_read(PORTAL "6f/lake/hero.png"));
  desk_put_cursor_after("PUTIMAGE"); /* in its LOADIMG, the preview shows the image alone */

  desk_write_image(PORTAL "6f/lake/art/hero.png", 32, 32, GREEN);
  desk_write(PORTAL "6f/lake/new.bas", "");
  DESK_WAIT(desk_game_pixel(10, 10) == GREEN);
  desk_find("new.bas");

  desk_press("<Control><Shift>s");
  desk_find("Name");
  desk_type("copy\n");
  DESK_WAIT(g_str_equal(shown_path(), "copy.bas"));
  g_assert_cmpstr(desk_read(PORTAL "6f/lake/copy.bas"), ==, desk_text());
}

static gboolean
is_drafted(void)
{
  g_autofree char *store = g_build_filename(g_get_user_data_dir(), "sheen", "drafts", NULL);
  g_autoptr(GPtrArray) drafts = drafts_list(store);
  return drafts->len > 0 && draft_has_unsaved_work(drafts->pdata[0]);
}

static void
test_draft_outlasts_its_path(void)
{
  desk_write(PORTAL "8b/pond.bas", "PRINT 1\n");
  desk_open(PORTAL "8b/pond.bas");
  desk_type("'");
  DESK_WAIT(is_drafted());
  desk_close_all();

  grant_again(PORTAL "8b/pond.bas", PORTAL "9c/pond.bas");
  desk_open(PORTAL "9c/pond.bas");
  g_assert_cmpstr(desk_text(), ==, "'PRINT 1\n");
}

static void
test_place_with_no_trash(void)
{
  desk_write("../XDG_DATA_HOME/Trash", "");
  desk_write("old.bas", "PRINT 1\n");
  desk_open(".");
  desk_find("old.bas");
  GtkWidget *tree = desk_find_type(g_type_from_name("SheenFileTree"));

  gtk_widget_activate_action(tree, "files.trash", NULL);
  desk_find("Delete for Good?");
  desk_press("Return");
  DESK_WAIT(!desk_peek("Delete for Good?"));
  g_assert_nonnull(desk_read("old.bas"));

  gtk_widget_activate_action(tree, "files.trash", NULL);
  desk_click("Delete");
  g_assert_null(desk_read("old.bas"));
  g_assert_null(sheen_session_find_document(desk_session(), "old.bas"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/sandbox/first-save-needs-a-place-that-lasts",
           test_first_save_needs_a_place_that_lasts);
  desk_add("/sandbox/folder-that-was-never-given", test_folder_that_was_never_given);
  desk_add("/sandbox/lone-file", test_lone_file);
  desk_add("/sandbox/lone-file-meets-its-folder", test_lone_file_meets_its_folder);
  desk_add("/sandbox/granted-folder", test_granted_folder);
  desk_add("/sandbox/draft-outlasts-its-path", test_draft_outlasts_its_path);
  desk_add("/sandbox/place-with-no-trash", test_place_with_no_trash);
  return desk_run();
}
