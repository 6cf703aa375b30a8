#include "project/runner/process.h"

#include <errno.h>
#include <sys/socket.h>

#include "base/i18n.h"

/* It is looked for from the executable, so that a build tree or a moved installation works too. */
static char *
find_runner(void)
{
  const char *places[] = {".", SHEEN_HELPERS_FROM_BINDIR, "../src/runner", "../../src/runner"};
  g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *here = g_path_get_dirname(executable ? executable : ".");

  for (size_t i = 0;; i++) {
    g_autofree char *path = g_build_filename(here, places[i], "sheen-runner", NULL);
    if (i + 1 == G_N_ELEMENTS(places) || g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
      return g_canonicalize_filename(path, NULL);
  }
}

RunnerProcess *
runner_process_new(bool draws, GError **error)
{
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autofree char *path = find_runner();
  RunnerProcess *process = g_new0(RunnerProcess, 1);
  int sockets[2], memory = shared_create();

  if (memory >= 0) {
    process->shared = shared_map(memory);
    g_subprocess_launcher_take_fd(launcher, memory, RUNNER_SHARED_FD);
  }
  if (process->shared && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0) {
    process->channel = channel_new(sockets[0]);
    g_subprocess_launcher_take_fd(launcher, sockets[1], RUNNER_SOCKET_FD);
    process->subprocess = g_subprocess_launcher_spawn(launcher, error, path, SHEEN_VERSION,
                                                      draws ? "draw" : "decode", NULL);
  } else {
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
  }
  if (!process->subprocess)
    g_clear_pointer(&process, runner_process_free);
  return process;
}

void
runner_process_free(RunnerProcess *process)
{
  if (process->subprocess)
    g_subprocess_force_exit(process->subprocess);
  g_clear_object(&process->subprocess);
  g_clear_pointer(&process->channel, channel_free);
  g_clear_pointer(&process->shared, shared_unmap);
  g_free(process);
}

char *
runner_process_explain_end(const RunnerProcess *process)
{
  if (g_subprocess_get_if_signaled(process->subprocess))
    return g_strdup(g_strsignal(g_subprocess_get_term_sig(process->subprocess)));
  return g_strdup_printf(_("exit status %d"), g_subprocess_get_exit_status(process->subprocess));
}
