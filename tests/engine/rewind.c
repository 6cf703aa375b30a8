/* Going back in a game, and playing its input through new code. */
#include "engine/rewind/history.h"
#include "engine/saves/store.h"
#include "engine/sound/mixer.h"
#include "tests/engine/rig.h"
#include "tests/engine/seeks.h"

/* Has some of every kind of state. */
static const char busy_game[] =
    "SCREEN 48, 32\n" INK_SHADER SHEET
    "BEHAVIOR \"pop\"\nUSE FRAMES !! each(3) repeat(5) then(\"disable\")\n"
    "USE SHADER \"ink\" !! param(\"level\") to(0) duration(20)\n"
    "USE PROPERTY \"x\" !! by(RND(20)) delay(4) ease(\"out\")\nEND BEHAVIOR\nthings = []\n"
    "DO\nIF COOLDOWN(7) OR KEYPRESSED(\"a\") THEN\n"
    "n = NEWSPRITE() : PUSH things, {n: n, at: FRAME}\n"
    "SHOW SPRITE n !! image(\"sheet\") position((RND(48), RND(32))) z(RND()) behavior(\"pop\") group(\"g\" + n MOD 3)\n"
    "IF LEN(HITS(n)) THEN SET SPRITE n !! text(LEN(things))\nEND IF\n"
    "IF KEY(\"left\") THEN PSET (RND(48), RND(32)), RGB(RND(), 1, 0)\n"
    "IF FRAME = 100 THEN MAKEBUTTON \"left\", \"a\" : MAKEIMAGE \"sheet\", [\"##\"] : PLAYSOUND \"laser\"\n"
    "IF FRAME MOD 90 = 50 THEN PARTICLES MOUSE : SHAKE 2 : FLASH : LAYER 1 : CLS : LAYER 0\n"
    "IF FRAME = 150 THEN SCREEN 40, 32 : PAUSE\n"
    "CIRCLE MOUSE, 2 !! alpha(0.3) : SET LAYER 0 !! camera(STICK() * 3)\nLOOP\n";

static const char walker[] =
    "SCREEN 64, 8\n" BLOCK "USE NUMBER pace DEFAULT 1\nx = 0\nDO\nx += KEY(\"right\") * pace\n"
    "SET SPRITE 0 !! x(x)\nIF KEYPRESSED(\"p\") THEN PRINT FRAME; \":\"; x\nLOOP\n";

typedef struct {
  Rig *rig;
  Engine *engine;
  GameHistory *history;
} Play;

static Play
play_new(const char *text, const char *input, EngineOptions options, size_t budget)
{
  options.live = true;
  Rig *rig = rig_new_with(text, input, options);
  return (Play){rig, rig->engine, game_history_new(rig->engine, budget)};
}

static Play
play_of(const char *text, const char *input)
{
  return play_new(text, input, (EngineOptions){0}, LIMIT_HISTORY_BYTES);
}

static void
play_clear(Play *play)
{
  game_history_free(play->history);
  rig_free(play->rig);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Play, play_clear)

static void
seek(const Play *play, uint64_t moment)
{
  Problem problem;
  if (!game_history_seek(play->history, moment, false, &problem))
    g_error("%s", problem.message);
}

static Program *
edit(const Play *play, const char *old, const char *new)
{
  g_autoptr(GString) text = g_string_new(engine_program(play->engine)->sources.items[0]->text);
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
  return rig_compile(play->rig, text->str);
}

static SwapOutcome
swap(const Play *play, const char *old, const char *new)
{
  g_autoptr(Program) program = edit(play, old, new);
  return game_history_swap(play->history, program, false, NULL);
}

static void
take_x(void *context, const char *name, const char *value)
{
  if (g_str_equal(name, "x"))
    *(double *)context = g_ascii_strtod(value, NULL);
}

static double
x_of(const Play *play)
{
  double x = -1;
  engine_describe_sprite(play->engine, 0, take_x, &x);
  return x;
}

static void
hold(const Play *play, const char *key, int frames)
{
  engine_input(play->engine, (InputEvent){.kind = INPUT_DOWN, .control = control_named(key)});
  rig_play(play->rig, frames);
  engine_input(play->engine, (InputEvent){.kind = INPUT_UP, .control = control_named(key)});
}

static void
test_random_seeks(void)
{
  g_autoptr(GString) input = g_string_new(NULL);
  for (int frame = 0; frame < 400; frame += 13)
    g_string_append_printf(input, "%d down %s\n%d mouse %d %d\n%d up %s\n", frame,
                           frame % 2 ? "a" : "left", frame, frame % 48, frame % 32, frame + 9,
                           frame % 2 ? "a" : "left");
  g_autoptr(Rig) rig = rig_new(busy_game, input->str);
  assert_seeks_agree(rig->engine, 400, 100);
}

