#include "engine/data/stored.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static Value
read_string(Vm *vm, Reader *in)
{
  size_t size = reader_u32(in);
  const char *text = reader_bytes(in, size);
  return text ? value_string(vm, text, size) : value_nothing();
}

static Value
read_value(Vm *vm, Reader *in, int depth)
{
  DataTag tag = reader_u8(in);
  if (tag == DATA_NUMBER)
    return value_number(reader_double(in));
  if (tag == DATA_STRING)
    return read_string(vm, in);
  if (tag == DATA_NOTHING)
    return value_nothing();

  in->failed |= tag > DATA_MAP || depth >= LIMIT_DATA_DEPTH;
  Value whole = tag == DATA_LIST ? value_list(vm) : value_map(vm);
  for (uint32_t count = reader_u32(in); count > 0 && !in->failed; count--) {
    Value key = tag == DATA_MAP ? read_string(vm, in) : value_nothing();
    Value item = read_value(vm, in, depth + 1);
    if (!in->failed)
      in->failed =
          !(tag == DATA_MAP ? map_set(vm, whole.map, key, item) : list_push(vm, whole.list, item));
  }
  return whole;
}

bool
data_read(Vm *vm, const Buffer *stored, Value *value)
{
  Reader in = reader_of(buffer_text(stored), stored->size);
  const char *mark = reader_bytes(&in, strlen(DATA_MARK));
  if (!mark || memcmp(mark, DATA_MARK, strlen(DATA_MARK)) != 0 || reader_u32(&in) > DATA_VERSION)
    return false;
  *value = read_value(vm, &in, 0);
  return !in.failed && in.left == 0;
}

static bool
add_tidied(const char *path, const char *bytes, size_t size, Buffer *text, Problem *problem)
{
  size_t valid = utf8_valid_size(bytes, strlen(bytes));
  size_t at =
      strncmp(bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
  unsigned line = 1;

  while (at < valid) {
    size_t end = at + strcspn(bytes + at, "\r\n");
    if (end >= valid) {
      buffer_add(text, bytes + at, valid - at);
      break;
    }
    buffer_add(text, bytes + at, end - at);
    buffer_add_char(text, '\n');
    at = end + 1 + (bytes[end] == '\r' && bytes[end + 1] == '\n');
    line++;
  }
  return valid == size ||
         problem_set(problem, _("“%s”, line %u: this is not UTF-8 text. Save the file as UTF-8"),
                     path, line);
}

bool
data_read_text(Files *files, const char *path, Buffer *text, Problem *problem)
{
  Buffer bytes = {0};
  bool is_read = files_read(files, path, LIMIT_DATA_FILE_BYTES, &bytes, problem) &&
                 add_tidied(path, buffer_text(&bytes), bytes.size, text, problem);
  buffer_free(&bytes);
  return is_read;
}
