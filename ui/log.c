#include "ui/log.h"

GLogWriterOutput
sheen_write_log(GLogLevelFlags level, const GLogField *fields, gsize count, gpointer data)
{
  /* GTK 4.8 says this of a scroll bar whose text grows while it is being laid out. */
  for (gsize i = 0; i < count; i++)
    if (g_str_equal(fields[i].key, "MESSAGE") && fields[i].length < 0 &&
        g_str_has_prefix(fields[i].value, "Trying to snapshot GtkGizmo"))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default(level, fields, count, data);
}
