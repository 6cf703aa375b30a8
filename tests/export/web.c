/* Games exported with the real web player, played from disk in Chromium. */
#include "tests/export/browser.h"
#include "tests/support/text.h"

static Browser *browser; /* one for all the tests, since it is slow to start */

static void
open_text(const char *text)
{
  put_text("a.bas", text);
  run_fine("sheen export a.bas --target web -o out.html");
  browser_open(browser, "out.html", "", 700, 500);
}

static void
test_plays_as_sheen_run_does(void)
{
  put_sample_game();
  g_autofree char *printed =
      g_strdup(run_fine("sheen run game --headless --frames 9 --scale 2 --screenshot run.png"));
  run_fine("sheen export game --target web -o out.html");
  browser_open(browser, "out.html", "?frames=9&seed=0", 192, 128);
  browser_await(browser, "document.body.dataset.state != 'running'");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, printed);
  g_autoptr(Picture) wanted = get_picture("run.png"), got = browser_screenshot(browser);
  g_assert_cmpint(picture_difference(got, wanted), <=, 3);

  g_autoptr(GBytes) page = get_bytes("out.html");
  g_assert_cmpuint(g_bytes_get_size(page), <, 2000000);
  const char *notices = browser_evaluate(browser, "document.getElementById('licenses').text");
  assert_holds(notices, "Emscripten authors");
  assert_holds(notices, "Rich Felker");
  assert_holds(notices, "Sean Barrett");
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
  open_text("DO : CLS #FF0000\n"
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
      "navigator.getGamepads = () => [{axes: [0, 0], buttons: Array.from({length: 17}, (_, i) => ({value: +(i == 9)}))}]");
  browser_await_console(browser, "start\n");
  browser_evaluate(browser, "navigator.getGamepads = () => [null]");
  browser_await_console(browser, "gone\n");
}

static void
test_sound_after_the_first_gesture(void)
{
  open_text("MAKESOUND \"a\", 480 !! wave(\"sine\") duration(600) decay(0)\n"
            "PLAYMUSIC \"a\" !! pan(1) : PRINT \"playing\" : DO : LOOP UNTIL KEYPRESSED(\"q\")");
  browser_evaluate(browser,
                   "(peaks = [0, 0], start = AudioBufferSourceNode.prototype.start,"
                   " AudioBufferSourceNode.prototype.start = function(when) {"
                   "   peaks = [0, 1].map(side => Math.max(...this.buffer.getChannelData(side)));"
                   "   start.call(this, when); })");
  browser_await_console(browser, "playing\n");
  g_assert_cmpstr(browser_evaluate(browser, "peaks"), ==, "0,0");
  browser_call(browser, "Input.dispatchKeyEvent",
               "{'type': 'keyDown', 'key': 'a', 'text': 'a', 'windowsVirtualKeyCode': 65}");
  browser_await(browser, "peaks[0] == 0 && Math.abs(peaks[1] - 0.5) < 0.01");
  browser_key(browser, true, "KeyQ", "q");
  browser_await(browser, "document.body.dataset.state == 'ended' && peaks[1] == 0");
}

static void
test_saves(void)
{
  const char *counting =
      "STORE \"n\", STORED(\"n\", 0) + 1 : WAIT : STORE \"n\", STORED(\"n\") + 1 : PRINT \"n=\"; STORED(\"n\")";
  open_text(counting);
  browser_await_console(browser, "n=2\n");
  open_text(counting);
  browser_await_console(browser, "n=4\n");
  browser_evaluate(browser, "localStorage['sheen:a'] = 'not a save'");
  open_text(counting);
  assert_holds(browser_await_console(browser, "n=2\n"), "is damaged");
  g_assert_cmpstr(browser_evaluate(browser, "localStorage['sheen:a.damaged']"), ==, "not a save");

  /* Leaving the page takes no time for a write that was put off. */
  open_text("STORE \"n\", 7 : WAIT : STORE \"n\", 8 : PRINT \"stored\" : FOR i = 1 TO 1e12 : NEXT");
  browser_await_console(browser, "stored\n");
  open_text("PRINT \"n=\"; STORED(\"n\")");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "n=8\n");
}

static void
test_hostile_text_stays_text(void)
{
  const char *title = "</title></script><script>hacked=1</script><!-- \"&amp; é";
  put_text("a.bas", "PRINT \"</script></pre><img src=x onerror='hacked=1'>\"");
  run_fine("sheen export a.bas --target web -o out.html --title '%s'", title);
  browser_open(browser, "out.html", "", 700, 500);
  browser_await(browser, "document.body.dataset.state == 'ended'");
  g_assert_cmpstr(browser_evaluate(browser, "document.title"), ==, title);
  g_assert_cmpstr(browser_evaluate(browser, "document.body.innerText"), ==,
                  "</script></pre><img src=x onerror='hacked=1'>\n");
  g_assert_cmpstr(browser_evaluate(browser, "[typeof hacked, document.images.length]"), ==,
                  "undefined,0");
}

static void
test_failures_are_shown(void)
{
  open_text("CLS : a = []\nPRINT a[3]");
  browser_await(browser, "document.body.innerText.includes('a.bas:2:')");

  g_autoptr(GBytes) page = get_bytes("out.html");
  put_bytes("cut.html", g_bytes_get_data(page, NULL), g_bytes_get_size(page) - 30);
  browser_open(browser, "cut.html", "", 700, 500);
  assert_holds(browser_evaluate(browser, "document.body.innerText"), "damaged or was cut off");
}

/* A browser's stack is far smaller than a process's. */
static void
test_limits_hold(void)
{
  g_autofree char *open = g_strnfill(190, '('), *close = g_strnfill(190, ')');
  g_autofree char *text =
      g_strdup_printf("FUNCTION f(n) : IF n THEN RETURN f(n - 1) + 1 ELSE RETURN 0\nEND FUNCTION\n"
                      "DIM a(1000000) : PRINT %sf(9000)%s; \" \"; LEN(a)",
                      open, close);
  open_text(text);
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "9000 1000001\n");
}

static void
skip(void)
{
  if (has_player(EXPORT_WEB))
    g_test_skip("chromium is not on the PATH");
}

int
main(int argc, char **argv)
{
  g_autofree char *player = export_find_player(EXPORT_WEB, NULL);
  g_autofree char *profile = g_dir_make_tmp("sheen-browser-XXXXXX", NULL);
  browser = player ? browser_new(profile) : NULL;
  g_test_init(&argc, &argv, NULL);
  if (browser) {
    scratch_add("/export/web/plays-as-sheen-run-does", test_plays_as_sheen_run_does);
    scratch_add("/export/web/keys", test_keys);
    scratch_add("/export/web/mouse-and-touch", test_mouse_and_touch);
    scratch_add("/export/web/pad", test_pad);
    scratch_add("/export/web/sound-after-the-first-gesture", test_sound_after_the_first_gesture);
    scratch_add("/export/web/saves", test_saves);
    scratch_add("/export/web/hostile-text-stays-text", test_hostile_text_stays_text);
    scratch_add("/export/web/failures-are-shown", test_failures_are_shown);
    scratch_add("/export/web/limits-hold", test_limits_hold);
  } else {
    scratch_add("/export/web", skip);
  }
  int status = g_test_run();
  g_clear_pointer(&browser, browser_free);
  run("rm -rf '%s'", profile);
  return status;
}
