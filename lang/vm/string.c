#include "base/utf8.h"
#include "lang/vm/machine.h"

enum {
  LEAST_STORED = 128, /* a shorter string is quicker to copy than to share */
  INDEX_STRIDE = 64,
  LEAST_INDEXED = 4 * INDEX_STRIDE,
};

/* Follows a long text in its cell: where every INDEX_STRIDEth code point starts, as far as that has
 * been asked for. A store only grows, so it holds for all the strings that share one. */
typedef struct {
  uint32_t count, offsets[];
} TextIndex;

static size_t
index_place(size_t capacity)
{
  return (offsetof(String, own) + capacity + _Alignof(TextIndex)) & ~(_Alignof(TextIndex) - 1);
}

static TextIndex *
index_of(const String *owner)
{
  return (TextIndex *)((char *)owner + index_place(owner->capacity));
}

/* The index does not count against the program's memory. */
static String *
take_with_index(Vm *vm, size_t capacity)
{
  size_t size =
      index_place(capacity) + sizeof(TextIndex) + (capacity / INDEX_STRIDE + 1) * sizeof(uint32_t);
  String *string = heap_take(&vm->heap, KINDS_STRING, size);
  vm->heap.bytes -= size - (sizeof *string + capacity + 1);
  string->capacity = (uint32_t)capacity;
  index_of(string)->count = 0;
  return string;
}

static String *
take(Vm *vm, size_t size, size_t length, size_t capacity)
{
  String *string = UNLIKELY(capacity >= LEAST_INDEXED)
                       ? take_with_index(vm, capacity)
                       : heap_take(&vm->heap, KINDS_STRING, sizeof *string + capacity + 1);
  string->size = (uint32_t)size;
  string->length = (uint32_t)length;
  string->hash = 0;
  string->capacity = (uint32_t)capacity;
  string->text = string->own;
  string->store = NULL;
  return string;
}

String *
string_new(Vm *vm, size_t size, size_t length)
{
  if (size >= HEAP_LARGEST_CELL && !vm_has_room(vm, (double)size))
    return NULL;
  String *string = take(vm, size, length, size);
  string->own[size] = '\0';
  return string;
}

static String *
copy_of(Vm *vm, const char *text, size_t size, size_t length)
{
  if (size == 1 && vm->characters[(uint8_t)*text])
    return vm->characters[(uint8_t)*text];
  String *string = string_new(vm, size, length);
  if (string && size > 0)
    memcpy(string->own, text, size);
  if (size == 1)
    vm->characters[(uint8_t)*text] = string;
  return string;
}

String *
string_of(Vm *vm, const char *text, size_t size)
{
  return copy_of(vm, text, size, utf8_length(text, size));
}

Value
value_string(Vm *vm, const char *text, size_t size)
{
  Buffer mended = {0};
  if (utf8_valid_size(text, size) < size) {
    char bytes[UTF8_MAX_BYTES];
    for (size_t offset = 0; offset < size;)
      buffer_add(&mended, bytes, utf8_encode(utf8_next(text, size, &offset), bytes));
  }
  String *string =
      mended.data ? string_of(vm, mended.data, mended.size) : string_of(vm, text, size);
  buffer_free(&mended);
  return value_of(&(string ? string : vm->empty)->object);
}

/* A string that has been added to has lost its zero byte, so it moves to a store of its own. */
const char *
string_text(Vm *vm, String *string)
{
  if (string->text[string->size] != '\0') {
    string->store = take(vm, string->size, 0, string->size);
    string->text = memcpy(string->store->own, string->text, string->size);
    string->text[string->size] = '\0';
    heap_write_barrier(&vm->heap, (Value[]){value_of(&string->store->object)});
  }
  return string->text;
}

size_t
string_size(const String *string)
{
  return string->size;
}

/* A string that starts with `start`, and whose other bytes the caller fills in. */
static String *
extend(Vm *vm, const String *start, size_t size, size_t length)
{
  if (start->size < LEAST_STORED) {
    String *string = string_new(vm, size, length);
    if (string)
      memcpy(string->own, start->text, start->size);
    return string;
  }

  String *store = start->store;
  if (!store || store->size != start->size || store->capacity < size) {
    size_t capacity = size + (size < LIMIT_DATA_BYTES / 4 ? size / 2 : size / 64);
    if (!vm_has_room(vm, (double)capacity))
      return NULL;
    store = take(vm, 0, 0, capacity);
    memcpy(store->own, start->text, start->size);
  }
  store->size = (uint32_t)size;
  store->own[size] = '\0';
  String *string = take(vm, size, length, 0);
  string->store = store;
  string->text = store->own;
  return string;
}

/* Writes a whole number backwards from `end`, and gives its start. */
static char *
write_digits(char *end, uint32_t number)
{
  do
    *--end = (char)('0' + number % 10);
  while (number /= 10);
  return end;
}

/* Most joins are of a few short strings and whole numbers, which need no buffer on the heap. */
static String *
join_short(Vm *vm, const Value *values, size_t count)
{
  char text[LEAST_STORED], digits[10];
  size_t size = 0, extra_bytes = 0;
  for (const Value *value = values; value < values + count; value++) {
    const char *piece;
    size_t piece_size;
    if (value->kind == KINDS_STRING) {
      piece = value->string->text;
      piece_size = value->string->size;
      extra_bytes += piece_size - value->string->length;
    } else if (value->kind == KINDS_NUMBER && value->number >= 0 && value->number < 0x1p32 &&
               value->number == (uint32_t)value->number) {
      piece = write_digits(digits + sizeof digits, (uint32_t)value->number);
      piece_size = (size_t)(digits + sizeof digits - piece);
    } else {
      return NULL;
    }
    if (piece_size > sizeof text - size)
      return NULL;
    memcpy(text + size, piece, piece_size);
    size += piece_size;
  }
  return copy_of(vm, text, size, size - extra_bytes);
}

