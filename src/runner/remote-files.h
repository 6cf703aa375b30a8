/* A game's files, which a runner has only by asking for them. It keeps the replies and what it has
 * imported, so that starting over on each keystroke asks for nothing. */
#pragma once

#include "lang/program.h"
#include "runner/link.h"

typedef struct RemoteFiles RemoteFiles;

RemoteFiles *remote_files_new(Link *link);
void remote_files_free(RemoteFiles *remote);

Files *remote_files(RemoteFiles *remote);

/* A file or a folder may have changed. NULL: any may have. */
void remote_files_forget(RemoteFiles *remote, const char *path);

/* From a TYPE_PROGRAM, whose text stands in for that of the files. */
Program *remote_files_load_program(RemoteFiles *remote, GVariant *program);
