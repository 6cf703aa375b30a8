#include "engine/collide/queries.h"
#include "engine/input/builtins.h"
#include "engine/map/map.h"
#include "engine/saves/saves.h"
#include "engine/sound/sound.h"
#include "engine/state.h"
#include "engine/world/behaviors.h"
#include "engine/world/drawing.h"

static const Topic *const topics[] = {
    &layers_topic,    &assets_topic,         &drawing_topic,    &sprites_topic,
    &behaviors_topic, &screen_effects_topic, &collisions_topic, &maps_topic,
    &input_topic,     &sound_topic,          &saves_topic,      NULL,
};

const Library engine_library = {.base = &core_library, .topics = topics};
