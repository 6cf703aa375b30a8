/* The formatter. It changes only indents, the spaces between tokens, runs of empty lines, and the
 * letter case of keywords, built-ins and properties. Comments and line ends stay as they are. */
#pragma once

#include "lang/assist/edits.h"
#include "lang/program.h"

enum { INDENT_WIDTH = 4 };

/* Adds the smallest edits that format one of the program's files, in order. Unknown names do not
 * matter, but it refuses text whose blocks, brackets or strings are not closed: `*fault` is then
 * the place. */
bool format_source(const Program *program, const Source *source, Edits *edits, Span *fault);
