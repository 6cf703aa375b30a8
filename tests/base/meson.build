foreach name : ['text', 'paths']
  test('base-' + name,
    executable('test-' + name, name + '.c', dependencies: [support_dep, project_dep]),
    env: test_env,
  )
endforeach
