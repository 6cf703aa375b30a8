/* A game on disk, as a command line names it. */
#pragma once

#include "player/run.h"
#include "project/folder.h"

typedef struct {
  Folder *folder;
  char *prefix;    /* the folder as it was written, for messages: "" or ending in a slash */
  char *main_path; /* inside the folder */
  char *name;      /* the file's without .bas, or for main.bas the folder's */
  Program *program;
} OpenedGame;

/* `argument` is a file, or a folder that holds main.bas. Writes the errors to standard error, and
 * the warnings too if asked. NULL if there are errors. */
OpenedGame *opened_game_new(const char *argument, bool with_warnings);
void opened_game_free(OpenedGame *game);

/* With its saves. Gives the exit status; or, if the game has loaded a file, exits with it: see
 * confined.h. */
int opened_game_run(OpenedGame *game, const RunOptions *options, RunLoop *loop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenedGame, opened_game_free)
