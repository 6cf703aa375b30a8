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

typedef enum {
  RENAME_GLOBAL, /* a variable, constant or tunable of the top level */
  RENAME_LOCAL,  /* `owner` is its routine */
  RENAME_ROUTINE,
  RENAME_IN_SHADER, /* a parameter, variable or function; `owner` is the shader */
  RENAME_ASSET,     /* `role` tells an image from a shader, a sound and the rest */
  RENAME_FILE,      /* or a folder; the names are paths */
} RenameKind;

/* For whoever keeps something by its name. The names may be in any letter case. */
typedef struct {
  RenameKind kind;
  Role role;
  const char *owner;
  const char *from, *to;
} Rename;

/* It points into the program, and at `name`. */
Rename rename_describe(const Program *program, const Mention *target, const char *name);
