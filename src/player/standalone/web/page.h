#pragma once

#include <emscripten.h>

#include "engine/display.h"
#include "engine/frame-loop.h"
#include "engine/saves/store.h"
#include "engine/sound/mixer.h"
#include "project/export/bundle.h"

/* Only the page's scripts call these, so they have no prototypes. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define FOR_PAGE EMSCRIPTEN_KEEPALIVE

typedef struct {
  SaveStore saves;
  Bundle bundle;
  Recording replay;
  Mixer *mixer;
  Graphics *graphics;
  Engine *engine;
  FrameLoop loop;
  bool has_screen;
  int width, height; /* of the canvas */
  double touch_density;
  bool is_stale; /* the canvas needs drawing, though the game's picture may be the same */
  unsigned fullscreen_requests;
  Sample samples[MIXER_FRAME_SAMPLES];
} Page;
