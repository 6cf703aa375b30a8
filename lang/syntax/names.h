/* Every name and string in a program, stored once, so that equal ones are the same pointer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct Symbol Symbol;

typedef struct Name {
  uint32_t id; /* counts from 0 within the program, for tables on the side */
  uint32_t size;
  uint32_t hash;
  uint8_t word; /* its Word, if the parser knows it */

  bool starts_command; /* it is the first of a built-in's two words, as SET is */
  bool is_assigned;    /* so far in the parse */
  uint16_t roles;      /* bit n: an asset of Role n has this name */

  /* What it means, as the checker found. */
  Symbol *global;   /* a top-level variable, constant or tunable */
  Symbol *routine;  /* a top-level SUB or FUNCTION */
  Symbol *builtins; /* those of this name, linked by `next` */

  char text[]; /* with a zero byte after it */
} Name;

/* Whether it ends in $. It is not the empty name. */
static inline bool
name_is_for_strings(const Name *name)
{
  return name->text[name->size - 1] == '$';
}

typedef struct Names {
  const struct Names *base; /* names that exist already, or NULL */
  Arena *arena;
  Name **slots;
  uint32_t count, capacity;
} Names;

/* For names: the text is stored in ASCII lower case. */
Name *names_add_folded(Names *names, const char *text, size_t size);

/* For strings: the text is stored as it is. */
Name *names_add_exact(Names *names, const char *text, size_t size);

/* Ignores ASCII letter case. NULL if the program has no such name. */
Name *names_find(const Names *names, const char *text, size_t size);

void names_free(Names *names);
