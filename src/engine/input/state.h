/* The input that one frame sees. It is plain data, and changes only by events. */
#pragma once

#include "engine/input/controls.h"

enum {
  LIMIT_HELD = 64,          /* keys and buttons that are down at once; later ones are dropped */
  LIMIT_EDGES = 128,        /* presses and releases in one frame; likewise */
  LIMIT_TYPED_LETTERS = 64, /* in one frame; likewise */
};

typedef struct {
  Control control, place;
} Held;

typedef enum { EDGE_PRESS, EDGE_RELEASE } EdgeKind;

typedef struct {
  Held what;
  EdgeKind kind;
  uint32_t is_read;
} Edge;

/* A finger. One that lands and lifts between two frames is down for one. */
typedef struct {
  int32_t number, x, y;
  uint16_t is_new, is_lifted;
} Touched;

/* The last drag with the left mouse button, which may still go on. */
typedef struct {
  int32_t start_x, start_y, x, y;
  uint16_t has_begun, is_new;
} Drag;

/* A zeroed one has nothing held. */
typedef struct {
  Held held[LIMIT_HELD];
  Edge edges[LIMIT_EDGES];
  uint32_t typed[LIMIT_TYPED_LETTERS];
  uint32_t held_count, edge_count, typed_count;
  uint32_t typed_is_read;
  int32_t mouse_x, mouse_y, wheel_x, wheel_y;
  Drag drag;
  uint32_t pads; /* a bit for each that is plugged in */
  int32_t axes[LIMIT_PADS][AXIS_COUNT];
  Touched fingers[LIMIT_FINGERS]; /* in the order that they landed */
  uint32_t finger_count;
} Input;

/* Forgets what lasts for one frame. */
void input_begin_frame(Input *input);

/* Gives false if the event changes nothing, and so need not be recorded. */
bool input_apply(Input *input, InputEvent event);

/* Whether a program that asks for `wanted` means this. */
bool held_matches(Held what, Control wanted);

/* `pad` counts from 1, and keeps out every other pad; past 1, the keyboard and mouse too. 0 lets
 * all in. */
bool input_is_held(const Input *input, Control control, int pad);

/* Marks what it finds as read. */
bool input_read_edge(Input *input, Control control, int pad, EdgeKind kind);

/* Likewise for any press. Moving a stick is no press. */
bool input_read_any_press(Input *input);

void input_forget_read(Input *input);

/* Forgets this frame's presses, and gives whether there were any. */
bool input_swallow_presses(Input *input);

/* Visits events that would leave `from` holding what `to` holds. */
typedef void EventVisitor(void *context, InputEvent event);
void input_difference(const Input *from, const Input *to, EventVisitor *visit, void *context);
