/* Makes a change of many lines or files without freezing the window. */
#pragma once

#include "ui/session/change.h"
#include "ui/window.h"

typedef void SheenChangeDone(SheenWindow *window, guint edit_count);

/* Takes over `change`. If that needs more than half a second, a dialog with the heading shows how
 * far it is, and offers Cancel. A failure is told in a toast. `done` may be NULL, and is called
 * only if all went well. */
void sheen_window_make_change(SheenWindow *window, SheenChange *change, const char *heading,
                              SheenChangeDone *done);
