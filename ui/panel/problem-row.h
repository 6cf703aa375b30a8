/* One line of the list of problems. */
#pragma once

#include <gtk/gtk.h>

#include "lang/program.h"

#define SHEEN_TYPE_PROBLEM_ROW (sheen_problem_row_get_type())
G_DECLARE_FINAL_TYPE(SheenProblemRow, sheen_problem_row, SHEEN, PROBLEM_ROW, GtkListBoxRow)

/* Its button activates "problems.fix" with the row's index. */
void sheen_problem_row_show(SheenProblemRow *self, Program *program, const Diagnostic *diagnostic);

/* The program that the span is in. */
const Program *sheen_problem_row_get_place(SheenProblemRow *self, Span *span);
