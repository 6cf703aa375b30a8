#include "engine/touch/touch.h"

#include "tests/engine/rig.h"

enum { WIDE = 844, HIGH = 390 };

static Rig *
phone_with(const char *text)
{
  Rig *rig = rig_new(text, NULL);
  engine_set_display(rig->engine, (EngineDisplay){.fills = true, .touch_density = 1});
  rig_play(rig, 1);
  return rig;
}

/* Arrows for the left pad, and in brackets for the right; a small button has a dot before it. */
static char *
name_of(const TouchKey *key)
{
  if (touch_key_is_in_pad(key))
    return g_strdup_printf(key->group == GROUP_LEFT_PAD ? "%c" : "(%c)", "<>^v"[key->way]);
  return g_strconcat(key->group == GROUP_SMALL_BUTTONS ? "." : "", key->label, NULL);
}

static const struct {
  const char *lines, *keys;
} choices[] = {
    {"CIRCLE MOUSE, 3 + BUTTON(\"click\") + KEY(\"mouse right\") + KEYPRESSED()", ""},
    {"x = BUTTON(\"right\") - BUTTON(\"left\") + BUTTONPRESSED(\"action\")", "> < ACTION"},
    {"p = STICK() : x = KEY(\"space\") + BUTTON(\"action\") + KEY(\"r\")", "< > ^ v ACTION R"},
    {"MAKEBUTTON \"jump\", \"up\", \"pad a\" : x = BUTTON(\"jump\") + BUTTON(\"start\")",
     "JUMP .START"},
    {"x = (KEY(\"left\") OR KEY(\"a\")) - (KEY(\"right\") OR KEY(\"d\"))", "< >"},
    {"x = KEY(\"w\") - KEY(\"s\") + KEY(\"up\") - KEY(\"down\")", "^ v (^) (v)"},
    {"x = KEY(\"s\") + KEY(\"pad a\") + BUTTON(\"action\", 2) + KEY(\"pad2 b\")", "S A"},
    {"x = AXIS(\"left_x\") + AXIS(\"right_y\") + AXIS(\"r2\")", "< > (^) (v) R2"},
    {"FOR i = 1 TO 3 : x = KEY(\"\" + i) : NEXT", "1 2 3"},
    {"FOR i = 97 TO 122 : x = KEY(CHR(i)) : NEXT : x = KEY(\"enter\")", ".ENTER .ABC"},
    {"IF FRAME > 999 THEN PRINT TYPED; KEY(\"escape\")", ".ESCAPE .ABC"},
    {"TOUCHBUTTONS [] : p = STICK()", ""},
    {"TOUCHBUTTONS [\"up\", \"m\"] : p = STICK()", "^ M"},
    {"TOUCHBUTTONS [\"fire\"] : MAKEBUTTON \"fire\", \"f\" : x = BUTTON(\"fire\")", "FIRE"},
    {"TOUCHBUTTONS [\"right_x\"]", "< >"},
    {"TOUCHBUTTONS [\"m\"] : IF FRAME > 999 THEN PRINT TYPED", "M .ABC"},
    {"TOUCHBUTTONS [] : TOUCHBUTTONS : x = KEY(\"m\")", "M"},
};

static bool
overlap(Box one, Box other)
{
  return one.x < other.x + other.width && other.x < one.x + one.width &&
         one.y < other.y + other.height && other.y < one.y + one.height;
}

static void
assert_laid_out_well(const Engine *engine, int width, int height)
{
  TouchLayout layout;
  touch_lay_out(engine, width, height, &layout);
  for (int i = 0; i < layout.count; i++) {
    const TouchKey *key = &layout.keys[i];
    Box box = key->box;
    g_assert_true(box.x >= 0 && box.y >= 0 && box.x + box.width <= width &&
                  box.y + box.height <= height);
    double x = box.x + box.width / 2.0, y = box.y + box.height / 2.0;
    g_assert_cmphex(touch_keys_at(&layout, touch_pad_at(&layout, x, y), x, y), ==, 1U << i);
    for (int k = 0; k < i; k++)
      g_assert_true((touch_key_is_in_pad(key) && key->group == layout.keys[k].group) ||
                    !overlap(box, layout.keys[k].box));
  }
}