static String *
join_two(Vm *vm, const String *start, const String *rest)
{
  String *joined =
      extend(vm, start, (size_t)start->size + rest->size, (size_t)start->length + rest->length);
  if (joined)
    memcpy(joined->text + start->size, rest->text, rest->size);
  return joined;
}

String *
string_join(Vm *vm, const Value *values, size_t count)
{
  String *joined = join_short(vm, values, count);
  if (joined)
    return joined;

  if (count == 2 && values[0].kind == KINDS_STRING && values[1].kind == KINDS_STRING)
    return join_two(vm, values[0].string, values[1].string);

  bool starts_with_string = values[0].kind == KINDS_STRING;
  const String *start = starts_with_string ? values[0].string : vm->empty;
  Buffer rest = vm->scratch;
  buffer_truncate(&rest, 0);
  bool fits = true;
  for (size_t i = starts_with_string; fits && i < count; i++)
    fits = vm_add_text(vm, values[i], &rest);
  vm_charge(vm, rest.size / 4);

  if (fits)
    joined = extend(vm, start, start->size + rest.size,
                    start->length + utf8_length(buffer_text(&rest), rest.size));
  if (joined)
    memcpy(joined->text + start->size, buffer_text(&rest), rest.size);
  if (rest.capacity > UINT16_MAX)
    buffer_free(&rest);
  vm->scratch = rest;
  return joined;
}

/* The bookmarks are kept in the order of their last use. */
static Bookmark *
bookmark_in(Vm *vm, const String *string)
{
  Bookmark *marks = vm->bookmarks;
  size_t at = 0;
  while (at + 1 < COUNT_OF(vm->bookmarks) && marks[at].string != string)
    at++;
  Bookmark found = marks[at].string == string ? marks[at] : (Bookmark){string};
  memmove(marks + 1, marks, at * sizeof *marks);
  marks[0] = found;
  return marks;
}

static size_t
skip_code_points(const char *text, size_t offset, size_t count)
{
  for (; count > 0; count--)
    while (utf8_is_continuation(text[++offset])) {
    }
  return offset;
}

/* The last indexed place at or before `index`. */
static Bookmark
look_up_place(Vm *vm, const String *string, size_t index)
{
  TextIndex *table = index_of(string->store ? string->store : string);
  size_t wanted = index / INDEX_STRIDE;
  if (table->count == 0)
    table->offsets[table->count++] = 0;
  for (; table->count <= wanted; table->count++) {
    table->offsets[table->count] =
        (uint32_t)skip_code_points(string->text, table->offsets[table->count - 1], INDEX_STRIDE);
    vm_charge(vm, INDEX_STRIDE / 4);
  }
  return (Bookmark){string, wanted * INDEX_STRIDE, table->offsets[wanted]};
}

size_t
string_offset(Vm *vm, const String *string, size_t index)
{
  if (index >= string->length)
    return string->size;
  if (string->size == string->length || index == 0)
    return index;

  Bookmark *mark = bookmark_in(vm, string);
  size_t away = mark->index > index ? mark->index - index : index - mark->index;
  if (string->length - index < away && string->length - index < INDEX_STRIDE)
    *mark = (Bookmark){string, string->length, string->size};
  else if (index % INDEX_STRIDE < away && string->size >= LEAST_INDEXED)
    *mark = look_up_place(vm, string, index);
  else if (index < away)
    *mark = (Bookmark){string};

  size_t before = mark->offset;
  if (mark->index < index)
    *mark = (Bookmark){string, index, skip_code_points(string->text, before, index - mark->index)};
  for (; mark->index > index; mark->index--)
    while (utf8_is_continuation(string->text[--mark->offset])) {
    }
  vm_charge(vm, (before > mark->offset ? before - mark->offset : mark->offset - before) / 8);
  return mark->offset;
}

String *
string_slice(Vm *vm, String *string, size_t first, size_t count)
{
  if (first >= string->length || count == 0)
    return vm->empty;
  if (count > string->length - first)
    count = string->length - first;
  if (count == string->length)
    return string;
  size_t start = string_offset(vm, string, first), end = string_offset(vm, string, first + count);
  return copy_of(vm, string->text + start, end - start, count);
}

/* UTF-8 sorts by its bytes as it does by its code points. */
int
string_compare(const String *a, const String *b)
{
  int order = a == b ? 0 : memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
  return order ? order : (a->size > b->size) - (a->size < b->size);
}

/* Eight bytes at a time. Nothing that a program can see depends on the result. */
uint32_t
string_make_hash(String *string)
{
  const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
  uint64_t hash = string->size, word = 0;
  size_t at = 0;
  for (; at + sizeof word <= string->size; at += sizeof word) {
    memcpy(&word, string->text + at, sizeof word);
    hash = (hash ^ word) * odd;
    hash ^= hash >> 32;
  }
  for (word = 0; at < string->size; at++)
    word = word << 8 | (uint8_t)string->text[at];
  hash = (hash ^ word) * odd;
  hash = (hash ^ hash >> 32) * odd;
  return string->hash = (uint32_t)(hash >> 32) | UINT32_C(1) << 31;
}
