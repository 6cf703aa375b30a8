/* The synthesiser. Each note is an oscillator, a filter and an envelope; drums join in after the
 * envelope, and the echo comes last. */
#pragma once

#include "engine/sound/clip.h"
#include "engine/sound/tone.h"

/* Up to a NULL. */
extern const char *const stock_sound_names[];

/* `text` holds notes, or is "" for one step at the tone's own frequency. The clip loops where its
 * last note ends. What rings on after that is its tail, which a loop hears over its next round. */
Clip *synth_clip(const Tone *tone, const char *text, Problem *problem);

/* One of the sounds that need no defining, or NULL. Ignores ASCII letter case. */
Clip *synth_stock_clip(const char *name);

/* What a synthesised clip was made from. */
const Tone *synth_tone(const Clip *clip);
const char *synth_notes(const Clip *clip);
