/* LOADTEXT and LOADDATA. */
#include "engine/rewind/history.h"
#include "tests/engine/rig.h"
#include "tests/support/text.h"

static Rig *
start(const char *text, const char *file)
{
  Rig *rig = rig_new(text, NULL);
  memory_files_put(rig->files, "a.json", file, -1);
  return rig;
}

static void
test_values(void)
{
  const char *const cases[][2] = {
      {"\xEF\xBB\xBF{\"z\": 1,\r\n\"Old Man\": [true, false, null, -0.5, 1E+2]}",
       "{z: 1, \"Old Man\": [1, 0, NOTHING, -0.5, 100]}"},
      {"[18446744073709551615, 010, -7]", "[1.84467440737096e+19, 10, -7]"},
      {"\"\\ud83d\\ude00\\u00e9\\/\\\"[\"", "😀é/\"["},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = start("PRINT LOADDATA(\"A.json\")", cases[i][0]);
    rig_play(rig, 1);
    assert_printed(rig, cases[i][1]);
  }

  g_autoptr(Rig) rig =
      start("PRINT SPLIT(LOADTEXT(\"a.json\"), CHR(10))", "\xEF\xBB\xBFü\r\nb\rc\n");
  rig_play(rig, 1);
  assert_printed(rig, "[\"ü\", \"b\", \"c\", \"\"]");
}

static void
test_faults(void)
{
  g_autofree char *deep = g_strnfill(100000, '[');
  const char *const cases[][2] = {
      {"{\n\"a\": 1,\n}", "line 2: a comma stands before"},
      {"[1,\n2\n3]", "line 2: a comma or a closing bracket is missing"},
      {"{\na: 1}", "line 2: keys and text need straight double quotes"},
      {"[\n\n\"open\n]", "line 3: this string is never closed"},
      {"[\"C:\\games\"]", "line 1: a backslash"},
      {"[\"C:\\users\"]", "line 1: this \\u is not"},
      {"[\"\\ud83d\\ude00\",\n\"\\ud83d\"]", "line 2: this \\u is not"},
      {"[\"a\\u0000b\"]", "line 1: this \\u is not"},
      {"{}\n{}", "line 2: more follows"},
      {"[\n\"\xFC\"]", "line 2: this is not UTF-8"},
      {" \n", "is empty"},
      {deep, "nested more than 128 deep"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = start("PRINT LOADDATA(\"a.json\")", cases[i][0]);
    g_assert_cmpint(engine_step(rig->engine), ==, ENGINE_FAILED);
    assert_holds(engine_error(rig->engine)->report, cases[i][1]);
  }
}

static void
change(Rig *rig, const char *path, const char *text)
{
  memory_files_put(rig->files, path, text, -1);
  g_assert_true(engine_reload_file(rig->engine, path));
  rig_play(rig, 1);
}

static void
test_variables_follow_their_file(void)
{
  g_autoptr(Rig) rig = start("GLOBAL talk\n"
                             "SUB prepare()\ntalk = TRIM(LOADTEXT(\"a.json\"))\nEND SUB\n"
                             "prepare\n"
                             "first = LOADDATA(\"a.json\")[0]\n"
                             "level = LOADDATA(\"a.json\")\n"
                             "level = LOADDATA(\"b.json\")\n"
                             "DO : PRINT talk; first; level : LOOP",
                             "[1]");
  memory_files_put(rig->files, "b.json", "[7]", -1);
  rig_play(rig, 1);
  assert_printed(rig, "[1]1[7]");
  change(rig, "a.json", "[2]\n");
  assert_printed(rig, "[2]2[7]");

  change(rig, "b.json", "[8");
  g_autofree char *warned = rig_take_printed(rig);
  assert_holds(warned, "“b.json”, line 1");
  assert_holds(warned, "[2]2[7]");
  change(rig, "b.json", "[8]");
  assert_printed(rig, "[2]2[8]");
  g_assert_false(engine_reload_file(rig->engine, "c.json"));
}

static void
test_new_and_renamed_variables_follow(void)
{
  g_autoptr(Rig) rig = start("DO : CLS : LOOP", "1");
  rig_play(rig, 1);
  rig_swap(rig, "a = LOADDATA(\"a.json\")\nDO : CLS : PRINT a : LOOP");
  change(rig, "a.json", "2");
  rig_swap(rig, "b = LOADDATA(\"a.json\")\nDO : CLS : PRINT b : LOOP");
  change(rig, "a.json", "3");
  assert_printed(rig, "2 3");
}

static void
test_going_back_keeps_the_change(void)
{
  g_autoptr(Rig) rig = start(
      "step = LOADDATA(\"a.json\")\nsum = 0\nDO\nsum += step\nIF FRAME >= 30 THEN PRINT sum\nLOOP\n",
      "1");
  GameHistory *history = game_history_new(rig->engine, LIMIT_HISTORY_BYTES);
  rig_play(rig, 33);
  change(rig, "a.json", "10");
  assert_printed(rig, "31 32 33 43");
  g_assert_true(game_history_seek(history, 32, false, NULL));
  rig_play(rig, 1);
  assert_printed(rig, "42");

  g_assert_true(game_history_start_loop(history, (Stretch){31, 33}, false, NULL));
  change(rig, "a.json", "100");
  rig_play(rig, 2);
  game_history_end_loop(history);
  rig_play(rig, 1);
  assert_printed(rig, "231");
  game_history_free(history);
}

static void
test_going_back_to_another_file(void)
{
  g_autoptr(Rig) rig =
      start("level = LOADDATA(\"a.json\")\nDO\nIF FRAME = 9 THEN level = LOADDATA(\"b.json\")\n"
            "IF KEYPRESSED(\"p\") THEN PRINT level\nLOOP\n",
            "1");
  GameHistory *history = game_history_new(rig->engine, LIMIT_HISTORY_BYTES);
  memory_files_put(rig->files, "b.json", "2", -1);
  rig_play(rig, 30);
  g_assert_true(game_history_seek(history, 2, false, NULL));
  change(rig, "a.json", "3");
  rig_tap(rig, "p");
  change(rig, "b.json", "4");
  assert_printed(rig, "3");
  game_history_free(history);
}

static void
test_same_values_change_nothing(void)
{
  g_autoptr(Rig) rig =
      start("hero = LOADDATA(\"a.json\")\nDO\nhero.hp -= 1\nPRINT hero.hp\nLOOP\n", "{\"hp\":9}");
  rig_play(rig, 1);
  change(rig, "a.json", "{\"hp\": 9}\n");
  assert_printed(rig, "8 7");
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/data/values", test_values);
  g_test_add_func("/data/faults", test_faults);
  g_test_add_func("/data/variables-follow-their-file", test_variables_follow_their_file);
  g_test_add_func("/data/new-and-renamed-variables", test_new_and_renamed_variables_follow);
  g_test_add_func("/data/going-back-keeps-the-change", test_going_back_keeps_the_change);
  g_test_add_func("/data/going-back-to-another-file", test_going_back_to_another_file);
  g_test_add_func("/data/same-values-change-nothing", test_same_values_change_nothing);
  return rig_run_tests();
}
