/* The window, the checker, the VM and the help all speak the user's language. */
#include <locale.h>

#include "project/translations.h"
#include "tests/window/desk.h"

/* gettext ignores LANGUAGE in the C locale, and the machine need not have another. */
static gboolean
speak_german(void)
{
  const char *argv[] = {"localedef", "-f", "ISO-8859-1", "-i", "de_DE", desk_path("de_DE"), NULL};
  g_autofree char *catalogues = g_test_build_filename(G_TEST_BUILT, "..", "po", NULL);

  g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_setenv("SHEEN_LOCALEDIR", catalogues, TRUE);
  g_unsetenv("LANGUAGE");
  translations_start();
  g_setenv("LOCPATH", desk_path(""), TRUE);
  g_setenv("LC_ALL", "de_DE", TRUE); /* for the runners */
  return setlocale(LC_MESSAGES, "de_DE") != NULL;
}

static void
test_german(void)
{
  g_assert_true(speak_german());
  desk_open_text("punkte = 1\nPRINT SQRT(punkt)\n");
  desk_find("Hauptmenü");
  DESK_WAIT(desk_shows("setzt „punkt“. Meintest du „punkte“?"));

  desk_put_cursor_after("SQRT(punkt");
  desk_type("e / (punkte - 1)");
  desk_press("F5");
  DESK_WAIT(desk_shows("wird durch null geteilt"));

  desk_put_cursor_after("SQ");
  desk_press("F1");
  DESK_WAIT(desk_shows("Die Quadratwurzel"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/german/window", test_german);
  return desk_run();
}
