/* Imports other people's shaders: Shadertoy, gl-transitions, ISF, LÖVE and bonsai-2d.
 *
 *   kinds.h     puts the file's code between what its own host would declare and call
 *   stage.h     has glslang make SPIR-V of that; messages.h puts its errors on the file's lines
 *   spirv.h     turns uniforms, inputs and outputs into plain globals
 *   cross.h     SPIRV-Cross writes GLSL ES, whose loops are then bounded
 *   link.h      sets those globals from Sheen's names, and makes parameters of the other uniforms
 */
#pragma once

#include "base/files.h"

/* Adds the stored form of lang/glsl/stored.h, which holds the mistakes too. False only if the file
 * cannot be read. */
bool glsl_import(Files *files, const char *path, Buffer *stored, Problem *problem);
