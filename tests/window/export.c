/* The Export dialog, and saving the picture. The players are a line of text and a script. */
#include <gif_lib.h>
#include <glib/gstdio.h>

#include "project/export/bundle.h"
#include "render/picture.h"
#include "tests/support/text.h"
#include "tests/window/desk-studio.h"

static void
open_game(const char *text)
{
  desk_write("players/web.html", "<p>the web player</p>");
  desk_write("players/linux", "#!/bin/sh\n: >\"$0.played\"\nexit\n");
  desk_write_image("art/hero.png", 8, 8, 0xFF8000);
  desk_write("notes.txt", "private");
  g_setenv("SHEEN_PLAYERS", desk_path("players"), TRUE);
  desk_open_text(text);
}

static bool
can_export(void)
{
  return gtk_widget_is_sensitive(desk_find("Export…"));
}

static void
test_web_page(void)
{
  open_game("LOADIMG \"art/hero.png\", \"hero\"\nSET SCREEN !! title(\"Old\")\n");
  desk_click("Export");
  desk_click("Linux Program");
  DESK_WAIT(desk_shows("2 files"));
  DESK_WAIT(desk_shows("art/hero.png"));
  desk_assert_all_named();

  desk_click("Title");
  desk_press("<Control>a");
  desk_press("BackSpace");
  g_assert_false(can_export());
  desk_type("A <b>&");
  desk_click("Export…");
  desk_choose("a&b.html");
  DESK_WAIT(desk_shows("a&b.html") && desk_shows("Exported"));
  assert_holds(desk_read("a&b.html"), "<title>A &lt;b&gt;&amp;</title>");
  desk_assert_all_named();
  desk_click("Close");

  desk_press("<Control>e");
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(desk_find_type(ADW_TYPE_ENTRY_ROW))), ==,
                  "A <b>&");
}

static void
test_linux_program_with_unsaved_text(void)
{
  open_game("CLS\n");
  desk_put_cursor_after("CLS");
  desk_type(" #123456");
  desk_press("<Control>e");
  desk_click("Web Page");
  desk_click("Choose Icon…");
  desk_choose("art/hero.png");
  desk_find("Remove Icon");
  DESK_WAIT(can_export());
  desk_click("Export…");
  desk_choose("game");
  desk_click("Play");
  DESK_WAIT(desk_read("game.played"));

  g_autoptr(GMappedFile) game = g_mapped_file_new(desk_path("game"), FALSE, NULL);
  Bundle bundle;
  g_assert_true(bundle_read(
      &bundle, (Bytes){g_mapped_file_get_contents(game), g_mapped_file_get_length(game)}, NULL));
  g_assert_cmpstr(bundle.entries.items[0].contents.data, ==, "CLS #123456\n");
  g_assert_cmpuint(bundle.icon.size, >, 0);
  bundle_free(&bundle);
}

static void
test_unsaved_image_and_data(void)
{
  desk_write("level.txt", "old");
  open_game("LOADIMG \"art/hero.png\", \"hero\"\nPRINT LOADTEXT(\"level.txt\")\n");
  desk_put_cursor_after("LOADIMG");
  desk_press("F4");
  desk_dot(0, 0);
  sheen_window_show_file(desk_window(), "level.txt", (Position){1, 1});
  desk_type("not ");
  desk_press("<Control>e");
  desk_click("Web Page");
  DESK_WAIT(can_export());
  desk_click("Export…");
  desk_choose("game");
  DESK_WAIT(desk_peek("Exported"));

  g_autoptr(GMappedFile) game = g_mapped_file_new(desk_path("game"), FALSE, NULL);
  Buffer level = {0}, image = {0};
  Bundle bundle;
  g_assert_true(bundle_read(
      &bundle, (Bytes){g_mapped_file_get_contents(game), g_mapped_file_get_length(game)}, NULL));
  g_assert_true(files_read(&bundle.files, "level.txt", LIMIT_BUNDLE_BYTES, &level, NULL));
  g_assert_cmpstr(buffer_text(&level), ==, "not old");
  g_assert_true(files_read(&bundle.files, "art/hero.png", LIMIT_BUNDLE_BYTES, &image, NULL));
  Picture *picture = picture_decode(image.data, image.size, "", NULL);
  g_assert_cmpmem(picture_at(picture, 0, 0), 4, "\xFF\x8A\x3C\xFF", 4);
  g_assert_cmpmem(picture_at(picture, 1, 0), 4, "\xFF\x80\x00\xFF", 4);
  picture_unref(picture);
  buffer_free(&image);
  buffer_free(&level);
  bundle_free(&bundle);
}

static bool
is_on(const char *name)
{
  gboolean is_active = FALSE;
  GtkWidget *row = gtk_widget_get_ancestor(desk_find(name), ADW_TYPE_ACTION_ROW);
  g_object_get(adw_action_row_get_activatable_widget(ADW_ACTION_ROW(row)), "active", &is_active,
               NULL);
  return is_active;
}

