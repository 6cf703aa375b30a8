/* Writing an edited tune as its author wrote it. */
#pragma once

#include "engine/sound/notes.h"
#include "ui/sound/model/joined.h"

/* Writes `notes` in the very words of `old_text` wherever they are the same, with its bar lines.
 * Its `seams` are moved to the same moments in the new text, or to the end of a note that crosses
 * one. */
void tune_write(const Notes *notes, const char *old_text, Seams *seams, Buffer *out);
