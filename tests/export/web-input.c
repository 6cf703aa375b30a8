/* The keyboard, the mouse, fingers and pads in the real web player, in Chromium. */
#include "tests/export/browser.h"
#include "tests/support/text.h"

static Browser *browser;

static void
open_text(const char *text)
{
  browser_open_program(browser, text, "", 700, 500);
}

static void
test_keys(void)
{
  open_text("DO\n"
            "FOR EACH name IN [\"left\", \"z\", \"at w\", \"w\", \"space\"]\n"
            "IF KEYPRESSED(name) THEN PRINT \"down \"; name\n"
            "IF KEYRELEASED(name) THEN PRINT \"up \"; name\n"
            "NEXT\n"
            "IF TYPED <> \"\" THEN PRINT \"typed \"; TYPED\n"
            "LOOP");
  browser_key(browser, true, "ArrowLeft", "ArrowLeft");
  browser_await_console(browser, "down left\n");
  browser_evaluate(browser, "dispatchEvent(new Event('blur'))");
  browser_await_console(browser, "up left\n");
  browser_key(browser, true, "KeyW", "z"); /* a French keyboard */
  browser_await_console(browser, "typed z\n");
  browser_key(browser, false, "KeyW", "z");
  g_assert_cmpstr(browser_await_console(browser, "up at w\n"), ==,
                  "down left\nup left\ndown z\ndown at w\ntyped z\nup z\nup at w\n");
}

static void
test_mouse_and_touch(void)
{
  /* On 700 × 500 the screen is doubled, and starts at (30, 10). */
  open_text("SET SCREEN !! whole_pixels(TRUE) : DO : CLS #FF0000\n"
            "IF KEYPRESSED(\"mouse left\") THEN PRINT MOUSE.x; \" \"; MOUSE.y\n"
            "LOOP");
  browser_call(browser, "Input.dispatchMouseEvent",
               "{'type': 'mousePressed', 'button': 'left', 'buttons': 1, 'x': 131, 'y': 71}");
  browser_call(browser, "Input.dispatchMouseEvent",
               "{'type': 'mouseReleased', 'button': 'left', 'buttons': 0, 'x': 131, 'y': 71}");
  browser_await_console(browser, "50 30\n");
  browser_call(browser, "Input.dispatchTouchEvent",
               "{'type': 'touchStart', 'touchPoints': [{'x': 669, 'y': 489}]}");
  browser_call(browser, "Input.dispatchTouchEvent", "{'type': 'touchEnd', 'touchPoints': []}");
  browser_await_console(browser, "319 239\n");
  g_autoptr(Picture) page = browser_screenshot(browser);
  g_assert_cmpmem(picture_at(page, 29, 10), 7, "\0\0\0\xFF\xFF\0\0", 7);
}

/* A headless browser has no devices, so the page is shown a pad of the test's making. */
static void
test_pad(void)
{
  open_text("DO\n"
            "IF KEYPRESSED(\"pad start\") THEN PRINT \"start\"\n"
            "IF KEYRELEASED(\"pad start\") THEN PRINT \"gone\"\n"
            "LOOP");
  browser_evaluate(
      browser,
      "navigator.getGamepads = () => [{mapping: 'standard', axes: [0, 0], buttons: Array.from({length: 17}, (_, i) => ({value: +(i == 9)}))}]");
  browser_await_console(browser, "start\n");
  browser_evaluate(browser, "navigator.getGamepads = () => [null]");
  browser_await_console(browser, "gone\n");
}

static void
test_keypad_and_dead_keys(void)
{
  open_text("DO\nIF KEYPRESSED(\"keypad4\") THEN PRINT \"keypad \"; KEY(\"4\")\n"
            "IF TYPED <> \"\" THEN PRINT TYPED\nLOOP");
  browser_key(browser, true, "Numpad4", "4");
  browser_await_console(browser, "keypad 0\n4\n");
  browser_key(browser, true, "Equal", "Dead");
  browser_call(browser, "Input.imeSetComposition",
               "{'text': '´', 'selectionStart': 1, 'selectionEnd': 1}");
  browser_call(browser, "Input.insertText", "{'text': 'é'}");
  g_assert_cmpstr(browser_await_console(browser, "é\n"), ==, "keypad 0\n4\né\n");
}

/* Whether the page kept the event from the browser. */
static const char *
is_taken(const char *event)
{
  g_autofree char *sending = g_strdup_printf(
      "!document.getElementById('screen').dispatchEvent(new %s, cancelable: true, bubbles: true}))",
      event);
  return browser_evaluate(browser, sending);
}

