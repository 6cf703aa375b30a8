#include "lang/vm/heap.h"

#include "lang/vm/vm.h"

enum {
  PAGE_BYTES = 16 << 10,
  LEAST_GROWTH = 256 << 10, /* between collections; it fits a processor's cache */
  BLOCKS_BEFORE_SWEEP = 8 << 20,
  LOOKAHEAD = 16, /* objects that are being fetched from memory while another is marked */
};

struct Page {
  Page *next;
  _Alignas(HEAP_GRAIN) char cells[PAGE_BYTES];
};

void
heap_start(Heap *heap, bool under_stress)
{
  *heap = under_stress ? (Heap){0}
                       : (Heap){.threshold = LEAST_GROWTH, .largest_cell = HEAP_LARGEST_CELL};
}

static void
release_block(Object *object)
{
  if (!object->owns_block)
    return;
  const List *list = (List *)object;
  free(object->kind == KINDS_LIST ? (void *)(list->items - list->skipped)
                                  : ((Map *)object)->entries);
}

/* Puts the page's dead cells on the free list, lowest first. Gives whether any is alive. */
static bool
sweep_page(Pool *pool, Page *page, size_t cell_size)
{
  bool is_used = false;
  Cell *first = pool->free;
  for (size_t end = PAGE_BYTES - PAGE_BYTES % cell_size; end > 0; end -= cell_size) {
    Cell *cell = (Cell *)(page->cells + end - cell_size);
    if (cell->object.is_marked) {
      cell->object.is_marked = false;
      is_used = true;
    } else {
      release_block(&cell->object);
      *cell = (Cell){.next = first};
      first = cell;
    }
  }
  pool->free = first;
  return is_used;
}

/* Gives whether all the pages have been swept. */
static bool
sweep(Heap *heap, size_t budget)
{
  for (size_t i = 1; i < COUNT_OF(heap->pools); i++) {
    Pool *pool = &heap->pools[i];
    for (Page *page; (page = pool->unswept);) {
      if (budget < PAGE_BYTES)
        return false;
      budget -= PAGE_BYTES;
      Cell *before = pool->free;
      pool->unswept = page->next;
      if (sweep_page(pool, page, i * HEAP_GRAIN)) {
        page->next = pool->swept;
        pool->swept = page;
      } else {
        pool->free = before;
        free(page);
      }
    }
  }
  return true;
}

/* Dead lists and maps hold their blocks until they are swept, so large needs hasten that. */
static void
note_block(Heap *heap, size_t size)
{
  heap->block_bytes += size;
  if (heap->block_bytes > BLOCKS_BEFORE_SWEEP)
    sweep(heap, SIZE_MAX);
}

