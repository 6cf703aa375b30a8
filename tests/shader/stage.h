/* Loads shaders, and runs them on the CPU and on both kinds of GL. */
#pragma once

#include <glib.h>

#include "lang/shader/evaluate.h"
#include "render/render.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShaderGlsl, shader_glsl_free)

typedef enum { ON_CPU, ON_GL, ON_GLES, DEVICE_COUNT } Device;

/* Runs the tests, and closes the GL contexts that they opened. */
int stage_run(void);

/* `glsl` is the file "a.glsl", or NULL. */
Program *stage_load(const char *text, const char *glsl);

/* A program whose first shader has `members` from its line 2 on, and then these lines to draw. */
Program *stage_load_shader(const char *members, const char *lines);

/* The program's first shader. Fails if the program has errors. */
const Shader *stage_shader(const Program *program);

/* Fails unless the first error is on that line, and has those words. */
void stage_assert_error(const Program *program, const Diagnostics *diagnostics, uint32_t line,
                        const char *words);

/* Opaque, with another color in each pixel. */
Picture *stage_picture(int width, int height);
ShaderInputs stage_inputs(const Shader *shader, const Picture *picture);

/* Makes that device's context current. */
Gpu *stage_gpu(Device device);

/* Shades the inputs' own picture as a layer. `options` are for the GPUs, and may be NULL. */
Picture *stage_shade(Device device, const Shader *shader, const ShaderInputs *inputs,
                     const ShaderOptions *options);

/* Sets a pixel as the GPU would store that color. */
void stage_put(Picture *picture, int x, int y, ShaderValue color);

/* 0xRRGGBBAA */
uint32_t stage_pixel(const Picture *picture, int x, int y);

/* How many pixels have a part that differs by more than `tolerance`. */
int stage_count_differences(const Picture *a, const Picture *b, int tolerance);
