/* One parameter in the inspector. Moving its control rewrites the DEFAULT in the text, unless the
 * program sets the parameter itself: then the row follows the program, or overrides it. */
#pragma once

#include "lang/shader/shader.h"
#include "ui/session.h"

#define SHEEN_TYPE_PARAMETER_ROW (sheen_parameter_row_get_type())
G_DECLARE_FINAL_TYPE(SheenParameterRow, sheen_parameter_row, SHEEN, PARAMETER_ROW, GtkBox)

/* `shader` is NULL at top level. The row finds the parameter again by name in each new Program. */
GtkWidget *sheen_parameter_row_new(SheenSession *session, const Shader *shader,
                                   const Parameter *parameter);

/* Takes up the text as it now is. */
void sheen_parameter_row_update(SheenParameterRow *self);
