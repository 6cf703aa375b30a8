/* One file of a program's text, and places in it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* The bytes from `start` up to `end` in the program's source number `file`. */
typedef struct {
  uint32_t file, start, end;
} Span;

/* Both count from 1. A column counts code points, and not the byte-order mark. */
typedef struct {
  uint32_t line, column;
} Position;

typedef struct {
  uint32_t file; /* its number in the program; the main file is 0 */
  char *path;    /* exact, from the game's folder */
  char *text;    /* as it was read, with a zero byte after it */
  uint32_t size;
  bool is_glsl; /* it went into an imported shader. In a player, its text is empty */
  ARRAY(uint32_t) line_starts;
  ARRAY(Span) comments; /* in order, each from its ' or REM to the end of the line */
} Source;

/* Takes over `text`, which has a zero byte after its `size`. */
Source *source_new(uint32_t file, const char *path, char *text, uint32_t size);
void source_free(Source *source);

Position source_position(const Source *source, uint32_t offset);

/* A line without its line end. */
Span source_line(const Source *source, uint32_t line);

static inline Span
span_join(Span first, Span last)
{
  return (Span){first.file, first.start, last.end};
}

/* For sorting by where they start. */
static inline int
span_compare(Span a, Span b)
{
  return a.file != b.file ? (a.file > b.file) - (a.file < b.file)
                          : (a.start > b.start) - (a.start < b.start);
}

/* Whether a cursor at `offset` touches the span: either end counts. */
static inline bool
span_touches(Span span, uint32_t file, uint32_t offset)
{
  return span.file == file && span.start <= offset && offset <= span.end;
}
