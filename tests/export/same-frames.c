/* same-frames GAME…: shows that `sheen run`, the Linux export and the web export draw the same
 * frames. A game is played with its recording if it has one, as NAME.input in --inputs. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "engine/engine.h"
#include "tests/export/browser.h"

enum { TOLERANCE = 3, ZOOM = 2 };

/* Two seconds after the last of the input, by when a recorded game shows its ending. */
static int
frames_to_the_end(const char *input)
{
  Recording recording = {0};
  unsigned line;
  bool has_events = input && recording_parse(&recording, input, strlen(input), &line, NULL) &&
                    recording.events.count > 0;
  int frames = (has_events ? (int)ARRAY_LAST(&recording.events).frame : 0) + 2 * FRAMES_PER_SECOND;
  recording_free(&recording);
  return frames;
}

/* A private data folder for each run keeps a saved best score from showing in the next. */
static Picture *
shoot(const char *command, int frames, bool has_input)
{
  run_fine("rm -rf data");
  run_fine("%s --headless --frames %d --scale %d --screenshot shot.png %s", command, frames, ZOOM,
           has_input ? "--input input" : "");
  return get_picture("shot.png");
}

static Picture *
shoot_page(Browser *browser, int frames, const char *input, const Picture *like)
{
  g_autofree char *escaped = g_uri_escape_string(input ? input : "", NULL, FALSE);
  g_autofree char *query = g_strdup_printf("?uncapped&frames=%d&seed=0&input=%s", frames, escaped);
  browser_open(browser, "game.html", query, like->width, like->height);
  browser_await(browser, "document.body.dataset.state != 'running'");
  browser_evaluate(browser, "localStorage.clear()");
  browser_evaluate(browser, "document.getElementById('fullscreen').remove()");
  return browser_screenshot(browser);
}

static void
keep(const Picture *picture, const char *name, int frames, const char *host)
{
  g_autofree char *path = g_strdup_printf("%s-%d-%s.png", name, frames, host);
  Buffer png = {0};
  picture_encode_png(picture, &png);
  put_bytes(path, png.data, png.size);
  buffer_free(&png);
}

static bool
compare(Browser *browser, const char *game, const char *inputs)
{
  g_autofree char *name = g_path_get_basename(game), *quoted = g_shell_quote(game);
  g_autofree char *sheen_run = g_strconcat("sheen run ", quoted, NULL);
  g_autofree char *input_path = g_strdup_printf("%s/%s.input", inputs, name), *input = NULL;
  if (g_file_get_contents(input_path, &input, NULL, NULL))
    put_text("input", input);
  run_fine("sheen export %s --target linux -o game", quoted);
  run_fine("sheen export %s --target web -o game.html", quoted);

  int end = frames_to_the_end(input);
  const int frame_counts[] = {1, end / 10, end / 2, end};
  bool all_agree = true;
  for (size_t i = 0; i < G_N_ELEMENTS(frame_counts); i++) {
    int frames = frame_counts[i];
    g_autoptr(Picture) wanted = shoot(sheen_run, frames, input);
    g_autoptr(Picture) native = shoot("./game", frames, input);
    g_autoptr(Picture) web = shoot_page(browser, frames, input, wanted);
    int native_off = picture_difference(native, wanted), web_off = picture_difference(web, wanted);
    printf("%-20s %6d %6d %6d\n", name, frames, native_off, web_off);
    if (MAX(native_off, web_off) > TOLERANCE) {
      keep(wanted, name, frames, "run");
      keep(native, name, frames, "linux");
      keep(web, name, frames, "web");
      all_agree = false;
    }
  }
  return all_agree;
}

int
main(int argc, char **argv)
{
  g_autofree char *start = g_get_current_dir(), *inputs_option = NULL;
  g_autoptr(GOptionContext) options = g_option_context_new("GAME…");
  g_option_context_add_main_entries(
      options,
      (GOptionEntry[]){
          {"inputs", 0, 0, G_OPTION_ARG_FILENAME, &inputs_option, "The recordings", "FOLDER"}, {0}},
      NULL);
  if (!g_option_context_parse(options, &argc, &argv, NULL) || argc < 2) {
    fputs("usage: same-frames [--inputs FOLDER] GAME…\n", stderr);
    return 2;
  }
  g_autofree char *inputs = g_canonicalize_filename(inputs_option ? inputs_option : ".", start);
  g_autofree char *work = g_dir_make_tmp("sheen-frames-XXXXXX", NULL);
  g_autofree char *data = g_build_filename(work, "data", NULL);
  g_assert_no_errno(g_chdir(work));
  g_setenv("XDG_DATA_HOME", data, TRUE);
  Browser *browser = browser_new("profile");
  if (!browser)
    g_error("chromium is not on the PATH");

  bool all_agree = true;
  printf("The largest difference from `sheen run`, of 255\n%-20s %6s %6s %6s\n", "game", "frames",
         "linux", "web");
  for (int i = 1; i < argc; i++) {
    g_autofree char *game = g_canonicalize_filename(argv[i], start);
    all_agree &= compare(browser, game, inputs);
  }
  browser_free(browser);
  if (all_agree)
    run_fine("rm -rf '%s'", work);
  else
    printf("The pictures that differ are in %s\n", work);
  return !all_agree;
}