static void
test_choice_and_layout(void)
{
  static const int screens[][2] = {{390, 844}, {844, 390}, {320, 568}, {1180, 820}, {400, 401}};
  for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
    g_autofree char *text = g_strdup_printf("DO\nCLS\n%s\nLOOP\n", choices[i].lines);
    g_autoptr(Rig) rig = phone_with(text);
    TouchLayout layout;
    touch_lay_out(rig->engine, WIDE, HIGH, &layout);
    g_autoptr(GString) names = g_string_new(NULL);
    for (int k = 0; k < layout.count; k++) {
      g_autofree char *name = name_of(&layout.keys[k]);
      g_string_append_printf(names, "%s%s", k ? " " : "", name);
    }
    g_assert_cmpstr(names->str, ==, choices[i].keys);
    for (size_t k = 0; k < G_N_ELEMENTS(screens); k++)
      assert_laid_out_well(rig->engine, screens[k][0], screens[k][1]);
  }
}

static void
test_picture_gives_way(void)
{
  g_autoptr(Rig) rig = phone_with("DO : p = STICK() * BUTTON(\"action\") : LOOP");
  for (int turn = 0; turn < 2; turn++) {
    int width = turn ? WIDE : HIGH, height = turn ? HIGH : WIDE;
    TouchLayout layout;
    touch_lay_out(rig->engine, width, height, &layout);
    Viewport view = engine_viewport(rig->engine, width, height);
    g_assert_cmpint(view.width, >=, HIGH);
    for (int i = 0; i < layout.count; i++)
      g_assert_false(overlap(layout.keys[i].box, (Box){view.x, view.y, view.width, view.height}));
  }
}

static void
test_fitting(void)
{
  g_autoptr(Rig) rig = phone_with("WAIT\nSET SCREEN !! whole_pixels(TRUE)\nWAIT\n");
  Viewport view = engine_viewport(rig->engine, 640, 360);
  g_assert_cmpmem(&view, sizeof view, &((Viewport){80, 0, 480, 360, 1}), sizeof view);
  rig_play(rig, 1);
  view = engine_viewport(rig->engine, 640, 360);
  g_assert_cmpmem(&view, sizeof view, &((Viewport){160, 60, 320, 240, 1}), sizeof view);
}

static void
put_finger(Rig *rig, FingerPhase phase, int id, double x, double y)
{
  engine_finger(rig->engine, WIDE, HIGH, (Finger){phase, id, x, y});
}

static void
test_several_fingers(void)
{
  g_autoptr(Rig) rig = phone_with(
      "DO : s = SIGN(STICK())\nPRINT s.x; \",\"; s.y; \",\"; BUTTON(\"action\"); \",\"; LEN(TOUCHES)\nLOOP");
  assert_printed(rig, "0,0,0,0");
  TouchLayout layout;
  touch_lay_out(rig->engine, WIDE, HIGH, &layout);
  const int *middle = layout.pad_middles[0];
  Box action = layout.keys[4].box;
  put_finger(rig, FINGER_DOWN, 7, middle[0] - 40, middle[1]);
  put_finger(rig, FINGER_DOWN, 8, action.x + 30, action.y + 30);
  put_finger(rig, FINGER_DOWN, 9, WIDE / 2.0, 100);
  rig_play(rig, 1);
  put_finger(rig, FINGER_MOVE, 7, middle[0] + 200, middle[1] - 200);
  put_finger(rig, FINGER_MOVE, 8, WIDE / 2.0, 200);
  rig_play(rig, 1);
  put_finger(rig, FINGER_UP, 7, 0, 0);
  put_finger(rig, FINGER_UP, 9, WIDE / 2.0, 100);
  rig_play(rig, 1);
  assert_printed(rig, "-1,0,1,1 1,-1,0,1 0,0,0,0");
}

