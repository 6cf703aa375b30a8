/* The statements that make or load an image, a map, a sound or a song under a plain name. Editors
 * rewrite them, and a running game takes in those edits. */
#pragma once

#include "lang/program.h"

typedef enum { ASSET_IMAGE, ASSET_MAP, ASSET_SOUND, ASSET_SONG, ASSET_KIND_COUNT } AssetKind;

typedef struct {
  AssetKind kind;
  const Node *call;
  const Node *name; /* a NODE_STRING */
  bool is_loaded;   /* from a file; otherwise the statement spells it out */
  const char *file; /* as it is written; NULL unless it is loaded from a plain string */
} AssetStatement;

typedef ARRAY(AssetStatement) AssetStatements;

/* Adds them all, in the order of the program. */
void asset_statements_list(const Program *program, AssetStatements *found);

/* The one that a cursor touches, there or in a literal that it takes by way of a variable. */
bool asset_statement_at(const Program *program, uint32_t file, uint32_t offset,
                        AssetStatement *found);

/* The first that gives that name, in any letter case. Sounds and songs share their names. */
bool asset_statement_named(const Program *program, AssetKind kind, const char *name,
                           AssetStatement *found);

/* Whether both give one name to things that share their names. */
bool asset_statements_agree(const AssetStatement *a, const AssetStatement *b);

static inline const char *
asset_statement_name(const AssetStatement *statement)
{
  return statement->name->string->text;
}

/* The list or map that an argument of `call` stands for: itself, or what its variable was last
 * given, as in `rows = […]`. NULL if the text does not tell. */
const Node *asset_argument_literal(const Program *program, const Node *call, const Node *argument);

/* Whether the values from `first` on could be worked out again at any time: they call nothing that
 * has an effect, and read no local variable. */
bool node_is_repeatable(const Node *first);

/* Whether the node is such a statement, with only such values. */
bool asset_call_is_repeatable(const Node *node);

/* Whether the statement gives a literal to a variable that only such statements read. */
bool asset_calls_own_assignment(const Program *program, const Node *statement);
