/* The files that a shader may need beside it. */
#pragma once

#include "base/arena.h"
#include "base/files.h"

/* What tools that save a Shadertoy shader's tabs as files call them. */
#define GLSL_IMAGE_TAB "Image.glsl"
#define GLSL_COMMON_TAB "Common.glsl"

/* The .vs file of an ISF shader. */
const char *glsl_vertex_path(const char *path, Arena *arena);

/* Where bonsai-2d keeps the file that an @include names. */
const char *glsl_package_path(const char *name, Arena *arena);

/* Visits paths from the shader's folder, which need not exist. `name` is the shader's own. */
void glsl_list_companions(const char *name, const char *text, FileVisitor *visit, void *context);
