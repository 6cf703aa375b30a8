/* The pads are polled, not read from SDL's queue, so that each of the IDE's windows can have its
 * own Pads. */
#include "player/pads.h"

#include <SDL.h>

#include "engine/engine.h"
#include "player/sdl.h"

/* Resting sticks tremble; coarser steps keep that out of recordings. */
enum { AXIS_STEP = 256 };

typedef struct {
  SDL_GameController *controller; /* NULL for a free place */
  bool buttons[PAD_LEFT_TRIGGER];
  int axes[AXIS_COUNT];
} Pad;

struct Pads {
  bool has_sdl;
  Pad pads[LIMIT_PADS];
};

Pads *
pads_new(void)
{
  Pads *pads = NEW(Pads);
  /* By place and not by label, as browsers have it: a Nintendo pad's B is "pad a". */
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  pads->has_sdl = sdl_start(SDL_INIT_GAMECONTROLLER);
  if (pads->has_sdl) {
    SDL_GameControllerEventState(SDL_IGNORE);
    SDL_JoystickEventState(SDL_IGNORE);
  }
  return pads;
}

void
pads_free(Pads *pads)
{
  for (int i = 0; i < LIMIT_PADS; i++)
    if (pads->pads[i].controller)
      SDL_GameControllerClose(pads->pads[i].controller);
  if (pads->has_sdl)
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  free(pads);
}

/* A new pad takes the lowest free number, so one that is plugged back in is the same player's. */
static void
adopt(Pads *pads, int device, InputSink *give, void *context)
{
  SDL_GameController *known =
      SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
  int place = -1;
  for (int i = LIMIT_PADS - 1; i >= 0; i--) {
    if (!pads->pads[i].controller)
      place = i;
    else if (pads->pads[i].controller == known)
      return;
  }
  if (place < 0 || !SDL_IsGameController(device))
    return;
  pads->pads[place] = (Pad){.controller = SDL_GameControllerOpen(device)};
  if (pads->pads[place].controller)
    give(context, (InputEvent){.kind = INPUT_PAD_ADDED, .pad = place});
}

static void
read_pad(Pad *pad, int number, InputSink *give, void *context)
{
  for (int button = 0; button < PAD_LEFT_TRIGGER; button++) {
    bool is_down = SDL_GameControllerGetButton(pad->controller, (SDL_GameControllerButton)button);
    if (is_down != pad->buttons[button])
      give(context, (InputEvent){.kind = is_down ? INPUT_DOWN : INPUT_UP,
                                 .control = control_of_pad(number, (PadButton)button)});
    pad->buttons[button] = is_down;
  }
  for (int axis = 0; axis < AXIS_COUNT; axis++) {
    int raw = SDL_GameControllerGetAxis(pad->controller, (SDL_GameControllerAxis)axis);
    int steps = (raw + (raw < 0 ? -AXIS_STEP : AXIS_STEP) / 2) / AXIS_STEP;
    int amount = SDL_max(-AXIS_FULL, SDL_min(steps * AXIS_STEP, AXIS_FULL));
    if (amount != pad->axes[axis])
      give(context, (InputEvent){.kind = INPUT_AXIS, .pad = number, .x = axis, .y = amount});
    pad->axes[axis] = amount;
  }
}

void
pads_read(Pads *pads, InputSink *give, void *context)
{
  if (!pads->has_sdl)
    return;
  SDL_GameControllerUpdate();

  for (int i = 0; i < LIMIT_PADS; i++) {
    Pad *pad = &pads->pads[i];
    if (pad->controller && !SDL_GameControllerGetAttached(pad->controller)) {
      SDL_GameControllerClose(pad->controller);
      pad->controller = NULL;
      give(context, (InputEvent){.kind = INPUT_PAD_REMOVED, .pad = i});
    }
  }
  for (int device = 0; device < SDL_NumJoysticks(); device++)
    adopt(pads, device, give, context);
  for (int i = 0; i < LIMIT_PADS; i++)
    if (pads->pads[i].controller)
      read_pad(&pads->pads[i], i, give, context);
}

static void
give_to_engine(void *engine, InputEvent event)
{
  engine_input(engine, event);
}

void
pads_poll(Pads *pads, Engine *engine)
{
  pads_read(pads, give_to_engine, engine);
}
