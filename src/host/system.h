/* What the players need of the operating system, where POSIX and Windows differ. Paths are UTF-8 on
 * both. A problem gives only the cause: "No space left on device". */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/problem.h"

/* As fopen. */
FILE *system_open(const char *path, const char *mode);

typedef struct {
  bool is_regular;
  uint64_t size;
  uint64_t device, number; /* together they tell one file from another */
  uint64_t changed;        /* in the system's own units */
} FileFacts;

/* False if there is no such file. */
bool system_look_at(const char *path, FileFacts *facts);

/* Wholly or not at all, and on the disk when it returns. Makes the folders that are missing. */
bool system_replace_file(const char *path, const Buffer *contents, Problem *problem);

/* Replaces `to` if it is there. */
bool system_rename(const char *from, const char *to, Problem *problem);

/* With no links in it; NULL if there is no such file. Release it with free(). */
char *system_real_path(const char *path);

/* Adds the folder for the user's data, with no slash after it. */
void system_add_data_folder(Buffer *path);

/* On a steady clock. */
double system_seconds(void);
void system_sleep(double seconds);
