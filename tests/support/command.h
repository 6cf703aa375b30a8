/* Runs the `sheen` that was built, as a user would. Add the tests with scratch_add. */
#pragma once

#include <gio/gio.h>

/* What the last command wrote. */
extern char *command_output, *command_errors;

void command_write(const char *path, const char *text);

/* `arguments` are split as a shell would. */
GSubprocess *command_start(const char *arguments);

/* Gives the exit status, or minus the signal that ended it. */
int command_finish(GSubprocess *process);

/* Both of those. */
int command_status(const char *arguments);
