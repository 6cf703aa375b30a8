/* What the commands of `sheen` share. A command is given its own name as argv[0], and gives the
 * exit status. */
#pragma once

#include "player/opened.h"

typedef int Command(int argc, char **argv);

Command command_check, command_export, command_fmt, command_glsl, command_probe, command_run,
    command_shade;

/* Writes "sheen: error: …" to standard error, and gives STATUS_FAULT. */
PRINTF_LIKE(1, 2) int cli_fail(const char *format, ...);

/* Likewise, with a pointer to --help, and gives STATUS_USAGE. */
PRINTF_LIKE(1, 2) int cli_misuse(const char *format, ...);

/* Writes it to standard error, with its line of the game's text. */
void cli_print_diagnostic(const OpenedGame *game, const Diagnostic *diagnostic);

/* Takes a command's options out of argv, and answers --help. `entries` may be NULL. `operands` is
 * such as "FILE SHADER", and exactly that many must be left, from (*argv)[1] on; if it ends in "…",
 * more may follow. Reports misuse. */
bool cli_parse(int *argc, char ***argv, const char *operands, const GOptionEntry *entries);

/* Becomes another of Sheen's programs, which in the build tree is `build_folder`/`name`. It only
 * comes back on failure, with the exit status. */
int cli_exec_helper(const char *name, const char *build_folder, char **argv);
