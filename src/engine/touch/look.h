/* How the controls of a touch screen look. */
#pragma once

#include "engine/touch/layout.h"

/* A scene of the framebuffer's size, with the images that the layout needs. */
typedef struct {
  Scene *scene;
  TouchLayout layout; /* that it was made for */
  int width, height;
  struct {
    ImageId face, rim, arrow;
  } images[LIMIT_TOUCH_KEYS];
} TouchLook;

/* `held` has a bit for each key. */
void touch_look_draw(TouchLook *look, const TouchLayout *layout, uint32_t held, Gpu *gpu,
                     const Output *output);

void touch_look_free(TouchLook *look);
