/* What kind of thing belongs at a cursor. This is told from the tokens of the statement up to the
 * cursor, since that statement is seldom whole yet. */
#pragma once

#include "lang/program.h"

typedef enum {
  PLACE_NOWHERE, /* a comment, a number, or a name being made up */
  PLACE_STATEMENT,
  PLACE_VALUE,
  PLACE_AFTER_VALUE, /* where THEN or TO would go */
  PLACE_PROPERTY,    /* after !! */
  PLACE_FIELD,       /* after a dot */
  PLACE_REFERENCE,   /* after @ */
  PLACE_KEY,         /* of a map */
  PLACE_STRING,
} PlaceKind;

typedef struct {
  PlaceKind kind;
  Span word;          /* what has been typed of the word or string, up to the cursor */
  uint32_t statement; /* where that starts */
  bool is_second_word;

  BuiltinFlags where;  /* one of the BUILTIN_IN_ flags */
  const Node *routine; /* the SUB or FUNCTION around it, or NULL */
  const Node *shader;  /* likewise */

  /* The innermost call whose arguments the cursor is in: at most one of these three. */
  const Builtin *builtin;
  const Node *callee; /* a NODE_ROUTINE */
  const Property *property;
  size_t argument;
  uint32_t call_start;

  const Builtin *owner;       /* for PLACE_PROPERTY and PLACE_FIELD: whose properties go here */
  const Name *variable;       /* for PLACE_FIELD: the name before the dot, if the program has it */
  const Shader *named_shader; /* one that the statement has named so far */
  Role role;                  /* what a string here stands for */
  const char *const *choices;
} Place;

Place place_at(const Program *program, uint32_t file, uint32_t offset);

/* By its name or alias in any letter case, among those that have one of the flags `where`. */
const Builtin *library_find(const Library *library, const char *name, BuiltinFlags where);
