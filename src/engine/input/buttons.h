/* Named buttons, each of which stands for several keys. */
#pragma once

#include "engine/input/event.h"
#include "engine/part.h"

enum {
  LIMIT_BUTTONS = 256,        /* that MAKEBUTTON names */
  LIMIT_BUTTON_CONTROLS = 12, /* keys and buttons that stand for one of those */
};

typedef struct {
  const Name *name;
  Control controls[LIMIT_BUTTON_CONTROLS]; /* up to the first 0 */
} Button;

/* The ready-made ones come first. */
typedef ARRAY(Button) Buttons;

/* They start with left, right, up and down, and end with NULL. */
extern const char *const ready_button_names[];

extern const GamePart buttons_part;

static inline Buttons *
buttons_of(const Engine *engine)
{
  return engine_part(engine, PART_BUTTONS);
}

/* NULL if there is none. */
Button *buttons_find(const Engine *engine, const char *name);

/* Replaces the one of that name. False past the limit. */
bool buttons_put(Engine *engine, const Button *button);
