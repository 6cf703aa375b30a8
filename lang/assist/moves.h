/* Keeps what names a file or folder right when that is renamed. */
#pragma once

#include "lang/assist/edits.h"

/* Whether a file of that name can name others. */
bool move_may_concern(const char *path);

/* Adds, in order, the edits that make `text`, which is that of `path`, name `to` wherever it names
 * `from` or something inside it. All three are clean paths from the project's folder. */
void move_follow(const char *path, const char *text, const char *from, const char *to,
                 Edits *edits);
