#include "tests/export/browser.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <json-glib/json-glib.h>

enum { PATIENCE_SECONDS = 120 };

struct Browser {
  GSubprocess *process;
  GOutputStream *requests;
  GDataInputStream *replies;
  int last_id;
  char *session; /* the tab's; NULL while calls go to the browser itself */
  JsonNode *reply;
  GString *console;
};

static JsonNode *
member(JsonNode *node, const char *name)
{
  return node && JSON_NODE_HOLDS_OBJECT(node)
             ? json_object_get_member(json_node_get_object(node), name)
             : NULL;
}

static void
note_event(Browser *browser, JsonNode *event)
{
  const char *method = json_node_get_string(member(event, "method"));
  JsonNode *details = member(event, "params");
  if (g_str_equal(method, "Runtime.exceptionThrown"))
    g_error("the page threw %s", json_to_string(details, TRUE));
  if (g_str_equal(method, "Runtime.consoleAPICalled")) {
    JsonNode *text =
        member(json_array_get_element(json_node_get_array(member(details, "args")), 0), "value");
    g_string_append_printf(browser->console, "%s\n", text ? json_node_get_string(text) : "");
  }
}

static void
send_request(Browser *browser, const char *method, const char *parameters)
{
  g_autofree char *request = g_strdup_printf(
      "{\"id\": %d, \"sessionId\": \"%s\", \"method\": \"%s\", \"params\": %s}", ++browser->last_id,
      browser->session ? browser->session : "", method, parameters);
  g_assert_true(
      g_output_stream_write_all(browser->requests, request, strlen(request) + 1, NULL, NULL, NULL));
}

/* The result lasts until the next call. */
static JsonNode *
call(Browser *browser, const char *method, const char *parameters)
{
  send_request(browser, method, parameters);
  for (;;) {
    g_autofree char *text =
        g_data_input_stream_read_upto(browser->replies, "", 1, NULL, NULL, NULL);
    if (!text)
      g_error("Chromium has stopped during %s", method);
    g_data_input_stream_read_byte(browser->replies, NULL, NULL);
    g_clear_pointer(&browser->reply, json_node_unref);
    browser->reply = json_from_string(text, NULL);
    if (member(browser->reply, "error"))
      g_error("%s: %s", method, text);
    if (member(browser->reply, "id"))
      return member(browser->reply, "result");
    note_event(browser, browser->reply);
  }
}

static char *
quote(const char *text)
{
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
  return json_to_string(node, FALSE);
}

void
browser_call(Browser *browser, const char *method, const char *parameters, ...)
{
  va_list arguments;
  va_start(arguments, parameters);
  g_autofree char *json = g_strdup_vprintf(parameters, arguments);
  va_end(arguments);
  call(browser, method, g_strdelimit(json, "'", '"'));
}

