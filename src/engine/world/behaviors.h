/* Behaviors. Starting one runs its lines, and each line leaves a Track on the sprite or layer. From
 * then on a track's value depends only on the frame. */
#pragma once

#include "engine/world/properties.h"

enum { LIMIT_TRACKS = 256 }; /* lines of behaviors that are running on one sprite or layer */

/* The behavior whose lines are running. It is of no use between statements, so it is not saved. */
typedef struct {
  Target target;
  const Name *name;
} Starting;

extern const GamePart behaviors_part;
extern const Topic behaviors_topic;
extern const char *const ease_names[];

/* Does what the call's property number `index`, a behavior(), asks. */
bool behaviors_start(NativeCall *call, Target target, size_t index);

/* `extras` and `name` may be NULL. */
void behaviors_stop(Extras *extras, const Name *name);

/* After the program has set properties: running behaviors have the last word on theirs. */
void behaviors_reapply(Engine *engine, Target target);

/* Gives the target the track's value for this frame, and whether the track is over. */
bool track_play(Engine *engine, Target target, Track *track);

/* Of a TRACK_FRAMES: how many frames it shows in one round, and how long the file has them take. */
double track_step_count(const Track *track);
double track_milliseconds(const Track *track, const Animation *animation);
