/* Finds the lines that a driver's complaints are about. */
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/shader/shader.h"

/* Mesa writes "0:7(12): error: …", NVIDIA "0(7) : error C1008: …", and others "ERROR: 0:7: …".
 * Gives the line, or 0, and moves `entry` to the words after it. */
static uint32_t
take_place(const char **entry)
{
  const char *at = *entry + strspn(*entry, "ERO: ");
  size_t digits = strspn(at, "0123456789");
  if (digits == 0 || (at[digits] != ':' && at[digits] != '('))
    return 0;
  char *rest;
  unsigned long line = strtoul(at + digits + 1, &rest, 10);
  at = rest + strspn(rest, "0123456789(): ");
  const char *colon = strchr(at, ':'), *error = strstr(at, "error");
  *entry = error && colon > error ? colon + 1 + strspn(colon + 1, " ") : at;
  return line < UINT32_MAX ? (uint32_t)line : 0;
}

/* The name that the words quote, if the line has it, and else the line's code. */
static Span
span_to_mark(const Source *source, uint32_t line, const char *words)
{
  Span span = source_line(source, line);
  span.start += (uint32_t)strspn(source->text + span.start, " \t");
  const char *quote = strpbrk(words, "`'\"");
  size_t size = quote ? strcspn(quote + 1, "'\"(") : 0;
  for (uint32_t at = span.start; size > 2 && at + size <= span.end; at++)
    if (memcmp(source->text + at, quote + 1, size) == 0)
      return (Span){span.file, at, at + (uint32_t)size};
  return span;
}

/* Gives whether it was placed. */
static bool
explain_entry(const Source *source, const char *words, uint32_t *last_line,
              Diagnostics *diagnostics)
{
  bool is_error = strstr(words, "error") || strstr(words, "ERROR");
  uint32_t line = take_place(&words), lines = (uint32_t)source->line_starts.count;
  if (!is_error || line == 0)
    return false;
  /* A missing brace is only missed in the code that follows the file's. */
  line = line < lines ? line : lines;
  /* What else is said of a line follows from its first mistake. */
  if (line != *last_line)
    diagnostics_error(diagnostics, span_to_mark(source, line, words), "%s", words);
  *last_line = line;
  return true;
}

void
shader_explain_log(const Shader *shader, const char *log, Diagnostics *diagnostics)
{
  bool is_placed = false;
  uint32_t last_line = 0;
  for (const char *rest = log; *rest && !shader->node; rest += *rest == '\n') {
    size_t size = strcspn(rest, "\n");
    char *entry = memory_copy(rest, utf8_valid_size(rest, size));
    is_placed |= explain_entry(shader->source, entry, &last_line, diagnostics);
    free(entry);
    rest += size;
  }
  if (!is_placed)
    diagnostics_error(diagnostics,
                      shader->node ? shader->node->value->span : source_line(shader->source, 1),
                      _("the graphics driver refused the shader “%s”: %.*s"), shader->name->text,
                      (int)utf8_valid_size(log, strcspn(log, "\n")), log);
}
