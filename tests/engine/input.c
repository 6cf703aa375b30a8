/* Input, recordings, and the pace of frames. */
#include "engine/input/feed.h"
#include "engine/pacer.h"
#include "tests/engine/rig.h"

#define EACH_FRAME(count, values) "FOR i = 1 TO " #count " : PRINT " values " : WAIT : NEXT\n"

static const Case cases[] = {
    {"held-pressed-released",
     EACH_FRAME (4, "KEY(\"Left\"); KEYPRESSED(\"left\"); KEYRELEASED(\"left\"); KEYPRESSED()"),
     "0000 1101 1000 0010", "1 down left\n3 up left"},
    {"pressed-keys", EACH_FRAME (2, "PRESSEDKEYS"),
     "[\"a\", \"pad b\", \"pad2 a\", \"mouse left\"] []",
     "0 down a\n0 up a\n0 down a\n0 down pad b\n0 down pad2 a\n0 down mouse left"},
    {"a-pause-ends",
     "DO\nIF KEYPRESSED(\"p\") THEN PRINT FRAME : DO : LOOP UNTIL KEYPRESSED(\"p\") : PRINT KEYPRESSED(\"p\")\nLOOP",
     "2 1 8", "2 down p\n3 up p\n5 down p\n6 up p\n8 down p"},
    {"a-dialogue-that-returns-stays-closed",
     "DO\nIF LEN(PRESSEDKEYS) THEN talk\nLOOP\nSUB talk\nPRINT FRAME\nDO\nIF KEYPRESSED(\"p\") THEN RETURN\nLOOP\nEND SUB",
     "2 8", "2 down p\n3 up p\n5 down p\n6 up p\n8 down p"},
    {"going-round-after-wait-forgets-nothing",
     "DO\nIF KEYPRESSED(\"p\") THEN PRINT \"top\"\nWAIT\nIF KEYPRESSED(\"p\") THEN PRINT \"end\"\nLOOP",
     "end top", "2 down p"},
    {"tap-within-a-frame", EACH_FRAME (3, "KEY(\"a\"); KEYPRESSED(\"a\")"), "00 01 00",
     "1 down a\n1 up a"},
    {"focus-leaves",
     EACH_FRAME (3, "KEY(\"a\"); KEY(\"mouse left\"); KEYRELEASED(\"a\"); KEY(\"pad a\")"),
     "1101 0011 0001", "0 down a\n0 down mouse left\n0 down pad a\n1 blur"},
    {"azerty", EACH_FRAME (1, "KEY(\"z\"); KEY(\"w\"); KEY(\"at w\"); BUTTON(\"up\"); TYPED"),
     "1011z", "0 down z at w\n0 text z"},
    {"cyrillic", EACH_FRAME (1, "KEY(\"Ц\"); KEY(\"w\"); KEY(\"at w\"); TYPED"), "111Ц",
     "0 down ц at w\n0 text Ц"},
    {"either-shift", EACH_FRAME (2, "KEY(\"shift\"); KEY(\"at shift\")"), "11 10",
     "0 down shift\n0 down at rightshift\n1 up shift"},
    {"mouse", EACH_FRAME (3, "MOUSE.x; MOUSE.y; WHEEL"), "00(0, 0) 57(1, -3) 57(0, 0)",
     "1 mouse 5 7\n1 wheel 1 -1\n1 wheel 0 -2"},
    {"typing", "FOR i = 1 TO 4 : a$ = TYPEINTO(a$, 3) : PRINT a$ : WAIT : NEXT", "aé a abc abc",
     "0 text aé\n1 letter 8\n2 text bcd"},
    {"pads",
     EACH_FRAME (
         3, "PADS; KEY(\"pad a\"); KEY(\"pad2 a\"); BUTTON(\"action\", 1); BUTTON(\"action\", 2)"),
     "[1]0000 [1, 2]1101 [1]0000", "0 plug 1\n1 down pad2 a\n2 unplug 2"},
    {"player-one-has-the-keyboard", EACH_FRAME (1, "BUTTON(\"action\", 1); BUTTON(\"action\", 2)"),
     "10", "0 down space"},
    {"sticks",
     EACH_FRAME (
         3,
         "STICK(); AXIS(\"left_x\"); BUTTONPRESSED(\"left\"); BUTTONRELEASED(\"left\"); KEY(\"pad r2\")"),
     "(0, 0)0000 (-1, 0)-1101 (0, 0)0011",
     "0 axis 1 left_x 3000\n1 axis 1 left_x -32767\n1 axis 1 r2 32767\n2 axis 1 left_x 0"},
    {"steering-by-keys", EACH_FRAME (1, "ROUND(STICK() * 100)"), "(71, -71)",
     "0 down right\n0 down w"},
    {"named-buttons",
     "MAKEBUTTON \"jump\", \"space\", \"pad b\" : MAKEBUTTON \"left\", \"j\"\n" EACH_FRAME (
         2, "BUTTON(\"Jump\"); BUTTON(\"left\")"),
     "10 11", "0 down pad b\n0 down left\n1 down j"},

    {"pause-takes-a-frame", "PAUSE : PRINT FRAME; KEYPRESSED(\"a\"); TYPED : PAUSE : PRINT FRAME",
     "20 4", "0 down b\n2 down a\n2 text a\n3 axis 1 left_x 32767\n4 down mouse left"},
    {"one-press-one-scene",
     "DO : LOOP UNTIL KEYPRESSED(\"a\") : PRINT FRAME\n"
     "DO : LOOP UNTIL KEYPRESSED(\"a\") : PRINT FRAME\n",
     "2 5", "2 down a\n3 up a\n5 down a"},
    {"unread-presses-stay", "WAIT 2 : DO : LOOP UNTIL KEYPRESSED(\"a\") : PRINT FRAME", "2",
     "2 down a"},
    {"typed-text-one-scene",
     "DO : LOOP UNTIL TYPED <> \"\" : DO : LOOP UNTIL TYPED <> \"\" : PRINT TYPED", "b",
     "1 text a\n3 text b"},

    {"misspelt-key", "PRINT KEY(\"esc\")", "error: Did you mean “escape”?"},
    {"unknown-key", "PRINT KEY(\"pad9 a\")", "error: no key or button"},
    {"button-as-key", "PRINT KEY(\"action\")", "error: with BUTTON"},
    {"misspelt-button", "PRINT BUTTON(\"acti\" + \"n\")", "error: Did you mean “action”?"},
    {"last-player", "PRINT BUTTON(\"up\", 8)", "0"},
    {"player-past-limit", "PRINT STICK(9)", "error: from 1 to 8"},
    {"most-keys-of-a-button",
     "MAKEBUTTON \"a\", \"1\", \"2\", \"3\", \"4\", \"5\", \"6\", \"7\", \"8\", \"9\", \"0\", \"q\", \"w\" : PRINT BUTTON(\"a\")",
     "1", "0 down w"},
    {"keys-past-limit",
     "MAKEBUTTON \"a\", \"1\", \"2\", \"3\", \"4\", \"5\", \"6\", \"7\", \"8\", \"9\", \"0\", \"q\", \"w\", \"e\"",
     "error: at most 12"},
    {"most-buttons", "FOR i = 1 TO 256 : MAKEBUTTON \"b\" + i, \"a\" : NEXT : PRINT \"ok\"", "ok"},
    {"buttons-past-limit", "FOR i = 1 TO 257 : MAKEBUTTON \"b\" + i, \"a\" : NEXT",
     "error: at most 256"},
};

