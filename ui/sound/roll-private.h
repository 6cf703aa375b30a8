/* What the roll's drawing and its input share. */
#pragma once

#include "ui/sound/roll.h"

enum { KEYS_WIDTH = 52, RULER_HEIGHT = 20, ROW_HEIGHT = 14 };

/* The rows go down through the pitches, and then through the drums. */
enum { PITCH_ROWS = PITCH_HIGHEST - PITCH_LOWEST + 1, ROLL_ROWS = PITCH_ROWS + DRUM_COUNT };

typedef enum { GRIP_NOTHING, GRIP_NEW, GRIP_NOTE, GRIP_END, GRIP_ERASER } RollGrip;

struct _SheenRoll {
  GtkWidget parent;
  const Score *score;
  double step_width, left, top; /* the last two are how far it is scrolled */
  GtkAdjustment *across;        /* `left`, for a scrollbar */
  double playhead;
  int cursor, cursor_row;
  double length;  /* in steps, of the next note */
  int wanted_row; /* to be scrolled to the middle once there is a size; or -1 */

  /* During a drag. */
  RollGrip grip;
  Notes before, dragged; /* the track as it was, and as letting go would leave it */
  Played held;
  int start, start_row;
  gboolean has_moved;
};

static inline int
roll_row_of(int pitch)
{
  return pitch_is_drum(pitch) ? ROLL_ROWS - 1 - (pitch - PITCH_FIRST_DRUM) : PITCH_HIGHEST - pitch;
}

static inline int
roll_pitch_of(int row)
{
  return row >= PITCH_ROWS ? PITCH_FIRST_DRUM + ROLL_ROWS - 1 - row : PITCH_HIGHEST - row;
}

/* Such as "C#4" or "kick". */
char *roll_name_pitch(int pitch);

/* With a bar to spare, where the song can grow. */
int roll_count_steps(const SheenRoll *self);

void roll_scroll(SheenRoll *self, double dx, double dy);
void roll_add_controllers(SheenRoll *self);
