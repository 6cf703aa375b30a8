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

/* `taken` has those of the same page so far. */
static void
assert_mnemonics_differ(GMenuModel *menu, GString *taken)
{
  for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
    g_autoptr(GMenuModel) section = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SECTION);
    g_autoptr(GMenuModel) page = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SUBMENU);
    g_autoptr(GString) taken_there = g_string_new(NULL);
    g_autofree char *label = NULL;
    if (section || page)
      assert_mnemonics_differ(section ? section : page, section ? taken : taken_there);
    if (section || !g_menu_model_get_item_attribute(menu, i, G_MENU_ATTRIBUTE_LABEL, "s", &label))
      continue;
    const char *mark = strchr(label, '_');
    if (!mark || strchr(taken->str, g_ascii_tolower(mark[1])))
      g_error("“%s” has no mnemonic of its own", label);
    g_string_append_c(taken, g_ascii_tolower(mark[1]));
  }
}

static void
check_main_menu(const char *name)
{
  g_autoptr(GString) taken = g_string_new(NULL);
  GtkWidget *button = gtk_widget_get_ancestor(desk_find(name), GTK_TYPE_MENU_BUTTON);
  assert_mnemonics_differ(gtk_menu_button_get_menu_model(GTK_MENU_BUTTON(button)), taken);
  g_assert_cmpuint(taken->len, >, 10);
}

static void
test_english(void)
{
  desk_open_text("");
  check_main_menu("Main Menu");
}

static void
test_german(void)
{
  g_assert_true(speak_german());
  desk_open_text("punkte = 1\nPRINT SQRT(punkt)\n");
  check_main_menu("Hauptmenü");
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
  desk_add("/german/english-first", test_english);
  desk_add("/german/window", test_german);
  return desk_run();
}
