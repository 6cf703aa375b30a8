/* Where a checked shader meets the renderer. */
#pragma once

#include "lang/shader/evaluate.h"
#include "render/tap.h"

/* Its slots are a ShaderNumbers, and its inputs the shader's images. The caller owns it. */
Material *material_for_shader(const Shader *shader, const ShaderOptions *options);

/* A use of that material, which has no owner yet. It points to all that it is given. */
Shading shading_for_shader(const Shader *shader, Material *material, const ShaderNumbers *numbers,
                           const ShadingInput *inputs);

/* What the shader was given in a picture, for running it on the CPU. It lends from `use`, and has
 * no tunables. */
ShaderInputs shader_inputs_of_tap(const TappedUse *use);
