/* What the piano roll's edits do to the text of a tune. */
#include "engine/library.h"
#include "tests/support/memory-files.h"
#include "tests/support/text.h"
#include "ui/sound/model/score.h"

#define SONG(tune) "MAKESOUND \"a\", " tune "\nMAKESONG \"s\", [\"a\"]\n"

enum { C4 = 60, E4 = 64, C5 = 72 };

static Score score;
static Notes notes; /* of its first track, to be edited */

static const char *
text(void)
{
  return score.program->sources.items[0]->text;
}

static void
read_song(const char *source)
{
  g_autoptr(MemoryFiles) files = memory_files_new(source);
  Program *program = program_load(&files->files, "main.bas", &engine_library);
  AssetStatement song;

  g_assert_true(asset_statement_named(program, ASSET_SONG, "s", &song));
  g_assert_true(score_read(&score, program, song.call, NULL));
  program_unref(program);
  ARRAY_FREE(&notes);
  notes = score_notes_for(&score, 0);
}

static void
apply(Edits *edits)
{
  Buffer changed = {0};
  edits_sort(edits);
  edits_apply(edits, score.program->sources.items[0], &changed);
  read_song(buffer_text(&changed));
  g_assert_false(program_has_errors(score.program));
  buffer_free(&changed);
  edits_free(edits);
}

static const char *
written(void)
{
  Edits edits = {0};
  g_assert_true(score_set_notes(&score, &notes, &edits, NULL));
  apply(&edits);
  return text();
}

static const char *
with_bars(int bars)
{
  Edits edits = {0};
  g_assert_true(score_set_steps(&score, bars * STEPS_PER_BAR, &edits, NULL));
  apply(&edits);
  return text();
}

static void
test_pieces_keep_their_bars(void)
{
  read_song(SONG("\"R:16 \" + _\n  \"R:16 \" + _\n  \"R:16\""));
  tune_add(&notes, 18, 2, E4);
  g_assert_cmpstr(written(), ==, SONG("\"R:16 \" + _\n  \"R:2 E:2 R:12 \" + _\n  \"R:16\""));
  tune_remove(&notes, 18, E4);
  g_assert_cmpstr(written(), ==, SONG("\"R:16 \" + _\n  \"R:16 \" + _\n  \"R:16\""));
  tune_add(&notes, 14, 4, C4);
  g_assert_cmpstr(written(), ==, SONG("\"R:14 C:4 \" + _\n  \"R:14 \" + _\n  \"R:16\""));
}

static void
test_other_words_stay(void)
{
  read_song(SONG("\"c:4 Bb4:4, Eb:8 |\" + \" R:16 | R:16\""));
  tune_remove(&notes, 0, C4);
  tune_add(&notes, 20, 4, C4);
  g_assert_cmpstr(written(), ==, SONG("\"R:4 Bb4:4, Eb:8 |\" + \" R:4 C:4 R:8 | R:16\""));
}

static void
test_octaves_hold_across_pieces(void)
{
  read_song(SONG("\"C R \" + \"D E \" + \"F4\""));
  tune_add(&notes, 1, 1, C5);
  g_assert_cmpstr(written(), ==, SONG("\"C C5 \" + \"D4 E \" + \"F4\""));
}

static void
test_a_tune_in_flats_gets_flats(void)
{
  read_song(SONG("\"Bb R Ab\""));
  tune_add(&notes, 1, 1, C5 + 1);
  g_assert_cmpstr(written(), ==, SONG("\"Bb Db5 Ab4\""));
}

static void
test_repeats(void)
{
  read_song(SONG("\"C:8 D:8 \" + \"E:16 \" + \"F:16\""));
  tune_repeat_more(&notes, 16, 32);
  g_assert_cmpstr(written(), ==, SONG("\"C:8 D:8 \" + \"[E:16]*2 \" + \"F:16\""));
  tune_repeat_more(&notes, 0, 16);
  g_assert_cmpstr(written(), ==, SONG("\"[C:8 D:8]*2 \" + \"[E:16]*2 \" + \"F:16\""));
  tune_repeat_less(&notes, 0);
  g_assert_cmpstr(written(), ==, SONG("\"C:8 D:8 \" + \"[E:16]*2 \" + \"F:16\""));
}

static void
test_length(void)
{
  read_song(SONG("(\"C:16 \" + ' intro\n \"D:16 \" +\n \"E:16 \" +\n \"F:16\")"));
  g_assert_cmpstr(with_bars(2), ==, SONG("(\"C:16 \" + ' intro\n \"D:16 \")"));
  g_assert_cmpstr(with_bars(3), ==, SONG("(\"C:16 \" + ' intro\n \"D:16 | R:16 \")"));
  g_assert_cmpstr(with_bars(1), ==, SONG("(\"C:16 \" + ' intro\n \"\")"));
}

