/* The frame loop of every host: when to step, when to draw, and when to sleep.
 *
 * The host keeps control. Each call of frame_loop_advance runs the program for a millisecond or so
 * at most, and says what the host must do before the next:
 *
 *     for (;;) {
 *       read_input();
 *       switch (frame_loop_advance(&loop, now())) {
 *       case LOOP_CONTINUE: break;
 *       case LOOP_DRAW: draw(); break;
 *       case LOOP_PRESENT: draw(); present(); break;
 *       case LOOP_SLEEP: sleep(frame_loop_time_left(&loop, now())); break;
 *       case LOOP_STOPPED: return;
 *       }
 *     }
 */
#pragma once

#include "engine/engine.h"
#include "engine/pacer.h"

typedef enum {
  LOOP_CONTINUE,
  LOOP_DRAW,    /* draw a picture that nobody need see: later ones need it, or too much waits */
  LOOP_PRESENT, /* draw the picture, and show it */
  LOOP_SLEEP,   /* no frame is due yet */
  LOOP_STOPPED, /* paused, ended, failed or past `frame_limit`: time alone changes nothing */
} LoopAction;

/* Only `engine` is needed. Start with the rest zeroed, and again for each new engine. */
typedef struct {
  Engine *engine;
  bool is_uncapped;     /* a frame is always due */
  bool is_unseen;       /* nobody watches, so LOOP_PRESENT never comes */
  uint64_t frame_limit; /* it stops when so many have ended; 0 for no limit */

  /* In place of engine_step, for a host that makes each step itself. */
  EngineState (*step)(void *context);
  void *context;

  /* Frames to make as fast as possible, even while paused. The host may add to it at any time. */
  uint64_t frames_owed;

  bool is_paused; /* read only: see frame_loop_set_paused. A breakpoint pauses the loop. */

  /* The loop's own. */
  Pacer pacer;
  unsigned frames_due;
  bool is_working, has_new_picture;
  double working_since;
} FrameLoop;

/* `now` is in seconds, on any steady clock. */
LoopAction frame_loop_advance(FrameLoop *loop, double now);

/* The seconds from `now` until a frame is due. */
double frame_loop_time_left(const FrameLoop *loop, double now);

/* Takes effect at once, even in the middle of a frame, and forgets the frames that were owed. */
void frame_loop_set_paused(FrameLoop *loop, bool is_paused);

/* Whether the program has ended or failed, or made its last frame. */
bool frame_loop_is_over(const FrameLoop *loop);