static void
test_all_targets_in_one_go(void)
{
  open_game("SET SCREEN !! title(\"A: Game\")\n");
  desk_write("players/windows.exe", "no program");
  desk_write("out/notes.txt", "");
  desk_press("<Control>e");
  desk_click("Pack for a Jam Site");
  desk_click("Version");
  desk_press("<Control>a");
  desk_type("2.1");
  DESK_WAIT(can_export());
  desk_click("Export…");
  desk_choose("out");
  DESK_WAIT(desk_shows("Partly Exported") && desk_shows("is damaged"));
  desk_assert_all_named();
  g_assert_true(g_str_has_prefix(desk_read("out/A Game-web.zip"), "PK"));
  g_assert_true(g_str_has_prefix(desk_read("out/A Game-linux.tar.gz"), "\x1F\x8B"));
  g_assert_null(desk_read("out/A Game-windows.zip"));

  desk_click("Back");
  desk_find("Cancel");
  desk_click("Windows Program");
  desk_click("Export…");
  desk_choose("out");
  DESK_WAIT(desk_peek("Exported"));
  assert_holds(desk_read("sheen.ini"), "targets=web;linux;\npacked=true\nversion=2.1\n");
  desk_click("Close");
  desk_press("<Control>e");
  g_assert_true(is_on("Pack for a Jam Site") && is_on("Web Page") && !is_on("Windows Program"));
}

/* Players' saves went by the title then, and the new export finds them by it. */
static void
test_title_of_the_first_release(void)
{
  open_game("CLS\n");
  g_autofree char *address = g_filename_to_uri(desk_path("main.bas"), NULL, NULL);
  g_settings_set_value(sheen_settings(), "export-choices",
                       g_variant_new_parsed("{%s: <('web', 'Old Title', b'')>}", address));
  desk_press("<Control>e");
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(desk_find_type(ADW_TYPE_ENTRY_ROW))), ==,
                  "Old Title");
}

static void
test_doubt_is_told(void)
{
  open_game("IF 0 THEN LOADSOUND \"sfx/\" + RND, \"a\"\n");
  desk_press("<Control>e");
  DESK_WAIT(desk_shows("Line 1 of main.bas: no file fits this name") && can_export());
}

static void
test_missing_file(void)
{
  open_game("CLS\nIF 0 THEN LOADIMG \"art/herro.png\", \"hero\"\n");
  desk_press("<Control>e");
  DESK_WAIT(desk_shows("Line 2 of main.bas: there is no file"));
  g_assert_false(can_export());
  desk_click("Go to Line");
  DESK_WAIT(!desk_peek("Export…"));
  Span cursor;
  g_assert_true(sheen_session_get_cursor(desk_session(), &cursor));
  g_assert_true(g_str_has_prefix(desk_text() + cursor.start, "\"art/herro.png"));
}

static void
test_missing_player(void)
{
  open_game("CLS\n");
  g_remove(desk_path("players/web.html"));
  desk_press("<Control>e");
  DESK_WAIT(can_export() && desk_shows("Its player is not installed"));
  desk_click("Web Page");
  DESK_WAIT(desk_shows("“./dev players” builds it"));
  g_assert_false(can_export());
  desk_click("Web Page");
  DESK_WAIT(can_export());
  desk_press("Escape");
  DESK_WAIT(!desk_peek("Export…"));
}

static void
test_save_picture(void)
{
  open_game("CLS #204080\n");
  DESK_WAIT(desk_game_pixel(5, 5) == 0x204080);
  desk_press("<Control><Shift>p");
  desk_choose("shot.png");
  DESK_WAIT(desk_shows("Saved “shot.png”"));
  g_autoptr(GMappedFile) file = g_mapped_file_new(desk_path("shot.png"), FALSE, NULL);
  Picture *picture =
      picture_decode(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), "", NULL);
  g_assert_cmpint(picture->width, ==, 1280);
  g_assert_cmpmem(picture_at(picture, 1279, 959), 4, "\x20\x40\x80\xFF", 4);
  picture_unref(picture);
}

static void
test_record(void)
{
  open_game("DO : CLS RGB(FRAME MOD 256 / 255, 0, 1) : LOOP\n");
  DESK_WAIT((desk_game_pixel(5, 5) & 0xFFFF) == 0xFF);
  desk_press("<Control><Shift>r");
  DESK_WAIT(desk_peek("Stop Recording (8)") || !desk_shows("Stop Recording"));
  if (desk_shows("Stop Recording"))
    desk_press("<Control><Shift>r");
  desk_choose("clip.gif");
  DESK_WAIT(desk_shows("Saved “clip.gif”"));
  GifFileType *gif = DGifOpenFileName(desk_path("clip.gif"), NULL);
  g_assert_cmpint(DGifSlurp(gif), ==, GIF_OK);
  g_assert_cmpint(gif->SWidth, ==, 640);
  g_assert_cmpint(gif->ImageCount, >, 1);
  DGifCloseFile(gif, NULL);

  /* The window is closed in the middle of this one. */
  desk_press("<Control><Shift>r");
  DESK_WAIT(desk_shows("Stop Recording"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/export/web-page", test_web_page);
  desk_add("/export/linux-program-with-unsaved-text", test_linux_program_with_unsaved_text);
  desk_add("/export/unsaved-image-and-data", test_unsaved_image_and_data);
  desk_add("/export/all-targets-in-one-go", test_all_targets_in_one_go);
  desk_add("/export/title-of-the-first-release", test_title_of_the_first_release);
  desk_add("/export/doubt-is-told", test_doubt_is_told);
  desk_add("/export/missing-file", test_missing_file);
  desk_add("/export/missing-player", test_missing_player);
  desk_add("/export/save-picture", test_save_picture);
  desk_add("/export/record", test_record);
  return desk_run();
}
