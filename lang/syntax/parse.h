/* Turns source text into a tree. It reports each mistake once, and goes on to find the next. */
#pragma once

#include "lang/diagnostic.h"
#include "lang/syntax/tree.h"

/* What all the files of one parse share. */
typedef struct ParseJob ParseJob;
struct ParseJob {
  Arena *arena;
  Names *names;
  Diagnostics *diagnostics;
  uint64_t code_hash; /* see Program.code_hash */

  /* Gives the statements of the file that a NODE_STRING names. */
  Node *(*include)(ParseJob *job, const Node *path);
};

/* Gives the first statement, and notes the comments in `source`. */
Node *parse_source(ParseJob *job, Source *source);

/* Reads a source that is one expression. */
Node *parse_lone_expression(ParseJob *job, Source *source);
