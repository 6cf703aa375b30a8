/* What a command may write over. A slip in its arguments must not cost anyone a source file. */
#pragma once

#include "base/problem.h"

typedef enum { OUTPUT_PNG, OUTPUT_GIF, OUTPUT_RECORDING } OutputKind;

/* Refuses a file whose content is of another kind. A new or empty file, a pipe and a device hold
 * nothing that could be lost. */
bool output_check_kind(const char *path, OutputKind kind, Problem *problem);

/* Refuses to write `path` if it is `other`, which the same command reads or writes, under any name.
 * Either may be NULL. */
bool output_check_apart(const char *path, const char *other, Problem *problem);
