/* Sheen's language definitions and color schemes, for any buffer that shows code. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Highlights `buffer` as the language that `file_name` suggests (BASIC for NULL), in a scheme that
 * follows the light or dark style from then on. */
void sheen_highlight_buffer(GtkSourceBuffer *buffer, const char *file_name);
