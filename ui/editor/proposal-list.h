/* Shows the completer's proposals, and what the chosen one means. */
#pragma once

#include <gtk/gtk.h>

#include "lang/assist/complete.h"

enum { PROPOSAL_ROW_COUNT = 8 };

/* Signals: "picked" (guint index), by a click; "stepped" (int rows), by the wheel. */
#define SHEEN_TYPE_PROPOSAL_LIST (sheen_proposal_list_get_type())
G_DECLARE_FINAL_TYPE(SheenProposalList, sheen_proposal_list, SHEEN, PROPOSAL_LIST, GtkBox)

/* Keeps neither the program nor the proposals. */
void sheen_proposal_list_show(SheenProposalList *self, const Program *program,
                              const Proposals *proposals, size_t chosen);
