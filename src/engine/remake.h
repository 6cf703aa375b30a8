/* Keeps a live game's images, maps and sounds as its text has them. It notes which statement made
 * each, and runs that again when the text differs: after an edit, or after going back to a moment
 * before one. */
#pragma once

#include "engine/part.h"

extern const GamePart remake_part;

/* For each built-in that makes or loads one of those, when it has done so. */
void remake_note(const NativeCall *call);

/* Whether a statement is being run again. Its built-in then keeps what the game has done with the
 * old asset, such as the tiles that it has set. */
bool remake_is_under_way(const Engine *engine);

/* Runs those that differ, and new ones that the program has passed. Gives false if one failed; its
 * old asset stays. */
bool remake_edited(Engine *engine, Problem *problem);
