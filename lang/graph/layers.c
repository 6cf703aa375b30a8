/* Orders each column by where its neighbors are, swaps items while that saves crossings, and then
 * straightens the wires as far as the order allows. */
#include "lang/graph/layers.h"

#include <math.h>

enum { SWEEPS = 12, SETTLINGS = 16, MOST_LINKS_TO_POLISH = 1500 };
typedef enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_BOTH = 3 } Sides;

int
layers_add_item(Layers *layers, Item item)
{
  while ((int)layers->columns.count <= item.column)
    ARRAY_PUSH(&layers->columns, (Column){0});
  Column *column = &layers->columns.items[item.column];
  item.place = (int)column->count;
  ARRAY_PUSH(column, (int)layers->items.count);
  ARRAY_PUSH(&layers->items, item);
  return ARRAY_LAST(column);
}

void
layers_add_link(Layers *layers, Link link)
{
  ARRAY_PUSH(&layers->items.items[link.from].right, (int)layers->links.count);
  ARRAY_PUSH(&layers->items.items[link.to].left, (int)layers->links.count);
  ARRAY_PUSH(&layers->links, link);
}

void
layers_free(Layers *layers)
{
  EACH_ITEM (Item, item, &layers->items) {
    ARRAY_FREE(&item->left);
    ARRAY_FREE(&item->right);
  }
  EACH_ITEM (Column, column, &layers->columns)
    ARRAY_FREE(column);
  ARRAY_FREE(&layers->items);
  ARRAY_FREE(&layers->links);
  ARRAY_FREE(&layers->columns);
}

static Item *
item_at(const Layers *layers, const Column *column, size_t place)
{
  return &layers->items.items[column->items[place]];
}

/* Where the item's top would lie to make its links level on average. */
static double
level_y(const Layers *layers, const Item *item, Sides sides)
{
  double sum = 0, count = 0;
  for (size_t i = 0; sides & SIDE_LEFT && i < item->left.count; i++, count++) {
    const Link *link = &layers->links.items[item->left.items[i]];
    sum += layers->items.items[link->from].y + link->from_y - link->to_y;
  }
  for (size_t i = 0; sides & SIDE_RIGHT && i < item->right.count; i++, count++) {
    const Link *link = &layers->links.items[item->right.items[i]];
    sum += layers->items.items[link->to].y + link->to_y - link->from_y;
  }
  return count > 0 ? sum / count : item->y;
}

static void
swap(Layers *layers, Column *column, size_t place)
{
  int upper = column->items[place];
  column->items[place] = column->items[place + 1];
  column->items[place + 1] = upper;
  item_at(layers, column, place)->place--;
  item_at(layers, column, place + 1)->place++;
}

static double
middle(const Item *item)
{
  return item->y + item->height / 2;
}

/* An insertion sort, which is stable, and quick on a column that is nearly in order. */
static void
sort_by_height(Layers *layers, Column *column)
{
  for (size_t i = 1; i < column->count; i++)
    for (size_t k = i;
         k > 0 && middle(item_at(layers, column, k - 1)) > middle(item_at(layers, column, k)); k--)
      swap(layers, column, k - 1);
}

/* Moves the items as little as keeps them in order and apart: those that collide become one run,
 * which lies at the weighted mean of their wishes. */
