/* A texture that can be drawn on, with row 0 at the top. Targets come from a pool in the Gpu and go
 * back to it, so a game that starts over, or a picture that needs scratch space, allocates nothing.
 */
#pragma once

#include "render/render.h"

/* A zeroed Target has no texture. */
typedef struct {
  unsigned texture, framebuffer;
  int width, height;
  bool holds_numbers; /* four floats to a pixel, as a pass has */
  bool is_halved;     /* and they have 16 bits each, whatever the driver can draw */
} Target;

/* Gives the target that size. True if it had another, and so holds rubbish now. */
bool target_fit(Target *target, Gpu *gpu, int width, int height);

/* Likewise, for one that holds numbers. */
bool target_fit_numbers(Target *target, Gpu *gpu, int width, int height);

/* Likewise, with as many bits as the driver can still filter. */
bool target_fit_smooth_numbers(Target *target, Gpu *gpu, int width, int height);

/* Back to the pool. This does not touch GL. */
void target_release(Target *target, Gpu *gpu);

/* Deletes the targets that have lain in the pool for more than that many pictures. */
void targets_trim(Gpu *gpu, unsigned idle_pictures);

/* Drawing goes there from now on. */
void target_bind(const Target *target);

/* Also binds it. The color is stored as it is given. */
void target_clear(const Target *target, Color color);

void target_write(const Target *target, int x, int y, const Picture *picture);
Picture *target_read(const Target *target);

/* From what it holds now. */
void target_make_mipmaps(const Target *target);

/* All its pixels: bytes, or floats if it holds numbers. */
size_t target_bytes(const Target *target);
void target_write_all(const Target *target, const void *pixels);
void target_read_all(const Target *target, void *pixels);

/* The format in which the driver can draw numbers: 32 bits to each, else 16, else 0. */
unsigned target_find_number_format(void);
