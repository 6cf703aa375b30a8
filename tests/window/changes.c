/* Edits of many places and files: one step to undo and to save, and nothing else disturbed. */
#include <glib/gstdio.h>

#include "tests/window/code.h"
#include "ui/progress-dialog.h"
#include "ui/shell/window-private.h"
#include "ui/sidebar/moving.h"

#define MAIN "INCLUDE \"lib.bas\"\nscore = 1\nPRINT score + bonus()\n"
#define LIB "FUNCTION bonus()\r\n    RETURN score * 2\r\nEND FUNCTION\r\n"

static SheenDocument *
document_of(const char *path)
{
  return sheen_session_open_document(desk_session(), path, NULL);
}

#define assert_has(path, part) \
  g_assert_nonnull(strstr(sheen_document_get_text(document_of(path)), part))

static void
rename_after(const char *text, const char *name)
{
  desk_put_cursor_after(text);
  desk_press("F2");
  desk_type(name);
  desk_press("Return");
}

static void
open_and_rename(void)
{
  desk_write("lib.bas", LIB);
  desk_open_text(MAIN);
  rename_after("PRINT sco", "scores");
  assert_has("lib.bas", "scores * 2");
}

static void
test_one_step_to_undo(void)
{
  open_and_rename();

  /* Typing on at the end of the name is a step of its own. */
  sheen_window_show_file(desk_window(), "lib.bas", (Position){0});
  desk_put_cursor_after("scores");
  desk_type("x");
  desk_press("<Control>z");
  assert_has("lib.bas", "scores * 2");
  desk_press("<Control>z");
  g_assert_cmpstr(sheen_document_get_text(document_of("main.bas")), ==, MAIN);
  g_assert_false(sheen_session_has_unsaved_work(desk_session()));

  desk_press("<Control><Shift>z");
  assert_has("main.bas", "PRINT scores");
  desk_put_cursor_after("* 2");
  desk_type("0");
  for (int i = 0; i < 2; i++)
    desk_press("<Control>z");
  g_assert_cmpstr(sheen_document_get_text(document_of("main.bas")), ==, MAIN);
  desk_press("<Control><Shift>z");
  assert_has("main.bas", "PRINT scores");
}

