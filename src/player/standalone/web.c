/* An exported game in a browser. The page's script (web.js) owns the events, the clock and the
 * speakers, and calls the functions here. It keeps the Page pointer, and hands it back to each. */
#include <emscripten.h>
#include <emscripten/html5.h>
#include <string.h>

#include "engine/frame-loop.h"
#include "engine/saves/saves.h"
#include "engine/saves/store.h"
#include "engine/sound/mixer.h"
#include "project/export/bundle.h"

/* Only the page calls these, so they have no prototypes. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define FOR_PAGE EMSCRIPTEN_KEEPALIVE

enum { WORK_MILLISECONDS = 50 /* then the browser gets its turn, even in the middle of a frame */ };
enum { LAST_SOUND_SECONDS = 5 };

typedef struct {
  SaveStore saves;
  Bundle bundle;
  Buffer save_key;
  Recording replay;
  Mixer *mixer;
  Engine *engine;
  FrameLoop loop;
  bool has_screen;
  Sample samples[MIXER_FRAME_SAMPLES];
} Page;

/* clang-format off */
EM_JS(void, page_print, (void *context, const char *text, size_t size), {
  Module.page.print(UTF8ToString(text, size));
})
EM_JS(void, page_fail, (const char *message), {
  Module.page.fail(UTF8ToString(message));
})
EM_JS(void, page_window, (const char *title, bool fullscreen, bool hides_pointer), {
  Module.page.window(title ? UTF8ToString(title) : null, fullscreen, hides_pointer);
})

