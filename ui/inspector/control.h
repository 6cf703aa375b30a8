/* The part of a row of the inspector that the user moves: a number, a vector or a color. */
#pragma once

#include <gtk/gtk.h>

#include "ui/inspector/values.h"

/* Signals:
 *   "changed"  (const Constant *): by the user
 *   "held"     (gboolean): the changes from TRUE until FALSE belong together
 */
#define SHEEN_TYPE_CONTROL (sheen_control_get_type())
G_DECLARE_DERIVABLE_TYPE(SheenControl, sheen_control, SHEEN, CONTROL, GtkBox)

struct _SheenControlClass {
  GtkBoxClass parent;
  void (*show)(SheenControl *self, const Constant *value, Range range);
};

/* Emits nothing. */
void sheen_control_show(SheenControl *self, const Constant *value, Range range);

/* For the kinds. The second emits "held" while a pointer is down on `part`. */
void sheen_control_change(gpointer self, const Constant *value);
void sheen_control_hold_with(gpointer self, gpointer part);

/* `name` is for screen readers. */
SheenControl *sheen_number_control_new(const char *name);
SheenControl *sheen_vector_control_new(const char *name, guint width);
SheenControl *sheen_color_control_new(const char *name);
