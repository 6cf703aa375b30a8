/* All that a game is made of: its parts, and their built-ins. */
#include "engine/assets.h"
#include "engine/collide/grid.h"
#include "engine/collide/queries.h"
#include "engine/core.h"
#include "engine/data/data.h"
#include "engine/input/builtins.h"
#include "engine/input/part.h"
#include "engine/map/map.h"
#include "engine/remake.h"
#include "engine/rewind/ghosts.h"
#include "engine/saves/saves.h"
#include "engine/shaders.h"
#include "engine/sound/playing.h"
#include "engine/sound/sound.h"
#include "engine/touch/touch.h"
#include "engine/view.h"
#include "engine/world/behaviors.h"
#include "engine/world/camera.h"
#include "engine/world/drawing.h"
#include "engine/world/layers.h"
#include "engine/world/particles.h"
#include "engine/world/screen-effects.h"
#include "engine/world/transition.h"

const GamePart *const game_parts[PART_COUNT] = {
    [PART_REMAKE] = &remake_part,       [PART_ASSETS] = &assets_part,
    [PART_INPUT] = &input_part,         [PART_BUTTONS] = &buttons_part,
    [PART_SAVES] = &saves_part,         [PART_DATA] = &data_part,
    [PART_SOUNDS] = &sounds_part,       [PART_SHADERS] = &shaders_part,
    [PART_MAPS] = &maps_part,           [PART_SCREEN] = &screen_part,
    [PART_SPRITES] = &sprites_part,     [PART_GRID] = &grid_part,
    [PART_CAMERAS] = &cameras_part,     [PART_BEHAVIORS] = &behaviors_part,
    [PART_PARTICLES] = &particles_part, [PART_SCREEN_EFFECTS] = &screen_effects_part,
    [PART_GHOSTS] = &ghosts_part,       [PART_USAGE] = &usage_part,
    [PART_TOUCH] = &touch_part,         [PART_TRANSITION] = &transition_part,
    [PART_VIEW] = &view_part,
};

static const Topic *const topics[] = {
    &layers_topic,     &assets_topic,    &shader_files_topic,   &drawing_topic,
    &sprites_topic,    &behaviors_topic, &screen_effects_topic, &transition_topic,
    &collisions_topic, &maps_topic,      &input_topic,          &touch_topic,
    &sound_topic,      &data_topic,      &saves_topic,          NULL,
};

const Library engine_library = {.base = &core_library, .topics = topics};