static void
separate(Layers *layers, const Column *column, bool heeds_held)
{
  typedef struct {
    size_t end;
    double top, weight;
  } Run;
  Run *runs = NEW_MANY(Run, column->count + 1);
  double *offsets = NEW_MANY(double, column->count + 1);
  size_t count = 0;

  for (size_t i = 0; i < column->count; i++) {
    const Item *item = item_at(layers, column, i);
    if (i > 0) {
      const Item *above = item_at(layers, column, i - 1);
      int gap = above->is_lane && item->is_lane ? LAYOUT_LANE_GAP : LAYOUT_ROW_GAP;
      offsets[i] = offsets[i - 1] + above->height + gap;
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
      item_at(layers, column, i)->y = runs[r].top + offsets[i];
  free(offsets);
  free(runs);
}

/* One pass over the columns, from the side that the items look to. */
static void
sweep(Layers *layers, Sides sides, bool reorders, bool heeds_held)
{
  size_t count = layers->columns.count;
  for (size_t c = 0; c < count; c++) {
    Column *column = &layers->columns.items[sides == SIDE_LEFT ? c : count - 1 - c];
    for (size_t i = 0; i < column->count; i++) {
      Item *item = item_at(layers, column, i);
      bool has_links = (sides == SIDE_LEFT ? item->left.count : item->right.count) > 0;
      item->y = heeds_held && item->is_held ? item->held_y
                                            : level_y(layers, item, has_links ? sides : SIDE_BOTH);
    }
    if (reorders)
      sort_by_height(layers, column);
    separate(layers, column, heeds_held);
  }
}

static int
compare_ends(const Layers *layers, int a, double a_y, int b, double b_y)
{
  if (a != b)
    return layers->items.items[a].place < layers->items.items[b].place ? -1 : 1;
  return (a_y > b_y) - (a_y < b_y);
}

static size_t
crossings_among(const Layers *layers, const int *first, size_t first_count, const int *second,
                size_t second_count)
{
  size_t crossings = 0;
  for (size_t i = 0; i < first_count; i++) {
    for (size_t k = 0; k < second_count; k++) {
      const Link *a = &layers->links.items[first[i]], *b = &layers->links.items[second[k]];
      crossings += compare_ends(layers, a->from, a->from_y, b->from, b->from_y) *
                       compare_ends(layers, a->to, a->to_y, b->to, b->to_y) <
                   0;
    }
  }
  return crossings;
}

static size_t
crossings_between(const Layers *layers, const Item *a, const Item *b, Sides sides)
{
  size_t crossings =
      crossings_among(layers, a->right.items, a->right.count, b->right.items, b->right.count);
  if (sides & SIDE_LEFT)
    crossings +=
        crossings_among(layers, a->left.items, a->left.count, b->left.items, b->left.count);
  return crossings;
}

static size_t
count_crossings(const Layers *layers)
{
  size_t twice = 0;
  EACH_ITEM (Column, column, &layers->columns)
    for (size_t i = 0; i < column->count; i++)
      for (size_t k = 0; k < column->count; k++)
        twice += crossings_between(layers, item_at(layers, column, i), item_at(layers, column, k),
                                   SIDE_RIGHT);
  return twice / 2;
}

static void
swap_neighbors(Layers *layers, bool heeds_held)
{
  for (bool has_gained = true; has_gained;) {
    has_gained = false;
    EACH_ITEM (Column, column, &layers->columns) {
      for (size_t i = 0; i + 1 < column->count; i++) {
        const Item *a = item_at(layers, column, i), *b = item_at(layers, column, i + 1);
        if (heeds_held && (a->is_held || b->is_held))
          continue;
        size_t before = crossings_between(layers, a, b, SIDE_BOTH);
        swap(layers, column, i);
        if (crossings_between(layers, a, b, SIDE_BOTH) < before)
          has_gained = true;
        else
          swap(layers, column, i);
      }
    }
  }
}

static size_t
arrange(Layers *layers, bool heeds_held)
{
  /* Counting is quadratic, and a graph this large is past being read as a whole. */
  if (layers->links.count > MOST_LINKS_TO_POLISH) {
    sweep(layers, SIDE_RIGHT, true, heeds_held);
    return 0;
  }

  size_t fewest = SIZE_MAX, count = layers->items.count;
  Item *best = NEW_MANY(Item, count);
  for (int i = 0; i < SWEEPS && fewest > 0; i++) {
    sweep(layers, i % 2 ? SIDE_LEFT : SIDE_RIGHT, true, heeds_held);
    swap_neighbors(layers, heeds_held);
    size_t crossings = count_crossings(layers);
    for (size_t k = 0; k < count && crossings < fewest; k++)
      best[k] = layers->items.items[k];
    fewest = crossings < fewest ? crossings : fewest;
  }
  for (size_t k = 0; k < count; k++) {
    layers->items.items[k] = best[k];
    layers->columns.items[best[k].column].items[best[k].place] = (int)k;
  }
  free(best);

  for (int i = 0; i < SETTLINGS; i++)
    sweep(layers, SIDE_BOTH, false, heeds_held);
  return fewest;
}

size_t
layers_arrange_freely(Layers *layers)
{
  EACH_ITEM (Item, item, &layers->items)
    item->y = 0;
  EACH_ITEM (Column, column, &layers->columns)
    separate(layers, column, false);
  return arrange(layers, false);
}

size_t
layers_arrange_around_held(Layers *layers)
{
  EACH_ITEM (Item, item, &layers->items)
    if (item->is_held)
      item->y = item->held_y;
  return arrange(layers, true);
}
