/* sheen.ini, and the saves and takes that go with a game. The files in first-release are what the
 * first release wrote for its main.bas, in FIRST_FOLDER: after three runs, five runs of its export,
 * and one take. */
#include "project/identity.h"

#include <glib/gstdio.h>

#include "project/export/bundle.h"
#include "project/manifest.h"
#include "tests/export/workshop.h"
#include "tests/support/text.h"

#define FIRST_FOLDER "/tmp/first-release/game"
#define COUNTER "runs = STORED(\"runs\", 0) + 1 : STORE \"runs\", runs : PRINT runs"

static void
copy_from_first_release(const char *name, const char *to)
{
  const char *path = g_test_get_filename(G_TEST_DIST, "project", "first-release", name, NULL);
  g_autoptr(GBytes) bytes = get_bytes(path);
  put_bytes(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* Its name shows that it is looked for where it was put. */
static void
copy_as_it_is_named(const char *kind, const char *first_place, const char *to)
{
  g_autofree char *base = g_path_get_basename(first_place);
  g_autofree char *name = g_build_filename(kind, base, NULL);
  copy_from_first_release(name, to);
}

static void
give_id(const char *directory)
{
  g_autofree char *id = identity_make(directory, NULL, NULL);
  g_assert_nonnull(id);
}

static void
put_first_saves(const char *directory)
{
  g_autofree SaveStore *first = identity_open_saves(FIRST_FOLDER, "main.bas", SAVES_READ_ONLY);
  g_autofree SaveStore *here = identity_open_saves(directory, "main.bas", SAVES_READ_ONLY);
  copy_as_it_is_named("saves", first->place, here->place);
}

static void
assert_next_run(const char *argument, const char *count)
{
  g_assert_cmpstr(run_fine("sheen run %s --headless", argument), ==, count);
}

static void
test_open_saves_follow_a_new_id(void)
{
  g_autofree char *directory = g_get_current_dir();
  g_autofree SaveStore *playing = identity_open_saves(directory, "main.bas", SAVES_WRITABLE);
  Buffer contents = {0};

  buffer_add_text(&contents, "a");
  g_assert_true(playing->write(playing, &contents, NULL));
  give_id(directory);
  g_assert_true(playing->read(playing, &contents, NULL));
  g_assert_cmpstr(buffer_text(&contents), ==, "aa");
  g_assert_true(playing->write(playing, &contents, NULL));

  g_autofree SaveStore *next = identity_open_saves(directory, "main.bas", SAVES_READ_ONLY);
  g_assert_cmpint(remove("sheen.ini"), ==, 0);
  g_assert_true(next->read(next, &contents, NULL));
  g_assert_cmpstr(buffer_text(&contents), ==, "aaaa");
  buffer_free(&contents);
}

static void
test_saves_go_with_the_id(void)
{
  put_text("game/main.bas", COUNTER);
  put_text("game/other.bas", COUNTER);
  put_first_saves("game");
  assert_next_run("game", "4\n");
  assert_next_run("game/other.bas", "1\n");
  g_assert_false(g_file_test("game/" MANIFEST_FILE, G_FILE_TEST_EXISTS));

  give_id("game");
  g_assert_no_errno(g_rename("game", "moved"));
  assert_next_run("moved", "5\n");
  assert_next_run("moved/other.bas", "2\n");
  put_text("game/main.bas", COUNTER);
  assert_next_run("game", "1\n");

  g_assert_no_errno(g_rename("moved/other.bas", "moved/third.bas"));
  identity_follow_program("moved", "other.bas", "third.bas");
  assert_next_run("moved/third.bas", "3\n");
}

static void
test_id_from_a_teammate(void)
{
  put_text("game/main.bas", COUNTER);
  put_first_saves("game");
  put_text("game/" MANIFEST_FILE, "\xEF\xBB\xBF[Game]\r\nid = ../theirs \r\n");
  assert_next_run("game", "4\n");
  g_assert_no_errno(g_rename("game", "moved"));
  put_text("moved/" MANIFEST_FILE, "[Game]\nid=../theirs");
  assert_next_run("moved", "5\n");
}

static void
test_takes_go_with_the_id(void)
{
  put_text("game/main.bas", COUNTER);
  g_autofree char *first = identity_find_takes(FIRST_FOLDER), *here = identity_find_takes("game");
  copy_as_it_is_named("takes", first, here);
  give_id("game");
  g_assert_no_errno(g_rename("game", "moved"));
  g_autofree char *moved = identity_find_takes("moved");
  assert_holds(run_fine("cat %s", moved), "SET COLOR = #FF0000");
}

static Buffer
read_exported_saves(const char *path)
{
  g_autoptr(GBytes) bytes = get_bytes(path);
  Bundle bundle;
  Buffer saves = {0};

  g_assert_true(
      bundle_read(&bundle, (Bytes){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}, NULL));
  g_autofree SaveStore *store = save_store_for_export(bundle.id, bundle.main_path, bundle.title);
  g_assert_true(store->read(store, &saves, NULL));
  g_assert_true(store->write(store, &(Buffer){(char *)path, strlen(path)}, NULL));
  bundle_free(&bundle);
  return saves;
}

/* Each look leaves the export's own path as its saves. */
static void
assert_exported_saves(const char *path, GBytes *expected)
{
  Buffer saves = read_exported_saves(path);
  g_autoptr(GBytes) found = g_bytes_new_take(saves.data, saves.size);
  g_assert_true(g_bytes_equal(found, expected));
}

static void
test_exports_inherit_and_part(void)
{
  g_autofree SaveStore *by_title = save_store_for_export("", "main.bas", "game");
  copy_as_it_is_named("saves", by_title->place, by_title->place);
  g_autoptr(GBytes) first = get_bytes(by_title->place), own = g_bytes_new("one", 3);

  put_text("players/linux", "a player");
  put_text("a/game/main.bas", COUNTER);
  put_text("b/game/main.bas", COUNTER);
  assert_holds(run("sheen export a/game --target linux -o one")->err, "“sheen.ini” was made");
  run_fine("sheen export b/game --target linux -o two");
  assert_exported_saves("one", first);
  assert_exported_saves("two", first);

  g_assert_no_errno(g_rename("a/game", "a/sequel"));
  g_assert_cmpstr(run("sheen export a/sequel --target linux -o one")->err, ==, "");
  assert_exported_saves("one", own);
  copy_from_first_release("export", "old");
  assert_exported_saves("old", first);
  run_fine("sheen export a/sequel --target linux -o old");
}

static void
test_manifest_keeps_what_it_had(void)
{
  put_text("game/" MANIFEST_FILE, "# Ours\n[Jam]\ntheme=loops\n");
  give_id("game");
  g_autoptr(GKeyFile) manifest = manifest_read("game", NULL);
  manifest_set_export(manifest, "[odd] \xFF.bas", "title", " Two\nlines");
  g_assert_true(manifest_write("game", manifest, NULL));

  g_autoptr(GKeyFile) again = manifest_read("game", NULL);
  g_autofree char *title = manifest_get_export(again, "[odd] \xFF.bas", "title");
  g_assert_cmpstr(title, ==, " Two\nlines");
  g_assert_null(manifest_get_export(again, "main.bas", "title"));
  assert_holds(run_fine("cat game/" MANIFEST_FILE), "# Ours\n");
  assert_holds(run_fine("cat game/" MANIFEST_FILE), "[Jam]\ntheme=loops\n");
}

static void
test_bad_manifest_is_left_alone(void)
{
  const char *const cases[][2] = {
      {"[Game]\n<<<<<<< HEAD\nid=1\n", "<<<<<<< HEAD"},
      {"[Game]\nversion=2\nid=1\n", "newer Sheen"},
      {"\xFF\xFE[", "not UTF-8"},
  };

  put_text("players/linux", "a player");
  put_text("game/main.bas", "PRINT 1");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    put_text("game/" MANIFEST_FILE, cases[i][0]);
    const Outcome *outcome = run("sheen export game --target linux -o out");
    assert_holds(outcome->err, cases[i][1]);
    g_assert_cmpint(outcome->status, ==, 1);
    assert_holds(run("sheen run game")->err, cases[i][1]);
    g_assert_cmpstr(run_fine("cat game/" MANIFEST_FILE), ==, cases[i][0]);
  }
}

int
main(int argc, char **argv)
{
  g_setenv("SHEEN_PLAYERS", "players", TRUE);
  g_test_init(&argc, &argv, NULL);
  scratch_add("/identity/saves-go-with-the-id", test_saves_go_with_the_id);
  scratch_add("/identity/open-saves-follow-a-new-id", test_open_saves_follow_a_new_id);
  scratch_add("/identity/id-from-a-teammate", test_id_from_a_teammate);
  scratch_add("/identity/takes-go-with-the-id", test_takes_go_with_the_id);
  scratch_add("/identity/exports-inherit-and-part", test_exports_inherit_and_part);
  scratch_add("/identity/manifest-keeps-what-it-had", test_manifest_keeps_what_it_had);
  scratch_add("/identity/bad-manifest-is-left-alone", test_bad_manifest_is_left_alone);
  return g_test_run();
}
