/* An exported game on a desktop: the player of `sheen run`, with a bundle at the end of its own
 * file. Each system has a main() that calls this, and the other functions. */
#pragma once

#include "player/options.h"
#include "project/export/bundle.h"

/* The arguments are UTF-8. Gives the exit status. */
int exported_main(int argc, char **argv);

/* The executable's bytes, which stay until the process ends. */
bool exported_map_own_file(Bytes *bytes, Problem *problem);

/* Before a run that is not headless: gives the player somewhere to read its text or its errors. */
void exported_prepare(RunOptions *options, bool has_window, const char *title);

/* Shows what has just been written to standard error, if that leads nowhere. */
void exported_tell(const char *title, const char *message);
