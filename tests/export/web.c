/* Games exported with the real web player, played from disk in Chromium. */
#include "tests/export/browser.h"
#include "tests/support/text.h"

static Browser *browser;

static void
open_text(const char *text)
{
  browser_open_program(browser, text, "", 700, 500);
}

static void
assert_plays_as_sheen_run_does(int tolerance)
{
  g_autofree char *printed =
      g_strdup(run_fine("sheen run game --headless --frames 9 --scale 2 --screenshot run.png"));
  run_fine("sheen export game --target web -o out.html");
  browser_open(browser, "out.html", "?frames=9&seed=0", 192, 128);
  browser_await(browser, "document.body.dataset.state != 'running'");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, printed);
  browser_evaluate(browser, "document.getElementById('fullscreen').hidden = true");
  g_autoptr(Picture) wanted = get_picture("run.png"), got = browser_screenshot(browser);
  g_assert_cmpint(picture_difference(got, wanted), <=, tolerance);
}

static void
test_fonts(void)
{
  put_sample_game();
  add_font_to_sample_game();
  /* Letters stand between pixels, where GL may round to a sixteenth of one. */
  assert_plays_as_sheen_run_does(256 / 16);
  assert_holds(browser_evaluate(browser, "document.getElementById('licenses').text"), "HarfBuzz");
}

static void
test_plays_as_sheen_run_does(void)
{
  put_sample_game();
  assert_plays_as_sheen_run_does(3);

  g_autoptr(GBytes) page = get_bytes("out.html");
  g_assert_cmpuint(g_bytes_get_size(page), <, 800000);
  const char *notices = browser_evaluate(browser, "document.getElementById('licenses').text");
  assert_holds(notices, "Emscripten authors");
  assert_holds(notices, "Rich Felker");
  assert_holds(notices, "Sean Barrett");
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
  browser_evaluate(browser, "localStorage[storage.key] = 'not a save'");
  open_text(counting);
  assert_holds(browser_await_console(browser, "n=2\n"), "is damaged");
  g_assert_cmpstr(browser_evaluate(browser, "localStorage[storage.key + '.damaged']"), ==,
                  "not a save");

  /* Leaving the page takes no time for a write that was put off. */
  open_text("STORE \"n\", 7 : WAIT : STORE \"n\", 8 : PRINT \"stored\" : FOR i = 1 TO 1e12 : NEXT");
  browser_await_console(browser, "stored\n");
  open_text("PRINT \"n=\"; STORED(\"n\")");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "n=8\n");
}

static void
test_largest_save(void)
{
  open_text("s = \"é\" : FOR i = 1 TO 20 : s += s : NEXT\n"
            "STORE \"a\", s : STORE \"b\", MID(s, 1, 1048000) : PRINT \"stored\"");
  browser_await(browser, "document.body.dataset.state == 'ended'");
  open_text("PRINT LEN(STORED(\"a\")) + LEN(STORED(\"b\")); RIGHT(STORED(\"b\"), 1)");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "2096576é\n");
  browser_evaluate(browser, "localStorage.clear()");
}

static void
test_saves_of_the_first_release(void)
{
  g_autoptr(GBytes) old =
      get_bytes(g_test_get_filename(G_TEST_DIST, "sound", "version-1.save", NULL));
  g_autofree char *text = g_base64_encode(g_bytes_get_data(old, NULL), g_bytes_get_size(old));
  g_autofree char *storing = g_strdup_printf("localStorage['sheen:a'] = '%s'", text);
  open_text("PRINT 1");
  browser_evaluate(browser, storing);
  open_text("STORE \"more\", 1 : PRINT STORED(\"hero\").level");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "3\n");
  open_text("PRINT STORED(\"hero\").level; STORED(\"more\")");
  g_assert_cmpstr(browser_await_console(browser, "\n"), ==, "31\n");
  browser_evaluate(browser, "localStorage.clear()");
}

/* A frame is as much another copy as a tab is. One that is out of sight is not run. */
static void
test_another_copy_is_seen(void)
{
  open_text("CLS\nPRINT \"first \"; STORED(\"best\", 0)\n"
            "DO : LOOP UNTIL KEY(\"s\") OR STORED(\"best\", 0)\n"
            "IF KEY(\"s\") THEN STORE \"best\", 15900 ELSE PRINT \"then \"; STORED(\"best\")");
  browser_await_console(browser, "first 0\n");
  browser_evaluate(browser,
                   "document.body.append(Object.assign(document.createElement('iframe'),"
                   " {src: 'out.html?input=1 down s', style: 'position: fixed; top: 0'}))");
  browser_await_console(browser, "then 15900\n");
}

static void
test_blocked_storage_is_shown(void)
{
  open_text("CLS : PAUSE : STORE \"n\", 1 : PRINT STORED(\"n\")");
  browser_evaluate(browser, "Object.defineProperty(window, 'localStorage', {get() {"
                            " throw new DOMException('denied', 'SecurityError'); }})");
  browser_key(browser, true, "KeyA", "a");
  browser_await_console(browser, "\n1\n");
  assert_holds(browser_evaluate(browser, "document.body.innerText"), "does not let this page save");
}

