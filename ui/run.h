/* An engine and the clock that steps it: the preview, or the game. A session has one of each for as
 * long as it lives, while their engines come and go. */
#pragma once

#include <glib-object.h>

#include "lang/program.h"

G_BEGIN_DECLS

typedef struct Engine Engine; /* engine/engine.h */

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
 *               it to the engine gives TRUE; otherwise only shaders and parameters reach the game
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

G_END_DECLS
