#include "engine/collide/motion.h"

#include <math.h>

#include "engine/assets.h"
#include "engine/collide/grid.h"
#include "engine/collide/slide.h"
#include "engine/world/shapes.h"

/* A move spreads to all that stands on the sprite or lies in its way. Without these, sprites that
 * push each other in a ring would go on for ever. */
enum { MOST_PROPAGATED_MOVES = 4096, DEEPEST_STACK = 256 };

typedef struct {
  Engine *engine;
  int moves_left, depth;
} Propagation;

static bool
is_stopped_by(const Sprite *sprite, const Name *group)
{
  if (sprite->extras)
    EACH_ITEM (const Name *, name, &sprite->extras->solids)
      if (*name == group)
        return true;
  return false;
}

typedef struct {
  const Sprites *sprites;
  const Sprite *solid;
  Slots slots;
} Neighbors;

static bool
add_neighbor(void *context, const Sprite *sprite)
{
  Neighbors *near = context;
  if (sprite != near->solid && is_stopped_by(sprite, near->solid->group))
    ARRAY_PUSH(&near->slots, (uint32_t)(sprite - near->sprites->slots.items));
  return true;
}

static void propagate(Propagation *propagation, const Sprite *solid, Point by);

/* How far `solid`, which has just moved `by`, moves the other. */
static Point
push_of(Engine *engine, const Sprite *solid, Point by, const Sprite *other, Bounds box)
{
  /* Seen from the solid, the other was at `was`, and has come the opposite way. */
  Solids alone = {engine, .only = solid};
  Bounds was = bounds_moved(box, by);
  const Sprite *carrier;
  if (sprite_rides_on(other, solid) && box_stands(&alone, was, &carrier))
    return by;
  Shape own = sprite_shape(engine, solid), its = shape_of_box(box);
  if (!shapes_touch(&own, &its, &(size_t){0}))
    return (Point){0};
  Point came = slide_box(&alone, was, (Point){-by.x, -by.y}, false).moved;
  return (Point){by.x + came.x, by.y + came.y};
}

static void
move_other(Propagation *propagation, const Sprite *solid, Point by, Sprite *other)
{
  Engine *engine = propagation->engine;
  Bounds box = sprite_shape(engine, other).bounds;
  Point push = push_of(engine, solid, by, other, box);
  if (push.x == 0 && push.y == 0)
    return;
  Solids solids = {engine, other->extras->solids.items, other->extras->solids.count, other, solid};
  Point moved = slide_box(&solids, box, push, false).moved;
  other->x += moved.x;
  other->y += moved.y;
  sprites_note_change(sprites_of(engine), other);
  propagate(propagation, other, moved);
}

static void
propagate(Propagation *propagation, const Sprite *solid, Point by)
{
  Sprites *sprites = sprites_of(propagation->engine);
  if (!solid->visible || !sprites_may_be_solid(sprites, solid->group) || (by.x == 0 && by.y == 0) ||
      !isfinite(by.x + by.y) || propagation->depth == DEEPEST_STACK ||
      propagation->moves_left-- <= 0)
    return;
  Bounds now = sprite_shape(propagation->engine, solid).bounds;
  Neighbors near = {sprites, solid};
  grid_search(propagation->engine, bounds_join(now, bounds_moved(now, (Point){-by.x, -by.y - 1})),
              (Group){.is_all = true}, add_neighbor, &near);
  sprites_sort(sprites, &near.slots);
  propagation->depth++;
  EACH_ITEM (const uint32_t, slot, &near.slots)
    move_other(propagation, solid, by, &sprites->slots.items[*slot]);
  propagation->depth--;
  ARRAY_FREE(&near.slots);
}

void
motion_follow(Engine *engine, Sprite *sprite, Point before)
{
  propagate(&(Propagation){engine, MOST_PROPAGATED_MOVES}, sprite,
            (Point){sprite->x - before.x, sprite->y - before.y});
}

typedef struct {
  const Name *names[LIMIT_SOLIDS];
  size_t count;
  bool has_groups;
} Named;

/* A group may be empty in this level, so in a list any name will do. Alone, it must have been in
 * use. */
static bool
solids_argument(NativeCall *call, size_t index, Named *named)
{
  Engine *engine = engine_of(call);
  Value given = call->arguments[index];
  Problem problem;
  named->count = listed_count(given);
  named->has_groups = false;
  if (named->count > LIMIT_SOLIDS)
    return native_fail_argument(call, index,
                                _("at most %d maps and groups are solid at once. Join some groups"),
                                LIMIT_SOLIDS);
  for (size_t i = 0; i < named->count; i++) {
    Value item = listed_item(given, i);
    if (item.kind != KINDS_STRING)
      return native_fail_argument(
          call, index,
          _("a list of solids holds the names of maps and groups, as in [\"level\", \"lifts\"]"));
    const char *text = string_text(call->vm, item.string);
    bool is_map = levels_find(engine, text, NULL);
    bool is_group = !is_map && (given.kind == KINDS_LIST || group_argument(call, index).name);
    if ((!is_map && !is_group && !levels_find(engine, text, &problem)) ||
        !(named->names[i] = assets_new_name(assets_of(engine), text, &problem)))
      return native_fail_argument(call, index, "%s", problem.message);
    named->has_groups |= is_group;
  }
  return true;
}

/* Keeps what the sprite needs for being moved by others. */
static void
remember(const Solids *solids, Sprite *sprite, bool has_groups)
{
  if (!has_groups && !sprite->extras)
    return;
  Extras *extras = extras_need(&sprite->extras);
  const Sprite *carrier = NULL;
  extras->solids.count = 0;
  for (size_t i = 0; has_groups && i < solids->count; i++) {
    ARRAY_PUSH(&extras->solids, solids->names[i]);
    sprites_note_solid(sprites_of(solids->engine), solids->names[i]);
  }
  if (has_groups)
    box_stands(solids, sprite_shape(solids->engine, sprite).bounds, &carrier);
  extras->carrier = carrier ? carrier->number + 1 : 0;
}

bool
motion_slide(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Sprite *sprite = sprite_argument(call, 0);
  Named named;
  if (!sprite || !solids_argument(call, 2, &named))
    return false;
  Point movement = point_of(call->arguments[1]), before = {sprite->x, sprite->y};
  if (!isfinite(movement.x) || !isfinite(movement.y))
    return native_fail_argument(call, 1, _("the movement is endless, or not a number"));

  Solids solids = {engine, named.names, named.count, sprite};
  Slide slid = slide_box(&solids, sprite_shape(engine, sprite).bounds, movement,
                         native_number_or(call, 3, 0) != 0);
  sprite->x += slid.moved.x;
  sprite->y += slid.moved.y;
  sprite_note_set(call, sprite);
  motion_follow(engine, sprite, before);
  remember(&solids, sprite, named.has_groups);
  native_charge(call, slid.effort);
  return native_give(
      call, value_pair(slid.is_blocked_x ? 0 : movement.x, slid.is_blocked_y ? 0 : movement.y));
}

bool
motion_on_ground(NativeCall *call)
{
  Engine *engine = engine_of(call);
  const Sprite *sprite = sprite_argument(call, 0), *carrier;
  Named named;
  return sprite && solids_argument(call, 1, &named) &&
         native_give_number(call, box_stands(&(Solids){engine, named.names, named.count, sprite},
                                             sprite_shape(engine, sprite).bounds, &carrier));
}
