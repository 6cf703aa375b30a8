/* GTK's messages, less one that is harmless. */
#pragma once

#include <glib.h>

/* A GLogWriterFunc. */
GLogWriterOutput sheen_write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                 gpointer data);
