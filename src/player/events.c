#include "player/events.h"

#include "base/utf8.h"
#include "engine/display.h"

enum { CSS_PIXELS_TO_THE_INCH = 96 };

static void
forward_key(const SDL_KeyboardEvent *key, Engine *engine)
{
  bool is_down = key->state == SDL_PRESSED;
  uint32_t character = key->keysym.sym & SDLK_SCANCODE_MASK ? 0 : (uint32_t)key->keysym.sym;
  if (!key->repeat)
    engine_input(engine, key_event(is_down, control_at_usb(key->keysym.scancode), character));
  if (is_down && key->keysym.sym == SDLK_BACKSPACE)
    engine_input(engine, (InputEvent){.kind = INPUT_TEXT, .x = '\b'});
}

static void
forward_text(const char *text, Engine *engine)
{
  for (size_t size = strlen(text), offset = 0; offset < size;)
    engine_input(engine,
                 (InputEvent){.kind = INPUT_TEXT, .x = (int32_t)utf8_next(text, size, &offset)});
}

/* On a dense display, a window's units are larger than its pixels. */
static void
forward_pointer(int x, int y, SDL_Window *window, Engine *engine)
{
  int width, height, pixels_wide, pixels_high;
  SDL_GetWindowSize(window, &width, &height);
  SDL_GL_GetDrawableSize(window, &pixels_wide, &pixels_high);
  double density = (double)pixels_wide / SDL_max(width, 1);
  engine_input(engine,
               engine_pointer_event(engine, pixels_wide, pixels_high, x * density, y * density));
}

/* The touch controls show from the first finger until the next key. */
static void
forward_finger(const SDL_TouchFingerEvent *event, SDL_Window *window, Engine *engine)
{
  if (SDL_GetTouchDeviceType(event->touchId) != SDL_TOUCH_DEVICE_DIRECT)
    return;
  int width, height;
  float dots_to_the_inch = 0;
  SDL_GL_GetDrawableSize(window, &width, &height);
  SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), NULL, &dots_to_the_inch, NULL);
  FingerPhase phase = event->type == SDL_FINGERDOWN ? FINGER_DOWN
                      : event->type == SDL_FINGERUP ? FINGER_UP
                                                    : FINGER_MOVE;
  engine_finger(
      engine, width, height,
      (Finger){phase, event->fingerId, (double)event->x * width, (double)event->y * height});
  engine_set_display(engine,
                     (EngineDisplay){true, SDL_max(dots_to_the_inch / CSS_PIXELS_TO_THE_INCH, 1)});
}

void
events_forward(const SDL_Event *event, SDL_Window *window, Engine *engine)
{
  switch (event->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP:
    engine_set_display(engine, (EngineDisplay){.fills = true});
    forward_key(&event->key, engine);
    break;
  case SDL_FINGERDOWN:
  case SDL_FINGERMOTION:
  case SDL_FINGERUP: forward_finger(&event->tfinger, window, engine); break;
  case SDL_TEXTINPUT: forward_text(event->text.text, engine); break;
  case SDL_MOUSEMOTION: forward_pointer(event->motion.x, event->motion.y, window, engine); break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    forward_pointer(event->button.x, event->button.y, window, engine);
    engine_input(engine,
                 (InputEvent){.kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_DOWN : INPUT_UP,
                              .control = control_of_mouse(event->button.button)});
    break;
  case SDL_MOUSEWHEEL:
    engine_input(engine,
                 (InputEvent){.kind = INPUT_WHEEL, .x = event->wheel.x, .y = -event->wheel.y});
    break;
  case SDL_WINDOWEVENT:
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
      engine_input(engine, (InputEvent){.kind = INPUT_RELEASE_ALL});
    break;
  default: break;
  }
}
