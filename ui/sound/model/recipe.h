/* A MAKESOUND statement as the editors read and change it. */
#pragma once

#include <glib.h>

#include "engine/sound/tone.h"
#include "lang/assist/call-edits.h"

/* Stands beside the ids of a tone's properties for its frequency or notes. */
enum { RECIPE_TUNE = TONE_PROPERTY_COUNT };

/* It must not outlast its Program. */
typedef struct {
  const Node *call;
  Tone tone;
  char *notes;       /* "" if it has a frequency instead */
  uint32_t computed; /* a bit for each part that only the running program knows; those are plain */
} SoundRecipe;

SoundRecipe recipe_read(const Node *call);
void recipe_clear(SoundRecipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SoundRecipe, recipe_clear)

static inline bool
recipe_is_computed(const SoundRecipe *recipe, int id)
{
  return recipe->computed >> id & 1;
}

/* The argument that gives its notes or its frequency. */
const Node *recipe_get_tune(const SoundRecipe *recipe);

/* Changes what differs and is not computed. A property that becomes plain is taken away. */
void recipe_change(const Program *program, const SoundRecipe *recipe, const Tone *tone,
                   Edits *edits);

/* Writes a whole statement, with no line end. Neither text may hold a quotation mark. */
void recipe_write_new(const char *name, const Tone *tone, const char *notes, Buffer *out);
