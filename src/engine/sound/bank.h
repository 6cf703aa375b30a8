/* The sounds that a game has loaded or made, by name. */
#pragma once

#include "base/array.h"
#include "base/files.h"
#include "base/reader.h"
#include "engine/engine.h"
#include "engine/sound/clip.h"

enum {
  LIMIT_SOUNDS = 1024, /* names, and likewise files */
  LIMIT_SOUND_NAME_BYTES = 200,
  LIMIT_SOUND_BYTES = 1024 << 20, /* of all a game's sound files together */
};

typedef struct {
  char *name;
  Clip *clip;
} NamedClip;

/* A zeroed one is empty. */
typedef struct {
  ARRAY(NamedClip) sounds;
  ARRAY(Clip *) files; /* only grows, so that a rewound game finds what it had loaded */
} Bank;

void bank_free(Bank *bank);

/* Gives a new reference. A file is read only the first time. */
Clip *bank_load(Bank *bank, const EngineOptions *options, const char *written, Problem *problem);

bool bank_has_file(const Bank *bank, const char *path);

/* Reads such a file again. The bank keeps the reference, and no name has the new clip yet. */
Clip *bank_reload(Bank *bank, const EngineOptions *options, const char *path, Problem *problem);

/* Takes over the reference. A name that is given again keeps its index. */
bool bank_define(Bank *bank, const char *name, Clip *clip, Problem *problem);

/* Gives the index in `sounds`. A stock sound is added when it is first asked for. */
bool bank_find(Bank *bank, const char *name, size_t *index, Problem *problem);

/* For rewinding. A clip is saved as the means to get it again. */
void bank_save(const Bank *bank, Buffer *out);
void bank_restore(Bank *bank, Reader *in);
void bank_save_clip(const Clip *clip, Buffer *out);
Clip *bank_restore_clip(const Bank *bank, Reader *in);
