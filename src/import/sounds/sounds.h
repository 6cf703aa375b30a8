/* Sound files of every kind, as what clip_from_file reads. */
#pragma once

#include "base/files.h"

/* Takes over `file`. Its kind is told by its content, and `name` is for messages. With `packs`, a
 * long sound that had to be decoded is compressed again, as Ogg Vorbis. */
bool sound_convert(Buffer *file, const char *name, bool packs, Buffer *stored, Problem *problem);

bool sound_import(Files *files, const char *path, Buffer *stored, Problem *problem);
bool sound_import_packed(Files *files, const char *path, Buffer *stored, Problem *problem);
