/* One parameter in the inspector: its name and control, under a heading if it starts a group. */
#pragma once

#include "ui/inspector/parameter.h"

#define SHEEN_TYPE_PARAMETER_ROW (sheen_parameter_row_get_type())
G_DECLARE_FINAL_TYPE(SheenParameterRow, sheen_parameter_row, SHEEN, PARAMETER_ROW, GtkBox)

/* The item is a SheenParameter. */
void sheen_parameter_row_show(SheenParameterRow *self, GtkListItem *item);
