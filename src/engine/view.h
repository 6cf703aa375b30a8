/* How a game is being looked at. No program can see any of this. */
#pragma once

#include "engine/part.h"

typedef struct {
  int drawn_zoom;
  bool has_warned_of_excess;
  Scene *solo; /* NULL unless a shader is shown alone */
  const Name *solo_shader;
  ARRAY(ImageId) solo_images; /* for each of the scene's images, its id in `solo` or 0 */
} View;

extern const GamePart view_part;

static inline View *
view_of(const Engine *engine)
{
  return engine_part(engine, PART_VIEW);
}
