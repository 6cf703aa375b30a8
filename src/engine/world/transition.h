/* A change of scene: a shader over the screen that leads from a kept frame to the present one. */
#pragma once

#include "engine/shaders.h"

extern const GamePart transition_part;
extern const Topic transition_topic;

/* Its shader and parameters; NULL unless one is under way. */
const Extras *transition_extras(const Engine *engine);

/* Adds it to the end of the screen's chain, which then points into `values`. */
void transition_compose(Engine *engine, Composition *composition, ShaderValues *values);
