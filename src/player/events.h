/* Turns SDL's keyboard, mouse and touch events into the engine's. */
#pragma once

#include <SDL.h>

#include "engine/engine.h"

/* Passes over any other event. */
void events_forward(const SDL_Event *event, SDL_Window *window, Engine *engine);
