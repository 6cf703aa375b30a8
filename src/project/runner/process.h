/* Starting a runner, and ending it. */
#pragma once

#include <gio/gio.h>

#include "protocol/channel.h"
#include "protocol/shared.h"

typedef struct {
  GSubprocess *subprocess;
  Channel *channel;
  Shared *shared;
} RunnerProcess;

/* One that `draws` opens GL at once, and yields the processor to the window. */
RunnerProcess *runner_process_new(bool draws, GError **error);

/* Kills it, without waiting. */
void runner_process_free(RunnerProcess *process);

/* Why one that has been waited for ended, such as "Segmentation fault". */
char *runner_process_explain_end(const RunnerProcess *process);
