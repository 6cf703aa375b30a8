/* The values of a running program.
 *
 * Strings, lists and maps belong to their VM. It collects garbage only inside vm_run and between
 * instructions, so a built-in may make as many as it likes without protecting them. The price is
 * that C code may not keep a Value, or a pointer into one, once the program goes on. */
#pragma once

#include "base/problem.h"
#include "base/reader.h"
#include "lang/builtin.h"

typedef struct Vm Vm;
typedef struct Object Object;
typedef struct String String;
typedef struct List List;
typedef struct Map Map;

typedef struct {
  union {
    double number;
    double pair[2];
    float parts[4]; /* of a triple or a quad */
    String *string;
    List *list;
    Map *map;
    Object *object;
    uint64_t bits;
    struct {
      String *name;              /* in lower case */
      _Alignas(8) uint32_t hint; /* its index, in the program that it was made in */
    } routine;
    struct {
      List *list;
      _Alignas(8) uint32_t next;
      uint32_t end;
    } walk; /* the VM's own: where a FOR EACH has got to */
  };
  Kinds kind; /* exactly one */
} Value;

static inline Value
value_number(double number)
{
  return (Value){.number = number, .kind = KINDS_NUMBER};
}

static inline Value
value_pair(double x, double y)
{
  return (Value){.pair = {x, y}, .kind = KINDS_PAIR};
}

static inline Value
value_color(float red, float green, float blue, float alpha)
{
  return (Value){.parts = {red, green, blue, alpha}, .kind = KINDS_QUAD};
}

static inline Value
value_nothing(void)
{
  return (Value){.kind = KINDS_NOTHING};
}

/* A number, or a vector of 2 to 4 parts. */
Value value_from_parts(const double *parts, size_t count);

/* Gives how many parts a number or vector has, and 0 for any other value. The parts that it does
 * not have are left as they are, so starting from {0, 0, 0, 1} makes a triple an opaque color. */
size_t value_parts(Value value, double parts[4]);

/* What = gives. */
bool value_equal(Value a, Value b);

/* Adds the value as PRINT writes it. Gives false, leaving only its start, if that would make `out`
 * longer than `most` bytes. */
bool value_print(Value value, size_t most, Buffer *out);

/* Adds the value as source would have it, with a string in quotes, cut short with … after about
 * `most` bytes. */
void value_summarize(Value value, size_t most, Buffer *out);

/* Strings. */

/* Copies the text, in which bytes that are not UTF-8 become U+FFFD. */
Value value_string(Vm *vm, const char *text, size_t size);

/* With a zero byte after it. */
const char *string_text(Vm *vm, String *string);

/* In bytes. */
size_t string_size(const String *string);

/* Lists. The functions that give false have reported a run-time error. */

Value value_list(Vm *vm);
size_t list_count(const List *list);
Value list_get(const List *list, size_t index);
void list_set(Vm *vm, List *list, size_t index, Value item);
bool list_push(Vm *vm, List *list, Value item);

/* Maps. A key is a number, a string or a pair. */

Value value_map(Vm *vm);
size_t map_count(const Map *map);
bool map_set(Vm *vm, Map *map, Value key, Value item);

/* NOTHING if the key is missing. */
Value map_get(const Map *map, Value key);

/* Goes through the entries in order, from a `cursor` of 0. Gives false past the last. */
bool map_next(const Map *map, size_t *cursor, Value *key, Value *item);

/* Saves. The bytes carry their own version, are the same on every platform, and keep shared and
 * circular lists and maps as they are. */

/* Gives false if that would take more than `most` bytes. */
bool value_pack(Value value, size_t most, Buffer *out);

/* Safe on any bytes. */
bool value_unpack(Vm *vm, Reader *reader, Value *value, Problem *problem);
