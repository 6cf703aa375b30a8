/* An IF on one line is spread over several, with an END IF, when an edit needs a line inside it. */
#pragma once

#include "lang/graph/rewrite.h"

/* The innermost one-line IF round a statement or a body, or NULL. */
const Node *spreading_holder(const Rewrite *rewrite, const Node *inner);

/* That of a statement, or of what is in a branch, once the IFs round it are spread. */
const char *spreading_indent(Rewrite *rewrite, const Node *inner);

/* `statement` is a one-line IF, or NULL. */
void spreading_add(Rewrite *rewrite, const Node *statement);
bool spreading_has(const Rewrite *rewrite, const Node *statement);

/* Makes the edits. They come last, so that each END IF follows all that has gone into its IF. */
void spreading_finish(Rewrite *rewrite);
