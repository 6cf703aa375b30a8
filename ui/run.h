/* A program that runs in a runner, as widgets see it: they give it commands, and read its last
 * report. A session has one for the preview and one for the game for as long as it lives, while
 * their runners come and go. protocol/messages.h has the commands, questions and settings. */
#pragma once

#include <gdk/gdk.h>

#include "engine/input/event.h"
#include "project/runner/report.h"
#include "ui/run/connection.h"

G_BEGIN_DECLS

/* Properties: "paused"; "frame-time".
 *
 * Signals:
 *   "started"   the program has begun from the top
 *   "stopped"   it has no program, and so no report
 *   "crashed"   (const char *why): just before "stopped", if its runner has ended by itself
 *   "busy"      it has been given something that will change the picture
 *   "frame"     there is a new report, and perhaps a new picture
 *   "failed"    just before "frame", if that report is the first to have a run-time error
 *   "printed"   (const char *text): console text
 *   "event"     (const Message *): any other event, with its name as the detail: "swapped",
 *               "refused", "watched", "compared" or "profile"
 */
#define SHEEN_TYPE_RUN (sheen_run_get_type())
G_DECLARE_FINAL_TYPE(SheenRun, sheen_run, SHEEN, RUN, GObject)

/* A game has sound, pads and a past, and only Stop ends it. A preview is ended whenever it is too
 * busy to take an edit, and another runner starts on the newest text. */
typedef enum { SHEEN_RUN_PREVIEW, SHEEN_RUN_GAME } SheenRunKind;
SheenRun *sheen_run_new(SheenRunKind kind);

/* Gives saves to take over, or NULL. */
typedef SaveStore *SheenSavesOpener(gpointer data, gboolean is_writable);

/* Stops it. `files` must last until it is next stopped. `open_saves` may be NULL. */
void sheen_run_set_source(SheenRun *self, Files *files, SheenSavesOpener *open_saves,
                          gpointer data);

/* Its first picture is of the end of that many frames. */
void sheen_run_start(SheenRun *self, Program *program, guint64 frames);

/* Has the next start stop before the first statement. */
void sheen_run_break_at_start(SheenRun *self, gboolean breaks);

/* Gives it an edit. A preview starts over if it must; a game says how it went by "swapped". */
void sheen_run_swap(SheenRun *self, Program *program);

/* Starts a game's new code from the beginning, and plays the same input up to now. */
void sheen_run_replay(SheenRun *self, Program *program);

void sheen_run_stop(SheenRun *self);

/* The newest that it was given; NULL while it is stopped. */
Program *sheen_run_get_program(SheenRun *self);

/* The one that was sent under that serial number, if events can still be about it. */
Program *sheen_run_find_program(SheenRun *self, guint32 serial);

/* The last, until the next; NULL while it is stopped, and until there is one. */
const RunReport *sheen_run_get_report(SheenRun *self);

/* Whether the last report is of all that the run has been given, and it is not in mid-frame. */
gboolean sheen_run_is_settled(SheenRun *self);

/* Opaque, as large as SETTING_ROOM was. */
typedef struct {
  GBytes *pixels; /* BGRA, the top row first */
  int width, height;
  PictureViewport viewport;
  int screen_width, screen_height;
} RunPicture;

/* NULL until there is one. */
const RunPicture *sheen_run_get_picture(SheenRun *self);
GdkTexture *run_picture_make_texture(const RunPicture *picture);

gboolean sheen_run_get_paused(SheenRun *self);
void sheen_run_set_paused(SheenRun *self, gboolean paused);

/* In seconds: how long its frames take, or how long the present one has taken so far. */
double sheen_run_get_frame_time(SheenRun *self);

/* A floating `body` is used up. While it is stopped, a command does nothing. */
void sheen_run_send(SheenRun *self, MessageKind command, GVariant *body);
void sheen_run_set(SheenRun *self, MessageKind setting, GVariant *body);
void sheen_run_ask(SheenRun *self, MessageKind question, GVariant *body, gpointer asker,
                   AnswerHandler *handler);

void sheen_run_give_input(SheenRun *self, InputEvent event);

/* Asks for the last frame at that zoom, as a TYPE_PICTURE. With `shader`, which is one of `other`,
 * that takes the place of the one of its name. */
void sheen_run_capture(SheenRun *self, int zoom, const Program *other, const Shader *shader,
                       gpointer asker, AnswerHandler *handler);

/* Shows, in place of a shader's result, a variable (see lang/assist/shader-variables.h) or the node
 * with exactly that span; either may be empty. A NULL shader goes back. */
void sheen_run_show_inside(SheenRun *self, const char *shader, const char *variable, Span node);

/* For whatever shows it, whose frame clock drives it. A tick may wait a few milliseconds, to catch
 * a picture that is about to come. */
gboolean sheen_run_wants_ticks(SheenRun *self);
void sheen_run_tick(SheenRun *self);

G_END_DECLS
