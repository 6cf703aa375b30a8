/* Lies over the picture, and shows another version of one shader to the left of a line that can be
 * slid across. That version is drawn from the same frame, so both halves move together. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_DIVIDER (sheen_divider_get_type())
G_DECLARE_FINAL_TYPE(SheenDivider, sheen_divider, SHEEN, DIVIDER, GtkWidget)

GtkWidget *sheen_divider_new(SheenWindow *window);

/* `shader` is one of `program`. NULL ends the comparison. */
void sheen_divider_compare(SheenDivider *self, const Program *program, const Shader *shader,
                           const char *title);
