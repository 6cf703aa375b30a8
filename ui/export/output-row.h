/* One file of an export: how far it is, and then what came of it. */
#pragma once

#include <adwaita.h>

#include "ui/export/order.h"

#define SHEEN_TYPE_OUTPUT_ROW (sheen_output_row_get_type())
G_DECLARE_FINAL_TYPE(SheenOutputRow, sheen_output_row, SHEEN, OUTPUT_ROW, AdwActionRow)

/* It follows the order by itself. */
GtkWidget *sheen_output_row_new(ExportOrder *order, ExportTarget target);