static void
test_a_short_tap_is_seen(void)
{
  g_autoptr(Rig) rig =
      phone_with("DO\nIF LEN(TOUCHES) THEN PRINT TOUCHES[0].x; \",\"; MOUSE.y; \",\"; "
                 "BUTTONPRESSED(\"click\")\nLOOP");
  put_finger(rig, FINGER_DOWN, 1, WIDE / 2.0, HIGH / 2.0);
  put_finger(rig, FINGER_UP, 1, WIDE / 2.0, HIGH / 2.0);
  rig_play(rig, 3);
  assert_printed(rig, "160,120,1");
}

static void
test_keyboard_follows_typeinto(void)
{
  g_autoptr(Rig) rig = phone_with("WAIT\nname$ = TYPEINTO(\"\")\nWAIT\nWAIT\nWAIT\n");
  g_assert_false(engine_wants_keyboard(rig->engine));
  rig_play(rig, 1);
  g_assert_true(engine_wants_keyboard(rig->engine));
  rig_play(rig, 1);
  g_assert_false(engine_wants_keyboard(rig->engine));
}

static void
test_what_is_read(void)
{
  g_autoptr(Rig) rig = phone_with("DO : x = BUTTON(\"up\") + KEY(\"mouse back\") : LOOP");
  g_assert_true(engine_reads(rig->engine, key_event(true, control_at_dom("ArrowUp"), 0)));
  g_assert_true(engine_reads(rig->engine, key_event(true, control_at_dom("KeyW"), 'z')));
  g_assert_true(engine_reads(rig->engine, (InputEvent){INPUT_DOWN, control_of_dom_mouse(3)}));
  g_assert_false(engine_reads(rig->engine, key_event(true, control_at_dom("ArrowDown"), 0)));
  g_assert_false(engine_reads(rig->engine, key_event(true, control_at_dom("Tab"), '\t')));
  g_assert_false(engine_reads(rig->engine, (InputEvent){INPUT_WHEEL}));
}

static void
test_fullscreen_requests(void)
{
  g_autoptr(Rig) rig = rig_new("DO\nIF FRAME <> 5 THEN SET SCREEN !! fullscreen(TRUE)\nLOOP", NULL);
  rig_play(rig, 6);
  g_assert_cmpuint(engine_window(rig->engine).fullscreen_requests, ==, 1);
  rig_play(rig, 6);
  g_assert_cmpuint(engine_window(rig->engine).fullscreen_requests, ==, 2);
}

static const Case cases[] = {
    {"replayed",
     "DO\nFOR EACH at IN TOUCHES : PRINT FRAME; \":\"; at.x : NEXT\nLOOP UNTIL FRAME > 5",
     "1:10 2:10 2:30 3:31",
     "1 touch 4 10 20\n2 touch 1 30 40\n3 lift 4\n3 touch 1 31 40\n4 lift 1\n"},
    {"unknown-name", "TOUCHBUTTONS [\"spcae\"]", "error: Did you mean “space”"},
    {"not-a-name", "TOUCHBUTTONS [1]", "error: only names"},
};

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/touch", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/touch/choice-and-layout", test_choice_and_layout);
  g_test_add_func("/touch/picture-gives-way", test_picture_gives_way);
  g_test_add_func("/touch/several-fingers", test_several_fingers);
  g_test_add_func("/touch/short-tap", test_a_short_tap_is_seen);
  g_test_add_func("/touch/keyboard", test_keyboard_follows_typeinto);
  g_test_add_func("/display/fitting", test_fitting);
  g_test_add_func("/display/what-is-read", test_what_is_read);
  g_test_add_func("/display/fullscreen", test_fullscreen_requests);
  return rig_run_tests();
}
