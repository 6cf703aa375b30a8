/* Each step is swept exactly along one axis and then the other, so nothing is ever jumped over.
 * Short steps only keep a slanting move near its straight line. Near a slope the box walks a pixel
 * at a time: up, along and down again. */
#include "engine/collide/slide.h"

#include <math.h>

/* A longer sideways step than LONGEST_WALK takes slopes for walls. */
enum { MOST_STEPS = 1024, STEPS_A_CELL = 4, LONGEST_WALK = 4096 };

#define FOOTING 0.01 /* how near its feet must be to the ground for a box to stand on it */
#define LEDGE 0.5    /* what is forgiven where shapes that were drawn by hand meet */

/* A move along one axis. */
typedef struct {
  Bounds box;
  bool is_vertical, drops;
  double way;      /* 1 or -1 */
  double distance; /* along `way`; shrinks to what is free */

  bool is_blocked;
  double slope;          /* of the flattest surface that blocks it */
  bool is_too_steep;     /* to walk on */
  const Sprite *carrier; /* of those that block it, the one with the lowest number */
  double steepest;       /* the most of any block nearby */
} Sweep;

/* Where a block is first met. `slope` is 0 unless it is a corner of the box that meets an edge. */
typedef struct {
  double place, slope;
  bool is_at_end; /* that corner is a bottom one, or for a vertical sweep a right one */
} Contact;

/* Along the sweep, and across it. */
static Point
as_swept(const Sweep *sweep, double x, double y)
{
  return sweep->is_vertical ? (Point){y * sweep->way, x} : (Point){x * sweep->way, y};
}

static void
consider(Contact *first, Contact other)
{
  bool is_tie = fabs(other.place - first->place) <= TOUCHING * TOUCHING;
  if (is_tie ? other.slope > first->slope : other.place < first->place)
    *first = other;
}

/* With the part of the block that lies from `low` to `high` across the sweep. */
static Contact
find_contact(const Sweep *sweep, const Block *block, double low, double high)
{
  Contact first = {INFINITY};
  for (const Point *from = block->corners + block->count - 1, *to = block->corners;
       to < block->corners + block->count; from = to++) {
    Point one = as_swept(sweep, from->x, from->y), other = as_swept(sweep, to->x, to->y);
    Point a = one.y < other.y ? one : other, b = one.y < other.y ? other : one;
    if (b.y < low || a.y > high)
      continue;
    double rate = a.y < b.y ? (b.x - a.x) / (b.y - a.y) : 0;
    double slope = b.y > low + TOUCHING && a.y < high - TOUCHING ? fabs(rate) : 0;
    consider(&first, (Contact){a.x + rate * fmax(low - a.y, 0), a.y < low + TOUCHING ? slope : 0});
    consider(&first,
             (Contact){b.x - rate * fmax(b.y - high, 0), b.y > high - TOUCHING ? slope : 0, true});
  }
  return first;
}

/* A platform stops what falls on it, and what walks into the upper side of its slope. */
static bool
is_passed(const Sweep *sweep, const Block *block, Contact contact)
{
  bool is_from_above = sweep->is_vertical ? sweep->way > 0 : contact.slope > 0 && contact.is_at_end;
  return block->is_platform && (sweep->drops || !is_from_above);
}

static void
meet_block(void *context, const Block *block, const Sprite *sprite)
{
  Sweep *sweep = context;
  sweep->steepest = fmax(sweep->steepest, block->steepest);
  Point own[] = {as_swept(sweep, sweep->box.left, sweep->box.top),
                 as_swept(sweep, sweep->box.right, sweep->box.bottom)};
  Point its[] = {as_swept(sweep, block->bounds.left, block->bounds.top),
                 as_swept(sweep, block->bounds.right, block->bounds.bottom)};
  if (!(own[0].y < its[1].y - TOUCHING && own[1].y > its[0].y + TOUCHING))
    return;
  Contact contact = block->steepest ? find_contact(sweep, block, own[0].y, own[1].y)
                                    : (Contact){fmin(its[0].x, its[1].x)};
  double gap = contact.place - fmax(own[0].x, own[1].x);
  if (!(gap > -TOUCHING && gap < sweep->distance + TOUCHING * sweep->is_blocked) ||
      is_passed(sweep, block, contact))
    return;

  bool is_nearer = !sweep->is_blocked || gap < sweep->distance - TOUCHING;
  if (is_nearer || contact.slope < sweep->slope) {
    sweep->slope = contact.slope;
    sweep->is_too_steep = contact.slope > block->steepest + TOUCHING;
  }
  if (is_nearer || (sprite && (!sweep->carrier || sprite->number < sweep->carrier->number)))
    sweep->carrier = sprite;
  sweep->distance = fmin(sweep->distance, gap);
  sweep->is_blocked = true;
}

typedef struct {
  const Solids *solids;
  Bounds start;
  bool drops, clings; /* it follows the ground downhill unless it is on its way up */
  double climbed;     /* the part of moved.y that slopes have added */
  Slide slide;
} Mover;

