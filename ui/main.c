/* sheen-ide, which the `sheen` command starts. */
#include <glib/gi18n.h>

#include "host/heap.h"
#include "project/translations.h"

#include "ui/application.h"
#include "ui/gtk-faults.h"
#include "ui/run/pool.h"

int
main(int argc, char **argv)
{
  translations_start();
  heap_keep_freed_blocks(16 << 20);
  g_set_prgname(SHEEN_APP_ID);
  g_log_set_writer_func(sheen_write_log, NULL, NULL);
  pool_prepare();

  if (!gtk_init_check()) {
    g_printerr("%s\n", _("sheen: error: the IDE needs a display, and none can be opened. "
                         "“sheen run --headless” needs none"));
    return 1;
  }
  g_autoptr(SheenApplication) application = sheen_application_new();
  int status = g_application_run(G_APPLICATION(application), argc, argv);
  pool_wait_and_close();
  return status;
}
