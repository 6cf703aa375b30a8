/* The past of a running game: going back in it, editing it, and playing its input through new code.
 *
 * A moment is named as engine_frames names it, by how many frames had ended. The host steps the
 * engine as ever. Stepping from an earlier moment branches off, and forgets what came after. */
#pragma once

#include "engine/live.h"
#include "engine/rewind/stretch.h"

enum {
  LIMIT_HISTORY_BYTES = 256 << 20, /* the past gets shorter to stay within this */
  LIMIT_HISTORY_SECONDS = 120,
  LIMIT_GHOSTS = 200, /* they are spread out over the stretch */
};

typedef struct GameHistory GameHistory;

/* For a live engine that has made no frame and has no recording of its own. Free it first. */
GameHistory *game_history_new(Engine *engine, size_t budget);
void game_history_free(GameHistory *history);

/* The moments that can be gone to. */
Stretch game_history_reach(const GameHistory *history);

size_t game_history_size(const GameHistory *history);

/* All the input since the start, and the seed. */
const Recording *game_history_recording(const GameHistory *history);

/* Makes the game what it was at that moment, or the nearest in reach, under the code that it has
 * now. Nothing is heard, printed or saved on the way. With `has_gl` the context is current, which
 * passes and the last frame need. On failure the game stays as it is. */
bool game_history_seek(GameHistory *history, uint64_t moment, bool has_gl, Problem *problem);

/* As engine_swap, but a game that has failed first goes back to the start of that frame. */
SwapOutcome game_history_swap(GameHistory *history, Program *program, bool has_gl, Problem *why);

/* Starts `program` from the beginning, with the same seed and saves. The steps that follow get the
 * same input, up to the present moment: make them quickly. */
bool game_history_restart(GameHistory *history, Program *program, Problem *problem);
bool game_history_is_catching_up(const GameHistory *history);

/* Goes to the start of the stretch. From then on, steps play its input through the present code,
 * round and round, and leave the past as it is. Seeks move within it in the same way. */
bool game_history_start_loop(GameHistory *history, Stretch stretch, bool has_gl, Problem *problem);

/* The game stays where the loop has brought it. */
void game_history_end_loop(GameHistory *history);

/* NULL while there is none. */
const Stretch *game_history_loop(const GameHistory *history);

/* Shows where a sprite goes in the loop under the present code, as ghosts in the picture, until
 * this is called again. NULL shows none. Gives how many there are. */
size_t game_history_show_ghosts(GameHistory *history, const double *sprite);
