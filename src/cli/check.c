#include "cli/cli.h"

int
command_check(int argc, char **argv)
{
  if (!cli_parse(&argc, &argv, "FILE…", NULL))
    return STATUS_USAGE;

  int status = STATUS_FINE;
  for (int i = 1; i < argc; i++) {
    g_autoptr(OpenedGame) game = opened_game_new(argv[i], true);
    if (!game)
      status = STATUS_FAULT;
  }
  return status;
}
