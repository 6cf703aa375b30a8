#include "tests/support/scratch.h"

#include <glib/gstdio.h>

static void
start_test(gconstpointer test)
{
  g_autofree char *before = g_get_current_dir();
  g_autofree char *home = g_dir_make_tmp("sheen-test-XXXXXX", NULL);
  g_assert_no_errno(g_chdir(home));
  g_setenv("HOME", home, TRUE);
  g_unsetenv("XDG_CONFIG_HOME");
  g_unsetenv("XDG_DATA_HOME");
  ((GTestFunc)test)();
  g_assert_no_errno(g_chdir(before));
  const char *removal[] = {"rm", "-rf", home, NULL};
  g_spawn_sync(NULL, (char **)removal, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
               NULL);
}

void
scratch_add(const char *path, void (*test)(void))
{
  g_test_add_data_func(path, test, start_test);
}
