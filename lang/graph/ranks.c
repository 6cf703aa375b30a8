/* Orders each column by where its neighbors are, swaps items while that saves crossings, and then
 * straightens the wires as far as the order allows. */
#include "lang/graph/ranks.h"

#include <math.h>

enum { SWEEPS = 12, SETTLINGS = 16, MOST_LINKS_TO_POLISH = 1500 };
#define GRAVITY 0.3

typedef enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_BOTH = 3 } Sides;

int
ranks_add_item(Ranks *ranks, Item item)
{
  while ((int)ranks->columns.count <= item.column)
    ARRAY_PUSH(&ranks->columns, (Column){0});
  Column *column = &ranks->columns.items[item.column];
  item.place = (int)column->count;
  ARRAY_PUSH(column, (int)ranks->items.count);
  ARRAY_PUSH(&ranks->items, item);
  return ARRAY_LAST(column);
}

void
ranks_add_link(Ranks *ranks, Link link)
{
  ARRAY_PUSH(&ranks->items.items[link.from].right, (int)ranks->links.count);
  ARRAY_PUSH(&ranks->items.items[link.to].left, (int)ranks->links.count);
  ARRAY_PUSH(&ranks->links, link);
}

void
ranks_free(Ranks *ranks)
{
  EACH_ITEM (Item, item, &ranks->items) {
    ARRAY_FREE(&item->left);
    ARRAY_FREE(&item->right);
  }
  EACH_ITEM (Column, column, &ranks->columns)
    ARRAY_FREE(column);
  ARRAY_FREE(&ranks->items);
  ARRAY_FREE(&ranks->links);
  ARRAY_FREE(&ranks->columns);
}

static Item *
item_at(const Ranks *ranks, const Column *column, size_t place)
{
  return &ranks->items.items[column->items[place]];
}

/* Where the item's top would lie to make its links level on average. */
static double
level_y(const Ranks *ranks, const Item *item, Sides sides)
{
  double sum = 0;
  int count = 0;
  for (size_t i = 0; sides & SIDE_LEFT && i < item->left.count; i++, count++) {
    const Link *link = &ranks->links.items[item->left.items[i]];
    sum += ranks->items.items[link->from].y + link->from_y - link->to_y;
  }
  for (size_t i = 0; sides & SIDE_RIGHT && i < item->right.count; i++, count++) {
    const Link *link = &ranks->links.items[item->right.items[i]];
    sum += ranks->items.items[link->to].y + link->to_y - link->from_y;
  }
  return count > 0 ? sum / count : item->y;
}

static void
swap(Ranks *ranks, Column *column, size_t place)
{
  int upper = column->items[place];
  column->items[place] = column->items[place + 1];
  column->items[place + 1] = upper;
  item_at(ranks, column, place)->place--;
  item_at(ranks, column, place + 1)->place++;
}

static double
middle(const Item *item)
{
  return item->y + item->height / 2;
}

/* An insertion sort, which is stable, and quick on a column that is nearly in order. */
static void
sort_by_height(Ranks *ranks, Column *column)
{
  for (size_t i = 1; i < column->count; i++)
    for (size_t k = i;
         k > 0 && middle(item_at(ranks, column, k - 1)) > middle(item_at(ranks, column, k)); k--)
      swap(ranks, column, k - 1);
}

static int
gap_between(const Item *above, const Item *below)
{
  return above->is_lane && below->is_lane ? LAYOUT_LANE_GAP : LAYOUT_ROW_GAP;
}

/* Moves the items as little as keeps them in order and apart: those that collide become one run,
 * which lies at the weighted mean of their wishes. */
static void
separate(Ranks *ranks, const Column *column, bool heeds_held)
{
  typedef struct {
    size_t end;
    double top, weight;
  } Run;
  Run *runs = NEW_MANY(Run, column->count + 1);
  double *offsets = NEW_MANY(double, column->count + 1);
  size_t count = 0;

  for (size_t i = 0; i < column->count; i++) {
    const Item *item = item_at(ranks, column, i);
    if (i > 0) {
      const Item *above = item_at(ranks, column, i - 1);
      offsets[i] = offsets[i - 1] + above->height + gap_between(above, item);
    }
    Run run = {i + 1, item->y - offsets[i], heeds_held && item->is_held ? 1e4 : 1};
    while (count > 0 && runs[count - 1].top > run.top) {
      Run before = runs[--count];
      run.top = (run.top * run.weight + before.top * before.weight) / (run.weight + before.weight);
      run.weight += before.weight;
    }
    runs[count++] = run;
  }
  for (size_t r = 0, i = 0; r < count; r++)
    for (; i < runs[r].end; i++)
      item_at(ranks, column, i)->y = runs[r].top + offsets[i];
  free(offsets);
  free(runs);
}