/* From where the mover would be after going `further`. It looks a pixel around, for slopes. */
static Sweep
sweep_from(Mover *mover, Point further, bool is_vertical, double distance)
{
  Point moved = {mover->slide.moved.x + further.x, mover->slide.moved.y + further.y};
  Sweep sweep = {bounds_moved(mover->start, moved), is_vertical, mover->drops,
                 distance > 0 ? 1 : -1, fabs(distance)};
  Bounds path = bounds_join(sweep.box, bounds_moved(sweep.box, is_vertical ? (Point){0, distance}
                                                                           : (Point){distance, 0}));
  path.top -= is_vertical ? TOUCHING : 1;
  path.bottom += is_vertical ? TOUCHING : 1;
  mover->slide.effort += solids_search(mover->solids, path, meet_block, &sweep);
  sweep.distance *= sweep.way;
  return sweep;
}

static void
climb(Mover *mover, double down)
{
  mover->slide.moved.y += down;
  mover->climbed += down;
}

/* Tries the blocked step again, `aside` lower or higher. Gives whether that got further. */
static bool
go_round(Mover *mover, double step, double aside, Sweep *ahead)
{
  double away = sweep_from(mover, (Point){0}, true, aside).distance;
  Sweep along = sweep_from(mover, (Point){0, away}, false, step);
  if (away * aside <= 0 ||
      !(fabs(along.distance) > fabs(ahead->distance) + TOUCHING || !along.is_blocked))
    return false;
  Sweep back = sweep_from(mover, (Point){along.distance, away}, true, -away);
  if (back.is_too_steep || (aside > 0 && back.slope == 0))
    return false;
  climb(mover, away + back.distance);
  *ahead = along;
  return true;
}

/* Gives whether the step, of a pixel at most, was made in full. */
static bool
walk(Mover *mover, double step, double steepest)
{
  double reach = fabs(step) * steepest + LEDGE;
  Sweep ground = mover->clings ? sweep_from(mover, (Point){0}, true, FOOTING) : (Sweep){0};
  Sweep ahead = sweep_from(mover, (Point){0}, false, step);
  if (ahead.is_blocked && !go_round(mover, step, -reach, &ahead))
    go_round(mover, step, reach, &ahead);
  mover->slide.moved.x += ahead.distance;

  Sweep below = ground.is_blocked ? sweep_from(mover, (Point){0}, true, reach) : (Sweep){0};
  if (below.is_blocked && !below.is_too_steep && (ground.slope > 0 || below.slope > 0))
    climb(mover, below.distance);
  return !ahead.is_blocked;
}

/* These go on towards `goal`, which is counted from where the box began. */

static void
go_sideways(Mover *mover, double goal)
{
  Slide *slide = &mover->slide;
  double distance = goal - slide->moved.x;
  if (slide->is_blocked_x || distance == 0)
    return;
  Sweep sweep = sweep_from(mover, (Point){0}, false, distance);
  if (sweep.steepest > 0 && fabs(distance) <= LONGEST_WALK) {
    int steps = (int)ceil(fabs(distance));
    for (int i = 0; i < steps && !slide->is_blocked_x; i++)
      slide->is_blocked_x = !walk(mover, distance / steps, sweep.steepest);
  } else {
    slide->moved.x += sweep.distance;
    slide->is_blocked_x = sweep.is_blocked;
  }
  if (!slide->is_blocked_x)
    slide->moved.x = goal;
}

static void
go_vertically(Mover *mover, double goal)
{
  Slide *slide = &mover->slide;
  goal += mover->climbed;
  if (slide->is_blocked_y || goal == slide->moved.y)
    return;
  Sweep sweep = sweep_from(mover, (Point){0}, true, goal - slide->moved.y);
  slide->moved.y = sweep.is_blocked ? slide->moved.y + sweep.distance : goal;
  slide->is_blocked_y = sweep.is_blocked;
}

Slide
slide_box(const Solids *solids, Bounds box, Point movement, bool drops)
{
  Mover mover = {solids, box, drops, .clings = movement.y >= 0};
  Point cell = solids_cell_size(solids);
  double cells = fmin(fabs(movement.x) / cell.x, fabs(movement.y) / cell.y);
  int steps = whole_within(cells * STEPS_A_CELL + 1, 1, MOST_STEPS);
  for (int step = 1; step <= steps; step++) {
    double share = (double)step / steps;
    go_sideways(&mover, movement.x * share);
    if (movement.y != 0)
      go_vertically(&mover, movement.y * share);
  }
  return mover.slide;
}

bool
box_stands(const Solids *solids, Bounds box, const Sprite **carrier)
{
  Sweep sweep = sweep_from(&(Mover){solids, box}, (Point){0}, true, FOOTING);
  *carrier = sweep.carrier;
  return sweep.is_blocked;
}
