glsl_trial = static_library('glsl-trial', 'trial.c', dependencies: [support_dep, host_dep])

foreach name : ['errors', 'parameters', 'pictures']
  test('glsl-' + name,
    executable('test-' + name, name + '.c', link_with: glsl_trial,
               dependencies: [support_dep, host_dep]),
    env: test_env,
    timeout: 300,
  )
endforeach
