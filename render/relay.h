/* A quicker way to run a layer's shader on llvmpipe, Mesa's software driver.
 *
 * It compiles both stages again for each program, and reads each number of a uniform behind a
 * branch of its own, for every pixel. So there, one vertex stage, the relay, serves many shaders
 * and hands them their uniforms as flat varyings. That halves the wait after a code edit, and saves
 * a third of the drawing. The pixels are the same. */
#pragma once

#include "render/gpu.h"

/* Does nothing where the driver, or this build, has no program pipelines. */
void relay_start(Gpu *gpu);
void relay_end(Gpu *gpu);

/* Readies both stages for drawing, and gives the program that holds the uniforms. NULL if the
 * material must go the ordinary way. */
const GlProgram *relay_use(Gpu *gpu, const Material *material);

/* Comes before linking either stage. */
void relay_mark_stage(unsigned program);

/* The same for materials that can share a relay. */
uint64_t relay_shape(const Material *material);
