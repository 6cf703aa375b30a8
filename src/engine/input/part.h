/* The input of a game: what this frame sees, and where the next one's comes from. */
#pragma once

#include "engine/input/feed.h"
#include "engine/part.h"

typedef struct {
  Input now;
  bool is_paused; /* in PAUSE */
  Feed feed;      /* rewinding leaves this alone */
} GameInput;

extern const GamePart input_part;

static inline GameInput *
game_input_of(const Engine *engine)
{
  return engine_part(engine, PART_INPUT);
}

static inline Feed *
feed_of(const Engine *engine)
{
  return &game_input_of(engine)->feed;
}
