#include "lang/syntax/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"

enum { FIRST_CAPACITY = 2048 };

typedef struct {
  const char *text;
  size_t size;
  bool fold;
  uint32_t hash;
} Key;

static char
key_byte(const Key *key, size_t index)
{
  return key->fold ? ascii_lower(key->text[index]) : key->text[index];
}

static Key
key_of(const char *text, size_t size, bool fold)
{
  Key key = {text, size, fold};
  uint64_t hash = HASH_START;
  for (size_t i = 0; i < size; i++)
    hash = hash_byte(hash, (uint8_t)key_byte(&key, i));
  key.hash = (uint32_t)(hash ^ hash >> 32);
  return key;
}

static bool
matches(const Name *name, const Key *key)
{
  if (name->hash != key->hash || name->size != key->size)
    return false;
  for (size_t i = 0; i < key->size; i++)
    if (name->text[i] != key_byte(key, i))
      return false;
  return true;
}

static Name *
find(const Names *names, const Key *key)
{
  uint32_t mask = names->capacity - 1;
  for (uint32_t at = key->hash & mask; names->slots && names->slots[at]; at = (at + 1) & mask)
    if (matches(names->slots[at], key))
      return names->slots[at];
  return names->base ? find(names->base, key) : NULL;
}

static void
place(Names *names, Name *name)
{
  uint32_t mask = names->capacity - 1, at = name->hash & mask;
  while (names->slots[at])
    at = (at + 1) & mask;
  names->slots[at] = name;
}

static void
grow(Names *names)
{
  Names old = *names;
  names->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
  names->slots = NEW_MANY(Name *, names->capacity);
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.slots[i])
      place(names, old.slots[i]);
  free(old.slots);
}

static Name *
add(Names *names, Key key)
{
  Name *name = find(names, &key);
  if (name)
    return name;

  if (names->count >= names->capacity / 2)
    grow(names);
  name = arena_zeroed(names->arena, sizeof *name + key.size + 1);
  name->id = names->count++ + (names->base ? names->base->count : 0);
  name->size = (uint32_t)key.size;
  name->hash = key.hash;
  for (size_t i = 0; i < key.size; i++)
    name->text[i] = key_byte(&key, i);
  place(names, name);
  return name;
}

Name *
names_add_folded(Names *names, const char *text, size_t size)
{
  return add(names, key_of(text, size, true));
}

Name *
names_add_exact(Names *names, const char *text, size_t size)
{
  return add(names, key_of(text, size, false));
}

Name *
names_find(const Names *names, const char *text, size_t size)
{
  Key key = key_of(text, size, true);
  return find(names, &key);
}

void
names_free(Names *names)
{
  free(names->slots);
  *names = (Names){0};
}
