/* The heart of the layout: items in columns, joined by links from each column to the next. An item
 * is a node, or the lane through which wires pass a column. */
#pragma once

#include "lang/graph/layout.h"

typedef struct {
  int from, to;        /* items */
  double from_y, to_y; /* below their tops */
} Link;

typedef struct {
  int column;
  bool is_lane;
  bool is_held; /* it wants to stay at `held_y` */
  double y, height, held_y;
  ARRAY(int) left, right; /* its links */
  int place;              /* in its column, from the top */
} Item;

typedef ARRAY(int) Column;

typedef struct {
  ARRAY(Item) items;
  ARRAY(Link) links;
  ARRAY(Column) columns;
} Ranks;

int ranks_add_item(Ranks *ranks, Item item);
void ranks_add_link(Ranks *ranks, Link link);

/* Each of these sets every item's `y`, and gives the number of crossings. The first pays no heed to
 * what is held. */
size_t ranks_arrange_freely(Ranks *ranks);
size_t ranks_arrange_around_held(Ranks *ranks);

void ranks_free(Ranks *ranks);
