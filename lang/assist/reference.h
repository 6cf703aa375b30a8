/* The reference manual, written in Markdown from the table of built-ins. */
#pragma once

#include "lang/builtin.h"

/* One section: a second-level heading, and a third-level one for each built-in. */
void reference_write_topic(const Topic *topic, Buffer *out);

/* The whole page. */
void reference_write(const Library *library, Buffer *out);
