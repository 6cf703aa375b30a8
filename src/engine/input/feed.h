/* Decides which events each frame gets: a replay's, the log's own again, or the host's. */
#pragma once

#include "engine/input/state.h"

enum { LIMIT_WAITING_EVENTS = 4096 }; /* from the host, between two frames; more are summed up */

typedef struct {
  const Recording *replay; /* NULL for none */
  Recording *log;          /* NULL if nothing is recorded */
  uint64_t old_until;      /* frames before this one take their input from the log */
  ARRAY(InputEvent) waiting;
  Input devices;     /* what the player is really holding */
  bool needs_resync; /* the game's input may differ from `devices` by more than is waiting */
} Feed;

void feed_add(Feed *feed, InputEvent event);

/* Starts a frame for the first time, and drops what the log has from there on. */
void feed_new_frame(Feed *feed, Input *input, uint64_t frame);

/* Starts a frame with the events that it had before. */
void feed_old_frame(Feed *feed, Input *input, uint64_t frame);

/* The recording that gives that frame its input, or NULL if the host does. */
const Recording *feed_source(const Feed *feed, uint64_t frame);

/* Whether an event is known to be coming, in that frame or later. */
bool feed_has_more(const Feed *feed, uint64_t frame);

void feed_free(Feed *feed);
