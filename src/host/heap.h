/* Each keystroke and each frame frees megabytes that the next one needs again. */
#pragma once

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Keeps blocks of up to that size in the heap once they are freed, which saves faulting them in. */
static inline void
heap_keep_freed_blocks(int bytes)
{
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, bytes);
  mallopt(M_TRIM_THRESHOLD, bytes * 2);
#endif
}
