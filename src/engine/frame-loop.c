#include "engine/frame-loop.h"

#include "engine/live.h"

/* In seconds. A program that is too slow to catch up shows the frames that it does make. */
static const double longest_catch_up = 0.05;

/* In seconds. A frame that draws for longer than this is shown while it grows. */
static const double longest_hidden_frame = 0.25;

bool
frame_loop_is_over(const FrameLoop *loop)
{
  EngineState state = engine_state(loop->engine);
  return state == ENGINE_ENDED || state == ENGINE_FAILED ||
         (loop->frame_limit && engine_frames(loop->engine) >= loop->frame_limit);
}

void
frame_loop_set_paused(FrameLoop *loop, bool is_paused)
{
  if (loop->is_paused == is_paused)
    return;
  loop->is_paused = is_paused;
  loop->pacer = (Pacer){0};
  loop->frames_owed = loop->frames_due = 0;
  loop->is_working = false;
}

double
frame_loop_time_left(const FrameLoop *loop, double now)
{
  return loop->is_uncapped || loop->frames_due || loop->frames_owed
             ? 0
             : pacer_time_left(&loop->pacer, now);
}

static LoopAction
draw_if_needed(const FrameLoop *loop)
{
  return engine_wants_drawing(loop->engine) ? LOOP_DRAW : LOOP_CONTINUE;
}

static LoopAction
present(FrameLoop *loop)
{
  bool has_new_picture = loop->has_new_picture;
  loop->is_working = loop->has_new_picture = false;
  return has_new_picture && !loop->is_unseen ? LOOP_PRESENT : draw_if_needed(loop);
}

static EngineState
step(FrameLoop *loop)
{
  bool was_still = engine_state(loop->engine) == ENGINE_BETWEEN_FRAMES && !loop->is_unseen &&
                   engine_is_still(loop->engine);
  EngineState state = loop->step ? loop->step(loop->context) : engine_step(loop->engine);
  loop->has_new_picture = loop->has_new_picture || !was_still || !engine_is_still(loop->engine);
  return state;
}

static LoopAction
end_frame(FrameLoop *loop, double now)
{
  if (loop->frames_owed)
    loop->frames_owed--;
  else if (now - loop->working_since > longest_catch_up)
    loop->frames_due = 0;
  else if (loop->frames_due)
    loop->frames_due--;
  if (frame_loop_is_over(loop))
    loop->frames_owed = loop->frames_due = 0;
  return loop->frames_owed || loop->frames_due ? draw_if_needed(loop) : present(loop);
}

LoopAction
frame_loop_advance(FrameLoop *loop, double now)
{
  if (frame_loop_is_over(loop) || (loop->is_paused && !loop->frames_owed))
    return LOOP_STOPPED;
  if (!loop->frames_owed && !loop->frames_due)
    loop->frames_due = loop->is_uncapped ? 1 : pacer_take_frames(&loop->pacer, now);
  if (!loop->frames_owed && !loop->frames_due)
    return LOOP_SLEEP;
  if (!loop->is_working) {
    loop->is_working = true;
    loop->working_since = now;
  }

  switch (step(loop)) {
  case ENGINE_BUSY:
    if (!engine_is_swamped(loop->engine))
      return LOOP_CONTINUE;
    return now - loop->working_since > longest_hidden_frame ? present(loop) : LOOP_DRAW;
  case ENGINE_AT_BREAK:
    frame_loop_set_paused(loop, true);
    loop->frames_owed = 0;
    return present(loop);
  default: return end_frame(loop, now);
  }
}
