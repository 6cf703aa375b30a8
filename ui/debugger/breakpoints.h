/* A project's breakpoints. They follow their lines through edits, and outlast a closed tab. */
#pragma once

#include "ui/session.h"

/* Signal "changed": one was added, removed or given another condition. */
#define SHEEN_TYPE_BREAKPOINTS (sheen_breakpoints_get_type())
G_DECLARE_FINAL_TYPE(SheenBreakpoints, sheen_breakpoints, SHEEN, BREAKPOINTS, GObject)

SheenBreakpoints *sheen_breakpoints_new(SheenSession *session);

/* Lines count from 0. A condition is "" for one that always stops, and NULL for none at all. */
const char *sheen_breakpoints_get(SheenBreakpoints *self, SheenDocument *document, int line);
void sheen_breakpoints_set(SheenBreakpoints *self, SheenDocument *document, int line,
                           const char *condition);

void sheen_breakpoints_clear(SheenBreakpoints *self);
gboolean sheen_breakpoints_is_empty(SheenBreakpoints *self);

void sheen_breakpoints_send(SheenBreakpoints *self, SheenRun *run);
