/* A graphics driver or a decoder may end the process, on what a stranger's game gives it. So before
 * either gets anything new, the text is written to the draft and a mark is left beside it. Whatever
 * such a mark names is held back when the project is next opened, until the user asks for it. */
#pragma once

#include "project/drafts/drafts.h"
#include "ui/window.h"

#define SHEEN_TYPE_GUARD (sheen_guard_get_type())
G_DECLARE_FINAL_TYPE(SheenGuard, sheen_guard, SHEEN, GUARD, GObject)

SheenGuard *sheen_guard_new(SheenWindow *window);

/* Heeds the mark that the claim has, and keeps its own there from now on. NULL lets go of it. */
void sheen_guard_set_claim(SheenGuard *self, DraftClaim *claim);

ShaderGuard sheen_guard_for_shaders(SheenGuard *self);

/* Has a fault at any other time leave a mark too, which holds back the whole preview. */
void sheen_guard_catch_faults(void);