static const char every_event[] =
    "sheen input 1\nseed -0.5\n0 down left\n0 down z at w\n1 up z at w\n"
    "1 down mouse right\n2 mouse -3 4\n2 wheel 0 -1\n3 letter 1062\n3 plug 2\n"
    "4 down pad2 start\n4 axis 2 right_y -256\n5 unplug 2\n6 blur\n";

static void
assert_written(const Recording *recording, const char *wanted)
{
  Buffer text = {0};
  recording_write(recording, &text);
  g_assert_cmpstr(buffer_text(&text), ==, wanted);
  buffer_free(&text);
}

static void
test_record_what_is_replayed(void)
{
  Recording recording = {0};
  g_autoptr(Rig) rig = rig_new_with("DO : LOOP", every_event,
                                    (EngineOptions){.seed = -0.5, .recording = &recording});
  rig_play(rig, 10);
  assert_written(&recording, every_event);
  recording_free(&recording);
}

static void
test_files_as_people_save_them(void)
{
  static const char text[] = "\xEF\xBB\xBF# a comment\r\n\r\n 45\tUP  Left \r30\xC2\xA0"
                             "down left";
  Recording recording = {0};
  g_assert_true(recording_parse(&recording, text, strlen(text), &(unsigned){0}, NULL));
  assert_written(&recording, "sheen input 1\n30 down left\n45 up left\n");
  recording_free(&recording);
}

static void
test_faulty_files(void)
{
  static const struct {
    const char *text, *words;
    unsigned line;
  } files[] = {
      {"1 down a\ndown a", "number of a frame", 2},
      {"1.5 down a", "number of a frame", 1},
      {"1 press a", "not an event", 1},
      {"\n\n1 down lfet", "“left”", 3},
      {"1 down a at moon", "no key", 1},
      {"1 mouse 5", "30 mouse 160 120", 1},
      {"1 axis 9 left_x 0", "30 axis", 1},
      {"seed x", "seed 42", 1},
      {"1 stored 6=", "damaged", 1},
      {"sheen input 3", "newer Sheen", 1},
      {"1 down \xE9", "UTF-8", 1},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    Recording recording = {0};
    Problem problem;
    unsigned line;
    g_assert_false(
        recording_parse(&recording, files[i].text, strlen(files[i].text), &line, &problem));
    g_assert_cmpuint(line, ==, files[i].line);
    g_assert_nonnull(strstr(problem.message, files[i].words));
    recording_free(&recording);
  }
}

