/* Runs the `sheen` that was built, as a user would. Set up the tests with
 * G_TEST_OPTION_ISOLATE_DIRS. */
#pragma once

#include <gio/gio.h>

/* What the last command wrote. */
extern char *command_output, *command_errors;

/* Makes the test's own empty folder the working one, with `main_text` in it as main.bas. */
void command_enter_folder(const char *main_text);

void command_write(const char *path, const char *text);

/* `arguments` are split as a shell would. The command keeps its saves in the test's folders. */
GSubprocess *command_start(const char *arguments);

/* Gives the exit status, or minus the signal that ended it. */
int command_finish(GSubprocess *process);

/* Both of those. */
int command_status(const char *arguments);
