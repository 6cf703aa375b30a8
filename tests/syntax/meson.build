foreach name : ['diagnostics', 'limits']
  test('syntax-' + name,
    executable('test-' + name, name + '.c', dependencies: [support_dep, engine_dep]),
    env: test_env,
    timeout: 120,
  )
endforeach
