/* The properties of sprites, layers and the screen: what they are, and reading and moving them. */
#pragma once

#include "engine/world/layers.h"
#include "engine/world/sprites.h"

typedef enum {
  /* Those that a behavior can move. */
  PROPERTY_X,
  PROPERTY_Y,
  PROPERTY_POSITION,
  PROPERTY_Z,
  PROPERTY_FRAME,
  PROPERTY_SCALE,
  PROPERTY_ANGLE,
  PROPERTY_ORIGIN,
  PROPERTY_COLOR,
  PROPERTY_ALPHA,
  PROPERTY_OVERLAY,
  PROPERTY_PADDING,
  PROPERTY_SIZE,
  PROPERTY_ZOOM,
  PROPERTY_CAMERA,
  /* The others that can be set. */
  PROPERTY_IMAGE,
  PROPERTY_FLIP_X,
  PROPERTY_FLIP_Y,
  PROPERTY_BLEND,
  PROPERTY_LAYER,
  PROPERTY_VISIBLE,
  PROPERTY_TEXT,
  PROPERTY_FONT,
  PROPERTY_ALIGN,
  PROPERTY_WRAP,
  PROPERTY_TEXT_COLOR,
  PROPERTY_TEXT_OUTLINE,
  PROPERTY_GROUP,
  PROPERTY_SHAPE,
  PROPERTY_HITBOX,
  PROPERTY_MAP,
  PROPERTY_DETAIL,
  PROPERTY_FOLLOW,
  PROPERTY_LIMITS,
  PROPERTY_PAUSED,
  PROPERTY_TITLE,
  PROPERTY_FULLSCREEN,
  PROPERTY_POINTER,
  PROPERTY_WHOLE_PIXELS,
  PROPERTY_SHADER,
  PROPERTY_CHAIN,
  PROPERTY_STOP,
  /* These two build on the rest of their statement, so they are set after it. */
  PROPERTY_SHADER_PARAMS,
  PROPERTY_BEHAVIOR,
  /* Only for reading. */
  PROPERTY_WIDTH,
  PROPERTY_HEIGHT,
  PROPERTY_LEFT,
  PROPERTY_RIGHT,
  PROPERTY_TOP,
  PROPERTY_BOTTOM,
  PROPERTY_CENTER,
  PROPERTY_COUNT,
} PropertyId;

extern const Property properties[PROPERTY_COUNT];

/* For the rows of built-ins. */
extern const Property *const sprite_properties[];
extern const Property *const layer_properties[];
extern const Property *const screen_properties[];
extern const Property *const image_properties[];
extern const Property *const text_properties[];
extern const char *const blend_names[];

/* One of the two is NULL. */
typedef struct {
  Sprite *sprite;
  Layer *layer;
} Target;

static inline Extras **
target_extras(Target target)
{
  return target.sprite ? &target.sprite->extras : &target.layer->extras;
}

bool target_has(const Engine *engine, Target target, PropertyId id);

/* For a property that a behavior can move, with a value of a kind that it takes. */
void target_move(Engine *engine, Target target, PropertyId id, Value value);

/* Strings, lists and maps are made in the game's VM. */
Value target_get(Engine *engine, Target target, PropertyId id);

/* Adds a value as TEXT shows it. */
bool text_of_value(Value value, Buffer *text, Problem *problem);

/* Adds the pairs of a list, which has at most `most`. */
bool spots_of_list(const List *list, size_t most, Spots *spots, Problem *problem);
