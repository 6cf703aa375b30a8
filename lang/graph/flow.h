/* Brings values to where they are read, in a rewrite: by their names, by giving them a name, or by
 * moving their lines up. A place is the spot before the statement that will read the value. */
#pragma once

#include "lang/graph/rewrite.h"

enum { LONGEST_STATEMENT = 64 }; /* bytes up to which expressions are joined */

Spot flow_place_of(const Graph *graph, Inlet inlet);

/* Text that reads `from` at `place`. */
Phrase flow_reference(Rewrite *rewrite, Outlet from, Spot place);

/* Gives a node's expression a line of its own, just before `place` or its own statement, whichever
 * comes first. Its name, which is made up if `name` is NULL, takes its place in that statement. */
const char *flow_hoist(Rewrite *rewrite, int number, Spot place, const char *name);

/* Moves the lines that a node's expression needs in front of `place`, but not its own. */
void flow_bring_sources(Rewrite *rewrite, const GraphNode *node, Spot place);

/* Makes `inlet` read the phrase. */
void flow_feed(Rewrite *rewrite, Inlet inlet, Phrase phrase);

/* The operation that is wired to `inlet` would be lost with its wire, so it gets a line. */
void flow_rescue(Rewrite *rewrite, Inlet inlet);

/* Whether the node is part of a loop's condition, which no line before the loop can stand for. */
bool flow_is_repeated(const Graph *graph, int node);

/* Whether a phrase can stand at `inlet` in the place of a name, and be a node there. */
bool flow_has_room(Rewrite *rewrite, Inlet inlet, Phrase phrase);

/* Keeps the operations of that node's statement in view. */
void flow_keep_open(Rewrite *rewrite, int node);

/* A value of that type which does no harm at `inlet`. */
Phrase flow_plain_value(Rewrite *rewrite, Inlet inlet);

/* A line that sets a name which is mentioned nowhere else. */
bool flow_stands_alone(const Graph *graph, const GraphNode *node);

/* One operation with a name that was only made up, on a line with no comment. */
bool flow_is_nameless(const Rewrite *rewrite, const GraphNode *node);

/* A line that is folded into `to` is known by its place there from then on. */
void flow_focus_operand(Rewrite *rewrite, Inlet to);

Phrase flow_with_parts(Rewrite *rewrite, Phrase phrase, const char *parts);

/* The phrase as a value of type `to`. Its text is NULL if that has no obvious meaning. */
Phrase flow_converted(Rewrite *rewrite, Phrase phrase, GraphType from, GraphType to);

/* Likewise for an input, which is given the phrase as it is if that may do. */
Phrase flow_fitted(Rewrite *rewrite, Phrase phrase, GraphType from, Inlet to);

/* Ends a comment's frame that would otherwise take in a new line at `spot`. */
void flow_leave_comments(Rewrite *rewrite, Spot spot);

/* Where a new line goes, to lie in that frame and in none inside it. */
Spot flow_end_of(Rewrite *rewrite, int frame, LinePlace *place);
