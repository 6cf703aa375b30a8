/* The clips that are played together to listen to a statement. */
#pragma once

#include "engine/sound/tone.h"
#include "lang/asset-statements.h"

typedef struct {
  const char *file; /* NULL unless it is loaded */
  Tone tone;
  const char *notes;
  bool is_muted;
} Part;

typedef struct {
  ARRAY(Part) list;
  Arena texts;
} Parts;

void parts_add(Parts *parts, const Tone *tone, const char *notes);

/* Adds those of a sound or a song, or of one of that name. What only the running program knows is
 * left out. */
void parts_add_statement(Parts *parts, const Program *program, const AssetStatement *statement);
void parts_add_named(Parts *parts, const Program *program, const char *name);
void parts_free(Parts *parts);