static void
test_one_step_to_save(void)
{
  open_and_rename();
  desk_press("<Control>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_assert_nonnull(strstr(desk_read("lib.bas"), "scores * 2\r\n"));

  sheen_session_close_document(desk_session(), document_of("lib.bas"));
  desk_press("<Control>z");
  desk_press("<Control>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_assert_cmpstr(desk_read("lib.bas"), ==, LIB);
  g_assert_cmpstr(desk_read("main.bas"), ==, MAIN);
}

static void
test_one_step_to_save_after_a_crash(void)
{
  desk_write("notes.txt", "");
  open_and_rename();
  sheen_document_replace_all(document_of("notes.txt"), "unrelated");
  desk_flush_draft();
  desk_close_all();

  desk_open("main.bas");
  desk_press("<Control>s");
  DESK_WAIT(strstr(desk_read("main.bas"), "scores") && strstr(desk_read("lib.bas"), "scores"));
  g_assert_cmpstr(desk_read("notes.txt"), ==, "");
}

static void
test_later_edits_hold_undo_back(void)
{
  open_and_rename();
  sheen_document_replace_all(document_of("lib.bas"),
                             "FUNCTION bonus()\nRETURN scores\nEND FUNCTION");
  desk_press("<Control>z");
  assert_has("main.bas", "PRINT scores");
  desk_click("Undo File by File");
  DESK_WAIT(g_str_equal(desk_text(), MAIN));
  assert_has("lib.bas", "RETURN scores\n");
}

static void
test_later_edits_hold_redo_back(void)
{
  open_and_rename();
  desk_press("<Control>z");
  sheen_document_replace_all(document_of("lib.bas"), "FUNCTION bonus()\nRETURN 1\nEND FUNCTION");
  desk_press("<Control><Shift>z");
  DESK_WAIT(desk_shows("This step also changed"));
  g_assert_cmpstr(desk_text(), ==, MAIN);
  g_assert_null(desk_peek("Undo File by File"));
}

static void
test_documents_without_tabs(void)
{
  for (int i = 0; i <= MOST_UNASKED_TABS; i++) {
    g_autofree char *path = g_strdup_printf("part%d.bas", i);
    desk_write(path, "x = 1\n");
  }
  desk_write("gone.bas", "x = 1\n");
  desk_write("edited.bas", "x = 1\n");
  desk_open_text("");
  for (int i = 0; i <= MOST_UNASKED_TABS; i++) {
    g_autofree char *path = g_strdup_printf("part%d.bas", i);
    document_of(path);
  }
  document_of("gone.bas");
  sheen_document_replace_all(document_of("edited.bas"), "x = 2\n");
  g_unlink(desk_path("edited.bas"));
  g_unlink(desk_path("gone.bas"));
  DESK_WAIT(!sheen_session_find_document(desk_session(), "gone.bas"));
  desk_press("<Control>q");
  desk_click("Save");
  DESK_WAIT(!desk_window());
  g_assert_cmpstr(desk_read("edited.bas"), ==, "x = 2\n");
  g_assert_null(desk_read("gone.bas"));

  desk_open("main.bas");
  g_assert_cmpuint(g_list_model_get_n_items(sheen_session_get_documents(desk_session())), ==,
                   MOST_UNASKED_TABS);
}

static void
test_closed_files_are_searched_as_shown(void)
{
  desk_write("lib.bas", "\xEF\xBB\xBFx = 1\r\ny = 2\r\n");
  desk_open_text("");
  desk_press("<Control><Shift>f");
  desk_type("^x = 1\\ny");
  desk_click("Regular Expression");
  desk_find("1 match");
}

static void
rename_file(const char *name, const char *new_name)
{
  desk_click(name);
  desk_press("F2");
  desk_find("Rename");
  desk_press("<Control>a");
  desk_type(new_name);
  desk_press("Return");
}

static void
test_renamed_file_is_followed(void)
{
  const char *code = "LOADIMG \"art/hero.png\", \"art\"\nx$ = \"art/\" + \"a\"\n";

  desk_write_image("art/hero.png", 4, 4, 0xFF0000);
  desk_write("maps/set.tsx", "<image source=\"../art/hero.png\"/>");
  desk_write("main.bas", code);
  desk_open(".");
  rename_file("art", "pics");
  DESK_WAIT(g_str_equal(desk_read("main.bas"),
                        "LOADIMG \"pics/hero.png\", \"art\"\nx$ = \"pics/\" + \"a\"\n"));
  DESK_WAIT(g_str_equal(desk_read("maps/set.tsx"), "<image source=\"../pics/hero.png\"/>"));

  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_action_group_activate_action(G_ACTION_GROUP(desk_window()), "undo", NULL);
  DESK_WAIT(g_str_equal(desk_read("main.bas"), code) && strstr(desk_read("maps/set.tsx"), "art"));
  g_assert_true(g_file_test(desk_path("art/hero.png"), G_FILE_TEST_EXISTS));
}

static void
test_rename_spares_other_games(void)
{
  const char *code = "PRINT LOADTEXT(\"a.txt\")\n";

  desk_write("a.txt", "");
  desk_write("backup/a.txt", "");
  desk_write("backup/main.bas", code);
  desk_write("backup/parts/more.bas", code);
  desk_write("lib/a.txt", "");
  desk_write("lib/used.bas", code);
  desk_write("later/unused.bas", code);
  desk_open_text("INCLUDE \"lib/used.bas\"\n");
  sheen_move_file(desk_window(), "a.txt", "b.txt");
  DESK_WAIT(strstr(desk_read("lib/used.bas"), "b.txt") &&
            strstr(desk_read("later/unused.bas"), "b.txt"));
  g_assert_cmpstr(sheen_document_get_text(document_of("backup/main.bas")), ==, code);
  g_assert_cmpstr(sheen_document_get_text(document_of("backup/parts/more.bas")), ==, code);
}

static void
test_rename_onto_an_open_tab(void)
{
  desk_write("other.bas", "PRINT 2\n");
  desk_open_text("PRINT 1\n");
  desk_type("'");
  g_unlink(desk_path("main.bas"));
  sheen_move_file(desk_window(), "other.bas", "main.bas");
  DESK_WAIT(desk_shows("“main.bas” is still open"));
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("main.bas"), ==, "'PRINT 1\n");
  g_assert_cmpstr(desk_read("other.bas"), ==, "PRINT 2\n");
}

static void
test_rename_during_a_save(void)
{
  desk_open_text("PRINT 1\n");
  desk_type("'");
  g_action_group_activate_action(G_ACTION_GROUP(desk_window()), "save", NULL);
  g_assert_true(sheen_session_rename(desk_session(), "main.bas", "new.bas", NULL));
  DESK_WAIT(!sheen_window_is_saving(desk_window()));
  sheen_session_check_files(desk_session());
  g_assert_cmpstr(desk_text(), ==, "'PRINT 1\n");
  g_assert_true(sheen_session_has_unsaved_work(desk_session()));
}

static void
test_fix_in_a_closed_file(void)
{
  desk_write("lib.bas", "\xEF\xBB\xBF' one\r\n' two\r\nPRINT scores + 1\r\nPRINT 2\r\n");
  desk_write("main.bas", "score = 1\nINCLUDE \"lib.bas\"\n");
  desk_open(".");
  desk_click("Change to “score”");
  g_assert_cmpstr(desk_text(), ==, "' one\n' two\nPRINT score + 1\nPRINT 2\n");
}

/* As when a running game reaches a breakpoint in another file. */
static void
test_tab_changes_behind_the_rename_dialog(void)
{
  desk_write("lib.bas", "' lib\n");
  desk_write("main.bas", "' main\n");
  desk_open(".");
  desk_click("lib.bas");
  desk_click("File Actions");
  desk_click("Rename…");
  desk_type("parts");
  sheen_session_set_document(desk_session(), document_of("main.bas"));
  desk_press("Return");
  DESK_WAIT(desk_read("parts.bas"));
  g_assert_cmpstr(desk_read("parts.bas"), ==, "' lib\n");
}

/* As a breakpoint is. */
static GtkTextMark *
mark_line(const char *text)
{
  GtkTextIter start = code_find(text);
  return gtk_text_buffer_create_mark(code_buffer(), NULL, &start, FALSE);
}

static int
line_of(GtkTextMark *mark)
{
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_mark(code_buffer(), &iter, mark);
  return gtk_text_iter_get_line(&iter) + 1;
}

static void
test_marks_keep_their_lines(void)
{
  desk_open_text("a = 1\nPRINT 2\nPRINT a, 3\nPRINT 4\na = 5\n");
  GtkTextMark *two = mark_line("PRINT 2"), *three = mark_line("PRINT a");

  desk_put_cursor_after("PRINT 4");
  desk_write("main.bas", "' new\na = 0\nPRINT 2\nPRINT a, 33\nPRINT 4\na = 6\n");
  DESK_WAIT(strstr(desk_text(), "new"));
  g_assert_cmpint(line_of(two), ==, 3);
  g_assert_cmpint(line_of(three), ==, 4);
  g_assert_cmpint(code_cursor_line(), ==, 5);

  desk_press("<Control><Shift>f");
  desk_type("a");
  desk_click("Find and Replace");
  desk_click("Replace in Project With");
  desk_type("b");
  desk_find("3 matches");
  desk_click("Replace in All Files");
  assert_has("main.bas", "b = 6");
  g_assert_cmpint(line_of(two), ==, 3);
  g_assert_cmpint(line_of(three), ==, 4);
}

static gboolean
plan_slowly(gpointer count, const char *path, const char *text, Edits *edits, GError **error)
{
  g_usleep(G_USEC_PER_SEC / 10);
  edits_add(edits, (Span){0, 0, 1}, "é");
  ++*(guint *)count;
  return TRUE;
}

static void
keep(gpointer data)
{
}

static void
test_cancel_takes_all_back(void)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  guint count = 0;

  g_ptr_array_add(paths, g_strdup("main.bas"));
  for (int i = 0; i < 500; i++) {
    g_ptr_array_add(paths, g_strdup_printf("part%d.bas", i));
    desk_write(paths->pdata[paths->len - 1], "x = 1\n");
  }
  desk_open_text("x = 1\n");
  sheen_window_make_change(desk_window(),
                           sheen_change_new(desk_session(), paths, plan_slowly, &count, keep),
                           "Working", NULL);
  g_assert_cmpstr(desk_text(), ==, "é = 1\n");
  g_assert_cmpstr(sheen_session_get_program(desk_session())->sources.items[0]->text, ==, "x = 1\n");
  desk_click("Cancel");
  DESK_WAIT(!desk_peek("Progress"));
  g_assert_cmpuint(count, <, 500);
  g_assert_cmpstr(desk_text(), ==, "x = 1\n");
  g_assert_false(sheen_session_has_unsaved_work(desk_session()));
  g_assert_null(sheen_session_document_at(desk_session(), 1));
}

