#include "engine/collide/queries.h"

#include <math.h>

#include "engine/collide/grid.h"
#include "engine/world/shapes.h"

typedef struct {
  Shape shape;
  bool is_point; /* the shape's middle */
  const Sprite *asker;
  Group group;
} Query;

typedef ARRAY(const Sprite *) Hits;

typedef struct {
  const Engine *engine;
  const Query *query;
  size_t most, effort;
  Hits *hits;
} Finding;

static bool
try_sprite(void *context, const Sprite *sprite)
{
  Finding *finding = context;
  const Query *query = finding->query;
  if (sprite == query->asker)
    return true;
  Shape shape = sprite_shape(finding->engine, sprite);
  finding->effort += 5;
  if (query->is_point ? shape_holds(&shape, query->shape.x, query->shape.y)
                      : shapes_touch(&query->shape, &shape, &finding->effort))
    ARRAY_PUSH(finding->hits, sprite);
  return finding->hits->count < finding->most;
}

static void
find_hits(NativeCall *call, const Query *query, size_t most, Hits *hits)
{
  if (query->asker && !query->asker->visible)
    return;
  Finding finding = {engine_of(call), query, most, .hits = hits};
  size_t effort =
      grid_search(engine_of(call), query->shape.bounds, query->group, try_sprite, &finding);
  native_charge(call, effort + finding.effort);
}

static int
compare_front_first(const void *a, const void *b)
{
  const Sprite *first = *(const Sprite *const *)a, *second = *(const Sprite *const *)b;
  if (first->layer != second->layer)
    return second->layer - first->layer;
  return sprite_is_behind(first, second) - sprite_is_behind(second, first);
}

static bool
give_hits(NativeCall *call, const Query *query)
{
  Hits hits = {0};
  find_hits(call, query, SIZE_MAX, &hits);
  if (hits.count > 1)
    qsort(hits.items, hits.count, sizeof *hits.items, compare_front_first);

  bool is_fine = native_give(call, value_list(call->vm));
  for (size_t i = 0; is_fine && i < hits.count; i++)
    is_fine = list_push(call->vm, call->result.list, value_number((double)hits.items[i]->number));
  ARRAY_FREE(&hits);
  return is_fine;
}

static bool
collides(NativeCall *call)
{
  const Engine *engine = engine_of(call);
  const Sprite *sprite = sprite_argument(call, 0);
  if (!sprite)
    return false;
  Shape shape = sprite_shape(engine, sprite);

  if (call->arguments[1].kind == KINDS_STRING) {
    Hits hits = {0};
    find_hits(call, &(Query){shape, .asker = sprite, .group = group_argument(call, 1)}, 1, &hits);
    free(hits.items);
    return native_give_number(call, (double)hits.count);
  }

  const Sprite *other = sprite_argument(call, 1);
  if (!other)
    return false;
  size_t effort = 10;
  Shape others = sprite_shape(engine, other);
  bool touch = sprite != other && sprite->visible && other->visible &&
               shapes_touch(&shape, &others, &effort);
  native_charge(call, effort);
  return native_give_number(call, touch);
}

static bool
sprite_hits(NativeCall *call)
{
  const Sprite *sprite = sprite_argument(call, 0);
  return sprite && give_hits(call, &(Query){sprite_shape(engine_of(call), sprite), .asker = sprite,
                                            .group = group_argument(call, 1)});
}

static bool
sprites_at(NativeCall *call)
{
  const double *at = call->arguments[0].pair;
  return give_hits(call, &(Query){shape_of_circle(at[0], at[1], 0), .is_point = true,
                                  .group = group_argument(call, 1)});
}

static bool
sprites_in(NativeCall *call)
{
  const double *at = call->arguments[0].pair, *size = call->arguments[1].pair;
  Bounds box = {at[0] + fmin(size[0], 0), at[1] + fmin(size[1], 0), at[0] + fmax(size[0], 0),
                at[1] + fmax(size[1], 0)};
  return give_hits(call, &(Query){shape_of_box(box), .group = group_argument(call, 2)});
}

static bool
sprites_near(NativeCall *call)
{
  const double *at = call->arguments[0].pair;
  return give_hits(call, &(Query){shape_of_circle(at[0], at[1], fmax(call->arguments[1].number, 0)),
                                  .group = group_argument(call, 2)});
}

#define NUMBER "n", KINDS_NUMBER
#define POSITION "position", KINDS_PAIR
#define GROUP "group", KINDS_STRING, ROLE_GROUP, .optional = true
#define SCENE                                                           \
  "MAKEIMAGE \"block\", [\"#\"]\nFOR n = 1 TO 3\n    ENABLE SPRITE n\n" \
  "    SHOW SPRITE n !! image(\"block\") scale(16) x(n * 10) group(\"crate\")\nNEXT\n"

static const Builtin builtins[] = {
    {"COLLIDES", GAME_QUESTION,
     .arguments = {{NUMBER}, {"other", KINDS_NUMBER | KINDS_STRING, ROLE_GROUP}},
     .result = KINDS_NUMBER, .call = collides,
     .help = N_("Whether a sprite overlaps another, or any of a group. Their shape and hitbox say "
                "what can be hit. Hidden sprites hit nothing; layers and cameras do not count."),
     .example =
         SCENE "PRINT COLLIDES(1, 2); COLLIDES(1, 3); COLLIDES(1, \"crate\") ' expect: 101\n"},
    {"HITS", GAME_QUESTION, .arguments = {{NUMBER}, {GROUP}}, .result = KINDS_LIST,
     .call = sprite_hits,
     .help = N_("The sprites that a sprite overlaps, or those of a group, the frontmost first."),
     .example = SCENE "PRINT HITS(2, \"crate\") ' expect: [3, 1]\n"},
    {"SPRITESAT", GAME_QUESTION, .arguments = {{POSITION}, {GROUP}}, .result = KINDS_LIST,
     .call = sprites_at,
     .help = N_("The sprites that cover a point of the world, the frontmost first."),
     .example = SCENE "PRINT SPRITESAT((22, 5)) ' expect: [2, 1]\n"},
    {"SPRITESIN", GAME_QUESTION, .arguments = {{POSITION}, {"size", KINDS_PAIR}, {GROUP}},
     .result = KINDS_LIST, .call = sprites_in,
     .help = N_("The sprites that overlap a rectangle, the frontmost first."),
     .example = SCENE "PRINT SPRITESIN((0, 0), (15, 15)) ' expect: [1]\n"},
    {"SPRITESNEAR", GAME_QUESTION, .arguments = {{POSITION}, {"radius", KINDS_NUMBER}, {GROUP}},
     .result = KINDS_LIST, .call = sprites_near,
     .help = N_("The sprites that overlap a circle, the frontmost first."),
     .example = SCENE "PRINT SPRITESNEAR((50, 8), 10) ' expect: [3]\n"},
};

const Topic collisions_topic = {N_("Collisions"), builtins, COUNT_OF(builtins)};
