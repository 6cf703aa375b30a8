/* Which files a name that is made at run time can mean. "art/ship" + n + ".png" can mean any PNG
 * file whose path starts with art/ship, and a bare variable any file of its kind. */
#pragma once

#include <glib.h>

#include "lang/program.h"

typedef struct {
  Role role;
  char *start, *end; /* as they are written; `end` is NULL if `start` is the whole name */
} FilePattern;

/* For the file that `asset` loads. FALSE if it loads none. */
bool file_pattern_init(FilePattern *pattern, const Asset *asset, Span *span);
void file_pattern_clear(FilePattern *pattern);

/* These take only a pattern that has an `end`, and exact paths. A path that matches must also be of
 * the right kind, unless the pattern fixes its ending. */
bool file_pattern_matches(const FilePattern *pattern, const char *path);
bool file_pattern_fixes_ending(const FilePattern *pattern);
bool file_pattern_may_match_inside(const FilePattern *pattern, const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FilePattern, file_pattern_clear)
