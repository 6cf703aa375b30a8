/* What a layer looks at: its camera, the sprite that it follows, its zoom and its angle. */
#pragma once

#include "engine/world/layers.h"

extern const GamePart cameras_part;

/* The point of the world that would be at its top left with no zoom or angle. */
Point layer_camera(const Engine *engine, const Layer *layer);

/* Leaves the camera where it is. */
void layer_stop_following(const Engine *engine, Layer *layer);

/* For drawing on that layer now. */
Pen layer_pen(const Engine *engine, int layer, bool on_stage);
