shader_stage = static_library('shader-stage', 'stage.c', dependencies: [support_dep, project_dep])

foreach name : ['commands', 'depth', 'errors', 'grain', 'inside', 'passes', 'random', 'values']
  test('shader-' + name,
    executable('test-' + name, name + '.c', link_with: shader_stage,
               dependencies: [support_dep, project_dep]),
    env: test_env,
    depends: sheen,
    timeout: 300,
  )
endforeach
