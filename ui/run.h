/* An engine and the clock that steps it: the preview, or the game. A session has one of each for as
 * long as it lives, while their engines come and go. */
#pragma once

#include <glib-object.h>

#include "engine/live.h"
#include "project/folder.h"

G_BEGIN_DECLS

/* Properties: "paused".
 *
 * Signals:
 *   "started"   there is a new engine, which has not made a frame yet
 *   "stopping"  the engine is about to be freed
 *   "advance"   gboolean (): a frame is due. A handler that moves the engine on by itself gives
 *               TRUE; otherwise the run steps it
 *   "frame"     the engine was stepped, or changed from outside
 *   "failed"    (const char *message): a run-time error paused it
 *   "swap"      gboolean (Program *): the game's code was edited, and checks. A handler that gives
 *               it to the engine gives TRUE; otherwise the run calls engine_swap() itself
 *   "reading"   (const char *path): the program is about to read a file, and then to decode it
 *   "printed"   (const char *text): console text
 */
#define SHEEN_TYPE_RUN (sheen_run_get_type())
G_DECLARE_FINAL_TYPE(SheenRun, sheen_run, SHEEN, RUN, GObject)

/* NULL while it is stopped. */
Engine *sheen_run_get_engine(SheenRun *self);

gboolean sheen_run_get_paused(SheenRun *self);
void sheen_run_set_paused(SheenRun *self, gboolean paused);

/* Makes one frame now, paused or not. */
void sheen_run_step(SheenRun *self);

/* Call after stepping, rewinding or changing the engine directly. Takes up its console text and its
 * state (an error or a breakpoint pauses the run), emits "frame" and redraws the picture. */
void sheen_run_changed(SheenRun *self);

/* For the picture, whose frame clock drives the runs. `now` is in seconds. */
gboolean sheen_run_wants_ticks(SheenRun *self);
void sheen_run_tick(SheenRun *self, double now);

/* For the session. A game has sound, pads and saves; a preview has none. */
typedef enum { SHEEN_RUN_PREVIEW, SHEEN_RUN_GAME } SheenRunKind;
SheenRun *sheen_run_new(SheenRunKind kind);
void sheen_run_start(SheenRun *self, Program *program, Folder *folder, Graphics *graphics);
void sheen_run_swap(SheenRun *self, Program *program);
void sheen_run_stop(SheenRun *self);

G_END_DECLS