static void
test_takes_only_what_is_read(void)
{
  static const char *const events[] = {
      "KeyboardEvent('keydown', {code: 'ArrowDown', key: 'ArrowDown'",
      "KeyboardEvent('keydown', {code: 'Tab', key: 'Tab'",
      "WheelEvent('wheel', {deltaY: 100",
      "MouseEvent('mouseup', {button: 3",
  };
  open_text("DO : x = KEY(\"left\") : LOOP");
  for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
    g_assert_cmpstr(is_taken(events[i]), ==, "false");
  g_assert_cmpstr(is_taken("KeyboardEvent('keydown', {code: 'ArrowLeft', altKey: true"), ==,
                  "false");

  open_text("DO : x = BUTTON(\"down\") + KEY(\"tab\") + WHEEL.y\n"
            "IF KEYPRESSED(\"mouse back\") THEN PRINT \"back\"\nLOOP");
  for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
    g_assert_cmpstr(is_taken(events[i]), ==, "true");
  g_assert_cmpstr(is_taken("WheelEvent('wheel', {deltaY: 100, ctrlKey: true"), ==, "false");
  browser_call(browser, "Input.dispatchMouseEvent",
               "{'type': 'mousePressed', 'button': 'back', 'buttons': 8, 'x': 99, 'y': 99}");
  browser_await_console(browser, "back\n");
}

/* On Linux, a Logitech Dual Action has X first, and its cross is the last two axes. */
static void
test_pad_with_no_mapping(void)
{
  open_text(
      "DO\nIF KEYPRESSED(\"pad a\") THEN PRINT KEY(\"pad x\"); KEY(\"pad up\"); AXIS(\"right_x\")\nLOOP");
  browser_evaluate(browser, "navigator.getGamepads = () => [{mapping: '', id: '46d-c216-Logitech',"
                            " axes: [0, 0, 1, 0, 0, -1],"
                            " buttons: Array.from({length: 12}, (_, i) => ({value: +(i == 1)}))}]");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "011\n");
}

static void
touch(const char *type, const char *points)
{
  browser_call(browser, "Input.dispatchTouchEvent", "{'type': '%s', 'touchPoints': [%s]}", type,
               points);
}

static void
open_on_a_phone(const char *text)
{
  browser_call(browser, "Emulation.setTouchEmulationEnabled",
               "{'enabled': true, 'maxTouchPoints': 5}");
  browser_open_program(browser, text, "", 360, 740);
}

static void
test_touch_controls(void)
{
  open_on_a_phone(
      "DO : CLS\nnow = STR(BUTTON(\"left\")) + BUTTON(\"right\") + BUTTON(\"action\") + LEN(TOUCHES)\n"
      "IF now <> STR(last) THEN PRINT now\nlast = now\nLOOP");
  browser_await_console(browser, "0000\n");
  g_autoptr(Picture) page = browser_screenshot(browser);
  g_assert_cmpuint(*picture_at(page, 48, 648), >, 150); /* the left arrow */

  touch(
      "touchStart",
      "{'id': 1, 'x': 48, 'y': 648}, {'id': 2, 'x': 300, 'y': 648}, {'id': 3, 'x': 180, 'y': 300}");
  browser_await_console(browser, "1011\n");
  touch(
      "touchMove",
      "{'id': 1, 'x': 130, 'y': 620}, {'id': 2, 'x': 300, 'y': 648}, {'id': 3, 'x': 180, 'y': 300}");
  browser_await_console(browser, "0111\n");
  touch("touchCancel", "");
  browser_await_console(browser, "\n0000\n");
}

static void
test_typeinto_raises_the_keyboard(void)
{
  open_on_a_phone("PAUSE : name = \"\"\nDO\nnow = TYPEINTO(name)\nIF now <> name THEN PRINT now\n"
                  "name = now\nLOOP UNTIL KEYPRESSED(\"enter\")\nPAUSE");
  g_assert_cmpstr(browser_evaluate(browser, "document.activeElement.tagName"), ==, "CANVAS");
  touch("touchStart", "{'x': 180, 'y': 300}");
  touch("touchEnd", "");
  browser_await(browser, "document.activeElement.tagName == 'INPUT'");
  browser_call(browser, "Input.imeSetComposition",
               "{'text': 'teh', 'selectionStart': 3, 'selectionEnd': 3}");
  browser_await_console(browser, "teh\n");
  browser_call(browser, "Input.insertText", "{'text': 'the'}");
  browser_await_console(browser, "the\n");
  browser_key(browser, true, "", "Enter");
  browser_await(browser, "document.activeElement.tagName == 'CANVAS'");
}

static void
add_tests(void)
{
  scratch_add("/export/web-input/keys", test_keys);
  scratch_add("/export/web-input/mouse-and-touch", test_mouse_and_touch);
  scratch_add("/export/web-input/pad", test_pad);
  scratch_add("/export/web-input/keypad-and-dead-keys", test_keypad_and_dead_keys);
  scratch_add("/export/web-input/takes-only-what-is-read", test_takes_only_what_is_read);
  scratch_add("/export/web-input/pad-with-no-mapping", test_pad_with_no_mapping);
  scratch_add("/export/web-input/touch-controls", test_touch_controls);
  scratch_add("/export/web-input/typeinto-raises-the-keyboard", test_typeinto_raises_the_keyboard);
}

int
main(int argc, char **argv)
{
  return browser_run_tests(argc, argv, &browser, add_tests);
}
