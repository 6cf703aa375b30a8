/* How a Control is made up, and its name. */
#pragma once

#include "base/suggest.h"
#include "engine/input/event.h"

typedef enum {
  CONTROL_NONE,
  CONTROL_CHARACTER, /* a key by what it types; the code is a code point in lower case */
  CONTROL_KEY,       /* a key that types nothing; the code is its USB usage */
  CONTROL_PLACE,     /* the code is a USB usage */
  CONTROL_MOUSE,
  CONTROL_PAD, /* the code is a PadButton, plus 256 times the pad's number from 1, or 0 for any */
} ControlKind;

/* The engine presses these, while the left stick is pushed that way. */
enum { PAD_STICK_LEFT = PAD_BUTTON_COUNT, PAD_STICK_RIGHT, PAD_STICK_UP, PAD_STICK_DOWN };

/* These end with NULL. A mouse button's code is its index plus 1. */
extern const char *const mouse_button_names[];
extern const char *const pad_button_names[];
extern const char *const pad_axis_names[];

static inline Control
control_make(ControlKind kind, uint32_t code)
{
  return (uint32_t)kind << 24 | code;
}

static inline ControlKind
control_kind(Control control)
{
  return (ControlKind)(control >> 24);
}

static inline uint32_t
control_code(Control control)
{
  return control & 0xFFFFFF;
}

/* From 1; 0 for any pad, or for a control that is not a pad's. */
static inline int
control_pad(Control control)
{
  return control_kind(control) == CONTROL_PAD ? (int)(control_code(control) >> 8) : 0;
}

/* Of a pad's control: a PadButton, or one of the stick's ways. */
static inline uint32_t
control_pad_button(Control control)
{
  return control & 0xFF;
}

/* A PadAxis, or -1. */
int pad_axis_named(const char *name);

/* Where a US keyboard has that key, or 0. */
Control control_usual_place(Control key);

/* Writes what control_named reads. */
void control_write(Control control, Buffer *out);

/* Says why control_named gives 0 for this name. Gives false. */
bool control_refuse_name(const char *name, Problem *problem);
