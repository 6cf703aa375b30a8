/* STORE and STORED against real files. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "host/disk-saves.h"
#include "tests/sound/rig.h"
#include "tests/support/scratch.h"

/* Plays to the end, and gives the console's text, which lasts until the test ends. */
static const char *
run(SaveStore *store, const char *text)
{
  g_autoptr(Rig) rig = rig_new(text);
  rig->saves = store;
  rig_play(rig, 100);
  rig_stop(rig);
  char *console = g_strdup(rig->console->str);
  g_test_queue_free(console);
  return console;
}

static GBytes *
contents_of(const char *path)
{
  char *data;
  gsize size;
  g_assert_true(g_file_get_contents(path, &data, &size, NULL));
  return g_bytes_new_take(data, size);
}

static void
assert_file_is(const char *path, const char *bytes, size_t size)
{
  g_autoptr(GBytes) contents = contents_of(path), wanted = g_bytes_new(bytes, size);
  g_assert_true(g_bytes_equal(contents, wanted));
}

static void
test_every_kind_of_value(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  run(store, "ring = [1] : PUSH ring, ring : STORE \"ring\", ring\n"
             "STORE \"é\", {n: 0.1, s: \"ü\", v: (1, 2), c: #FF0000, l: [[], NOTHING]}\n"
             "STORE \"gone\", 1 : WAIT : STORE \"gone\", NOTHING");
  g_assert_cmpstr(
      run(store,
          "PRINT STORED(\"é\") : r = STORED(\"ring\") : PRINT r[1] = r; STORED(\"gone\", 7)"),
      ==, "{n: 0.1, s: \"ü\", v: (1, 2), c: (1, 0, 0, 1), l: [[], NOTHING]}\n17\n");
}

static void
test_each_game_has_its_own(void)
{
  g_autofree SaveStore *one = save_store_for_export("", "main.bas", "../a game"),
                       *other = save_store_for_export("", "main.bas", "../a/game");
  run(one, "STORE \"best\", 5");
  g_assert_cmpstr(run(other, "PRINT STORED(\"best\", 0)"), ==, "0\n");
  g_autofree char *folder = g_path_get_dirname(one->place);
  g_autofree char *wanted = g_build_filename(g_getenv("HOME"), ".local/share/sheen/saves", NULL);
  g_assert_cmpstr(folder, ==, wanted);
}

static void
test_preview_reads_but_never_writes(void)
{
  g_autofree SaveStore *game = save_store_for_program("/games/a/main.bas", SAVES_WRITABLE);
  g_autofree SaveStore *preview = save_store_for_program("/games/a/main.bas", SAVES_READ_ONLY);
  run(game, "STORE \"n\", 1");
  g_assert_cmpstr(run(preview, "STORE \"n\", STORED(\"n\") + 1 : PRINT STORED(\"n\")"), ==, "2\n");
  g_assert_cmpstr(run(game, "PRINT STORED(\"n\")"), ==, "1\n");
}

static void
test_written_without_waiting_for_the_end(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  g_autoptr(Rig) first = rig_new("STORE \"a\", 1 : WAIT : STORE \"a\", 2 : WAIT 500");
  first->saves = store;
  rig_play(first, 1);
  g_assert_cmpstr(run(store, "PRINT STORED(\"a\") : STORE \"b\", 3"), ==, "1\n");
  rig_play(first, 40);
  g_assert_cmpstr(run(store, "PRINT STORED(\"a\"); STORED(\"b\")"), ==, "23\n");
}

#define WATCHING \
  "DO\nIF STORED(\"best\", 0) <> seen THEN seen = STORED(\"best\", 0) : PRINT FRAME; \":\"; seen\nWAIT\nLOOP"

static void
test_another_copy_is_seen_and_replayed(void)
{
  g_autofree SaveStore *own = save_store_for_export("", "main.bas", "game"),
                       *other = save_store_for_export("", "main.bas", "game");
  Recording recording = {0}, replay = {0};
  g_autoptr(Rig) first = rig_new(WATCHING);
  first->saves = own;
  first->recording = &recording;
  rig_play(first, 3);
  run(other, "STORE \"best\", 15900");
  rig_play(first, 3);
  run(other, "STORE \"best\", NOTHING");
  rig_play(first, 3);
  rig_stop(first);
  g_assert_cmpstr(first->console->str, ==, "3:15900\n6:0\n");

  Buffer text = {0};
  unsigned line;
  recording_write(&recording, &text);
  g_assert_true(recording_parse(&replay, text.data, text.size, &line, NULL));
  g_autoptr(Rig) again = rig_new(WATCHING);
  again->replay = &replay;
  rig_play(again, 9);
  rig_stop(again);
  g_assert_cmpstr(again->console->str, ==, first->console->str);
  buffer_free(&text);
  recording_free(&recording);
  recording_free(&replay);
}