static void
test_rename_reaches_large_maps(void)
{
  g_autofree char *gap = g_strnfill(1 << 10, ' ');
  g_autoptr(GString) map = g_string_new("<map><image source=\"a.png\"/>");

  while (map->len <= LIMIT_SOURCE_BYTES)
    g_string_append_printf(map, "%s\n", gap);
  desk_write("m.tmx", g_string_append(map, "</map>")->str);
  desk_write_image("a.png", 4, 4, 0xFF0000);
  desk_open_text("LOADIMG \"a.png\", \"a\"\n");
  sheen_move_file(desk_window(), "a.png", "b.png");
  DESK_WAIT(strstr(desk_read("main.bas"), "b.png") && !sheen_window_is_saving(desk_window()));
  g_assert_true(g_str_has_prefix(desk_read("m.tmx"), "<map><image source=\"b.png\"/>"));
}

static void
test_line_ends_of_a_closed_file(void)
{
  desk_write("lib.bas", "a = 1\r\nb = 2\r\nc = 3\r\n");
  desk_open_text("INCLUDE \"lib.bas\"\n");
  uint32_t file = program_find_source(sheen_session_get_program(desk_session()), "lib.bas")->file;

  /* One ends between a CR and its LF, and one has text that was copied from the file. */
  sheen_session_edit(desk_session(),
                     (TextEdit[]){{{file, 0, 6}, "z = 0"}, {{file, 14, 14}, "a = 1\r\n"}}, 2);
  g_assert_cmpstr(sheen_document_get_text(document_of("lib.bas")), ==,
                  "z = 0\nb = 2\na = 1\nc = 3\n");
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/changes/one-step-to-undo", test_one_step_to_undo);
  desk_add("/changes/later-edits-hold-undo-back", test_later_edits_hold_undo_back);
  desk_add("/changes/marks-keep-their-lines", test_marks_keep_their_lines);
  desk_add("/changes/cancel-takes-all-back", test_cancel_takes_all_back);
  desk_add("/changes/one-step-to-save", test_one_step_to_save);
  desk_add("/changes/one-step-to-save-after-a-crash", test_one_step_to_save_after_a_crash);
  desk_add("/changes/renamed-file-is-followed", test_renamed_file_is_followed);
  desk_add("/changes/rename-spares-other-games", test_rename_spares_other_games);
  desk_add("/changes/rename-onto-an-open-tab", test_rename_onto_an_open_tab);
  desk_add("/changes/rename-during-a-save", test_rename_during_a_save);
  desk_add("/changes/later-edits-hold-redo-back", test_later_edits_hold_redo_back);
  desk_add("/changes/documents-without-tabs", test_documents_without_tabs);
  desk_add("/changes/closed-files-are-searched-as-shown", test_closed_files_are_searched_as_shown);
  desk_add("/changes/fix-in-a-closed-file", test_fix_in_a_closed_file);
  desk_add("/changes/tab-changes-behind-the-rename-dialog",
           test_tab_changes_behind_the_rename_dialog);
  desk_add("/changes/rename-reaches-large-maps", test_rename_reaches_large_maps);
  desk_add("/changes/line-ends-of-a-closed-file", test_line_ends_of_a_closed_file);
  return desk_run();
}
