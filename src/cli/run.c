#include <stdio.h>

#include "base/i18n.h"
#include "cli/cli.h"

static int
run(const RunOptions *options, char **argv)
{
  if (options->wants_help) {
    printf("%s sheen run FILE [OPTION…]\n\n%s", _("Usage:"), run_options_help());
    return STATUS_FINE;
  }
  if (!options->file)
    return cli_misuse(_("write it as: %s %s"), "sheen run", "FILE");

  g_autoptr(OpenedGame) game = opened_game_new(options->file, false);
  if (!game)
    return STATUS_FAULT;
  if (game->program->needs_window && !options->headless)
    return cli_exec_helper("sheen-player", "src/player", argv);
  return opened_game_run(game, options, run_without_window);
}

int
command_run(int argc, char **argv)
{
  RunOptions options;
  Problem problem;
  int status = run_options_parse(&options, argc, argv, &problem)
                   ? run(&options, argv)
                   : cli_misuse("%s", problem.message);
  run_options_free(&options);
  return status;
}