static void
test_constants(void)
{
#define PARTS(chorus) "CONST verse = \"C R \"\nCONST chorus = \"" chorus "\"\n"
  read_song(PARTS("D R ") "CONST all = verse + chorus + verse\n" SONG("all"));
  tune_add(&notes, 3, 1, E4);
  g_assert_cmpstr(written(), ==, PARTS("D E ") "CONST all = verse + chorus + verse\n" SONG("all"));
  tune_add(&notes, 5, 1, E4);
  g_assert_cmpstr(written(), ==,
                  PARTS("D E ") "CONST all = verse + chorus + \"C E \"\n" SONG("all"));
}

static void
test_what_cannot_be_read(void)
{
  g_autoptr(GString) doubling = g_string_new("CONST c0 = \"\"\n");
  for (int i = 1; i <= 60; i++)
    g_string_append_printf(doubling, "CONST c%d = c%d + c%d\n", i, i - 1, i - 1);
  const char *const songs[] = {"more = \"D\"\n" SONG("\"C \" + more"), SONG("\"C:\" + 2"),
                               "CONST own = own + own\n" SONG("own"),
                               g_string_append(doubling, SONG("c60"))->str};

  for (size_t i = 0; i < G_N_ELEMENTS(songs); i++) {
    read_song(songs[i]);
    assert_holds(score_current(&score)->why_fixed.message, "works out the notes");
  }
}

static void
edit_at_random(void)
{
  int time = g_test_rand_int_range(0, (int)tune_steps(&notes) + 2),
      steps = g_test_rand_int_range(1, 20), pitch = C4 + 10 * g_test_rand_int_range(-1, 3);
  switch (g_test_rand_int_range(0, 8)) {
  case 0: tune_repeat_more(&notes, time, time + steps); break;
  case 1: tune_repeat_less(&notes, time); break;
  case 2: tune_resize(&notes, time, steps); break;
  case 3: tune_set_steps(&notes, time + steps); break;
  case 4: tune_add(&notes, time, steps, pitch); break;
  default: tune_remove(&notes, time, pitch);
  }
}

/* Rests are left out, since they may be parted in another way. */
static char *
describe(void)
{
  GString *sounds = g_string_new(NULL);
  Playlist played = {0};
  tune_play(&notes, &played);
  EACH_ITEM (const Played, chord, &played)
    for (size_t i = 0; i < chord->chord.count; i++)
      g_string_append_printf(sounds, "%d@%g:%g ", chord->chord.pitches[i], chord->start,
                             chord->steps);
  g_string_append_printf(sounds, "%g", tune_steps(&notes));
  ARRAY_FREE(&played);
  return g_string_free(sounds, FALSE);
}

/* The tune is split anywhere, even inside a word. */
static void
test_any_edit_of_any_split(void)
{
  static const char tune[] = " c:4 D3:2,R:2 [ Bb4+C:3 R ]*2|[G#5 R:3]*3 R:4 | R:8 C4:1.5 R:0.5 d3 ";
  for (int round = 0; round < 200; round++) {
    g_autoptr(GString) pieces = g_string_new("\"");
    for (const char *next = tune; *next; next++)
      g_string_append_printf(pieces, "%c%s", *next, g_test_rand_int_range(0, 12) ? "" : "\" + \"");
    g_autofree char *song = g_strdup_printf(SONG("%s\""), pieces->str);
    read_song(song);
    for (int i = 0; i < 8; i++) {
      edit_at_random();
      g_autofree char *wanted = describe();
      written();
      g_autofree char *got = describe();
      g_assert_cmpstr(got, ==, wanted);
      g_autofree char *before = g_strdup(text());
      g_assert_cmpstr(written(), ==, before);
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scores/pieces-keep-their-bars", test_pieces_keep_their_bars);
  g_test_add_func("/scores/other-words-stay", test_other_words_stay);
  g_test_add_func("/scores/octaves-hold-across-pieces", test_octaves_hold_across_pieces);
  g_test_add_func("/scores/flats", test_a_tune_in_flats_gets_flats);
  g_test_add_func("/scores/repeats", test_repeats);
  g_test_add_func("/scores/length", test_length);
  g_test_add_func("/scores/constants", test_constants);
  g_test_add_func("/scores/what-cannot-be-read", test_what_cannot_be_read);
  g_test_add_func("/scores/any-edit-of-any-split", test_any_edit_of_any_split);
  int status = g_test_run();
  score_clear(&score);
  ARRAY_FREE(&notes);
  return status;
}
