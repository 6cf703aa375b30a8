#include "lang/source.h"

#include <string.h>

#include "base/utf8.h"

Source *
source_new(uint32_t file, const char *path, char *text, uint32_t size)
{
  Source *source = NEW(Source);
  *source = (Source){.file = file, .path = memory_copy_text(path), .text = text, .size = size};

  ARRAY_PUSH(&source->line_starts, strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  for (uint32_t at = 0; at < size; at++) {
    at += (uint32_t)strcspn(text + at, "\r\n");
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      ARRAY_PUSH(&source->line_starts, at + 1);
  }
  return source;
}

void
source_free(Source *source)
{
  ARRAY_FREE(&source->line_starts);
  ARRAY_FREE(&source->comments);
  free(source->path);
  free(source->text);
  free(source);
}

Position
source_position(const Source *source, uint32_t offset)
{
  const uint32_t *starts = source->line_starts.items;
  offset = offset > source->size ? source->size : offset;
  uint32_t low = 0, high = (uint32_t)source->line_starts.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    if (starts[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  uint32_t before = offset > starts[low] ? offset - starts[low] : 0;
  return (Position){low + 1, (uint32_t)utf8_length(source->text + starts[low], before) + 1};
}

Span
source_line(const Source *source, uint32_t line)
{
  if (line == 0 || line > source->line_starts.count)
    return (Span){source->file, source->size, source->size};
  uint32_t start = source->line_starts.items[line - 1];
  return (Span){source->file, start, start + (uint32_t)strcspn(source->text + start, "\r\n")};
}
