/* Keeps a command's output off the files that its game is made of. */
#pragma once

#include "lang/program.h"
#include "project/folder.h"

/* Refuses to write `path` if the program, which was loaded from `folder`, can read that file under
 * any name. `path` may be NULL. */
bool own_files_check(Folder *folder, const Program *program, const char *path, Problem *problem);
