#include "lang/assist/edits.h"

#include <string.h>

void
edits_add(Edits *edits, Span span, const char *text)
{
  ARRAY_PUSH(&edits->list, (TextEdit){span, arena_copy(&edits->texts, text, strlen(text))});
}

static int
compare_edits(const void *left, const void *right)
{
  Span a = ((const TextEdit *)left)->span, b = ((const TextEdit *)right)->span;
  if (a.file != b.file)
    return a.file < b.file ? -1 : 1;
  return (a.start > b.start) - (a.start < b.start);
}

void
edits_sort(Edits *edits)
{
  if (edits->list.count > 1)
    qsort(edits->list.items, edits->list.count, sizeof(TextEdit), compare_edits);
}

void
edits_apply(const Edits *edits, const Source *source, Buffer *out)
{
  uint32_t copied = 0;
  EACH_ITEM (const TextEdit, edit, &edits->list) {
    if (edit->span.file != source->file)
      continue;
    buffer_add(out, source->text + copied, edit->span.start - copied);
    buffer_add_text(out, edit->text);
    copied = edit->span.end;
  }
  buffer_add(out, source->text + copied, source->size - copied);
}

void
edits_free(Edits *edits)
{
  ARRAY_FREE(&edits->list);
  arena_free(&edits->texts);
}
