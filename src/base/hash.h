/* FNV-1a: the same on every platform, so it may be stored and may decide an order. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t
hash_byte(uint64_t hash, uint8_t byte)
{
  return (hash ^ byte) * UINT64_C(0x100000001B3);
}

static inline uint64_t
hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
  for (size_t i = 0; i < size; i++)
    hash = hash_byte(hash, ((const uint8_t *)bytes)[i]);
  return hash;
}
