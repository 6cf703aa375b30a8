/* A song: clips that start together, of which the shorter ones repeat until the longest ends. */
#pragma once

#include "engine/sound/clip.h"

enum { LIMIT_SONG_TRACKS = 32 }; /* those of the songs in it count too */

typedef struct {
  Clip *clip;
  uint32_t sound; /* which of the bank's it was, so that an edit of that finds it */
  bool is_muted;  /* it still counts for the song's length */
} Track;

/* Takes its own references. `count` is from 1 to the limit. */
Clip *song_clip(const Track *tracks, size_t count);

/* How many tracks it has of its own, and those. 0 for a clip that is no song. */
size_t song_tracks(const Clip *clip, const Track **tracks);

/* How many clips it is made of, with itself. */
size_t song_weight(const Clip *clip);

/* A new reference to the clip as it is with `track` in the place of each track, at any depth, that
 * was the same sound. That is the clip itself if it has none, or would become too large. */
Clip *song_with_track(Clip *clip, Track track);
