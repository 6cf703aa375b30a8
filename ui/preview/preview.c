#include "ui/preview/preview.h"

void
sheen_preview_attach(SheenWindow *window)
{
  sheen_clock_attach(window);
  sheen_solo_attach(window);
  sheen_moment_attach(window);
  sheen_status_attach(window);
}
