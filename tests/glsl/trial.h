/* Plays games that load a GLSL file as the shader "a", on GL and on GLES. */
#pragma once

#include "engine/engine.h"
#include "lang/shader/shader.h"
#include "tests/support/memory-files.h"

/* The screen is 8 × 8, red above and blue below. The image "green" is one pixel, and "quarters" has
 * four: black and white above, red and green below. "quarters.png" holds the same. */
typedef struct {
  const char *name;
  const char *glsl;   /* "a.glsl" */
  const char *lines;  /* of the program; NULL puts the shader on layer 0 */
  const char *pixels; /* of the last frame, as "x,y=RRGGBB …", each part within 1 */
  int frames, zoom;   /* 0 is 1 */
  const char *other_path, *other_text;
  const char *input;
} Trial;

#define ON_LAYER(parameters) "SET LAYER 0 !! shader(\"a\") shader_params({" parameters "})\n"
#define TOY(lines) "void mainImage(out vec4 c, in vec2 p) {\n" lines "\n}\n"
#define BONSAI "@fs fs\n@include shader_fs_core.glsl\nout vec4 oColor;\n"
#define MAIN(lines) "void main() {\n" lines "\n}\n"

MemoryFiles *trial_files(const Trial *trial);
Program *trial_load(const Trial *trial);

/* The shader "a". Fails if the program has errors. */
const Shader *trial_shader(const Program *program);

void trial_check(const Trial *trial, MemoryFiles *files);
void trial_add_all(const char *folder, const Trial *trials, size_t count);

/* Runs the tests, and closes the GL contexts that they opened. */
int trial_run_tests(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)
