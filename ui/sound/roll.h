/* A piano roll: the notes of a song's present track, over the faint notes of the others. */
#pragma once

#include <gtk/gtk.h>

#include "ui/sound/model/score.h"

/* Signals:
 *   "edited"    (const Notes *): the present track should have these; the score may then be
 * another. A drag gives one, when it ends "sounded"   (int pitch): the user has placed or pressed
 * that note */
#define SHEEN_TYPE_ROLL (sheen_roll_get_type())
G_DECLARE_FINAL_TYPE(SheenRoll, sheen_roll, SHEEN, ROLL, GtkWidget)

/* `score` is kept, and may change. With `is_another`, the view goes to its present track's notes.
 */
void sheen_roll_show(SheenRoll *self, const Score *score, gboolean is_another);

/* For a scrollbar along its time. */
GtkAdjustment *sheen_roll_get_adjustment(SheenRoll *self);

/* In steps; below 0 for none. */
void sheen_roll_set_playhead(SheenRoll *self, double time);

/* The step that the last click or the arrow keys have gone to. */
int sheen_roll_get_cursor(SheenRoll *self);

/* Where the middle of a step of that pitch is in the widget. */
graphene_point_t sheen_roll_locate(SheenRoll *self, double time, int pitch);
