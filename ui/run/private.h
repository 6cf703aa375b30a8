/* What the parts of a run share. */
#pragma once

#include "player/pads.h"
#include "ui/run.h"

typedef enum { UNSENT_NOTHING, UNSENT_SWAP, UNSENT_START } Unsent;

struct _SheenRun {
  GObject parent;
  SheenRunKind kind;
  Files *files;
  SheenSavesOpener *open_saves;
  gpointer saves_data;
  GVariant *settings[SETTING_COUNT];
  gboolean paused, breaks_at_start;

  Connection *connection;
  Pads *pads;
  Program *program;
  GHashTable *programs; /* serial → Program */
  guint32 last_serial;

  /* One program at a time is on its way, and only the newest waits behind it. */
  Unsent unsent;
  guint64 start_frames;
  guint untaken; /* starts and swaps that the runner has not read yet */
  guint watchdog;

  /* Counts of commands, as they were when each of these was last sent. */
  guint64 program_sent_at, pause_sent_at, change_sent_at;
  guint ticks_unanswered;

  RunReport *report;
  RunPicture picture;
  gboolean has_failed;

  gint64 waiting_since; /* for a report; 0 if none is due */
  gint64 last_cost;     /* of a frame and its picture, in microseconds */
  double frame_time;
  guint frame_time_timer;
};

/* run.c */

/* A report with a picture is to follow the last command. */
void sheen_run_expect_change(SheenRun *self, guint64 sent_at);
void sheen_run_adopt_paused(SheenRun *self, gboolean paused);

/* programs.c */

void sheen_run_send_unsent(SheenRun *self);

/* events.c */

void sheen_run_take_event(gpointer run, const Message *event);
void sheen_run_start_waiting(SheenRun *self);
void sheen_run_forget_reports(SheenRun *self);
