#include "tests/support/command.h"

char *command_output, *command_errors;

void
command_write(const char *path, const char *text)
{
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

GSubprocess *
command_start(const char *arguments)
{
  g_autofree char *path =
      g_shell_quote(g_test_get_filename(G_TEST_BUILT, "..", "src", "cli", "sheen", NULL));
  g_autofree char *line = g_strjoin(" ", path, arguments, NULL);
  g_auto(GStrv) words = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  GSubprocess *process =
      g_subprocess_newv((const char *const *)words,
                        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL);
  g_assert_nonnull(process);
  return process;
}

int
command_finish(GSubprocess *process)
{
  g_clear_pointer(&command_output, g_free);
  g_clear_pointer(&command_errors, g_free);
  g_assert_true(
      g_subprocess_communicate_utf8(process, NULL, NULL, &command_output, &command_errors, NULL));
  return g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                             : -g_subprocess_get_term_sig(process);
}

int
command_status(const char *arguments)
{
  g_autoptr(GSubprocess) process = command_start(arguments);
  return command_finish(process);
}