/* Each gives 0, or the cause of its failure, to be freed. */
EM_JS(char *, storage_read, (const char *key, Buffer *contents), {
  return Module.page.attempt(() => {
    const bytes = Module.page.decode(localStorage.getItem(UTF8ToString(key)) || "");
    const start = _web_extend(contents, bytes.length);
    HEAPU8.set(bytes, start);
  });
})
EM_JS(char *, storage_write, (const char *key, const char *bytes, size_t size), {
  return Module.page.attempt(() => localStorage.setItem(
      UTF8ToString(key), Module.page.encode(HEAPU8.subarray(bytes, bytes + size))));
})
EM_JS(char *, storage_set_aside, (const char *key), {
  return Module.page.attempt(() => {
    const name = UTF8ToString(key);
    localStorage.setItem(name + ".damaged", localStorage.getItem(name));
    localStorage.removeItem(name);
  });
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
  return succeeded(storage_read(store->place, contents), problem);
}

static bool
write_saves(SaveStore *store, const Buffer *contents, Problem *problem)
{
  return succeeded(storage_write(store->place, contents->data, contents->size), problem);
}

static bool
set_saves_aside(SaveStore *store, Problem *problem)
{
  return succeeded(storage_set_aside(store->place), problem);
}

FOR_PAGE char *
web_extend(Buffer *buffer, size_t size)
{
  return buffer_extend(buffer, size);
}

static bool
open_gl(Problem *problem)
{
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#screen", &attributes);
  return (context > 0 && emscripten_webgl_make_context_current(context) == 0) ||
         problem_set(problem, "this game needs WebGL 2. Turn it on, or try another browser");
}

static bool
start(Page *page, double seed, const char *input, Problem *problem)
{
  Program *program = program_load(&page->bundle.files, page->bundle.main_path, &engine_library);
  if (program_has_errors(program))
    return problem_set(problem, "%s", program->diagnostics.list.items[0].message);
  page->has_screen = program->needs_window;
  unsigned line;
  if ((page->has_screen && !open_gl(problem)) ||
      !recording_parse(&page->replay, input, strlen(input), &line, problem))
    return false;

  buffer_format(&page->save_key, "sheen:%s", page->bundle.title);
  page->saves = (SaveStore){page->save_key.data, read_saves, write_saves, set_saves_aside};
  page->mixer = mixer_new(NULL, NULL);
  page->engine = engine_new(program, &(EngineOptions){
                                         .files = &page->bundle.files,
                                         .graphics = graphics_new(),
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
web_start(const void *bundle, size_t size, double seed, const char *input)
{
  Page *page = NEW(Page);
  Problem problem;
  if (bundle_read(&page->bundle, (Bytes){bundle, size}, &problem) &&
      start(page, seed, input, &problem))
    return page;
  page_fail(problem.message);
  return NULL;
}

FOR_PAGE bool
web_has_screen(const Page *page)
{
  return page->has_screen;
}

FOR_PAGE void
web_draw(Page *page, int width, int height)
{
  Problem problem;
  if (page->has_screen && !engine_draw(page->engine, 0, width, height, &problem))
    page_fail(problem.message);
  EngineWindow window = engine_window(page->engine);
  page_window(window.title, window.fullscreen, window.hides_pointer);
}

/* Runs the frames that are due. Gives whether the game goes on. */
FOR_PAGE bool
web_run(Page *page, double seconds, bool is_uncapped, double frame_limit, int width, int height)
{
  page->loop.engine = page->engine;
  page->loop.is_uncapped = is_uncapped;
  page->loop.frame_limit = (uint64_t)frame_limit;
  page->loop.frames_owed = is_uncapped ? 1000 : 0;
  double start = emscripten_get_now();
  LoopAction action = LOOP_CONTINUE;
  for (double spent = 0; spent < WORK_MILLISECONDS; spent = emscripten_get_now() - start) {
    action = frame_loop_advance(&page->loop, seconds + spent / 1000);
    if (action == LOOP_DRAW || action == LOOP_PRESENT)
      web_draw(page, width, height);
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

/* `character` is what the key types with no modifier, or 0. */
FOR_PAGE void
web_key(Page *page, bool is_down, char *code, uint32_t character)
{
  engine_input(page->engine, key_event(is_down, control_at_dom(code), character));
  free(code);
}

FOR_PAGE void
web_text(Page *page, int32_t character)
{
  engine_input(page->engine, (InputEvent){INPUT_TEXT, .x = character});
}

FOR_PAGE void
web_release_all(Page *page)
{
  engine_input(page->engine, (InputEvent){INPUT_RELEASE_ALL});
}

FOR_PAGE void
web_pointer(Page *page, int width, int height, double x, double y)
{
  engine_input(page->engine, engine_pointer_event(page->engine, width, height, x, y));
}

FOR_PAGE void
web_mouse_button(Page *page, bool is_down, unsigned button)
{
  engine_input(page->engine,
               (InputEvent){is_down ? INPUT_DOWN : INPUT_UP, control_of_mouse(button)});
}

FOR_PAGE void
web_wheel(Page *page, int x, int y)
{
  engine_input(page->engine, (InputEvent){INPUT_WHEEL, .x = x, .y = y});
}

FOR_PAGE void
web_pad(Page *page, int pad, bool is_there)
{
  if (pad < LIMIT_PADS)
    engine_input(page->engine,
                 (InputEvent){is_there ? INPUT_PAD_ADDED : INPUT_PAD_REMOVED, .pad = pad});
}

FOR_PAGE void
web_pad_axis(Page *page, int pad, PadAxis axis, double value)
{
  if (pad < LIMIT_PADS && axis < AXIS_COUNT)
    engine_input(page->engine,
                 (InputEvent){INPUT_AXIS, .pad = pad, .x = axis, .y = (int)(value * AXIS_FULL)});
}

/* `index` is the button's place in the browser's standard layout. */
FOR_PAGE void
web_pad_button(Page *page, int pad, unsigned index, double value)
{
  static const PadButton layout[] = {
      PAD_A,
      PAD_B,
      PAD_X,
      PAD_Y,
      PAD_LEFT_SHOULDER,
      PAD_RIGHT_SHOULDER,
      PAD_LEFT_TRIGGER,
      PAD_RIGHT_TRIGGER,
      PAD_BACK,
      PAD_START,
      PAD_LEFT_STICK,
      PAD_RIGHT_STICK,
      PAD_UP,
      PAD_DOWN,
      PAD_LEFT,
      PAD_RIGHT,
      PAD_GUIDE,
  };
  if (pad >= LIMIT_PADS || index >= COUNT_OF(layout))
    return;
  if (layout[index] >= PAD_LEFT_TRIGGER)
    web_pad_axis(page, pad, AXIS_LEFT_TRIGGER + layout[index] - PAD_LEFT_TRIGGER, value);
  else
    engine_input(page->engine, (InputEvent){value > 0.5 ? INPUT_DOWN : INPUT_UP,
                                            control_of_pad(pad, layout[index])});
}
