/* Plays a program as its options say. Nothing here uses GLib, so exported games are built from it.
 */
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

/* Plays until run_is_over or the user leaves, and calls run_take_screenshot while it still has GL.
 */
typedef bool RunLoop(Run *run, Problem *problem);

/* Opens an SDL window. */
RunLoop run_in_window;

/* Needs no display. It sleeps between frames unless it is headless or uncapped. */
RunLoop run_without_window;

/* Of `host`, only files, folder, saves and maps are used. Reports on standard error, and gives the
 * exit status. */
int run_program(Program *program, const char *name, const EngineOptions *host,
                const RunOptions *options, RunLoop *loop);

bool run_is_over(const Run *run);

/* Does nothing unless the options ask for one. */
bool run_take_screenshot(Run *run, int zoom, Problem *problem);

/* Writes a file that the command line named. */
bool run_write_file(const char *path, const Buffer *contents, Problem *problem);
