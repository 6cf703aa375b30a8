/* Tones to start from: kinds of effect, each of which comes out a little differently every time,
 * and instruments. */
#pragma once

#include <glib.h>

#include "engine/sound/tone.h"

enum { EFFECT_COUNT = 8, INSTRUMENT_COUNT = 10 };

/* The first three. */
enum { INSTRUMENT_PLAIN, INSTRUMENT_LEAD, INSTRUMENT_BASS };

/* Marked with N_(). */
const char *effect_label(size_t effect);
const char *instrument_label(size_t instrument);

Tone effect_make(size_t effect, GRand *random);

/* Anything at all, but never silence. */
Tone effect_randomize(GRand *random);

/* Nudges some of what the tone already uses, and always at least one thing. */
void effect_mutate(Tone *tone, gboolean has_notes, GRand *random);

/* Keeps the tone's frequency, tempo and volume. */
void instrument_apply(size_t instrument, Tone *tone);

/* INSTRUMENT_COUNT if it is none of them. */
size_t instrument_of(const Tone *tone);
