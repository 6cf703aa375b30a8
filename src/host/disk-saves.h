/* Saves as a file in the user's data folder. */
#pragma once

#include "engine/saves/store.h"

typedef enum { SAVES_READ_ONLY, SAVES_WRITABLE } SaveAccess;

/* A file under sheen/saves in the user's data folder. `main_file` is the program's path on disk;
 * every path that leads to that file gives the same store. Release with free(). */
SaveStore *save_store_for_program(const char *main_file, SaveAccess access);

/* Likewise for an exported game, whose saves go with its title wherever it is moved. */
SaveStore *save_store_for_title(const char *title);
