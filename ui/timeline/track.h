/* The line of the timeline: a playhead, and the two ends of a loop. */
#pragma once

#include <gtk/gtk.h>

#include "engine/rewind/stretch.h"

/* It only asks; its owner moves the game and then calls sheen_track_show.
 *
 * Signals:
 *   "moved"       (guint64 moment)
 *   "loop-moved"  (guint64 first, guint64 last) */
#define SHEEN_TYPE_TRACK (sheen_track_get_type())
G_DECLARE_FINAL_TYPE(SheenTrack, sheen_track, SHEEN, TRACK, GtkWidget)

/* `loop` may be NULL. */
void sheen_track_show(SheenTrack *self, Stretch reach, guint64 moment, const Stretch *loop);

/* Where a moment lies along the widget. */
double sheen_track_place_of(SheenTrack *self, guint64 moment);
