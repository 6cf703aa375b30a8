/* A runner's EVENT_STATUS, once it has been checked: its programs are the window's own, its spans
 * lie in them, and its sizes and moments make sense. */
#pragma once

#include "lang/program.h"
#include "protocol/messages.h"

typedef struct {
  RunStatus status;
  Program *program;

  /* All NULL unless it has failed. The report is as for a terminal, with the calls. */
  Program *error_program;
  char *error, *error_report;

  char *stop_problem; /* why a breakpoint's condition could not be worked out, or NULL */
  GVariant *driven;   /* private */
} RunReport;

/* `programs` goes from serial numbers to what was sent under them. NULL if it makes no sense. */
RunReport *run_report_read(GVariant *body, GHashTable *programs);
void run_report_free(RunReport *report);

/* What the program has set that parameter to, on something that is on screen: a GArray of Constant,
 * with its value or a list's items. NULL if it has not. */
GArray *run_report_find_driven(const RunReport *report, const char *shader, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunReport, run_report_free)
