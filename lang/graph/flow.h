/* Brings values to where they are read, in a draft: by their names, by giving them a name, or by
 * moving their lines up. A place is the node whose statement will read the value. */
#pragma once

#include "lang/graph/draft.h"

enum { LONGEST_STATEMENT = 64 }; /* bytes up to which expressions are joined */

/* Text that reads `from` at `place`. */
Phrase flow_reference(Draft *draft, Outlet from, int place);

/* Gives an operation a line of its own, just before `place` or its own statement, whichever comes
 * first. Its name, which is made up if `name` is NULL, takes its place in that statement. */
const char *flow_hoist(Draft *draft, int operation, int place, const char *name);

/* Moves the lines that `node` needs in front of `place`, and its own too if asked. */
void flow_bring_forward(Draft *draft, int node, int place, bool with_own_line);

/* Makes `inlet` read the phrase. */
void flow_feed(Draft *draft, Inlet inlet, Phrase phrase);

/* The operation that is wired to `inlet` would be lost with its wire, so it gets a line. */
void flow_rescue(Draft *draft, Inlet inlet);

/* Whether no later line sets a name that the node reads, so that its text may go elsewhere. */
bool flow_reads_steadily(const Graph *graph, int node);

/* Whether a phrase can stand at `inlet` in the place of a name, and be a node there. */
bool flow_has_room(Draft *draft, Inlet inlet, Phrase phrase);

/* Keeps the operations of that node's statement in view. */
void flow_keep_open(Draft *draft, int node);

/* A value of that type which does no harm at `inlet`. */
Phrase flow_plain_value(Draft *draft, Inlet inlet);

/* A line that sets a name which is mentioned nowhere else. */
bool flow_stands_alone(const Graph *graph, const GraphNode *node);

/* A name that was only made up, for a line that nobody has written anything about. */
bool flow_is_nameless(const Draft *draft, const GraphNode *node);

/* A line that is folded into `to` is known by its place there from then on. */
void flow_focus_operand(Draft *draft, Inlet to);

Phrase flow_with_parts(Draft *draft, Phrase phrase, const char *parts);
