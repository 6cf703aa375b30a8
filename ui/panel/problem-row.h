/* One line of the list of problems. */
#pragma once

#include "lang/program.h"
#include "ui/list.h"

typedef struct {
  Program *program;
  Severity severity;
  Span span;
  char *message, *place;
  const Fix *fix; /* or NULL */
} ListedProblem;

/* An item with a ListedProblem, which keeps the program alive. Its fix is the diagnostic's own. */
SheenItem *sheen_problem_item_new(Program *program, const Diagnostic *diagnostic);

#define SHEEN_TYPE_PROBLEM_ROW (sheen_problem_row_get_type())
G_DECLARE_FINAL_TYPE(SheenProblemRow, sheen_problem_row, SHEEN, PROBLEM_ROW, GtkBox)

/* Its button activates "problems.fix" with the item's position. */
void sheen_problem_row_show(SheenProblemRow *self, GtkListItem *item);
