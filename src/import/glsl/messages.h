/* Turns glslang's logs into errors on the file's own lines, in its own words. */
#pragma once

#include "import/glsl/stage.h"

/* `code` is the text that glslang was given. */
void messages_explain(const Stage *stage, const Code *code, const char *log);
void messages_explain_link(const Stage *stage, const char *log);

/* The line of a log's first error, or 0. */
unsigned long messages_line(const char *log);

/* Refuses a uniform that is read, but that nothing could give a value. */
bool messages_check_uniform(const Stage *stage, const Global *uniform);

/* `feature` is a word of the code, or a sentence. */
void messages_refuse_feature(const Stage *stage, const char *feature);

/* The place for an error that is about the whole shader: the name of its entry function. */
Span messages_entry_span(const Stage *stage);