/* One pass over the columns, from the side that the items look to. */
static void
sweep(Ranks *ranks, Sides sides, bool heeds_held)
{
  size_t count = ranks->columns.count;
  for (size_t c = 0; c < count; c++) {
    Column *column = &ranks->columns.items[sides == SIDE_LEFT ? c : count - 1 - c];
    for (size_t i = 0; i < column->count; i++) {
      Item *item = item_at(ranks, column, i);
      bool has_links = (sides == SIDE_LEFT ? item->left.count : item->right.count) > 0;
      item->y = heeds_held && item->is_held ? item->held_y
                                            : level_y(ranks, item, has_links ? sides : SIDE_BOTH);
    }
    sort_by_height(ranks, column);
    separate(ranks, column, heeds_held);
  }
}

static int
compare_ends(const Ranks *ranks, int a, double a_y, int b, double b_y)
{
  if (a != b)
    return ranks->items.items[a].place < ranks->items.items[b].place ? -1 : 1;
  return (a_y > b_y) - (a_y < b_y);
}

static size_t
crossings_among(const Ranks *ranks, const int *first, size_t first_count, const int *second,
                size_t second_count)
{
  size_t crossings = 0;
  for (size_t i = 0; i < first_count; i++) {
    for (size_t k = 0; k < second_count; k++) {
      const Link *a = &ranks->links.items[first[i]], *b = &ranks->links.items[second[k]];
      crossings += compare_ends(ranks, a->from, a->from_y, b->from, b->from_y) *
                       compare_ends(ranks, a->to, a->to_y, b->to, b->to_y) <
                   0;
    }
  }
  return crossings;
}

static size_t
crossings_between(const Ranks *ranks, const Item *a, const Item *b, Sides sides)
{
  size_t crossings =
      crossings_among(ranks, a->right.items, a->right.count, b->right.items, b->right.count);
  if (sides & SIDE_LEFT)
    crossings += crossings_among(ranks, a->left.items, a->left.count, b->left.items, b->left.count);
  return crossings;
}

static size_t
count_crossings(const Ranks *ranks)
{
  size_t twice = 0;
  EACH_ITEM (Column, column, &ranks->columns)
    for (size_t i = 0; i < column->count; i++)
      for (size_t k = 0; k < column->count; k++)
        twice += crossings_between(ranks, item_at(ranks, column, i), item_at(ranks, column, k),
                                   SIDE_RIGHT);
  return twice / 2;
}

static void
swap_neighbors(Ranks *ranks, bool heeds_held)
{
  for (bool has_gained = true; has_gained;) {
    has_gained = false;
    EACH_ITEM (Column, column, &ranks->columns) {
      for (size_t i = 0; i + 1 < column->count; i++) {
        const Item *a = item_at(ranks, column, i), *b = item_at(ranks, column, i + 1);
        if (heeds_held && (a->is_held || b->is_held))
          continue;
        size_t before = crossings_between(ranks, a, b, SIDE_BOTH);
        swap(ranks, column, i);
        if (crossings_between(ranks, a, b, SIDE_BOTH) < before)
          has_gained = true;
        else
          swap(ranks, column, i);
      }
    }
  }
}

static double
middle_of_neighbors(const Ranks *ranks, const Item *item)
{
  double sum = 0;
  EACH_ITEM (int, link, &item->left)
    sum += middle(&ranks->items.items[ranks->links.items[*link].from]);
  EACH_ITEM (int, link, &item->right)
    sum += middle(&ranks->items.items[ranks->links.items[*link].to]);
  size_t count = item->left.count + item->right.count;
  return count ? sum / (double)count : middle(item);
}

/* Outputs are near a node's top and inputs near its foot, so level wires would make a staircase.
 * Nodes are therefore drawn level with their neighbors, and toward one line; only lanes go by their
 * wires. */
