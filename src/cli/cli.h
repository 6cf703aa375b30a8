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

/* Takes a command's options out of argv, and answers --help. `entries` may be NULL. `operands` is
 * such as "FILE SHADER", and exactly that many must be left, from (*argv)[1] on; if it ends in "…",
 * more may follow. Reports misuse. */
bool cli_parse(int *argc, char ***argv, const char *operands, const GOptionEntry *entries);

/* The path of one of Sheen's other programs, whether it is installed or in the build tree, where it
 * is `build_folder`/`name`. */
char *cli_find_helper(const char *name, const char *build_folder);

/* Becomes that program. It only comes back on failure, with the exit status. */
int cli_exec_helper(const char *name, const char *build_folder, char **argv);
