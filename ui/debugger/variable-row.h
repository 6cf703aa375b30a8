/* One row of the tree of variables, and the item that it shows. */
#pragma once

#include "ui/debugger/listing.h"

#define SHEEN_TYPE_VARIABLE_ROW (sheen_variable_row_get_type())
G_DECLARE_FINAL_TYPE(SheenVariableRow, sheen_variable_row, SHEEN, VARIABLE_ROW, GtkBox)

#define SHEEN_TYPE_VARIABLE (sheen_variable_get_type())
G_DECLARE_FINAL_TYPE(SheenVariable, sheen_variable, SHEEN, VARIABLE, GObject)

struct _SheenVariable {
  GObject parent;
  Line line;
  SheenVariableRow *row; /* NULL while it is out of view */
};

/* Exchanges its line for that one, and shows it. */
void sheen_variable_take(SheenVariable *self, Line *line);

GtkListItemFactory *sheen_variable_row_factory_new(SheenDebugger *debugger);

/* Puts an entry in the place of the value. */
void sheen_variable_row_edit(SheenVariableRow *self);
