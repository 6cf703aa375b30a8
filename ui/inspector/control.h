/* The part of a row of the inspector that the user moves: a number, a vector, a color, a switch or
 * a choice. */
#pragma once

#include <gtk/gtk.h>

#include "lang/assist/values.h"

/* Signals:
 *   "changed"  (const Constant *): by the user
 *   "held"     (gboolean): the changes from TRUE until FALSE belong together
 */
#define SHEEN_TYPE_CONTROL (sheen_control_get_type())
G_DECLARE_DERIVABLE_TYPE(SheenControl, sheen_control, SHEEN, CONTROL, GtkBox)

struct _SheenControlClass {
  GtkBoxClass parent;
  void (*show)(SheenControl *self, const Constant *value, SliderRange range);
};

/* Emits nothing. */
void sheen_control_show(SheenControl *self, const Constant *value, SliderRange range);

/* For the kinds. The second emits "held" while a pointer is down on `part`. */
void sheen_control_change(gpointer self, const Constant *value);
void sheen_control_hold_with(gpointer self, gpointer part);

/* `name` is for screen readers. */
SheenControl *sheen_number_control_new(const char *name);
SheenControl *sheen_color_control_new(const char *name);
SheenControl *sheen_switch_control_new(const char *name, guint width);

/* `numbers` holds a double for each label. */
SheenControl *sheen_choice_control_new(const char *name, const char *const *labels,
                                       GArray *numbers);

/* Its pad is for the caller to place, so that the sliders get the whole width. */
SheenControl *sheen_vector_control_new(const char *name, guint width, GtkWidget **pad);