static void
test_input_changes_between_frames(void)
{
  g_autoptr(Rig) rig = rig_new(
      "FOR i = 1 TO 200000 : seen += KEY(\"a\") : NEXT : WAIT : PRINT seen; KEY(\"a\")", NULL);
  g_assert_cmpint(engine_step(rig->engine), ==, ENGINE_BUSY);
  engine_input(rig->engine, (InputEvent){.kind = INPUT_DOWN, .control = control_named("a")});
  rig_play(rig, 2);
  assert_printed(rig, "01");
}

/* Past the limit only what is held in the end gets through. */
static void
test_flood_of_events(void)
{
  g_autoptr(Rig) rig = rig_new("PRINT KEY(\"a\"); KEY(\"b\"); MOUSE; PADS; AXIS(\"l2\")", NULL);
  for (int i = 0; i < LIMIT_WAITING_EVENTS; i++)
    rig_tap(rig, "a");
  engine_input(rig->engine, (InputEvent){.kind = INPUT_DOWN, .control = control_named("b")});
  engine_input(rig->engine, (InputEvent){.kind = INPUT_MOUSE, .x = 3, .y = 4});
  engine_input(rig->engine,
               (InputEvent){.kind = INPUT_AXIS, .pad = 2, .x = AXIS_LEFT_TRIGGER, .y = AXIS_FULL});
  rig_play(rig, 1);
  assert_printed(rig, "01(3, 4)[3]1");
}

static void
test_places_agree(void)
{
  g_assert_cmpuint(control_at_evdev(17), ==, control_named("at w"));
  g_assert_cmpuint(control_at_usb(26), ==, control_named("at w"));
  g_assert_cmpuint(control_at_evdev(999), ==, 0);
  g_assert_cmpuint(control_usually_at(control_at_usb(44)), ==, control_of_character(' '));
  g_assert_cmpuint(control_at_dom("KeyW"), ==, control_named("at w"));
  g_assert_cmpuint(control_at_dom("ShiftRight"), ==, control_named("at rightshift"));
  g_assert_cmpuint(key_event(true, control_at_dom("Numpad4"), '4').control, ==,
                   control_named("keypad4"));
  g_assert_cmpuint(key_event(true, control_at_dom("CapsLock"), 0x1B).control, ==,
                   control_named("escape"));
  g_assert_cmpuint(key_event(true, control_at_dom("KeyW"), 'z').control, ==, control_named("z"));
  g_assert_cmpuint(control_of_gdk_mouse(8), ==, control_named("mouse back"));
  g_assert_cmpuint(control_of_dom_mouse(2), ==, control_named("mouse right"));
}

static void
test_sixty_frames_on_any_display(void)
{
  static const int rates[] = {48, 60, 144, 240};
  for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
    Pacer pacer = {0};
    unsigned frames = 0;
    pacer_take_frames(&pacer, 100);
    for (int tick = 1; tick <= 10 * rates[i]; tick++)
      frames += pacer_take_frames(&pacer, 100 + (double)tick / rates[i] + (tick % 3 - 1) * 0.001);
    g_assert_cmpuint(frames, ==, 600);
  }
}

static void
test_catching_up_is_bounded(void)
{
  Pacer pacer = {0};
  g_assert_cmpfloat(pacer_time_left(&pacer, 0), ==, 0);
  pacer_take_frames(&pacer, 0);
  g_assert_cmpuint(pacer_take_frames(&pacer, 5), ==, LIMIT_CATCH_UP_FRAMES);
  g_assert_cmpfloat(pacer_time_left(&pacer, 5), >, 0);
  g_assert_cmpuint(pacer_take_frames(&pacer, 5 + 1.0 / 60), ==, 1);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/input", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/input/between-frames", test_input_changes_between_frames);
  g_test_add_func("/input/flood", test_flood_of_events);
  g_test_add_func("/input/places", test_places_agree);
  g_test_add_func("/recording/round-trip", test_record_what_is_replayed);
  g_test_add_func("/recording/as-people-save", test_files_as_people_save_them);
  g_test_add_func("/recording/faulty", test_faulty_files);
  g_test_add_func("/pacer/any-display", test_sixty_frames_on_any_display);
  g_test_add_func("/pacer/stall", test_catching_up_is_bounded);
  return rig_run_tests();
}
