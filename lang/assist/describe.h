/* What to tell the user of a name, in their language. */
#pragma once

#include "lang/assist/mentions.h"
#include "lang/assist/place.h"

/* A zeroed one is empty. */
typedef struct {
  Buffer code; /* how it is written or called */
  Buffer help;
  size_t active_start, active_end; /* in `code`: the argument that the cursor is at */
} Description;

void describe_builtin(const Builtin *builtin, Description *out);
void describe_property(const Property *property, Description *out);
void describe_symbol(const Program *program, const Symbol *symbol, Description *out);
void describe_mention(const Program *program, const Mention *mention, Description *out);

/* The call around a cursor. False if there is none. */
bool describe_call(const Program *program, const Place *place, Description *out);

void description_free(Description *description);
