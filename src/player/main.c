/* sheen-player: what `sheen run` becomes when a game needs a window, with the same arguments. */
#include <stdio.h>

#include "base/i18n.h"
#include "player/opened.h"
#include "project/translations.h"

int
main(int argc, char **argv)
{
  translations_start();

  RunOptions options;
  int status = STATUS_USAGE;
  if (run_options_parse(&options, argc, argv, NULL) && options.file) {
    g_autoptr(OpenedGame) game = opened_game_new(options.file, false);
    status = game ? opened_game_run(game, &options, run_in_window) : STATUS_FAULT;
  } else {
    fputs(_("This is a part of Sheen. Start it with “sheen run FILE”.\n"), stderr);
  }
  run_options_free(&options);
  return status;
}