static void
test_seeks_with_the_last_frame(void)
{
  g_autoptr(Rig) rig =
      rig_new("SCREEN 16, 16\nSHADER \"trail\"\nUSE IMAGE before DEFAULT \"last frame\"\n"
              "WHEN DRAWING\nSET COLOR = MAX(IMAGE, TEXTURE(before, UV) * 0.97)\nEND WHEN\n"
              "END SHADER\n"
              "SET SCREEN !! shader(\"trail\") : DO : CLS : PSET (RND(16), RND(16)) : LOOP\n",
              NULL);
  assert_seeks_agree(rig->engine, 90, 20);
}

static void
test_branching(void)
{
  g_auto(Play) play = play_of(walker, NULL);
  hold(&play, "right", 50);
  rig_tap(play.rig, "p");
  rig_play(play.rig, 1);
  assert_printed(play.rig, "50:50");

  seek(&play, 51);
  seek(&play, 10);
  assert_printed(play.rig, "");
  g_assert_cmpfloat(x_of(&play), ==, 10);
  g_assert_cmpuint(game_history_reach(play.history).last, ==, 51);

  /* The key was down then, but the player is not holding it now. */
  rig_play(play.rig, 5);
  g_assert_cmpuint(game_history_reach(play.history).last, ==, 15);
  seek(&play, 99);
  g_assert_cmpuint(engine_frames(play.engine), ==, 15);
  g_assert_cmpfloat(x_of(&play), ==, 10);

  Buffer text = {0};
  recording_write(game_history_recording(play.history), &text);
  g_assert_cmpstr(text.data, ==, "sheen input 1\nseed 0\n0 down right\n10 up right\n");
  buffer_free(&text);
}

static void
test_the_past_keeps_its_code(void)
{
  g_auto(Play) play = play_of(walker, "0 down right");
  rig_play(play.rig, 7);
  swap(&play, "DEFAULT 1", "DEFAULT 2");
  rig_play(play.rig, 3);
  swap(&play, "* pace", "* pace * 10");
  rig_play(play.rig, 2);

  static const double wanted[] = {-1, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 33, 53};
  for (size_t moment = G_N_ELEMENTS(wanted); moment-- > 0;) {
    seek(&play, moment);
    g_assert_cmpfloat(x_of(&play), ==, wanted[moment]);
  }
  seek(&play, 5);
  hold(&play, "right", 1);
  g_assert_cmpfloat(x_of(&play), ==, 25);
}

static void
test_going_on_after_an_error(void)
{
  g_auto(Play) play = play_of(walker, NULL);
  swap(&play, "PRINT FRAME", "PRINT FRAME / 0");
  hold(&play, "right", 30);
  engine_input(play.engine, (InputEvent){.kind = INPUT_DOWN, .control = control_named("right")});
  rig_tap(play.rig, "p");
  g_assert_cmpint(engine_run_frame(play.engine), ==, ENGINE_FAILED);
  g_assert_cmpfloat(x_of(&play), ==, 31);

  g_assert_cmpint(swap(&play, "FRAME / 0", "FRAME / 1"), ==, SWAP_DONE);
  g_assert_cmpint(engine_state(play.engine), ==, ENGINE_BETWEEN_FRAMES);
  g_assert_cmpfloat(x_of(&play), ==, 30);
  rig_play(play.rig, 2);
  assert_printed(play.rig, "30:31");
}

static void
test_error_in_set_up(void)
{
  g_auto(Play) play = play_of("PRINT 1 / FRAME", NULL);
  g_assert_cmpint(engine_run_frame(play.engine), ==, ENGINE_FAILED);
  g_assert_cmpint(swap(&play, "1 / FRAME", "2"), ==, SWAP_DONE);
  rig_play(play.rig, 1);
  assert_printed(play.rig, "2");
  seek(&play, 0);
  g_assert_cmpint(engine_state(play.engine), ==, ENGINE_BETWEEN_FRAMES);
  seek(&play, 1);
  g_assert_cmpint(engine_state(play.engine), ==, ENGINE_ENDED);
}

static void
test_restart_with_replay(void)
{
  g_auto(Play) play = play_of(walker, NULL);
  rig_tap(play.rig, "p");
  hold(&play, "right", 30);
  rig_play(play.rig, 10);
  assert_printed(play.rig, "0:1");
  g_assert_cmpint(swap(&play, "x = 0", "x = 100"), ==, SWAP_PARTLY);

  g_assert_true(game_history_restart(play.history, engine_program(play.engine), NULL));
  while (game_history_is_catching_up(play.history))
    rig_play(play.rig, 1);
  rig_play(play.rig, 1);
  rig_tap(play.rig, "p");
  rig_play(play.rig, 1);
  assert_printed(play.rig, "41:130");
  seek(&play, 5);
  g_assert_cmpfloat(x_of(&play), ==, 105);
}

