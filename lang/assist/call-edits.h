/* Reading the arguments and properties of a statement, and the smallest edits that change them.
 * Edits of one call that come from one Program never overlap, unless they are of the same part. */
#pragma once

#include "lang/asset-statements.h"
#include "lang/assist/edits.h"

/* NULL past the last. */
const Node *call_argument(const Node *call, size_t index);

/* Its value, or NULL. `name` is in lower case. */
const Node *call_property(const Node *call, const char *name);

/* Of no kind if `value` is NULL, or is known only at run time. */
Constant node_constant(const Node *value);

/* `index` may be one past the last argument. */
void call_set_argument(const Program *program, const Node *call, size_t index, const char *text,
                       Edits *edits);

typedef struct {
  const char *name;
  const char *value; /* as it stands between the brackets; NULL takes the property away */
} PropertyText;

/* Properties that are not mentioned stay. New ones go at the end. */
void call_set_properties(const Program *program, const Node *call, const PropertyText *properties,
                         size_t count, Edits *edits);

/* Makes a NODE_LIST or NODE_MAP have those items. The lines and comments between those that stay
 * are kept, and new ones are set apart as the old ones are. With `wants_lines`, a literal that has
 * at most one item so far gets a line for each. */
void literal_set_items(const Program *program, const Node *literal, const char *const *items,
                       size_t count, bool wants_lines, Edits *edits);

/* Adds `stem`, or else with the least number from 2 that makes it a new name of that kind. */
void asset_unused_name(const Program *program, AssetKind kind, const char *stem, Buffer *out);

/* Adds lines, each with its line end, before the line on which a statement starts, and as deeply
 * indented as that. */
void statement_insert_before(const Program *program, const Node *statement, const char *lines,
                             Edits *edits);

/* With its lines, unless something else stands on them. */
void statement_remove(const Program *program, const Node *statement, Edits *edits);
