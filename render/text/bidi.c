/* The classes and the rules have the standard's own names. */
#include "render/text/bidi.h"

#include <string.h>

#include "base/array.h"
#include "render/text/characters.h"

typedef enum { L, R, AL, EN, AN, ES, ET, CS, NSM, ON } BidiClass;

enum { DEEPEST_BRACKETS = 63 };

/* The first range that fits counts, and all else is L. */
static const struct {
  uint32_t first, last;
  BidiClass class;
} ranges[] = {
    {'A', 'Z', L},         {'a', 'z', L},         {'0', '9', EN},         {'#', '%', ET},
    {'+', '+', ES},        {'-', '-', ES},        {',', '/', CS},         {':', ':', CS},
    {0xA0, 0xA0, CS},      {0xA2, 0xA5, ET},      {0xAA, 0xAA, L},        {0xB0, 0xB1, ET},
    {0xB2, 0xB3, EN},      {0xB5, 0xB5, L},       {0xB9, 0xB9, EN},       {0xBA, 0xBA, L},
    {0, 0xBF, ON},         {0xD7, 0xD7, ON},      {0xF7, 0xF7, ON},       {0x590, 0x5FF, R},
    {0x609, 0x60A, ET},    {0x60C, 0x60C, CS},    {0x66A, 0x66A, ET},     {0x660, 0x66C, AN},
    {0x6F0, 0x6F9, EN},    {0x7C0, 0x85F, R},     {0x600, 0x8FF, AL},     {0x200E, 0x200E, L},
    {0x200F, 0x200F, R},   {0x2030, 0x2034, ET},  {0x20A0, 0x20CF, ET},   {0x2212, 0x2212, ES},
    {0x2000, 0x2BFF, ON},  {0x3000, 0x3004, ON},  {0x3008, 0x3020, ON},   {0xFB1D, 0xFB4F, R},
    {0xFB50, 0xFDFF, AL},  {0xFE70, 0xFEFE, AL},  {0xFEFF, 0xFF0F, ON},   {0xFFFC, 0xFFFD, ON},
    {0x10800, 0x10FFF, R}, {0x1E800, 0x1EFFF, R}, {0x1F000, 0x1FAFF, ON},
};

static BidiClass
class_of(uint32_t c)
{
  if (character_is_attached(c))
    return NSM;
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    if (c >= ranges[i].first && c <= ranges[i].last)
      return ranges[i].class;
  return L;
}

typedef struct {
  const uint32_t *text;
  uint8_t *classes;
  size_t length;
  BidiClass base; /* L or R */
} Paragraph;

static size_t
end_of_class(const Paragraph *paragraph, size_t start)
{
  size_t end = start;
  while (end < paragraph->length && paragraph->classes[end] == paragraph->classes[start])
    end++;
  return end;
}

/* W1 to W3 */
static void
resolve_marks_and_arabic(const Paragraph *paragraph)
{
  BidiClass previous = paragraph->base, strong = paragraph->base;
  for (size_t i = 0; i < paragraph->length; i++) {
    BidiClass class = paragraph->classes[i] == NSM ? previous : paragraph->classes[i];
    previous = class;
    strong = class <= AL ? class : strong;
    paragraph->classes[i] = class == AL ? R : class == EN && strong == AL ? AN : (uint8_t) class;
  }
}

/* W4 to W7 */
static void
resolve_numbers(const Paragraph *paragraph)
{
  uint8_t *classes = paragraph->classes;
  size_t length = paragraph->length;
  for (size_t i = 1; i + 1 < length; i++)
    if (classes[i - 1] == classes[i + 1] &&
        (classes[i - 1] == EN ? classes[i] == ES || classes[i] == CS
                              : classes[i - 1] == AN && classes[i] == CS))
      classes[i] = classes[i - 1];
  for (size_t start = 0, end; start < length; start = end) {
    end = end_of_class(paragraph, start);
    if (classes[start] == ET &&
        ((start > 0 && classes[start - 1] == EN) || (end < length && classes[end] == EN)))
      memset(classes + start, EN, end - start);
  }
  BidiClass strong = paragraph->base;
  for (size_t i = 0; i < length; i++) {
    strong = classes[i] <= R ? classes[i] : strong;
    if (classes[i] > AN || (classes[i] == EN && strong == L))
      classes[i] = classes[i] == EN ? L : ON;
  }
}