static void
test_loop_and_ghosts(void)
{
  g_auto(Play) play = play_of(walker, NULL);
  rig_play(play.rig, 5);
  hold(&play, "right", 10);
  rig_play(play.rig, 5);
  g_assert_false(game_history_start_loop(play.history, (Stretch){30, 40}, false, NULL));
  g_assert_true(game_history_start_loop(play.history, (Stretch){10, 20}, false, NULL));
  rig_play(play.rig, 10);
  g_assert_cmpfloat(x_of(&play), ==, 10);

  swap(&play, "DEFAULT 1", "DEFAULT 8");
  rig_play(play.rig, 2);
  g_assert_cmpuint(engine_frames(play.engine), ==, 12);
  g_assert_cmpfloat(x_of(&play), ==, 21);

  g_assert_cmpuint(game_history_show_ghosts(play.history, &(double){7}), ==, 0);
  g_assert_cmpuint(game_history_show_ghosts(play.history, &(double){0}), ==, 5);
  g_assert_cmpfloat(x_of(&play), ==, 21);
  g_assert_cmphex(rig_pixel(play.rig, 45, 0), >, 0);
  g_assert_cmphex(rig_pixel(play.rig, 55, 0), ==, 0);
  swap(&play, "DEFAULT 8", "DEFAULT 10");
  game_history_show_ghosts(play.history, &(double){0});
  g_assert_cmphex(rig_pixel(play.rig, 55, 0), >, 0);
  seek(&play, 99);
  g_assert_cmpfloat(x_of(&play), ==, 55);

  /* A loop that fails starts over with the edit. */
  swap(&play, "* pace", "/ (FRAME - 13)");
  while (engine_run_frame(play.engine) != ENGINE_FAILED)
    continue;
  swap(&play, "- 13", "- 99");
  g_assert_cmpuint(engine_frames(play.engine), ==, 10);

  game_history_end_loop(play.history);
  seek(&play, 20);
  g_assert_cmpfloat(x_of(&play), ==, 10);
  g_assert_cmphex(rig_pixel(play.rig, 55, 0), ==, 0);
}

typedef struct {
  SaveStore store;
  int writes;
} CountingStore;

static bool
read_nothing(SaveStore *store, Buffer *contents, Problem *problem)
{
  return true;
}

static bool
count_write(SaveStore *store, const Buffer *contents, Problem *problem)
{
  ((CountingStore *)store)->writes++;
  return true;
}

static void
test_saves_are_written_once(void)
{
  CountingStore saves = {{"memory", read_nothing, count_write}};
  g_auto(Play) play = play_new(
      "WAIT 5 : STORE \"runs\", STORED(\"runs\", 0) + 1 : WAIT 90 : PRINT STORED(\"runs\") : PAUSE",
      NULL, (EngineOptions){.saves = &saves.store}, LIMIT_HISTORY_BYTES);
  rig_play(play.rig, 94);
  seek(&play, 2);
  seek(&play, 10);
  g_assert_true(game_history_restart(play.history, engine_program(play.engine), NULL));
  rig_play(play.rig, 100);
  g_assert_cmpint(saves.writes, ==, 1);
  assert_printed(play.rig, "1");
}

static bool
is_heard(Mixer *mixer)
{
  Sample samples[MIXER_FRAME_SAMPLES];
  /* Twice, since a voice that stops fades out first. */
  for (int i = 0; i < 2; i++)
    mixer_mix(mixer, samples, MIXER_FRAME_SAMPLES);
  for (int i = 0; i < MIXER_FRAME_SAMPLES; i++)
    if (samples[i].left != 0)
      return true;
  return false;
}

static void
test_seeking_is_silent(void)
{
  Mixer *mixer = mixer_new(NULL, NULL);
  Play play = play_new("DO\nIF COOLDOWN(5) THEN PLAYSOUND \"laser\"\nLOOP\n", NULL,
                       (EngineOptions){.mixer = mixer}, LIMIT_HISTORY_BYTES);
  rig_play(play.rig, 100);
  g_assert_true(is_heard(mixer));
  mixer_hush(mixer);
  for (uint64_t moment = 3; moment < 100; moment += 12) {
    seek(&play, moment);
    g_assert_false(is_heard(mixer));
  }
  rig_play(play.rig, 1);
  g_assert_true(is_heard(mixer));
  play_clear(&play);
  mixer_free(mixer);
}

