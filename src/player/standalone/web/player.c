/* An exported game in a browser. The page's scripts own the events, the clock and the speakers, and
 * call the functions here and in input.c. They keep the Page pointer, and hand it back to each. */
#include <string.h>

#include "engine/saves/saves.h"
#include "player/standalone/web/page.h"
#include "render/gl-load.h"

enum { WORK_MILLISECONDS = 50 /* then the browser gets its turn, even in the middle of a frame */ };
enum { LAST_SOUND_SECONDS = 5, UNCAPPED_FRAMES_TO_A_PICTURE = 100 };

/* clang-format off */
EM_JS(void, page_print, (void *context, const char *text, size_t size), {
  messages.print(UTF8ToString(text, size));
})
EM_JS(void, page_fail, (const char *message), {
  messages.fail(UTF8ToString(message));
})
EM_JS(bool, page_open_gl, (void), {
  return display.open();
})
EM_JS(void, page_follow, (const char *title, bool hides_pointer), {
  display.follow(title ? UTF8ToString(title) : null, hides_pointer);
})
EM_JS(void, page_ask_for_fullscreen, (bool wish), {
  fullscreen.ask(Boolean(wish));
})

EM_JS(void, storage_name, (const char *key, const char *former_key), {
  storage.key = UTF8ToString(key);
  storage.formerKey = UTF8ToString(former_key);
})
EM_JS(bool, storage_has_changed, (SaveStore *store), {
  const hasChanged = storage.hasChanged;
  storage.hasChanged = false;
  return hasChanged;
})

/* Each gives 0, or the cause of its failure, to be freed. */
EM_JS(char *, storage_read, (Buffer *contents), {
  return storage.attempt(() => {
    const bytes = storage.read();
    const start = _web_extend(contents, bytes.length);
    HEAPU8.set(bytes, start);
  });
})
EM_JS(char *, storage_write, (const char *bytes, size_t size), {
  return storage.attempt(() => storage.write(HEAPU8.subarray(bytes, bytes + size)));
})
EM_JS(char *, storage_set_aside, (void), {
  return storage.attempt(() => storage.setAside());
})
/* clang-format on */

static bool
succeeded(char *cause, Problem *problem)
{
  bool ok = !cause || problem_set(problem, "%s", cause);
  free(cause);
  return ok;
}

static bool
read_saves(SaveStore *store, Buffer *contents, Problem *problem)
{
  return succeeded(storage_read(contents), problem);
}

static bool
write_saves(SaveStore *store, const Buffer *contents, Problem *problem)
{
  return succeeded(storage_write(contents->data, contents->size), problem);
}

static bool
set_saves_aside(SaveStore *store, Problem *problem)
{
  return succeeded(storage_set_aside(), problem);
}

static bool
saves_have_changed(SaveStore *store)
{
  return storage_has_changed(store);
}

FOR_PAGE char *
web_extend(Buffer *buffer, size_t size)
{
  return buffer_extend(buffer, size);
}

static void
open_saves(Page *page)
{
  Buffer key = {0}, former_key = {0};
  buffer_format(&key, "sheen:%s/%s", page->bundle.id, page->bundle.main_path);
  buffer_format(&former_key, "sheen:%s", page->bundle.title);
  storage_name(key.data, former_key.data);
  buffer_free(&former_key);
  page->saves = (SaveStore){.place = buffer_take(&key),
                            .read = read_saves,
                            .write = write_saves,
                            .set_aside = set_saves_aside,
                            .has_changed = saves_have_changed};
}

static bool
start(Page *page, double seed, const char *input, Problem *problem)
{
  Program *program = program_load(&page->bundle.files, page->bundle.main_path, &engine_library);
  if (program_has_errors(program))
    return problem_set(problem, "%s", program->diagnostics.list.items[0].message);
  page->has_screen = program->needs_window;
  if (page->has_screen && !page_open_gl())
    return problem_set(problem, "This game needs WebGL 2. Turn it on, or try another browser.");
  unsigned line;
  if (!recording_parse(&page->replay, input, strlen(input), &line, problem))
    return false;

  open_saves(page);
  page->mixer = mixer_new(NULL, NULL);
  page->graphics = graphics_new();
  page->engine = engine_new(program, &(EngineOptions){
                                         .files = &page->bundle.files,
                                         .graphics = page->graphics,
                                         .folder = "",
                                         .seed = page->replay.has_seed ? page->replay.seed : seed,
                                         .blind = !page->has_screen,
                                         .mixer = page->mixer,
                                         .saves = &page->saves,
                                         .replay = *input ? &page->replay : NULL,
                                         .print = page_print,
                                     });
  return true;
}