static void
launch(Browser *browser, const char *program, const char *profile)
{
  int requests[2], replies[2];
  g_assert_true(g_unix_open_pipe(requests, FD_CLOEXEC, NULL) &&
                g_unix_open_pipe(replies, FD_CLOEXEC, NULL));
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_take_fd(launcher, requests[0], 3);
  g_subprocess_launcher_take_fd(launcher, replies[1], 4);
  g_autofree char *storage = g_strconcat("--user-data-dir=", profile, NULL);
  /* Chromium refuses to start as root with its sandbox on. */
  browser->process = g_subprocess_launcher_spawn(
      launcher, NULL, program, storage, "--headless", "--remote-debugging-pipe",
      "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio", "--no-first-run",
      "--autoplay-policy=document-user-activation-required", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND", geteuid() == 0 ? "--no-sandbox" : NULL, NULL);
  g_assert_nonnull(browser->process);
  g_autoptr(GInputStream) input = g_unix_input_stream_new(replies[0], TRUE);
  browser->replies = g_data_input_stream_new(input);
  browser->requests = g_unix_output_stream_new(requests[1], TRUE);
}

Browser *
browser_new(const char *profile)
{
  g_autofree char *program = g_find_program_in_path("chromium");
  if (!program)
    return NULL;
  Browser *browser = g_new0(Browser, 1);
  browser->console = g_string_new(NULL);
  launch(browser, program, profile);
  JsonNode *tab = call(browser, "Target.createTarget", "{\"url\": \"about:blank\"}");
  browser_call(browser, "Target.attachToTarget", "{'targetId': '%s', 'flatten': true}",
               json_node_get_string(member(tab, "targetId")));
  browser->session = json_node_dup_string(member(member(browser->reply, "result"), "sessionId"));
  call(browser, "Runtime.enable", "{}");
  return browser;
}

void
browser_free(Browser *browser)
{
  g_clear_pointer(&browser->session, g_free);
  send_request(browser, "Browser.close", "{}");
  /* The pipe closes when the last of its processes has left the profile alone. */
  while (g_input_stream_skip(G_INPUT_STREAM(browser->replies), 4096, NULL, NULL) > 0)
    continue;
  g_subprocess_wait(browser->process, NULL, NULL);
  g_object_unref(browser->process);
  g_object_unref(browser->requests);
  g_object_unref(browser->replies);
  json_node_unref(browser->reply);
  g_string_free(browser->console, TRUE);
  g_free(browser);
}

const char *
browser_evaluate(Browser *browser, const char *expression)
{
  g_autofree char *as_text = g_strdup_printf("String(%s)", expression);
  g_autofree char *quoted = quote(as_text);
  g_autofree char *parameters = g_strdup_printf("{\"expression\": %s}", quoted);
  JsonNode *result = call(browser, "Runtime.evaluate", parameters);
  if (member(result, "exceptionDetails"))
    g_error("%s: %s", expression, json_to_string(result, TRUE));
  return json_node_get_string(member(member(result, "result"), "value"));
}

static void
pause_for(Browser *browser, gint64 since, const char *wanted)
{
  if (g_get_monotonic_time() - since > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
    g_error("gave up waiting for “%s”. The console has:\n%s", wanted, browser->console->str);
  g_usleep(G_USEC_PER_SEC / 50);
}

void
browser_await(Browser *browser, const char *condition)
{
  for (gint64 since = g_get_monotonic_time();
       !g_str_equal(browser_evaluate(browser, condition), "true");)
    pause_for(browser, since, condition);
}

const char *
browser_await_console(Browser *browser, const char *text)
{
  gint64 since = g_get_monotonic_time();
  while (browser_evaluate(browser, "0"), !strstr(browser->console->str, text))
    pause_for(browser, since, text);
  return browser->console->str;
}

void
browser_open(Browser *browser, const char *path, const char *query, int width, int height)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
  g_autofree char *parameters = g_strdup_printf("{\"url\": \"%s%s\"}", uri, query);
  browser_call(browser, "Emulation.setDeviceMetricsOverride",
               "{'width': %d, 'height': %d, 'deviceScaleFactor': 1, 'mobile': false}", width,
               height);
  browser_evaluate(browser, "window.isFormerPage = true");
  g_string_truncate(browser->console, 0);
  call(browser, "Page.navigate", parameters);
  browser_await(browser, "!window.isFormerPage && Boolean(document.body?.dataset.state)");
}

void
browser_key(Browser *browser, bool is_down, const char *code, const char *key)
{
  browser_call(
      browser, "Input.dispatchKeyEvent", "{'type': '%s', 'code': '%s', 'key': '%s', 'text': '%s'}",
      is_down ? "keyDown" : "keyUp", code, key, is_down && g_utf8_strlen(key, -1) == 1 ? key : "");
}

Picture *
browser_screenshot(Browser *browser)
{
  gsize size;
  g_autofree guchar *png = g_base64_decode(
      json_node_get_string(member(call(browser, "Page.captureScreenshot", "{}"), "data")), &size);
  return picture_decode(png, size, "the screenshot", NULL);
}

void
browser_open_program(Browser *browser, const char *text, const char *query, int width, int height)
{
  put_text("a.bas", text);
  run_fine("sheen export a.bas --target web -o out.html");
  browser_open(browser, "out.html", query, width, height);
}

static void
skip(void)
{
  if (has_player(EXPORT_WEB))
    g_test_skip("chromium is not on the PATH");
}

int
browser_run_tests(int argc, char **argv, Browser **browser, void (*add_tests)(void))
{
  g_autofree char *player = export_find_player(EXPORT_WEB, NULL);
  g_autofree char *profile = g_dir_make_tmp("sheen-browser-XXXXXX", NULL);
  *browser = player ? browser_new(profile) : NULL;
  g_test_init(&argc, &argv, NULL);
  if (*browser)
    add_tests();
  else
    scratch_add("/export/web", skip);
  int status = g_test_run();
  g_clear_pointer(browser, browser_free);
  run("rm -rf '%s'", profile);
  return status;
}
