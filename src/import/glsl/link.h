/* Joins compiled stages to Sheen, as one finished pass. A Given's value may use these names:
 *
 *   vec2 sheen_gl_uv            from 0 to 1, with y up or down as the kind has it
 *   vec2 sheen_gl_resolution    the pixels of this pass, as the shader sees them
 *   vec2 sheen_gl_frame_size    those of the last pass
 *   int  sheen_gl_pass
 *   int  sheen_gl_frames        the frame, from when the buffers were empty if there are any
 */
#pragma once

#include "import/glsl/sampling.h"
#include "import/glsl/stage.h"

/* The given that takes the color, unless the file has an `out vec4`. */
#define RESULT "sheen_result"

typedef struct {
  const char *name;           /* NULL for the last pass */
  const char *width, *height; /* formulas, or NULL */
  const Stage *fragment, *vertex;
  const Channel *channels; /* an image parameter is made for any other sampler */
  size_t channel_count;
  bool is_y_up;
  /* Then every pass works on the own picture's pixels, whatever the zoom, so that all agree. */
  bool has_buffers;
  bool holds_bytes; /* the result is rounded as an 8-bit texture would */
  uint32_t index;
} PassPlan;

/* Adds the pass, and a parameter for each uniform. */
void link_pass(const PassPlan *plan);