/* What is made here lives as long as the page does. NULL after showing why it cannot start. */
FOR_PAGE Page *
web_start(const void *bundle, size_t size, double seed, const char *input, bool is_uncapped,
          double frame_limit)
{
  Page *page = NEW(Page);
  Problem problem;
  if (!bundle_read(&page->bundle, (Bytes){bundle, size}, &problem) ||
      !start(page, seed, input, &problem)) {
    page_fail(problem.message);
    return NULL;
  }
  page->loop = (FrameLoop){.engine = page->engine,
                           .is_uncapped = is_uncapped,
                           .is_unseen = !page->has_screen,
                           .frame_limit = frame_limit >= 1 ? (uint64_t)frame_limit : 0};
  return page;
}

FOR_PAGE bool
web_has_screen(const Page *page)
{
  return page->has_screen;
}

FOR_PAGE void
web_set_display(Page *page, int width, int height, double touch_density)
{
  page->is_stale |=
      width != page->width || height != page->height || touch_density != page->touch_density;
  page->width = width;
  page->height = height;
  page->touch_density = touch_density;
  engine_set_display(page->engine, (EngineDisplay){true, touch_density});
}

/* While the context is lost, deleting its objects does nothing. The scenes upload all that they
 * hold to the next one. */
FOR_PAGE void
web_lose_gl(Page *page)
{
  graphics_release_gl(page->graphics);
  page->is_stale = true;
}

static void
draw(Page *page)
{
  Problem problem;
  page->is_stale = false;
  if (!engine_draw(page->engine, 0, page->width, page->height, &problem) && !gl_is_lost())
    page_fail(problem.message);
  EngineWindow window = engine_window(page->engine);
  page_follow(window.title, window.hides_pointer);
  if (window.fullscreen_requests != page->fullscreen_requests)
    page_ask_for_fullscreen(window.fullscreen);
  page->fullscreen_requests = window.fullscreen_requests;
}

FOR_PAGE void
web_draw_if_stale(Page *page)
{
  if (page->is_stale)
    draw(page);
}

/* Runs the frames that are due. Gives whether the game goes on. */
FOR_PAGE bool
web_run(Page *page, double seconds)
{
  if (page->loop.is_uncapped && !page->loop.frames_owed)
    page->loop.frames_owed = UNCAPPED_FRAMES_TO_A_PICTURE;
  double start = emscripten_get_now();
  for (double spent = 0; spent < WORK_MILLISECONDS; spent = emscripten_get_now() - start) {
    LoopAction action = frame_loop_advance(&page->loop, seconds + spent / 1000);
    if (action == LOOP_DRAW || action == LOOP_PRESENT)
      draw(page);
    /* WebGL queues its work, so the clock would not notice a frame that swamps it. */
    if (action != LOOP_CONTINUE &&
        (action != LOOP_DRAW || engine_state(page->engine) == ENGINE_BUSY))
      break;
  }
  if (engine_error(page->engine))
    page_fail(engine_error(page->engine)->report);
  return !frame_loop_is_over(&page->loop);
}

FOR_PAGE void
web_flush_saves(Page *page)
{
  saves_flush(page->engine);
}

/* The next sixtieth of a second. */
FOR_PAGE const Sample *
web_mix(Page *page)
{
  mixer_mix(page->mixer, page->samples, COUNT_OF(page->samples));
  return page->samples;
}

/* Whether a sound is about to end by itself. */
FOR_PAGE bool
web_is_finishing(Page *page)
{
  return mixer_is_finishing(page->mixer, LAST_SOUND_SECONDS);
}

FOR_PAGE void
web_hush(Page *page)
{
  mixer_hush(page->mixer);
}
