/* What goes with the picture: its clock, a shader shown alone, a pinned moment, and why nothing
 * may be showing. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_CLOCK (sheen_clock_get_type())
G_DECLARE_FINAL_TYPE(SheenClock, sheen_clock, SHEEN, CLOCK, GtkBox)

#define SHEEN_TYPE_SOLO (sheen_solo_get_type())
G_DECLARE_FINAL_TYPE(SheenSolo, sheen_solo, SHEEN, SOLO, GtkBox)

#define SHEEN_TYPE_MOMENT (sheen_moment_get_type())
G_DECLARE_FINAL_TYPE(SheenMoment, sheen_moment, SHEEN, MOMENT, GtkBox)

#define SHEEN_TYPE_STATUS (sheen_status_get_type())
G_DECLARE_FINAL_TYPE(SheenStatus, sheen_status, SHEEN, STATUS, GtkBox)

void sheen_clock_attach(SheenWindow *window);
void sheen_solo_attach(SheenWindow *window);
void sheen_moment_attach(SheenWindow *window);
void sheen_status_attach(SheenWindow *window);

void sheen_preview_attach(SheenWindow *window);
