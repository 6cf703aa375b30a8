#include "engine/input/part.h"

static void
init(Engine *engine, void *state)
{
  const EngineOptions *options = engine_options(engine);
  ((GameInput *)state)->feed = (Feed){.replay = options->replay, .log = options->recording};
  if (options->recording) {
    options->recording->has_seed = true;
    options->recording->seed = options->seed;
  }
}

static void
release(void *state)
{
  feed_free(&((GameInput *)state)->feed);
}

static void
begin_frame(Engine *engine, void *state)
{
  GameInput *input = state;
  uint64_t frame = engine_frame_number(engine);
  input->is_paused = false;
  if (frame < input->feed.old_until)
    feed_old_frame(&input->feed, &input->now, frame);
  else
    feed_new_frame(&input->feed, &input->now, frame);
}

static void
change_loop(void *state)
{
  input_forget_read(&((GameInput *)state)->now);
}

static void
save(const void *state, Buffer *out)
{
  buffer_add(out, state, offsetof(GameInput, feed));
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  restore_bytes(state, offsetof(GameInput, feed), in);
  ((GameInput *)state)->feed.needs_resync = true;
}

const GamePart input_part = {
    .size = sizeof(GameInput),
    .init = init,
    .release = release,
    .begin_frame = begin_frame,
    .change_loop = change_loop,
    .save = save,
    .restore = restore,
};

void
engine_input(Engine *engine, InputEvent event)
{
  feed_add(feed_of(engine), event);
}

bool
engine_waits_for_input(const Engine *engine)
{
  const GameInput *input = game_input_of(engine);
  uint64_t next = engine_frames(engine);
  return input->is_paused && next >= input->feed.old_until && !feed_has_more(&input->feed, next);
}
