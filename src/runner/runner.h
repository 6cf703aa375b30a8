/* A runner's state, and what its files ask of each other. serve.c has the table of who takes which
 * message. */
#pragma once

#include "engine/frame-loop.h"
#include "engine/rewind/history.h"
#include "lang/vm/debug.h"
#include "protocol/values.h"
#include "runner/remote-files.h"
#include "runner/remote-saves.h"
#include "runner/sound.h"

/* A program, by the serial number that the window knows it by. */
typedef struct {
  Program *program;
  uint32_t serial;
} Edition;

/* All that starts over with the engine. */
typedef struct {
  Engine *engine;
  GameHistory *history; /* NULL in a preview, unless that loops a moment */
  FrameLoop loop;
  Mixer *mixer;
  StartFlags flags;
  double seed;
  uint32_t breaks;

  bool has_tick;
  bool has_picture;      /* its first frame is over, so the last run's picture may go */
  bool is_picture_stale; /* the window's is */
  bool resumes;          /* once the frames that are owed have been made */
  bool pauses_after_replay;
  bool has_changed_files; /* since the last swap */

  Recording replay; /* a moment's input */
  Stretch moment;   /* to be looped once it has been reached; empty otherwise */

  bool has_ghost;
  double ghost;    /* the sprite whose path is shown */
  Program *traced; /* the code that the ghosts were made with; NULL while there are none */
  size_t ghost_count;

  GHashTable *last_seen; /* a shader's name → one past the frame that last used it */
  char *solo;            /* the shader that is shown alone */
  GVariant *overrides;   /* that the engine has */

  gint64 script_time, drawing_time; /* in microseconds, since the last status between frames */
  uint64_t reported_frames;
  gint64 profiled_at;

  Span stopped_loop; /* as last found, in the program of that serial number */
  uint32_t loops_serial;
  gint64 loops_due_at;
} Run;

typedef struct {
  unsigned framebuffer, renderbuffer;
  int width, height;
  uint32_t *pixels; /* as GL gives them */
} Surface;

typedef struct {
  Mixer *mixer;
  Voice voices[2]; /* what plays once, and what loops */
  uint32_t last_id;
} Listening;

typedef struct {
  Link link;
  Shared *shared;
  RemoteFiles *files;
  RemoteSaves saves;
  Sound *sound;
  Graphics *graphics;
  bool has_gl;
  Surface surface;

  GVariant *settings[SETTING_COUNT]; /* NULL until they are sent */
  Program *compared;                 /* loaded from SETTING_COMPARED */
  ARRAY(Edition) editions;
  Run run;
  Listening listening;

  GString *printed;
  bool must_report, awaits_acknowledgement;
  gint64 reported_at;
} Runner;

typedef void CommandHandler(Runner *runner, GVariant *body);

/* Gives a floating answer. */
typedef GVariant *QuestionHandler(Runner *runner, GVariant *body);

/* serve.c */

/* Takes commands from the socket, which it closes, until the other side has gone. The GL context is
 * current, unless there is a `gl_failure`. */
void runner_serve(int socket, Shared *shared, Sound *sound, const char *gl_failure);

/* run.c */

CommandHandler run_start, run_swap, run_stop, run_tick, run_pause, run_input, run_forget,
    run_reload, run_step_frame;

bool run_has_work(const Runner *runner);

/* Runs the program for a millisecond or so. */
void run_advance(Runner *runner);

void run_set_paused(Runner *runner, bool is_paused);

/* The picture and the status have changed. */
void run_changed(Runner *runner);

/* Loads a TYPE_PROGRAM, which the runner keeps. NULL if it has errors. */
Program *run_load(Runner *runner, GVariant *body);

uint32_t run_serial_of(const Runner *runner, const Program *program);

/* status.c */

/* Sends the status, with a new picture if one is due, and all that goes with it. */
void status_report(Runner *runner);

/* picture.c */

/* Draws into shared memory, and notes that in the status. */
void picture_present(Runner *runner, RunStatus *status);
void picture_draw_unseen(Runner *runner);
void picture_release(Runner *runner);
QuestionHandler picture_capture;

/* watches.c */

typedef struct Watches Watches;

/* What is drawn between these two is watched as SETTING_AIMS says, and sent. */
Watches *watches_begin(Runner *runner);
void watches_end(Runner *runner, Watches *watches);

/* settings.c */

void settings_take(Runner *runner, MessageKind kind, GVariant *body);
void settings_clear(Runner *runner);

/* What a setting of a maybe type holds, or NULL. */
GVariant *settings_get_maybe(const Runner *runner, MessageKind kind);

/* Gives a new engine the settings, or one that has been swapped those that it has lost. */
void settings_apply(Runner *runner, bool is_new);

/* Shows the wanted shader alone if the program has not used it lately. Call before a picture. */
void settings_update_solo(Runner *runner);

/* timeline.c */

CommandHandler timeline_seek, timeline_seek_by_one, timeline_loop, timeline_ghost, timeline_replay;
QuestionHandler timeline_moment;

/* Loops the run's moment once it has been reached, and keeps the ghosts true. */
void timeline_update(Runner *runner);

/* debugger.c and listing.c */

CommandHandler debugger_step;
QuestionHandler debugger_sprite_at, debugger_sprite_after, debugger_sprite, debugger_value,
    debugger_run_line, debugger_variables;

/* The depth of the call so many up from the innermost. */
size_t debugger_depth(const Vm *vm, size_t calls_up);

/* As source would have it, cut short after about `most` bytes. */
char *debugger_value_text(Value value, size_t most);

/* decoders.c */

QuestionHandler decoders_picture, decoders_measure_sound, decoders_unpack_cells, decoders_import;

/* listening.c */

CommandHandler listening_play;
void listening_stop(Runner *runner);

/* phone.c */

void phone_apply(Runner *runner);
CommandHandler phone_finger;
QuestionHandler phone_touch_inputs;
