#include "lang/diagnostic.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"

/* How many bytes of a very long line are shown on each side of the place. */
enum { EXCERPT_REACH = 120 };

void
diagnostics_add(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                va_list arguments)
{
  size_t *count =
      severity == SEVERITY_ERROR ? &diagnostics->error_count : &diagnostics->warning_count;
  diagnostics->dropped_last = *count >= LIMIT_DIAGNOSTICS;
  if (diagnostics->dropped_last)
    return;
  ++*count;
  const char *message = arena_vformat(&diagnostics->texts, format, arguments);
  ARRAY_PUSH(&diagnostics->list,
             (Diagnostic){.severity = severity, .span = span, .message = message});
}

void
diagnostics_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add(diagnostics, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
}

void
diagnostics_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add(diagnostics, SEVERITY_WARNING, span, format, arguments);
  va_end(arguments);
}

void
diagnostics_offer(Diagnostics *diagnostics, const char *title, TextEdit edit)
{
  if (diagnostics->dropped_last || diagnostics->list.count == 0)
    return;
  Diagnostic *last = &ARRAY_LAST(&diagnostics->list);
  if (last->fix_count == DIAGNOSTIC_MAX_FIXES)
    return;
  edit.text = arena_copy(&diagnostics->texts, edit.text, strlen(edit.text));
  last->fixes[last->fix_count++] =
      (Fix){arena_copy(&diagnostics->texts, title, strlen(title)), edit};
}

void
diagnostics_offer_name(Diagnostics *diagnostics, Span span, const char *name)
{
  diagnostics_offer(diagnostics, arena_format(&diagnostics->texts, _("Change to “%s”"), name),
                    (TextEdit){span, name});
}

static int
compare_places(const void *first, const void *second)
{
  const Diagnostic *a = first, *b = second;
  int order = span_compare(a->span, b->span);
  return order ? order : strcmp(a->message, b->message);
}

void
diagnostics_sort(Diagnostics *diagnostics)
{
  if (diagnostics->list.count > 1)
    qsort(diagnostics->list.items, diagnostics->list.count, sizeof(Diagnostic), compare_places);
}

void
diagnostics_free(Diagnostics *diagnostics)
{
  ARRAY_FREE(&diagnostics->list);
  arena_free(&diagnostics->texts);
  *diagnostics = (Diagnostics){0};
}

static void
print_excerpt(const Source *source, Span place, uint32_t line_number, Buffer *out)
{
  Span line = source_line(source, line_number);
  if (place.start > line.start + EXCERPT_REACH)
    line.start = place.start - EXCERPT_REACH;
  if (line.end > place.start + EXCERPT_REACH)
    line.end = place.start + EXCERPT_REACH;
  while (line.start < line.end && utf8_is_continuation(source->text[line.start]))
    line.start++;

  Buffer marks = {0};
  bool marked = false;
  buffer_format(out, "%5u | ", line_number);
  for (size_t at = line.start; at < line.end;) {
    bool inside = at >= place.start && at < place.end;
    bool before = at < place.start;
    uint32_t c = utf8_next(source->text, source->size, &at);
    char bytes[UTF8_MAX_BYTES];
    /* Control characters would reach the terminal as commands. */
    bool is_control = (c < ' ' && c != '\t') || (c >= 0x7F && c < 0xA0);
    buffer_add(out, bytes, utf8_encode(is_control ? UTF8_REPLACEMENT : c, bytes));
    if (before)
      buffer_add_char(&marks, c == '\t' ? '\t' : ' ');
    else if (inside)
      buffer_add_char(&marks, marked ? '~' : '^');
    marked |= inside;
  }
  buffer_format(out, "\n      | %s%s\n", buffer_text(&marks), marked ? "" : "^");
  buffer_free(&marks);
}

void
diagnostic_print(const Diagnostic *diagnostic, const Source *source, const char *folder,
                 Buffer *out)
{
  Position at = source_position(source, diagnostic->span.start);
  /* The severity stays in English, because editors and scripts look for it. */
  buffer_format(out, "%s%s:%u:%u: %s: %s\n", folder, source->path, at.line, at.column,
                diagnostic->severity == SEVERITY_ERROR ? "error" : "warning", diagnostic->message);
  if (source->size > 0)
    print_excerpt(source, diagnostic->span, at.line, out);
}
