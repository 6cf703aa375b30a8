/* Ways round faults in GTK that any of the window's widgets may meet. */
#pragma once

#include <glib.h>

/* Call it once, before the first window. */
void sheen_guard_against_gtk_faults(void);

/* A GLogWriterFunc that leaves out one harmless message. */
GLogWriterOutput sheen_write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                 gpointer data);
