/* Memory for strings, lists and maps. Small objects are cells of one size in a page.
 *
 * No pause is long. Marking goes in steps between the program's instructions, and pages are swept
 * one at a time as cells are needed. New objects start unmarked, and marking is over when a look at
 * the roots finds nothing new. So that nothing hides in an object that has been traversed
 * already, whatever is put into one that is not new has to go through heap_write_barrier. */
#pragma once

#include "base/array.h"
#include "lang/vm/object.h"

enum { HEAP_GRAIN = 16, HEAP_LARGEST_CELL = 512 };

typedef struct Page Page;

typedef struct Cell {
  Object object;
  struct Cell *next;
} Cell;

typedef struct {
  Cell *free;
  Page *swept, *unswept;
} Pool;

typedef struct {
  size_t bytes;     /* what the last collection found alive, and all that was made since */
  size_t threshold; /* the collector has work to do when `bytes` passes it */
  bool is_marking;
  size_t marked_bytes;
  size_t largest_cell; /* 0 under stress, so that a sanitizer sees each object */
  size_t block_bytes;  /* taken from malloc since the last collection */
  Pool pools[HEAP_LARGEST_CELL / HEAP_GRAIN + 1];
  ARRAY(Object *) large;
  ARRAY(Object *) grey; /* marked, but not traversed yet */
} Heap;

void heap_start(Heap *heap, bool under_stress);
void heap_free(Heap *heap);

Object *heap_take_slowly(Heap *heap, size_t size);

/* Only the header is filled in. */
static inline void *
heap_take(Heap *heap, Kinds kind, size_t size)
{
  Pool *pool =
      size <= heap->largest_cell ? &heap->pools[(size + HEAP_GRAIN - 1) / HEAP_GRAIN] : NULL;
  Object *object;
  if (LIKELY(pool && pool->free)) {
    object = &pool->free->object;
    pool->free = pool->free->next;
  } else {
    object = heap_take_slowly(heap, size);
  }
  heap->bytes += size;
  *object = (Object){.kind = (uint8_t)kind};
  return object;
}

/* Moves an object's items to a block of another size, keeping the first `kept` bytes. */
void *heap_move_items(Heap *heap, Object *owner, void *items, size_t kept, size_t old_size,
                      size_t new_size);

/* A collection is: begin until that gives true; mark the roots and what they lead to until the two
 * together fit one budget; finish. A budget is in bytes of objects. */
bool heap_begin_collection(Heap *heap, size_t budget);
void heap_mark(Heap *heap, const Value *values, size_t count);
bool heap_mark_more(Heap *heap, size_t budget);
void heap_finish_collection(Heap *heap);

static inline void
heap_write_barrier(Heap *heap, const Value *value)
{
  if (value->kind & KINDS_COLLECTED && UNLIKELY(heap->is_marking) && !value->object->is_marked)
    heap_mark(heap, value, 1);
}
