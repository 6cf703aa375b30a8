/* The session's game as it is at one moment, apart from the session, so that reading its files and
 * writing the export can go on in another thread. */
#pragma once

#include "project/export/export.h"
#include "ui/session.h"

typedef struct {
  Folder *folder;
  char *main_path;
  Program *program;         /* NULL until it is read */
  ExportContents *contents; /* likewise, and if the program has errors */
} ExportPlan;

ExportPlan *export_plan_new(SheenSession *session);
ExportPlan *export_plan_ref(ExportPlan *plan);
void export_plan_unref(ExportPlan *plan);

void export_plan_read(ExportPlan *plan);

/* The first thing that stands in the way of exporting, or else the first warning about its files.
 * NULL if there is neither. */
const Diagnostic *export_plan_find_problem(const ExportPlan *plan);
