/* Input as hosts give it and recordings keep it. */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/problem.h"

enum { LIMIT_PADS = 8, LIMIT_FINGERS = 10 };

/* A key, a place on the keyboard, or a button of the mouse or of a pad. 0 is none. */
typedef uint32_t Control;

/* Both are in SDL's order. */
typedef enum {
  PAD_A,
  PAD_B,
  PAD_X,
  PAD_Y,
  PAD_BACK,
  PAD_GUIDE,
  PAD_START,
  PAD_LEFT_STICK,
  PAD_RIGHT_STICK,
  PAD_LEFT_SHOULDER,
  PAD_RIGHT_SHOULDER,
  PAD_UP,
  PAD_DOWN,
  PAD_LEFT,
  PAD_RIGHT,
  PAD_LEFT_TRIGGER, /* the engine presses these two itself, from the axes */
  PAD_RIGHT_TRIGGER,
  PAD_BUTTON_COUNT,
} PadButton;

typedef enum {
  AXIS_LEFT_X,
  AXIS_LEFT_Y,
  AXIS_RIGHT_X,
  AXIS_RIGHT_Y,
  AXIS_LEFT_TRIGGER,
  AXIS_RIGHT_TRIGGER,
  AXIS_COUNT,
} PadAxis;

enum { AXIS_FULL = 32767 };

/* Each kind, with the fields that it uses. Pads count from 0. */
typedef enum {
  INPUT_DOWN,        /* control, [place: for a key]; a repeat of one that is held is dropped */
  INPUT_UP,          /* likewise */
  INPUT_MOUSE,       /* x, y: in screen pixels */
  INPUT_WHEEL,       /* x, y: notches to the right and down */
  INPUT_TEXT,        /* x: a code point that was typed; 8 for backspace */
  INPUT_AXIS,        /* pad, x: a PadAxis, y: up to AXIS_FULL either way */
  INPUT_PAD_ADDED,   /* pad */
  INPUT_PAD_REMOVED, /* pad */
  INPUT_RELEASE_ALL, /* the focus has gone, and with it any news of keys and mouse buttons */
  INPUT_TOUCH,       /* pad: the finger's number, x, y: where it has landed or moved to */
  INPUT_LIFT,        /* pad: likewise */
} InputKind;

typedef struct {
  InputKind kind;
  Control control, place;
  int32_t pad, x, y;
} InputEvent;

typedef enum { FINGER_DOWN, FINGER_MOVE, FINGER_UP } FingerPhase;

/* From a name such as "left", "é", "at w", "mouse left", "pad a" or "pad2 start". Keys that type
 * nothing are "space" "enter" "escape" "tab" "backspace" "left" "right" "up" "down" "shift" "ctrl"
 * "alt" "insert" "delete" "home" "end" "pageup" "pagedown" "capslock" and "f1" to "f12". */
Control control_named(const char *name);

/* The key that types this with no modifier held. */
Control control_of_character(uint32_t code_point);

/* A place on the keyboard, from a USB usage (SDL's scancode), a Linux code (GDK's keycode - 8) or
 * the `code` of a browser's event. */
Control control_at_usb(unsigned usage);
Control control_at_evdev(unsigned code);
Control control_at_dom(const char *code);

/* The key that a US keyboard has at that place: the name for a key that types nothing. */
Control control_usually_at(Control place);

/* Every host makes its keys' events with this. `character` is what the key gives with no modifier
 * held: a letter, ASCII's code for Enter, Escape, Backspace, Tab or Delete, or 0 for any other. */
InputEvent key_event(bool is_down, Control place, uint32_t character);

/* From SDL's number (1 left, 2 middle, 3 right, 4 back, 5 forward), GDK's, or a browser's. */
Control control_of_mouse(unsigned button);
Control control_of_gdk_mouse(unsigned button);
Control control_of_dom_mouse(unsigned button);

/* Buttons go by their place: PAD_A is the lowest of the four, whatever is printed on it. */
Control control_of_pad(int pad, PadButton button);

typedef struct {
  uint64_t frame; /* the first that sees it */
  InputEvent event;
} TimedEvent;

/* A value that another copy of the game has stored. */
typedef struct {
  uint64_t frame;     /* the first that sees it */
  Buffer name, value; /* the value is packed; an empty one forgets the name */
} TimedSave;

/* The input of a run, in order. A zeroed one is empty. */
typedef struct {
  ARRAY(TimedEvent) events;
  ARRAY(TimedSave) saves;
  bool has_seed;
  double seed;
} Recording;

/* Reads an input file. On failure, `line` is where the fault is. */
bool recording_parse(Recording *recording, const char *text, size_t size, unsigned *line,
                     Problem *problem);
void recording_write(const Recording *recording, Buffer *out);

/* The index of the first event of that frame or a later one. */
size_t recording_find(const Recording *recording, uint64_t frame);

/* Likewise of its saves. */
size_t recording_find_save(const Recording *recording, uint64_t frame);

/* Copies both. */
void recording_add_save(Recording *recording, uint64_t frame, const Buffer *name,
                        const Buffer *value);

/* Drops all that it has for that frame and later ones. */
void recording_truncate(Recording *recording, uint64_t frame);

void recording_free(Recording *recording);
