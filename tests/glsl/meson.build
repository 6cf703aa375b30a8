glsl_trial = static_library('glsl-trial', 'trial.c', dependencies: [support_dep, host_dep])

foreach name : ['errors', 'parameters', 'pictures']
  program = executable('test-' + name, name + '.c', link_with: glsl_trial,
                       dependencies: [support_dep, host_dep])
  test('glsl-' + name, program, env: test_env, timeout: 300)
endforeach

# As on phones that cannot filter pictures of whole floats.
half_floats_env = test_env
half_floats_env.set('MESA_EXTENSION_OVERRIDE', '-GL_OES_texture_float_linear')
test('glsl-half-floats', program, args: ['-p', '/glsl/shadertoy/a-buffer-with-mipmaps'],
     env: half_floats_env, timeout: 300)
