/* Numbers in a fixed form, for FORMAT. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* In `text`, 0 is a digit that is always written and # one that may be. A comma among them groups
 * thousands, and what stands before and after them is copied. Gives false if it has neither. */
bool format_number(double number, const char *text, Buffer *out);
