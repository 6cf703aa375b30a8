/* sheen-ide, which the `sheen` command starts. */
#include <glib/gi18n.h>

#include "project/translations.h"
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "ui/application.h"
#include "ui/log.h"
#include "ui/run/connection.h"

int
main(int argc, char **argv)
{
  translations_start();
#ifdef __GLIBC__
  /* Each keystroke and each frame frees megabytes that the next one needs again. */
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
  g_set_prgname(SHEEN_APP_ID);
  g_log_set_writer_func(sheen_write_log, NULL, NULL);
  connections_prepare();

  if (!gtk_init_check()) {
    g_printerr("%s\n", _("sheen: error: the IDE needs a display, and none can be opened. "
                         "“sheen run --headless” needs none"));
    return 1;
  }
  g_autoptr(SheenApplication) application = sheen_application_new();
  int status = g_application_run(G_APPLICATION(application), argc, argv);
  connections_wait_and_close();
  return status;
}