static guint32
pixel_at(const Picture *picture, int x, int y)
{
  const uint8_t *pixel = picture_at(picture, x, y);
  return (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

/* Each pixel of the game is one and a half of the page's, so only every third is a mixture. */
static void
test_fills_its_frame(void)
{
  browser_open_program(browser, "CLS #0000FF : RECT (0, 0), (1, 240) !! color(#FF0000)", "", 640,
                       360);
  browser_await(browser, "document.body.dataset.state == 'ended'");
  g_autoptr(Picture) page = browser_screenshot(browser);
  g_assert_cmphex(pixel_at(page, 79, 0), ==, 0);
  g_assert_cmphex(pixel_at(page, 80, 0) & 0xFCFCFC, ==, 0xFC0000);
  g_assert_cmphex(pixel_at(page, 82, 359), ==, 0x0000FF);
  g_assert_cmphex(pixel_at(page, 559, 359), ==, 0x0000FF);
  g_assert_cmphex(pixel_at(page, 560, 359), ==, 0);
}

static void
test_context_is_restored(void)
{
  open_text("SHADER \"swap\"\nWHEN DRAWING\nSET COLOR = IMAGE.bgra\nEND WHEN\nEND SHADER\n"
            "SET LAYER 0 !! shader(\"swap\") : CLS #FF0000 : TEXT (20, 100), \"kept\" !! size(64)\n"
            "PRINT \"drawn\" : PAUSE : PRINT \"played on\"");
  browser_await_console(browser, "drawn\n");
  g_autoptr(Picture) before = browser_screenshot(browser);
  browser_evaluate(browser,
                   "(loser = display.gl.getExtension('WEBGL_lose_context')).loseContext()");
  browser_await(browser, "document.body.innerText.includes('Waiting')");
  browser_evaluate(browser, "loser.restoreContext()");
  browser_await(browser, "!document.body.innerText.includes('Waiting')");
  browser_key(browser, true, "KeyA", "a");
  browser_await_console(browser, "played on\n");
  g_autoptr(Picture) after = browser_screenshot(browser);
  g_assert_cmphex(pixel_at(after, 350, 20), ==, 0x0000FF);
  for (int y = 60; y < 500; y++) /* below the full-screen button */
    g_assert_cmpmem(picture_at(after, 0, y), 700 * 4, picture_at(before, 0, y), 700 * 4);
}

static void
test_full_screen(void)
{
  open_text("DO : CLS\nIF KEYPRESSED(\"f\") THEN SET SCREEN !! fullscreen(TRUE)\n"
            "IF KEYPRESSED(\"e\") THEN a = [] : PRINT a[3]\nLOOP");
  for (int turn = 0; turn < 2; turn++) {
    browser_key(browser, true, "KeyF", "f");
    browser_key(browser, false, "KeyF", "f");
    browser_await(browser, "Boolean(document.fullscreenElement)");
    browser_call(browser, "Input.dispatchKeyEvent",
                 "{'type': 'keyDown', 'code': 'Enter', 'key': 'Enter', 'modifiers': 1}");
    browser_await(browser, "!document.fullscreenElement");
  }
  browser_call(browser, "Input.dispatchMouseEvent", "{'type': 'mouseMoved', 'x': 660, 'y': 26}");
  for (int is_down = 1; is_down >= 0; is_down--)
    browser_call(browser, "Input.dispatchMouseEvent",
                 "{'type': '%s', 'button': 'left', 'clickCount': 1, 'x': 674, 'y': 26}",
                 is_down ? "mousePressed" : "mouseReleased");
  browser_await(browser, "Boolean(document.fullscreenElement)");
  browser_key(browser, true, "KeyE", "e");
  browser_await(browser, "document.fullscreenElement.innerText.includes('a.bas:3:')");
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
  open_text("PRINT \"so far\" : a = []\nPRINT a[3]");
  browser_await(browser, "/^so far\\n+a.bas:2:/.test(document.body.innerText)");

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
add_tests(void)
{
  scratch_add("/export/web/plays-as-sheen-run-does", test_plays_as_sheen_run_does);
  scratch_add("/export/web/fonts", test_fonts);
  scratch_add("/export/web/sound-after-the-first-gesture", test_sound_after_the_first_gesture);
  scratch_add("/export/web/saves", test_saves);
  scratch_add("/export/web/largest-save", test_largest_save);
  scratch_add("/export/web/saves-of-the-first-release", test_saves_of_the_first_release);
  scratch_add("/export/web/another-copy-is-seen", test_another_copy_is_seen);
  scratch_add("/export/web/blocked-storage-is-shown", test_blocked_storage_is_shown);
  scratch_add("/export/web/fills-its-frame", test_fills_its_frame);
  scratch_add("/export/web/context-is-restored", test_context_is_restored);
  scratch_add("/export/web/full-screen", test_full_screen);
  scratch_add("/export/web/hostile-text-stays-text", test_hostile_text_stays_text);
  scratch_add("/export/web/failures-are-shown", test_failures_are_shown);
  scratch_add("/export/web/limits-hold", test_limits_hold);
}

int
main(int argc, char **argv)
{
  return browser_run_tests(argc, argv, &browser, add_tests);
}
