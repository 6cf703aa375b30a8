/* Bram Cohen's patience diff: the lines that stand once on each side anchor the two texts, and the
 * stretches between those are treated alike. Lines are compared without their indents, and by hash
 * alone: a wrong pairing costs a larger edit and never a wrong one, since the pairs tile both
 * texts. */
#include "lang/assist/diff.h"

#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"

enum { MOST_DEPTH = 16 };

typedef struct {
  const char *start;
  uint32_t size; /* with its line end */
  uint64_t hash;
} Line;

typedef ARRAY(Line) Lines;

typedef struct {
  const Line *first, *end;
} Run;

typedef struct {
  const char *text;
  uint32_t file;
  Edits *edits;
} Diff;

static Lines
split_lines(const char *text, size_t size)
{
  Lines lines = {0};
  for (const char *end = text + size; text < end;) {
    const char *feed = memchr(text, '\n', (size_t)(end - text)), *next = feed ? feed + 1 : end;
    uint64_t hash = HASH_START;
    for (const char *at = text; at < next; at++)
      if (!strchr(" \t\r\n", *at))
        hash = hash_byte(hash, (uint8_t)*at);
    ARRAY_PUSH(&lines, (Line){text, (uint32_t)(next - text), hash});
    text = next;
  }
  return lines;
}

static bool
can_cut(Line line, uint32_t at)
{
  return at == 0 || at == line.size ||
         (!utf8_is_continuation(line.start[at]) && memcmp(line.start + at - 1, "\r\n", 2) != 0);
}

/* How many bytes the two have in common at their starts, and at their ends. */
static void
measure_common(Line old, Line new, uint32_t *head, uint32_t *tail)
{
  uint32_t most = old.size < new.size ? old.size : new.size;

  for (*head = 0; *head < most && old.start[*head] == new.start[*head];)
    ++*head;
  while (!can_cut(old, *head) || !can_cut(new, *head))
    --*head;
  for (*tail = 0;
       *head + *tail < most && old.start[old.size - 1 - *tail] == new.start[new.size - 1 - *tail];)
    ++*tail;
  while (!can_cut(old, old.size - *tail) || !can_cut(new, new.size - *tail))
    --*tail;
}

static void
add_edit(const Diff *diff, const char *old, size_t old_size, const char *new, size_t new_size)
{
  uint32_t start = (uint32_t)(old - diff->text);
  if (old_size > 0 || new_size > 0)
    ARRAY_PUSH(&diff->edits->list, (TextEdit){{diff->file, start, start + (uint32_t)old_size},
                                              arena_copy(&diff->edits->texts, new, new_size)});
}

static void
pair_lines(const Diff *diff, Line old, Line new)
{
  uint32_t head, tail;
  measure_common(old, new, &head, &tail);
  add_edit(diff, old.start + head, old.size - head - tail, new.start + head,
           new.size - head - tail);
}

static uint32_t
likeness(Line old, Line new)
{
  uint32_t head, tail;
  measure_common(old, new, &head, &tail);
  return old.hash == new.hash ? UINT32_MAX : head + tail;
}

/* With no anchor left, lines are paired from whichever end they are more alike at. Those that one
 * side has over are added or removed where the two ends meet. */
static void
pair_from_ends(const Diff *diff, Run old, Run new)
{
  const Line *end = old.end;

  while (old.first < old.end && new.first < new.end) {
    if (likeness(*old.first, *new.first) >= likeness(old.end[-1], new.end[-1]))
      pair_lines(diff, *old.first++, *new.first++);
    else
      old.end--, new.end--;
  }
  add_edit(diff, old.first->start, (size_t)(old.end->start - old.first->start), new.first->start,
           (size_t)(new.end->start - new.first->start));
  while (old.end < end)
    pair_lines(diff, *old.end++, *new.end++);
}

/* Anchors */

typedef struct {
  uint64_t hash;
  const Line *old, *new;
  size_t previous; /* in the longest rising chain that ends here; SIZE_MAX for none */
} Anchor;

typedef ARRAY(Anchor) Anchors;

