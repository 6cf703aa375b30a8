/* Goes through the items of a list, one at a time, and adds and removes them. */
#pragma once

#include "ui/inspector/parameter.h"

#define SHEEN_TYPE_LIST_CONTROL (sheen_list_control_get_type())
G_DECLARE_FINAL_TYPE(SheenListControl, sheen_list_control, SHEEN, LIST_CONTROL, GtkBox)

/* `item_control` goes under its buttons, and is for the caller to show the chosen item in. */
GtkWidget *sheen_list_control_new(SheenParameter *list, GtkWidget *item_control);
