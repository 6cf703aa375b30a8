/* Plays a program as its options say. Exported games are built from this, so it uses no GLib. */
#pragma once

#include "engine/frame-loop.h"
#include "player/options.h"

typedef struct Run {
  const RunOptions *options;
  const char *name; /* the window's title, until the program sets one */
  Engine *engine;
  FrameLoop loop;
  Graphics *graphics;
  struct Speakers *speakers;
  void (*finish)(struct Run *run); /* a loop may set it, for what must outlive the engine */
} Run;

/* Plays until run_is_over or the user leaves, and calls run_take_screenshot while it has GL. */
typedef bool RunLoop(Run *run, Problem *problem);

/* Opens an SDL window. */
RunLoop run_in_window;

/* Needs no display. It sleeps between frames unless it is headless or uncapped. */
RunLoop run_without_window;

/* Of `host`, only files, folder and saves are used. Reports on standard error, and gives the
 * exit status. */
int run_program(Program *program, const char *name, const EngineOptions *host,
                const RunOptions *options, RunLoop *loop);

bool run_is_over(const Run *run);

/* Does nothing unless the options ask for one. */
bool run_take_screenshot(Run *run, int zoom, Problem *problem);