static void
test_length(void)
{
  enum { MOST = LIMIT_HISTORY_SECONDS * FRAMES_PER_SECOND };
  g_auto(Play) play = play_of(walker, NULL);
  rig_play(play.rig, MOST);
  g_assert_cmpuint(game_history_reach(play.history).first, ==, 0);
  size_t size = game_history_size(play.history);
  rig_play(play.rig, 1000);
  g_assert_cmpuint(game_history_reach(play.history).first, >, 900);
  g_assert_cmpuint(game_history_size(play.history), <, size + size / 20);
}

static void
test_budget(void)
{
  enum { BUDGET = 2 << 20 };
  g_auto(Play) play =
      play_new("DIM a(9000) : DO : a[RND(9000)] = RND()\nIF KEY(\"b\") THEN DIM a(500000)\n"
               "IF KEY(\"s\") THEN DIM a(9000) : FOR i = 1 TO 300000 : b = [i] : NEXT\nLOOP\n",
               NULL, (EngineOptions){0}, BUDGET);
  for (int i = 0; i < 2000; i++) {
    rig_play(play.rig, 1);
    g_assert_cmpuint(game_history_size(play.history), <=, BUDGET);
  }
  Stretch reach = game_history_reach(play.history);
  g_assert_true(reach.first > 0 && reach.first < reach.last - 100);
  seek(&play, 0);
  g_assert_cmpuint(engine_frames(play.engine), ==, reach.first);

  Problem problem;
  hold(&play, "b", 1);
  rig_play(play.rig, 150);
  g_assert_false(game_history_seek(play.history, 0, false, &problem));
  g_assert_nonnull(strstr(problem.message, "2 MiB"));
  g_assert_cmpuint(engine_frames(play.engine), ==, reach.first + 151);
}

/* Whatever is done in whatever order, nothing faults and the present stays within reach. */
static void
test_random_use(void)
{
  static const char *const edits[][2] = {{"COOLDOWN(7)", "COOLDOWN(3)"},
                                         {"things = []", "things = [] : extra = NEWSPRITE()"},
                                         {"level DEFAULT 1", "level DEFAULT 0.5"},
                                         {"CIRCLE MOUSE, 2", "CIRCLE MOUSE, 2 / (FRAME MOD 50)"},
                                         {"param(\"level\") to(0)", ""},
                                         {"n = NEWSPRITE()", "m = [FRAME] : n = NEWSPRITE()"},
                                         {": PAUSE", ": WAIT 3"},
                                         {"LOOP", "LOOP UNTIL FRAME > 170"}};
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  g_auto(Play) play = play_of(busy_game, NULL);
  for (int turn = 0; turn < (g_test_thorough() ? 20000 : 500); turn++) {
    uint64_t moment = (uint64_t)g_rand_int_range(chance, 0, 300);
    g_autoptr(GString) text = g_string_new(busy_game);
    const char *const *change = edits[moment % G_N_ELEMENTS(edits)];
    g_string_replace(text, change[0], change[1], 1);
    g_autoptr(Program) program = rig_compile(play.rig, text->str);
    switch (g_rand_int_range(chance, 0, 12)) {
    case 0: game_history_seek(play.history, moment, false, NULL); break;
    case 1:
      game_history_start_loop(play.history, (Stretch){moment / 2, moment}, false, NULL);
      break;
    case 2: game_history_show_ghosts(play.history, &(double){1000002}); break;
    case 3: g_assert_true(game_history_restart(play.history, program, NULL)); break;
    case 4:
    case 5: game_history_end_loop(play.history); break;
    case 6:
    case 7: game_history_swap(play.history, program, false, NULL); break;
    default:
      rig_tap(play.rig, "a");
      for (uint64_t i = 0; i < moment / 4; i++)
        engine_step(play.engine);
    }
    Stretch reach = game_history_reach(play.history);
    g_assert_true(reach.first <= engine_frames(play.engine) &&
                  engine_frames(play.engine) <= reach.last);
  }
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/rewind/random-seeks", test_random_seeks);
  g_test_add_func("/rewind/last-frame", test_seeks_with_the_last_frame);
  g_test_add_func("/rewind/branching", test_branching);
  g_test_add_func("/rewind/old-code", test_the_past_keeps_its_code);
  g_test_add_func("/rewind/after-an-error", test_going_on_after_an_error);
  g_test_add_func("/rewind/error-in-set-up", test_error_in_set_up);
  g_test_add_func("/rewind/restart", test_restart_with_replay);
  g_test_add_func("/rewind/loop", test_loop_and_ghosts);
  g_test_add_func("/rewind/saves", test_saves_are_written_once);
  g_test_add_func("/rewind/silence", test_seeking_is_silent);
  g_test_add_func("/rewind/length", test_length);
  g_test_add_func("/rewind/budget", test_budget);
  g_test_add_func("/rewind/random-use", test_random_use);
  return rig_run_tests();
}
