/* `sheen run` decodes in its own process. So the first file that a game loads confines that
 * process, which has its window and its sound by then. A game that loads nothing pays nothing. */
#pragma once

#include "base/files.h"

enum { CONFINED_OUTPUTS = 2 };

typedef struct {
  Files files;
  Files *inner;
  const char *directory;                 /* the game's, to be read */
  const char *saves;                     /* the file, whose folder may be written */
  const char *outputs[CONFINED_OUTPUTS]; /* files to be written at the end, or NULL */

  bool is_confined;
  int sweeper; /* a socket to the process that removes outputs which stayed empty, or 0 */
} ConfinedFiles;

/* Set `inner`, `directory`, `saves` and `outputs` first. */
Files *confined_files_start(ConfinedFiles *self);

/* Call it once the outputs have been written. */
void confined_files_finish(ConfinedFiles *self);
