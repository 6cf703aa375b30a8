/* Where a checked shader meets the renderer. */
#pragma once

#include "lang/shader/shader.h"
#include "render/material.h"

/* Its slots are a ShaderNumbers, and its inputs the shader's images. The caller gets the reference.
 */
Material *material_for_shader(const Shader *shader, const ShaderOptions *options);
