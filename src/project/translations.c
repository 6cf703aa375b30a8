#include "project/translations.h"

#include <libintl.h>
#include <locale.h>
#include <stdlib.h>

void
translations_start(void)
{
  const char *directory = getenv("SHEEN_LOCALEDIR");

  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, directory ? directory : INSTALLED_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
