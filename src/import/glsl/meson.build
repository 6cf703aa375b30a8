import_sources += files('bonsai.c', 'code.c', 'compile.c', 'cross.c', 'glsl.c', 'isf.c', 'job.c',
                        'link.c', 'loops.c', 'love.c', 'messages.c', 'prepare.c', 'sampling.c',
                        'shadertoy.c', 'spirv.c', 'stage.c', 'transition.c', 'vertex.c')
import_deps += dependency('spirv-cross-c-shared', include_type: 'system')

# glslang's pkg-config files are incomplete where it has any. Its later versions have fewer parts.
import_deps += [cc.find_library('glslang'), cc.find_library('glslang-default-resource-limits')]
foreach part : ['MachineIndependent', 'GenericCodeGen', 'OSDependent', 'OGLCompiler', 'SPIRV',
                'SPIRV-Tools-opt', 'SPIRV-Tools', 'stdc++']
  import_deps += cc.find_library(part, required: false)
endforeach
