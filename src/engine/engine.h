/* One run of a program, for any host: the IDE's preview and runner, `sheen run`, exported games.
 *
 * A host hands over files and input, calls engine_step until the frame ends, and calls engine_draw
 * with its GL context current. Nothing else touches GL, so a program steps without any. What only
 * the IDE needs is in live.h and history.h. */
#pragma once

#ifdef SHEEN_IN_WINDOW
#error "Programs run in a runner, never in the window's process: see ui/run.h"
#endif

#include "engine/input/event.h"
#include "engine/library.h"
#include "lang/program.h"
#include "render/picture.h"

typedef struct Engine Engine;

/* Decoded images and fonts, and all that lives in one GL context. Engines share it, and it
 * outlives them, so that starting again decodes and compiles nothing. */
typedef struct Graphics Graphics;

/* Only `files` and `graphics` are needed. All that is pointed to must outlive the engine. */
typedef struct {
  Files *files;
  Graphics *graphics;
  const char *folder; /* goes before paths in an error's report: "" or ending in a slash */
  double seed;
  bool blind; /* it will never be drawn */
  bool live;  /* in the IDE: shader literals are uniforms, and live.h may be used */

  struct Mixer *mixer;     /* NULL: silent */
  struct SaveStore *saves; /* NULL: STORE keeps its values only for this run */
  const Recording *replay; /* input to play back; the host's own counts once this is over */
  Recording *recording;    /* takes all the input */

  void (*print)(void *context, const char *text, size_t size);
  void *context;
} EngineOptions;

typedef enum {
  ENGINE_BETWEEN_FRAMES, /* a frame has ended, or none has begun */
  ENGINE_BUSY,           /* in the middle of a frame: step again */
  ENGINE_AT_BREAK,       /* the debugger stopped it in the middle of a frame */
  ENGINE_ENDED,          /* the last picture stays */
  ENGINE_FAILED,         /* see engine_error */
} EngineState;

/* A run-time error, or a shader that the driver refused. */
typedef struct {
  Program *program; /* the one that the spans are in */
  Span span;
  const char *message;
  const char *report; /* as for a terminal: the place, the marked line and the calls */
} EngineError;

/* What the program asks of its window. */
typedef struct {
  int width, height;
  const char *title; /* NULL if it has set none */
  bool fullscreen;
  unsigned fullscreen_requests; /* follow `fullscreen` only when this changes: the player may have
                                   left it */
  bool hides_pointer;
} EngineWindow;

/* Where the screen lies in a host's framebuffer, in pixels from the top left. */
typedef struct {
  int x, y, width, height;
  int zoom;
} Viewport;

/* Touches no GL yet. */
Graphics *graphics_new(void);

/* Deletes the GL objects, with their context current. New ones are made if it draws again. */
void graphics_release_gl(Graphics *graphics);
void graphics_free(Graphics *graphics);

/* For the current context, which is the same at every call. NULL if it is too old. */
struct Gpu *graphics_gpu(Graphics *graphics, Problem *problem);
struct MediaCache *graphics_media(Graphics *graphics);

/* `program` has no errors, and gets a reference. */
Engine *engine_new(Program *program, const EngineOptions *options);
void engine_free(Engine *engine);

/* Gives a parameter another DEFAULT, before the first step: "[SHADER.]NAME=VALUE". */
bool engine_set_default(Engine *engine, const char *assignment, Problem *problem);

/* In place of the option, before the first step. */
void engine_set_mixer(Engine *engine, struct Mixer *mixer);

/* The program sees the event from the next frame on. */
void engine_input(Engine *engine, InputEvent event);

/* Runs until the frame ends, or for a slice of a millisecond or so. */
EngineState engine_step(Engine *engine);

/* Steps for as long as the engine is busy. */
EngineState engine_run_frame(Engine *engine);

EngineState engine_state(const Engine *engine);

Program *engine_program(const Engine *engine);

/* After a debugger stops the VM, engine_step gives ENGINE_AT_BREAK, and the next goes on. */
struct Vm *engine_vm(const Engine *engine);

/* How many frames have ended. */
uint64_t engine_frames(const Engine *engine);

/* NULL unless it has failed. */
const EngineError *engine_error(const Engine *engine);

/* Whether it is in PAUSE, with no input known to be coming. */
bool engine_waits_for_input(const Engine *engine);

EngineWindow engine_window(const Engine *engine);

/* Centred, and as large as the display allows: see display.h. */
Viewport engine_viewport(const Engine *engine, int width, int height);

/* The event for a pointer at that pixel of such a framebuffer. */
InputEvent engine_pointer_event(const Engine *engine, int width, int height, double x, double y);

/* Draws the last frame into a framebuffer of that size, with black around it. Gives false if GL
 * cannot be used; a shader that the driver refuses makes the engine fail instead. */
bool engine_draw(Engine *engine, unsigned framebuffer, int width, int height, Problem *problem);

/* The last frame, `zoom` times the screen's size. Needs GL as engine_draw does. NULL on failure. */
Picture *engine_screenshot(Engine *engine, int zoom, Problem *problem);

/* Whether a host that skips pictures should draw one now: the drawing that waits has grown large,
 * or a shader reads the last frame. */
bool engine_wants_drawing(const Engine *engine);

/* Whether a host that must stay responsive should draw before it steps again, even in mid-frame. A
 * loop that never waits can record in a millisecond what takes a minute to draw. */
bool engine_is_swamped(const Engine *engine);
