#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Whichever subsystem starts first would otherwise take SIGINT and SIGTERM for SDL. */
static inline bool
sdl_start(Uint32 subsystem)
{
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  return SDL_InitSubSystem(subsystem) == 0;
}
