/* For a host that a game is played in: how the picture lies in its framebuffer, the controls of a
 * touch screen, and which input the game has a use for. */
#pragma once

#include "engine/engine.h"

/* A zeroed one enlarges by whole numbers, and has no touch screen. */
typedef struct {
  bool fills; /* the picture is as large as fits, unless the program asks for whole pixels */

  /* With a touch screen, the framebuffer's pixels in a CSS pixel. engine_draw then draws the
   * controls, and engine_viewport leaves room for them. */
  double touch_density;
} EngineDisplay;

void engine_set_display(Engine *engine, EngineDisplay display);

typedef struct {
  FingerPhase phase;
  int64_t id;  /* any number that tells it from the others that are down */
  double x, y; /* in the framebuffer's pixels */
} Finger;

/* A finger that lands on the controls works those. Any other is one of TOUCHES, and the first of
 * them is the mouse as well. */
void engine_finger(Engine *engine, int width, int height, Finger finger);

/* Whether the program has a use anywhere for this key or mouse button, or for the wheel, text or
 * fingers. A host that shares its input, as a page does, leaves the rest to others. */
bool engine_reads(const Engine *engine, InputEvent event);

/* Gives each name that is worth a place in TOUCHBUTTONS, and whether its control shows now. */
typedef void TouchInputVisitor(void *context, const char *name, bool is_shown);
void engine_list_touch_inputs(const Engine *engine, TouchInputVisitor *visit, void *context);

/* Whether the host should show its keyboard: TYPEINTO was in the last frame, or the player has
 * asked for it with a touch control. */
bool engine_wants_keyboard(const Engine *engine);

/* The player has put the host's keyboard away. */
void engine_forget_keyboard(Engine *engine);
