assist_sample = static_library('assist-sample', 'sample.c', dependencies: [support_dep, engine_dep])

foreach name : ['command', 'completion', 'documents', 'edits', 'format', 'lines', 'names', 'statements']
  test('assist-' + name,
    executable('test-' + name, name + '.c', link_with: assist_sample,
               dependencies: [support_dep, project_dep]),
    env: test_env,
    timeout: 120,
    depends: sheen,
  )
endforeach