static void
settle(Ranks *ranks, bool heeds_held)
{
  double axis = 0, count = 0;
  EACH_ITEM (Item, item, &ranks->items) {
    axis += heeds_held && item->is_held ? middle(item) : 0;
    count += item->is_held;
  }
  axis /= fmax(count, 1);

  for (int i = 0; i < SETTLINGS; i++) {
    EACH_ITEM (Column, column, &ranks->columns) {
      for (size_t k = 0; k < column->count; k++) {
        Item *item = item_at(ranks, column, k);
        if (heeds_held && item->is_held)
          item->y = item->held_y;
        else if (item->is_lane)
          item->y = level_y(ranks, item, SIDE_BOTH);
        else
          item->y =
              middle_of_neighbors(ranks, item) * (1 - GRAVITY) + axis * GRAVITY - item->height / 2;
      }
      separate(ranks, column, heeds_held);
    }
  }
}

static Item *
next_lane(const Ranks *ranks, const Item *lane)
{
  EACH_ITEM (int, link, &lane->right)
    if (ranks->items.items[ranks->links.items[*link].to].is_lane)
      return &ranks->items.items[ranks->links.items[*link].to];
  return NULL;
}

/* Puts as many lanes from `first` on at one height as have room there, and gives the one after. */
static Item *
level_lanes(Ranks *ranks, Item *first)
{
  double top = -INFINITY, bottom = INFINITY;
  Item *end = first;
  for (; end; end = next_lane(ranks, end)) {
    const Column *column = &ranks->columns.items[end->column];
    const Item *above = end->place > 0 ? item_at(ranks, column, end->place - 1) : NULL;
    const Item *below =
        end->place + 1 < (int)column->count ? item_at(ranks, column, end->place + 1) : NULL;
    double least = above ? above->y + above->height + gap_between(above, end) : -INFINITY;
    double most = below ? below->y - gap_between(end, below) : INFINITY;
    if (end != first && (least > bottom || most < top))
      break;
    top = fmax(top, least);
    bottom = fmin(bottom, most);
  }
  double y = fmin(fmax(level_y(ranks, first, SIDE_LEFT), top), bottom);
  for (Item *lane = first; lane != end; lane = next_lane(ranks, lane))
    lane->y = y;
  return end;
}

/* A lane may have to make room before its neighbor can run straight, so this is done in rounds. */
static void
straighten(Ranks *ranks)
{
  for (int round = 0; round < 4; round++) {
    EACH_ITEM (Item, item, &ranks->items) {
      bool starts_run = item->is_lane &&
                        !ranks->items.items[ranks->links.items[item->left.items[0]].from].is_lane;
      for (Item *lane = starts_run ? item : NULL; lane;)
        lane = level_lanes(ranks, lane);
    }
  }
}

static size_t
arrange(Ranks *ranks, bool heeds_held)
{
  /* Counting is quadratic, and a graph this large is past being read as a whole. */
  if (ranks->links.count > MOST_LINKS_TO_POLISH) {
    sweep(ranks, SIDE_RIGHT, heeds_held);
    return 0;
  }

  size_t fewest = SIZE_MAX, count = ranks->items.count;
  Item *best = NEW_MANY(Item, count);
  for (int i = 0; i < SWEEPS && fewest > 0; i++) {
    sweep(ranks, i % 2 ? SIDE_LEFT : SIDE_RIGHT, heeds_held);
    swap_neighbors(ranks, heeds_held);
    size_t crossings = count_crossings(ranks);
    for (size_t k = 0; k < count && crossings < fewest; k++)
      best[k] = ranks->items.items[k];
    fewest = crossings < fewest ? crossings : fewest;
  }
  for (size_t k = 0; k < count; k++) {
    ranks->items.items[k] = best[k];
    ranks->columns.items[best[k].column].items[best[k].place] = (int)k;
  }
  free(best);

  settle(ranks, heeds_held);
  straighten(ranks);
  return fewest;
}

size_t
ranks_arrange_freely(Ranks *ranks)
{
  EACH_ITEM (Item, item, &ranks->items)
    item->y = 0;
  EACH_ITEM (Column, column, &ranks->columns)
    separate(ranks, column, false);
  return arrange(ranks, false);
}

size_t
ranks_arrange_around_held(Ranks *ranks)
{
  EACH_ITEM (Item, item, &ranks->items)
    if (item->is_held)
      item->y = item->held_y;
  return arrange(ranks, true);
}
