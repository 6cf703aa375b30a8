/* sheen-runner: the process that runs a game's code and decodes its files, for the IDE and for the
 * `sheen` command. It confines itself before it reads its first message. */
#define _GNU_SOURCE
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/i18n.h"
#include "host/heap.h"
#include "project/translations.h"
#include "runner/confine.h"
#include "runner/runner.h"

enum { NICENESS = 10, STATUS_UNUSABLE = 2 };

/* The main thread may be stuck in the driver for minutes when the window goes. */
static gpointer
exit_with_window(gpointer unused)
{
  while (poll(&(struct pollfd){RUNNER_SOCKET_FD, POLLRDHUP}, 1, -1) <= 0)
    continue;
  _exit(0);
}

/* When memory runs out, the system is to end this process and not the one that holds the text. */
static void
volunteer_for_oom_killer(void)
{
  FILE *score = fopen("/proc/self/oom_score_adj", "w");

  if (score) {
    fputs("900", score);
    fclose(score);
  }
}

int
main(int argc, char **argv)
{
  translations_start();
  /* Sheen may have been upgraded while its window was open. */
  Shared *shared =
      argc == 3 && g_str_equal(argv[1], SHEEN_VERSION) ? shared_map(RUNNER_SHARED_FD) : NULL;
  /* Translating loads the catalogue, which may be out of reach once this is confined. */
  const char *usage = _("This is a part of Sheen. Start it with “sheen run FILE”.\n");
  if (!shared) {
    fputs(usage, stderr);
    return STATUS_UNUSABLE;
  }
  bool draws = g_str_equal(argv[2], "draw");
  heap_keep_freed_blocks(32 << 20);
  /* Ctrl+C in the terminal is for the parent, which may still have saves to take from this. */
  signal(SIGINT, SIG_IGN);
  volunteer_for_oom_killer();

  SandboxRights rights = runner_limit_files(draws);
  g_thread_new("hang-up", exit_with_window, NULL);
  Sound *sound = sound_new(shared);

  /* Typing comes before the program. This spares the threads above, but not the driver's. */
  if (draws)
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
  Problem gl_problem = {0}, problem;
  bool has_gl = draws && runner_open_gl(&gl_problem);
  if (!sandbox_limit_calls(rights, &problem)) {
    fprintf(stderr, _("sheen: error: %s\n"), problem.message);
    _exit(STATUS_UNUSABLE);
  }
  runner_serve(RUNNER_SOCKET_FD, shared, sound, has_gl ? NULL : gl_problem.message);
  _exit(0);
}
