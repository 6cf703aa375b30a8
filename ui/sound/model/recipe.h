/* A MAKESOUND statement as the editors read and change it. */
#pragma once

#include "engine/sound/tone.h"
#include "lang/assist/call-edits.h"

/* Stands beside the ids of a tone's properties for its frequency or notes. */
enum { RECIPE_TUNE = TONE_PROPERTY_COUNT };

/* It lasts as long as its Program. */
typedef struct {
  const Node *call;
  Tone tone;
  const char *notes; /* "" if it has a frequency instead */
  uint32_t computed; /* a bit for each part that only the running program knows; those are plain */
} SoundRecipe;

SoundRecipe recipe_read(const Node *call);

static inline bool
recipe_is_computed(const SoundRecipe *recipe, int id)
{
  return recipe->computed >> id & 1;
}

/* Where its notes are written: the argument, or the string of the constant that it names. */
const Node *recipe_find_tune(const SoundRecipe *recipe);

/* Changes what differs and is not computed. A property that becomes plain is taken away. */
void recipe_change(const Program *program, const SoundRecipe *recipe, const Tone *tone,
                   const char *notes, Edits *edits);

/* Writes a whole statement, with no line end. Neither text may hold a quotation mark. */
void recipe_write_new(const char *name, const Tone *tone, const char *notes, Buffer *out);
