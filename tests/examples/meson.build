test('examples',
  executable('test-examples', 'games.c', dependencies: [support_dep, project_dep]),
  env: test_env,
  timeout: 300,
)
