test('studio-statements',
  executable('test-statements', 'statements.c', link_with: assist_sample,
             dependencies: [support_dep, project_dep]),
  env: test_env,
)