/* To neutral characters, a number counts as R. */
static BidiClass
direction_of(BidiClass class)
{
  return class == L || class == ON ? class : R;
}

typedef struct {
  size_t open, close; /* `close` is 0 for a bracket that has no partner */
  bool holds[R + 1];
} BracketPair;

typedef ARRAY(BracketPair) BracketPairs;

/* BD16 */
static BracketPairs
find_brackets(const Paragraph *paragraph)
{
  BracketPairs pairs = {0};
  size_t stack[DEEPEST_BRACKETS], depth = 0, last[R + 1] = {0};
  for (size_t i = 0; i < paragraph->length; i++) {
    uint32_t c = paragraph->text[i], partner = character_mirrored(c);
    if (paragraph->classes[i] != ON) {
      last[direction_of(paragraph->classes[i])] = i;
    } else if (character_opens_bracket(c)) {
      if (depth == DEEPEST_BRACKETS)
        break;
      stack[depth++] = pairs.count;
      ARRAY_PUSH(&pairs, (BracketPair){i});
    } else if (partner != c) {
      size_t at = depth;
      while (at > 0 && paragraph->text[pairs.items[stack[at - 1]].open] != partner)
        at--;
      if (at == 0)
        continue;
      depth = at - 1;
      BracketPair *pair = &pairs.items[stack[depth]];
      *pair = (BracketPair){pair->open, i, {last[L] > pair->open, last[R] > pair->open}};
    }
  }
  return pairs;
}

/* N0 */
static void
resolve_brackets(const Paragraph *paragraph)
{
  BracketPairs pairs = find_brackets(paragraph);
  BidiClass before = paragraph->base;
  size_t seen = 0;
  EACH_ITEM (BracketPair, pair, &pairs) {
    for (; seen < pair->open; seen++)
      if (paragraph->classes[seen] != ON)
        before = direction_of(paragraph->classes[seen]);
    if (pair->holds[L] || pair->holds[R])
      paragraph->classes[pair->open] = paragraph->classes[pair->close] =
          (uint8_t)(pair->holds[paragraph->base] ? paragraph->base : before);
  }
  ARRAY_FREE(&pairs);
}

/* N1 and N2 */
static void
resolve_neutrals(const Paragraph *paragraph)
{
  uint8_t *classes = paragraph->classes;
  for (size_t start = 0, end; start < paragraph->length; start = end) {
    end = end_of_class(paragraph, start);
    BidiClass before = start > 0 ? direction_of(classes[start - 1]) : paragraph->base;
    BidiClass after = end < paragraph->length ? direction_of(classes[end]) : paragraph->base;
    if (classes[start] == ON)
      memset(classes + start, (int)(before == after ? before : paragraph->base), end - start);
  }
}

static bool
has_right_to_left(const uint32_t *text, size_t length)
{
  enum { FIRST_RIGHT_TO_LEFT = 0x590 };
  for (size_t i = 0; i < length; i++) {
    BidiClass class = text[i] < FIRST_RIGHT_TO_LEFT ? L : class_of(text[i]);
    if (class == R || class == AL || class == AN)
      return true;
  }
  return false;
}

void
bidi_find_levels(const uint32_t *text, size_t length, uint8_t *levels)
{
  if (!has_right_to_left(text, length)) {
    memset(levels, 0, length);
    return;
  }
  /* The classes are worked out where the levels will be. */
  Paragraph paragraph = {text, levels, length, L};
  for (size_t i = length; i-- > 0;) {
    levels[i] = (uint8_t)class_of(text[i]);
    if (levels[i] <= AL)
      paragraph.base = direction_of(levels[i]);
  }
  resolve_marks_and_arabic(&paragraph);
  resolve_numbers(&paragraph);
  resolve_brackets(&paragraph);
  resolve_neutrals(&paragraph);
  for (size_t i = 0; i < length; i++) {
    BidiClass class = text[i] == '\t' ? paragraph.base : levels[i];
    levels[i] = class == R ? 1 : class == L && paragraph.base == L ? 0 : 2;
  }
}
