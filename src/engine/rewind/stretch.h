#pragma once

#include <stdint.h>

/* From one moment of a game to another. A moment is named by how many frames had ended. */
typedef struct {
  uint64_t first, last;
} Stretch;
