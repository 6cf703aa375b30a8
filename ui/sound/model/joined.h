/* A text that is written in pieces: strings, and constants for them, joined with +. */
#pragma once

#include "lang/assist/call-edits.h"

/* The offsets in such a text at which one piece ends and the next starts. */
typedef ARRAY(size_t) Seams;

/* Adds its text. False if only the running program knows that. The other functions need a value
 * that can be read. */
bool joined_read(const Node *value, Buffer *text);

/* Where it is written: the value itself, or that of the constant which it names. */
const Node *joined_find(const Node *value);

Seams joined_list_seams(const Program *program, const Node *value);

/* Makes the pieces those of `text`, which has as many seams as the value. A piece that is left
 * empty goes. One that names a constant with other uses is written out, and the constant stays. */
void joined_change(const Program *program, const Node *value, const char *text, const Seams *seams,
                   Edits *edits);