static int
by_hash(const void *left, const void *right)
{
  const Anchor *a = left, *b = right;
  return (a->hash > b->hash) - (a->hash < b->hash);
}

static int
by_old_line(const void *left, const void *right)
{
  const Anchor *a = left, *b = right;
  return (a->old > b->old) - (a->old < b->old);
}

/* The lines that stand once on each side, in their old order. */
static Anchors
find_unique_lines(Run old, Run new)
{
  Anchors all = {0};
  size_t kept = 0;

  ARRAY_RESERVE(&all, 1);
  for (const Line *line = old.first; line < old.end; line++)
    ARRAY_PUSH(&all, (Anchor){line->hash, .old = line});
  for (const Line *line = new.first; line < new.end; line++)
    ARRAY_PUSH(&all, (Anchor){line->hash, .new = line});
  qsort(all.items, all.count, sizeof(Anchor), by_hash);
  for (size_t i = 0, next = 0; i < all.count; i = next) {
    while (next < all.count && all.items[next].hash == all.items[i].hash)
      next++;
    Anchor a = all.items[i], b = all.items[next - 1];
    if (next - i == 2 && !a.old != !b.old)
      all.items[kept++] = (Anchor){a.hash, a.old ? a.old : b.old, a.new ? a.new : b.new};
  }
  all.count = kept;
  qsort(all.items, all.count, sizeof(Anchor), by_old_line);
  return all;
}

/* Keeps the longest chain that is in order on the new side too. */
static void
keep_longest_chain(Anchors *anchors)
{
  size_t *ends = NEW_MANY(size_t, anchors->count + 1), length = 0;

  for (size_t i = 0; i < anchors->count; i++) {
    size_t low = 0, high = length;
    while (low < high) {
      size_t middle = (low + high) / 2;
      if (anchors->items[ends[middle]].new < anchors->items[i].new)
        low = middle + 1;
      else
        high = middle;
    }
    anchors->items[i].previous = low > 0 ? ends[low - 1] : SIZE_MAX;
    ends[low] = i;
    length += low == length;
  }
  for (size_t i = length; i-- > 1;)
    ends[i - 1] = anchors->items[ends[i]].previous;
  for (size_t i = 0; i < length; i++)
    anchors->items[i] = anchors->items[ends[i]];
  anchors->count = length;
  free(ends);
}

static void
diff_runs(const Diff *diff, Run old, Run new, int depth)
{
  Anchors anchors = {0};

  if (depth < MOST_DEPTH && old.first < old.end && new.first < new.end) {
    anchors = find_unique_lines(old, new);
    keep_longest_chain(&anchors);
  }
  EACH_ITEM (const Anchor, anchor, &anchors) {
    diff_runs(diff, (Run){old.first, anchor->old}, (Run){new.first, anchor->new}, depth + 1);
    pair_lines(diff, *anchor->old, *anchor->new);
    old.first = anchor->old + 1;
    new.first = anchor->new + 1;
  }
  if (anchors.count > 0)
    diff_runs(diff, old, new, depth + 1);
  else
    pair_from_ends(diff, old, new);
  ARRAY_FREE(&anchors);
}

void
diff_narrow_edit(const char *text, TextEdit edit, Edits *edits)
{
  Diff diff = {text, edit.span.file, edits};
  Line old = {text + edit.span.start, edit.span.end - edit.span.start};
  Line new = {edit.text, (uint32_t)strlen(edit.text)};

  if (!memchr(old.start, '\n', old.size)) {
    pair_lines(&diff, old, new);
    return;
  }
  Lines olds = split_lines(old.start, old.size), news = split_lines(new.start, new.size);
  /* An empty line after the last gives every run an end to point at. */
  ARRAY_PUSH(&olds, (Line){old.start + old.size});
  ARRAY_PUSH(&news, (Line){new.start + new.size});
  diff_runs(&diff, (Run){olds.items, &ARRAY_LAST(&olds)}, (Run){news.items, &ARRAY_LAST(&news)}, 0);
  ARRAY_FREE(&olds);
  ARRAY_FREE(&news);
}
