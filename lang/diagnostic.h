/* Errors and warnings as data. A message says what is wrong and then what to do, starts in lower
 * case, has no closing full stop, and puts the user's own words in “curly quotes”. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "lang/source.h"

enum {
  LIMIT_DIAGNOSTICS = 100, /* of each severity; later ones are dropped */
  DIAGNOSTIC_MAX_FIXES = 2,
};

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

/* Puts `text` in the place of `span`. */
typedef struct {
  Span span;
  const char *text;
} TextEdit;

typedef struct {
  const char *title; /* translated, such as: Change to “score” */
  TextEdit edit;
} Fix;

typedef struct {
  Severity severity;
  Span span;
  const char *message;
  Fix fixes[DIAGNOSTIC_MAX_FIXES];
  size_t fix_count;
} Diagnostic;

/* A zeroed one is empty. */
typedef struct {
  ARRAY(Diagnostic) list;
  size_t error_count, warning_count;
  bool dropped_last;
  Arena texts;
} Diagnostics;

PRINTF_LIKE(3, 4)
void diagnostics_error(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4)
void diagnostics_warning(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(4, 0)
void diagnostics_add(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                     va_list arguments);

/* Offers a one-click fix with the diagnostic that was added last. Both texts are copied. */
void diagnostics_offer(Diagnostics *diagnostics, const char *title, TextEdit edit);

/* Offers to write `name` in the place of `span`. */
void diagnostics_offer_name(Diagnostics *diagnostics, Span span, const char *name);

/* Puts them in the order of the text. */
void diagnostics_sort(Diagnostics *diagnostics);

void diagnostics_free(Diagnostics *diagnostics);

/* Writes "file:line:column: error: message", the source line, and a mark under the place.
 * `folder` goes before the file's path, and is "" or ends in a slash. */
void diagnostic_print(const Diagnostic *diagnostic, const Source *source, const char *folder,
                      Buffer *out);
