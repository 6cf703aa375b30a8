/* A*, with a ring of buckets for its queue: an estimate never exceeds the least by more than two
 * steps. Nothing is cleared between searches, so a short way costs as little in a large map. */
#include "engine/map/path.h"

#include "engine/map/solid.h"

/* 99 / 70 is the square root of 2, to within 1 part in 10,000. */
enum { STRAIGHT_COST = 70, DIAGONAL_COST = 99, BUCKETS = 256, BUCKET_WORDS = BUCKETS / 64 };
enum { GROUND_UNKNOWN, GROUND_FREE, GROUND_SOLID };

static const Square steps[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                               {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct {
  uint32_t cost;
  uint16_t search; /* the rest counts only if this is the number of the present one */
  uint8_t step;    /* by which it was reached */
  bool is_settled;
} Visit;

struct Search {
  uint16_t number;
  Visit visits[]; /* for each cell */
};

typedef struct {
  Square square;
  uint32_t next; /* in its bucket or among the spare ones, plus 1 */
} Waiting;

typedef struct {
  ARRAY(Waiting) entries;
  uint32_t spare, firsts[BUCKETS];
  uint64_t filled[BUCKET_WORDS]; /* a bit for each bucket */
  uint32_t least;                /* the bucket that was last taken from */
} Queue;

/* Squares count from the map's top left here. */
typedef struct {
  const Level *level;
  int width, height;
  uint8_t *ground;
  Visit *visits;
  uint16_t number;
  Square goal;
  uint32_t saving;          /* of a diagonal step over two straight ones; 0 if there are none */
  const TileMap *staggered; /* NULL if the cells form a plain lattice */
  Queue queue;
} Finder;

/* The cells of a staggered map form a lattice too, in which steps run along the diagonals. */
static Square
to_lattice(const TileMap *map, Square square)
{
  int ahead = map->staggers_columns ? square.column + map->area.x : square.row + map->area.y;
  int across = 2 * (map->staggers_columns ? square.row : square.column) + map_shifts(map, ahead) -
               map->staggers_even;
  return (Square){(across + ahead) / 2, (ahead - across) / 2};
}

static Square
from_lattice(const TileMap *map, Square point)
{
  int ahead = point.column + point.row;
  int across = (point.column - point.row - map_shifts(map, ahead) + map->staggers_even) / 2;
  return map->staggers_columns ? (Square){ahead - map->area.x, across}
                               : (Square){across, ahead - map->area.y};
}

static inline Square
step_from(const Finder *finder, Square at, size_t step, int direction)
{
  at = finder->staggered ? to_lattice(finder->staggered, at) : at;
  at = (Square){at.column + direction * steps[step].column, at.row + direction * steps[step].row};
  return finder->staggered ? from_lattice(finder->staggered, at) : at;
}

static inline bool
is_hexagonal(const Finder *finder)
{
  return finder->staggered && finder->staggered->orientation == MAP_HEXAGONAL;
}

static inline void
queue_add(Queue *queue, Square square, uint32_t estimate)
{
  uint32_t bucket = estimate % BUCKETS, at = queue->spare;
  if (at) {
    queue->spare = queue->entries.items[at - 1].next;
  } else {
    ARRAY_PUSH(&queue->entries, (Waiting){0});
    at = (uint32_t)queue->entries.count;
  }
  queue->entries.items[at - 1] = (Waiting){square, queue->firsts[bucket]};
  queue->firsts[bucket] = at;
  queue->filled[bucket / 64] |= UINT64_C(1) << bucket % 64;
}

/* Among equals, the newest comes first, which heads straight for the goal on open ground. */
static bool
queue_take(Queue *queue, Square *square)
{
  uint32_t bucket = queue->least;
  for (int tries = 0; !(queue->filled[bucket / 64] >> bucket % 64); tries++) {
    if (tries == BUCKET_WORDS)
      return false;
    bucket = (bucket / 64 + 1) * 64 % BUCKETS;
  }
  bucket += (uint32_t)__builtin_ctzll(queue->filled[bucket / 64] >> bucket % 64);
  uint32_t at = queue->firsts[bucket];
  Waiting *entry = &queue->entries.items[at - 1];
  *square = entry->square;
  if (!(queue->firsts[bucket] = entry->next))
    queue->filled[bucket / 64] &= ~(UINT64_C(1) << bucket % 64);
  entry->next = queue->spare;
  queue->spare = at;
  queue->least = bucket;
  return true;
}

static inline bool
is_free(const Finder *finder, int column, int row)
{
  if ((unsigned)column >= (unsigned)finder->width || (unsigned)row >= (unsigned)finder->height)
    return false;
  uint8_t *ground = &finder->ground[row * finder->width + column];
  if (*ground == GROUND_UNKNOWN) {
    const Box *area = &finder->level->map.area;
    *ground =
        solid_in_cell(finder->level, area->x + column, area->y + row) ? GROUND_SOLID : GROUND_FREE;
  }
  return *ground == GROUND_FREE;
}

static inline Visit *
visit_of(const Finder *finder, Square square)
{
  return &finder->visits[square.row * finder->width + square.column];
}

/* What the way from there would cost with nothing in it. */
static inline uint32_t
cost_to_goal(const Finder *finder, Square square)
{
  Square from = finder->staggered ? to_lattice(finder->staggered, square) : square;
  Square to = finder->staggered ? to_lattice(finder->staggered, finder->goal) : finder->goal;
  uint32_t across = (uint32_t)abs(from.column - to.column), down = (uint32_t)abs(from.row - to.row);
  if (is_hexagonal(finder))
    return (across + down + (uint32_t)abs(from.column - to.column + from.row - to.row)) / 2 *
           STRAIGHT_COST;
  return (across + down) * STRAIGHT_COST - (across < down ? across : down) * finder->saving;
}

static inline void
reach(Finder *finder, Square square, uint32_t cost, size_t step)
{
  Visit *visit = visit_of(finder, square);
  if (visit->search == finder->number && visit->cost <= cost)
    return;
  *visit = (Visit){cost, finder->number, (uint8_t)step};
  queue_add(&finder->queue, square, cost + cost_to_goal(finder, square));
}

static void
go_on_from(Finder *finder, Square at, uint32_t cost)
{
  bool is_open[4];
  for (size_t i = 0; i < 4; i++) {
    Square next = step_from(finder, at, i, 1);
    is_open[i] = is_free(finder, next.column, next.row);
    if (is_open[i])
      reach(finder, next, cost + STRAIGHT_COST, i);
  }
  /* A hexagon's two other neighbors lie along one diagonal of the lattice. */
  for (size_t i = 5; is_hexagonal(finder) && i < COUNT_OF(steps); i += 2) {
    Square next = step_from(finder, at, i, 1);
    if (is_free(finder, next.column, next.row))
      reach(finder, next, cost + STRAIGHT_COST, i);
  }
  for (size_t i = 4; finder->saving && i < COUNT_OF(steps); i++) {
    Square next = step_from(finder, at, i, 1);
    if (is_open[i % 4] && is_open[(i + 1) % 4] && is_free(finder, next.column, next.row))
      reach(finder, next, cost + DIAGONAL_COST, i);
  }
}

static bool
search_from(Finder *finder, Square at, size_t *effort)
{
  finder->queue.least = cost_to_goal(finder, at) % BUCKETS;
  reach(finder, at, 0, 0);
  while (queue_take(&finder->queue, &at)) {
    if (at.column == finder->goal.column && at.row == finder->goal.row)
      return true;
    Visit *visit = visit_of(finder, at);
    if (!visit->is_settled)
      go_on_from(finder, at, visit->cost);
    visit->is_settled = true;
    *effort += 2;
  }
  return false;
}

static void
prepare(Level *level)
{
  size_t cells = (size_t)level->map.area.width * (size_t)level->map.area.height;
  if (!level->ground)
    level->ground = NEW_MANY(uint8_t, cells);
  if (!level->search || level->search->number == UINT16_MAX) {
    free(level->search);
    level->search = memory_zeroed(1, sizeof *level->search + cells * sizeof(Visit));
  }
  level->search->number++;
}

bool
path_find(Level *level, Square from, Square to, bool diagonal, Route *route, size_t *effort)
{
  const Box *area = &level->map.area;
  CellRange all = level_all_cells(level);
  if (!cell_range_has(all, from.column, from.row) || !cell_range_has(all, to.column, to.row))
    return false;
  prepare(level);
  Square at = {to.column - area->x, to.row - area->y};
  Finder finder = {level,
                   area->width,
                   area->height,
                   level->ground,
                   level->search->visits,
                   level->search->number,
                   at,
                   .saving = diagonal && level->map.orientation != MAP_HEXAGONAL
                                 ? 2 * STRAIGHT_COST - DIAGONAL_COST
                                 : 0,
                   .staggered = map_is_staggered(&level->map) ? &level->map : NULL};
  bool is_found = is_free(&finder, at.column, at.row) &&
                  search_from(&finder, (Square){from.column - area->x, from.row - area->y}, effort);
  ARRAY_FREE(&finder.queue.entries);

  while (is_found && visit_of(&finder, at)->cost > 0) {
    ARRAY_PUSH(route, (Square){at.column + area->x, at.row + area->y});
    at = step_from(&finder, at, visit_of(&finder, at)->step, -1);
  }
  return is_found;
}
