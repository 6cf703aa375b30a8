/* Saves as a file in the user's data folder. */
#pragma once

#include "engine/saves/store.h"
#include "host/system.h"

typedef enum { SAVES_READ_ONLY, SAVES_WRITABLE } SaveAccess;

/* Since `last`, which it brings up to date. */
bool save_file_has_changed(const char *path, FileFacts *last);

/* Each of these is a file under sheen/saves in the user's data folder. Release it with free(). */

/* For the program that starts from `main_path` in the game with that id, wherever it is. */
SaveStore *save_store_for_id(const char *id, const char *main_path, SaveAccess access);

/* For a program with no id. Every path that leads to `main_file` gives the same store. */
SaveStore *save_store_for_program(const char *main_file, SaveAccess access);

/* For an exported game, apart from its author's runs. It inherits the saves of an export that had
 * that title and no id; with an empty `id` it is one. */
SaveStore *save_store_for_export(const char *id, const char *main_path, const char *title);
