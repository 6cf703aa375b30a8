/* Plays in an SDL window. */
#include <math.h>
#include <stdio.h>

#include "base/i18n.h"
#include "engine/display.h"
#include "engine/sound/sound.h"
#include "host/headless.h"
#include "host/heap.h"
#include "host/system.h"
#include "player/events.h"
#include "player/pads.h"
#include "player/run.h"
#include "player/sdl.h"
#include "player/speakers.h"
#include "render/gl-load.h"

/* In seconds: how often a busy program stops for the window's events. */
static const double event_interval = 0.002;

typedef struct {
  Run *run;
  SDL_Window *window;
  SDL_GLContext context;
  Pads *pads;
  EngineWindow asked; /* what the program had asked for when it was last followed */
  bool is_shown, is_closed, needs_drawing;
} Player;

static bool
open_with_api(Player *player, bool es)
{
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  player->window = SDL_CreateWindow(
      player->run->name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 320, 240,
      SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  player->context = player->window ? SDL_GL_CreateContext(player->window) : NULL;
  if (player->window && !player->context) {
    SDL_DestroyWindow(player->window);
    player->window = NULL;
  }
  return player->context;
}

static void
set_icon(SDL_Window *window, const Picture *icon)
{
  SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
      icon->pixels, icon->width, icon->height, 32, icon->width * 4, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

static bool
look_for_sound(Node *node, void *is_found)
{
  const Builtin *builtin = node->kind == NODE_CALL && node->symbol ? node->symbol->builtin : NULL;
  for (size_t i = 0; builtin && i < sound_topic.count; i++)
    *(bool *)is_found |= builtin == &sound_topic.builtins[i];
  return !*(bool *)is_found;
}

/* Opening the sound device takes time, and makes a noisy complaint where there is none. */
static bool
uses_sound(const Program *program)
{
  bool is_found = false;
  node_walk(program->statements, look_for_sound, &is_found);
  return is_found;
}

static bool
open_window(Player *player, Problem *problem)
{
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");

  /* With no display, SDL falls back on a driver that shows nothing. */
  if (!sdl_start(SDL_INIT_VIDEO) ||
      (!getenv("SDL_VIDEODRIVER") && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0))
    return problem_set(
        problem, _("there is no display to open a window on. Use --headless to run without one"));
  if (!(!headless_wants_es() && open_with_api(player, false)) && !open_with_api(player, true))
    return problem_set(problem,
                       _("this game needs OpenGL 3.3 or OpenGL ES 3.0, and this computer offers "
                         "neither. A newer graphics driver may help. (%s)"),
                       SDL_GetError());
  if (!gl_load(SDL_GL_GetProcAddress))
    return problem_set(problem, _("the OpenGL driver lacks functions that games need"));

  SDL_GL_SetSwapInterval(!player->run->options->uncapped);
  if (player->run->options->icon)
    set_icon(player->window, player->run->options->icon);
  engine_set_display(player->run->engine, (EngineDisplay){.fills = true});
  player->pads = pads_new();
  if (uses_sound(engine_program(player->run->engine)))
    player->run->speakers = speakers_open();
  engine_set_mixer(player->run->engine, speakers_mixer(player->run->speakers));
  return true;
}

static int
choose_zoom(const Player *player, const EngineWindow *screen)
{
  SDL_Rect room;
  if (player->run->options->scale)
    return player->run->options->scale;
  if (SDL_GetDisplayUsableBounds(SDL_max(SDL_GetWindowDisplayIndex(player->window), 0), &room) != 0)
    return 1;
  int zoom = SDL_min(room.w * 9 / 10 / screen->width, room.h * 9 / 10 / screen->height);
  return SDL_max(zoom, 1);
}

static void
set_fullscreen(Player *player, bool fullscreen)
{
  SDL_SetWindowFullscreen(player->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

/* The window stays hidden until the first frame has said how large the screen is. */
static void
follow_program(Player *player)
{
  EngineWindow asked = engine_window(player->run->engine);
  const char *title = asked.title ? asked.title : player->run->name;
  if (strcmp(title, SDL_GetWindowTitle(player->window)) != 0)
    SDL_SetWindowTitle(player->window, title);
  if (asked.width != player->asked.width || asked.height != player->asked.height) {
    int zoom = choose_zoom(player, &asked);
    SDL_SetWindowSize(player->window, asked.width * zoom, asked.height * zoom);
    SDL_SetWindowPosition(player->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  }
  if (asked.fullscreen_requests != player->asked.fullscreen_requests)
    set_fullscreen(player, asked.fullscreen);
  if (asked.hides_pointer != player->asked.hides_pointer)
    SDL_ShowCursor(!asked.hides_pointer);
  if (!player->is_shown)
    SDL_ShowWindow(player->window);
  player->is_shown = true;
  player->asked = asked;
}

static bool
toggles_fullscreen(const SDL_Event *event)
{
  const SDL_Keysym *key = &event->key.keysym;
  return event->type == SDL_KEYDOWN && !event->key.repeat &&
         (key->sym == SDLK_F11 || (key->sym == SDLK_RETURN && (key->mod & KMOD_ALT)));
}

static void
take_events(Player *player)
{
  for (SDL_Event event; SDL_PollEvent(&event);) {
    player->is_closed |= event.type == SDL_QUIT;
    player->needs_drawing |= event.type == SDL_WINDOWEVENT || event.type == SDL_FINGERDOWN;
    if (toggles_fullscreen(&event))
      set_fullscreen(player, !(SDL_GetWindowFlags(player->window) & SDL_WINDOW_FULLSCREEN));
    else
      events_forward(&event, player->window, player->run->engine);
  }
  pads_poll(player->pads, player->run->engine);
}

static bool
draw(Player *player, Problem *problem)
{
  int width, height;
  follow_program(player);
  SDL_GL_GetDrawableSize(player->window, &width, &height);
  return engine_draw(player->run->engine, 0, width, height, problem);
}

static bool
play(Player *player, Problem *problem)
{
  Run *run = player->run;
  for (double events_taken = 0; !player->is_closed && !run_is_over(run);) {
    double now = system_seconds();
    if (now - events_taken > event_interval) {
      take_events(player);
      events_taken = now;
    }

    LoopAction action = frame_loop_advance(&run->loop, now);
    if (engine_error(run->engine))
      break;
    if (action == LOOP_SLEEP && player->needs_drawing)
      action = LOOP_PRESENT;
    if ((action == LOOP_DRAW || action == LOOP_PRESENT) && !draw(player, problem))
      return false;
    if (action == LOOP_PRESENT || action == LOOP_SLEEP)
      fflush(stdout);
    if (action == LOOP_PRESENT) {
      SDL_GL_SwapWindow(player->window);
      player->needs_drawing = false;
    } else if (action == LOOP_SLEEP) {
      SDL_Delay((Uint32)ceil(frame_loop_time_left(&run->loop, system_seconds()) * 1000));
    }
  }
  return true;
}

static void
finish(Run *run)
{
  speakers_close(run->speakers);
  SDL_Quit();
}

bool
run_in_window(Run *run, Problem *problem)
{
  Player player = {.run = run};
  run->finish = finish;
  heap_keep_freed_blocks(32 << 20);
  bool is_fine = open_window(&player, problem) && play(&player, problem);
  if (is_fine) {
    EngineWindow screen = engine_window(run->engine);
    is_fine = run_take_screenshot(run, choose_zoom(&player, &screen), problem);
  }

  if (engine_state(run->engine) == ENGINE_ENDED && !run->options->uncapped)
    speakers_drain(run->speakers);
  if (player.pads)
    pads_free(player.pads);
  if (player.context) {
    graphics_release_gl(run->graphics);
    SDL_GL_DeleteContext(player.context);
    SDL_DestroyWindow(player.window);
  }
  return is_fine;
}
