/* Ways round faults in GTK that any of the window's widgets may meet. */
#pragma once

/* Call it once, before the first window. */
void sheen_guard_against_gtk_faults(void);
