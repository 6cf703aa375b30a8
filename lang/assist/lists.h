/* What a control needs to know of a parameter that is a list, and how its items are written. */
#pragma once

#include "lang/shader/shader.h"

bool list_holds_colors(const Shader *shader, const Parameter *list);

/* How many items it can have, while the other parameters have their defaults. A GLSL array always
 * has the same. */
size_t list_fewest_items(const Shader *shader, const Parameter *list);
size_t list_most_items(const Shader *shader, const Parameter *list);

/* The smallest edit that makes these its default: writes the new text, and gives the span that it
 * takes the place of. The list has no errors, and `count` lies between those two. */
Span list_write_items(const Shader *shader, const Parameter *list, const Constant *items,
                      size_t count, Buffer *out);
