/* Takes from this process, for good, what running a stranger's game does not need: the network, new
 * programs, other processes, and the user's files. */
#pragma once

#include "base/problem.h"

typedef enum {
  SANDBOX_READ,  /* a file, or all that is in a folder */
  SANDBOX_WRITE, /* likewise, and files may be made, replaced and deleted */
} SandboxAccess;

typedef struct {
  const char *path; /* NULL, or one that is not there, is passed over */
  SandboxAccess access;
} SandboxPath;

/* With Landlock: leaves only these paths, the system's own files and the GPU. Before its eighth
 * version, that binds only this thread and those that it starts. False without Landlock. */
bool sandbox_limit_files(const SandboxPath *paths, size_t count);

typedef enum {
  SANDBOX_OPENS_NOTHING, /* no path can be opened any more, which needs no Landlock */
  SANDBOX_OPENS_FILES,
  SANDBOX_KEEPS_DESKTOP, /* likewise, and it can go on with the display and sound that it has */
} SandboxRights;

/* With seccomp: leaves every thread only the system calls of computing, drawing, and using what is
 * open already. The others fail. */
bool sandbox_limit_calls(SandboxRights rights, Problem *problem);
