/* Turns lines into comments, and back. */
#pragma once

#include "lang/assist/edits.h"

/* Takes `mark` off whole `lines` if all that are not empty have it. Otherwise puts it before each
 * of those, in one column. The edits' offsets count from the start of `lines`. */
void comments_toggle(const char *lines, const char *mark, Edits *edits);
