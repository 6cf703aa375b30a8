/* Small edits in the place of a large one. A host keeps breakpoints and the cursor as marks in its
 * text, and a mark inside a stretch that is replaced loses its place. */
#pragma once

#include "lang/assist/edits.h"

/* Adds, in order, edits that do what `edit` does to `text`. Each lies within one line, or adds or
 * removes whole lines. None splits a character or a CR LF. */
void diff_narrow_edit(const char *text, TextEdit edit, Edits *edits);
