/* Windows gives no GL context without a window, so this one has a window that is never shown. Only
 * what a player calls is here. */
#include "host/headless.h"

#include <SDL.h>

#include "base/memory.h"
#include "render/gl-load.h"

struct Headless {
  SDL_Window *window;
  SDL_GLContext context;
};

bool
headless_wants_es(void)
{
  return false;
}

Headless *
headless_new(Problem *problem)
{
  Headless *headless = NEW(Headless);
  SDL_InitSubSystem(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  headless->window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  headless->context = headless->window ? SDL_GL_CreateContext(headless->window) : NULL;
  if (headless->context && gl_load(SDL_GL_GetProcAddress))
    return headless;
  problem_set(problem, "drawing needs OpenGL 3.3: %s", SDL_GetError());
  headless_free(headless);
  return NULL;
}

void
headless_free(Headless *headless)
{
  if (headless->context)
    SDL_GL_DeleteContext(headless->context);
  if (headless->window)
    SDL_DestroyWindow(headless->window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  free(headless);
}
