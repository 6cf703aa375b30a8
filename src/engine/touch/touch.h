/* A touch screen: its controls, and the fingers on it. */
#pragma once

#include "engine/display.h"
#include "engine/touch/layout.h"

extern const GamePart touch_part;
extern const Topic touch_topic;

/* The part of such a framebuffer that the picture is centred in. */
Box touch_room(const Engine *engine, int width, int height);

const EngineDisplay *touch_display(const Engine *engine);

/* Over the picture. Without a touch screen, it does nothing. */
void touch_draw(Engine *engine, Gpu *gpu, const Output *output);

/* The keys, and where they lie in such a framebuffer. Without a touch screen there are none. */
void touch_lay_out(const Engine *engine, int width, int height, TouchLayout *layout);

/* As engine_finger. `pointer` is the event for a mouse at the same place. */
void touch_take_finger(Engine *engine, int width, int height, Finger finger, InputEvent pointer);
