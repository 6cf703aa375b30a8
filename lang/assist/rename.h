/* Gives another name to a variable, routine, parameter or asset, in all the program's files. */
#pragma once

#include "lang/assist/edits.h"
#include "lang/assist/mentions.h"

/* Whether what is mentioned belongs to the program, and the program is whole enough to tell where
 * else it is mentioned. */
bool rename_is_possible(const Program *program, const Mention *target, Problem *problem);

/* Refuses a name that would change what the program means. */
bool rename_mentions(const Program *program, const Mention *target, const char *name, Edits *edits,
                     Problem *problem);