/* Saves of version 1 must be read for ever. */
static void
test_first_format(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  run(store, "STORE \"hero\", 0");
  g_autoptr(GBytes) old =
      contents_of(g_test_get_filename(G_TEST_DIST, "sound", "version-1.save", NULL));
  g_file_set_contents(store->place, g_bytes_get_data(old, NULL), (gssize)g_bytes_get_size(old),
                      NULL);
  g_assert_cmpstr(run(store, "PRINT STORED(\"hero\")"), ==,
                  "{level: 3, at: (1, 2), ink: (1, 0, 0, 1), bag: [\"key\", NOTHING]}\n");
}

static void
test_damaged_file_is_kept(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  g_autofree char *aside = g_strconcat(store->place, ".damaged", NULL);
  run(store, "STORE \"best\", 5");
  g_autoptr(GBytes) whole = contents_of(store->place);
  size_t size = g_bytes_get_size(whole);
  for (size_t at = 1; at < size * 2; at++) {
    /* First cut off at each place, then with each byte changed but the version's. */
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
    if (at >= size + 8 && at < size + 12)
      continue;
    if (at >= size)
      bytes[at - size] ^= 1;
    g_remove(store->place);
    g_file_set_contents(store->place, bytes, (gssize)MIN(at, size), NULL);
    const char *console = run(store, "PRINT STORED(\"best\", \"afresh\")");
    assert_holds(console, "is damaged");
    assert_holds(console, "\nafresh\n");
    assert_file_is(aside, bytes, MIN(at, size));
  }
}

static void
test_newer_file_is_left_alone(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  run(store, "STORE \"best\", 5");
  g_file_set_contents(store->place, "SHEENSAV\2\0\0\0", 12, NULL);
  assert_holds(run(store, "STORE \"best\", 6"), "newer version of Sheen");
  assert_file_is(store->place, "SHEENSAV\2\0\0\0", 12);
}

/* The kernel refuses a write past this size half-way, just as it does on a full disk. */
static void
test_full_disk(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  run(store, "STORE \"best\", 5");
  g_autoptr(Rig) rig = rig_new("DIM a(999) : STORE \"a\", a : DO : STORE \"best\", 6 : LOOP");
  rig->saves = store;

  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max});
  rig_play(rig, 100);
  setrlimit(RLIMIT_FSIZE, &usual);

  assert_holds(rig->console->str, "What was saved before is still there");
  g_assert_cmpstr(strchr(rig->console->str, '\n'), ==, "\n");
  g_assert_cmpstr(run(store, "PRINT STORED(\"best\")"), ==, "5\n");
  g_autofree char *folder = g_path_get_dirname(store->place);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(g_dir_read_name(files));
  g_assert_null(g_dir_read_name(files));

  rig_play(rig, 31);
  g_assert_cmpstr(run(store, "PRINT STORED(\"best\"); LEN(STORED(\"a\"))"), ==, "61000\n");
}

static void
test_unreadable_place(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  g_mkdir_with_parents(store->place, 0700);
  const char *console = run(store, "STORE \"best\", 6 : PRINT STORED(\"best\")");
  assert_holds(console, "cannot be read, so nothing will be saved");
  assert_holds(console, "\n6\n");
}

static void
test_limits(void)
{
  g_autofree SaveStore *store = save_store_for_export("", "main.bas", "game");
  assert_holds(run(store, "s = \"x\" : FOR i = 1 TO 21 : s += s : NEXT\n"
                          "STORE \"a\", s : STORE \"a\", s\n"
                          "STORE \"b\", s"),
               "main.bas:3:12: error: the game’s saves would be larger than the limit of 4 MiB");
  g_assert_cmpstr(run(store, "PRINT LEN(STORED(\"a\"))"), ==, "2097152\n");
  assert_holds(run(NULL, "FOR i = 1 TO 4096 : STORE STR(i), i : NEXT\nSTORE \"more\", 1"),
               "main.bas:2:7: error: the game has stored more than the limit of 4096 names");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/saves/every-kind-of-value", test_every_kind_of_value);
  scratch_add("/saves/each-game-has-its-own", test_each_game_has_its_own);
  scratch_add("/saves/preview-reads-but-never-writes", test_preview_reads_but_never_writes);
  scratch_add("/saves/written-without-waiting-for-the-end",
              test_written_without_waiting_for_the_end);
  scratch_add("/saves/another-copy", test_another_copy_is_seen_and_replayed);
  scratch_add("/saves/first-format", test_first_format);
  scratch_add("/saves/damaged-file-is-kept", test_damaged_file_is_kept);
  scratch_add("/saves/newer-file-is-left-alone", test_newer_file_is_left_alone);
  scratch_add("/saves/full-disk", test_full_disk);
  scratch_add("/saves/unreadable-place", test_unreadable_place);
  scratch_add("/saves/limits", test_limits);
  return g_test_run();
}