Object *
heap_take_slowly(Heap *heap, size_t size)
{
  if (size > heap->largest_cell) {
    note_block(heap, size);
    ARRAY_PUSH(&heap->large, memory_resize(NULL, size, 1));
    return ARRAY_LAST(&heap->large);
  }

  size_t grains = (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
  Pool *pool = &heap->pools[grains];
  while (!pool->free) {
    Page *page = pool->unswept ? pool->unswept : NEW(Page);
    pool->unswept = page->next;
    sweep_page(pool, page, grains * HEAP_GRAIN);
    page->next = pool->swept;
    pool->swept = page;
  }
  Cell *cell = pool->free;
  pool->free = cell->next;
  return &cell->object;
}

void *
heap_move_items(Heap *heap, Object *owner, void *items, size_t kept, size_t old_size,
                size_t new_size)
{
  note_block(heap, new_size);
  heap->bytes += owner->owns_block ? new_size - old_size : new_size;
  if (heap->is_marking && owner->is_marked)
    heap->marked_bytes += new_size - old_size;
  if (owner->owns_block)
    return memory_resize(items, new_size, 1);
  owner->owns_block = true;
  return memcpy(memory_resize(NULL, new_size, 1), items, kept);
}

bool
heap_begin_collection(Heap *heap, size_t budget)
{
  if (!heap->is_marking && sweep(heap, budget)) {
    heap->is_marking = true;
    heap->marked_bytes = 0;
  }
  return heap->is_marking;
}

static inline void
add_grey(Heap *heap, Object *object)
{
  if (UNLIKELY(heap->grey.count == heap->grey.capacity))
    ARRAY_RESERVE(&heap->grey, heap->grey.count + 1);
  heap->grey.items[heap->grey.count++] = object;
}

void
heap_mark(Heap *heap, const Value *values, size_t count)
{
  for (const Value *value = values; value < values + count; value++)
    if (value->kind & (KINDS_COLLECTED | KINDS_WALK))
      add_grey(heap, value->object);
}

static void
traverse_map(Heap *heap, const Map *map)
{
  heap->marked_bytes += sizeof *map + map_block_size(map->capacity);
  bool is_small = map->capacity <= MAP_SMALL;
  for (const Entry *entry = map->entries; entry < map->entries + map->used; entry++) {
    /* The keys of small maps are mostly the same few names, which are in the cache. */
    if (entry->key && key_is_object(entry->key) && !(is_small && key_object(entry->key)->is_marked))
      add_grey(heap, key_object(entry->key));
    if (entry->item.kind & KINDS_COLLECTED)
      add_grey(heap, entry->item.object);
  }
}

static void
traverse(Heap *heap, Object *object)
{
  object->is_marked = true;
  if (object->kind == KINDS_MAP) {
    traverse_map(heap, (Map *)object);
  } else if (object->kind == KINDS_LIST) {
    const List *list = (List *)object;
    heap->marked_bytes += sizeof *list + ((size_t)list->skipped + list->capacity) * sizeof(Value);
    heap_mark(heap, list->items, list->count);
  } else {
    String *string = (String *)object;
    heap->marked_bytes += sizeof *string + string->capacity + 1;
    if (string->store)
      add_grey(heap, &string->store->object);
  }
}

/* Waiting for memory is most of the work, so each object is prefetched and then queues. */
bool
heap_mark_more(Heap *heap, size_t budget)
{
  Object *queue[LOOKAHEAD];
  size_t head = 0, tail = 0, start = heap->marked_bytes;
  while ((heap->grey.count > 0 || head < tail) && heap->marked_bytes - start < budget) {
    while (heap->grey.count > 0 && tail - head < LOOKAHEAD) {
      Object *next = queue[tail++ % LOOKAHEAD] = heap->grey.items[--heap->grey.count];
      __builtin_prefetch(next);
      __builtin_prefetch((char *)next + 64);
    }
    Object *object = queue[head++ % LOOKAHEAD];
    if (!object->is_marked)
      traverse(heap, object);
  }
  while (head < tail)
    add_grey(heap, queue[head++ % LOOKAHEAD]);
  return heap->grey.count == 0;
}

static void
sweep_large(Heap *heap)
{
  size_t kept = 0;
  EACH_ITEM (Object *, object, &heap->large) {
    if ((*object)->is_marked) {
      (*object)->is_marked = false;
      heap->large.items[kept++] = *object;
    } else {
      release_block(*object);
      free(*object);
    }
  }
  heap->large.count = kept;
}

void
heap_finish_collection(Heap *heap)
{
  heap->is_marking = false;
  heap->bytes = heap->marked_bytes;
  heap->block_bytes = 0;
  sweep_large(heap);
  for (Pool *pool = heap->pools; pool < heap->pools + COUNT_OF(heap->pools); pool++)
    *pool = (Pool){.unswept = pool->swept};

  /* The heap may double, but is looked at again as it reaches the limit. */
  size_t alive = heap->bytes, least = LIMIT_DATA_BYTES / 16;
  size_t room = alive + least < LIMIT_DATA_BYTES ? LIMIT_DATA_BYTES - alive : least;
  size_t growth = alive + LEAST_GROWTH < room ? alive + LEAST_GROWTH : room;
  heap->threshold = heap->largest_cell ? alive + growth : 0;
}

void
heap_free(Heap *heap)
{
  /* The first round only takes the marks off what has one. */
  for (int round = 0; round < 2; round++) {
    heap_begin_collection(heap, SIZE_MAX);
    heap_finish_collection(heap);
  }
  sweep(heap, SIZE_MAX);
  ARRAY_FREE(&heap->large);
  ARRAY_FREE(&heap->grey);
}
