/* A song: clips that start together, of which the shorter ones repeat until the longest ends. */
#pragma once

#include "engine/sound/clip.h"

enum { LIMIT_SONG_TRACKS = 32 }; /* those of the songs in it count too */

/* Takes its own references. `count` is from 1 to the limit. */
Clip *song_clip(Clip *const *tracks, size_t count);

/* How many tracks it has of its own, and those. 0 for a clip that is no song. */
size_t song_tracks(const Clip *clip, Clip *const **tracks);

/* How many clips it is made of, with itself. */
size_t song_weight(const Clip *clip);
