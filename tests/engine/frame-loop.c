#include "engine/frame-loop.h"

#include "tests/engine/rig.h"

static const double period = 1.0 / FRAMES_PER_SECOND;

#define COUNTING "DO\nCLS\nn += 1\nLOOP\n"

static LoopAction
next_action(FrameLoop *loop, double now)
{
  LoopAction action;
  do
    action = frame_loop_advance(loop, now);
  while (action == LOOP_CONTINUE);
  return action;
}

static void
test_catches_up_and_presents_once(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  FrameLoop loop = {.engine = rig->engine};
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_PRESENT);
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_SLEEP);
  g_assert_cmpfloat(frame_loop_time_left(&loop, 0), >, 0);
  g_assert_cmpint(next_action(&loop, 3 * period), ==, LOOP_PRESENT);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 4);
}

static void
test_slow_frames_are_all_presented(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  FrameLoop loop = {.engine = rig->engine};
  next_action(&loop, 0);
  g_assert_cmpint(frame_loop_advance(&loop, 1), ==, LOOP_CONTINUE);
  g_assert_cmpint(frame_loop_advance(&loop, 1.1), ==, LOOP_PRESENT);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 3);
}

static void
test_yields_when_swamped(void)
{
  g_autoptr(Rig) rig = rig_new("FOR i = 1 TO 1e9\nCIRCLE (160, 120), 100\nNEXT\n", NULL);
  FrameLoop loop = {.engine = rig->engine};
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_DRAW);
  g_assert_cmpint(engine_state(rig->engine), ==, ENGINE_BUSY);
  g_assert_cmpint(next_action(&loop, 1), ==, LOOP_PRESENT);
}

static void
test_owed_frames_are_made_while_paused(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  FrameLoop loop = {.engine = rig->engine};
  frame_loop_set_paused(&loop, true);
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_STOPPED);
  loop.frames_owed = 100;
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_PRESENT);
  g_assert_cmpint(next_action(&loop, 9), ==, LOOP_STOPPED);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 100);
}

static EngineState
step_to_a_break(void *engine)
{
  return engine_frames(engine) == 2 ? ENGINE_AT_BREAK : engine_step(engine);
}

static void
test_a_break_pauses(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  FrameLoop loop = {
      .engine = rig->engine, .step = step_to_a_break, .context = rig->engine, .frames_owed = 5};
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_PRESENT);
  g_assert_true(loop.is_paused);
  g_assert_cmpint(next_action(&loop, 1), ==, LOOP_STOPPED);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 2);
}

static void
test_unseen_stops_at_the_limit(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  FrameLoop loop = {
      .engine = rig->engine, .is_uncapped = true, .is_unseen = true, .frame_limit = 7};
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_STOPPED);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 7);
}

static void
test_a_still_picture_is_presented_once(void)
{
  g_autoptr(Rig) rig = rig_new("CLS\nPAUSE\n", NULL);
  FrameLoop loop = {.engine = rig->engine};
  g_assert_cmpint(next_action(&loop, 0), ==, LOOP_PRESENT);
  g_assert_cmpint(next_action(&loop, period), ==, LOOP_SLEEP);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 2);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/frame-loop/catch-up", test_catches_up_and_presents_once);
  g_test_add_func("/frame-loop/slow", test_slow_frames_are_all_presented);
  g_test_add_func("/frame-loop/swamped", test_yields_when_swamped);
  g_test_add_func("/frame-loop/owed", test_owed_frames_are_made_while_paused);
  g_test_add_func("/frame-loop/break", test_a_break_pauses);
  g_test_add_func("/frame-loop/limit", test_unseen_stops_at_the_limit);
  g_test_add_func("/frame-loop/still", test_a_still_picture_is_presented_once);
  return rig_run_tests();
}
