/* Writes a game's exports one after the other in a thread, and tells how far it is. */
#pragma once

#include "project/export/choices.h"
#include "ui/export/plan.h"

typedef struct {
  char *path; /* NULL if this target is not wanted */

  const char *step; /* NULL until it is begun */
  double fraction;  /* of the step, or negative */
  gboolean is_finished;
  GError *error; /* once it is finished, this and the size stay as they are */
  goffset size;
} ExportOutput;

/* It is filled in before the thread starts. The note may be read once that has ended. */
typedef struct {
  ExportPlan *plan;
  ExportChoices choices; /* to be kept in the game's manifest */
  char *title, *version;
  GBytes *icon;

  GMutex lock; /* of the outputs */
  ExportOutput outputs[EXPORT_TARGET_COUNT];
  char *note; /* what else to tell the user, or NULL */
} ExportOrder;

ExportOrder *export_order_new(ExportPlan *plan);
ExportOrder *export_order_ref(ExportOrder *order);
void export_order_unref(ExportOrder *order);

/* A target that fails does not keep the others from being written. */
void export_order_write(ExportOrder *order, GCancellable *cancellable);

/* As it stands now. */
ExportOutput export_order_get_output(ExportOrder *order, ExportTarget target);
