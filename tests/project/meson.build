test('drafts', executable('test-drafts', 'drafts.c', dependencies: project_dep), suite: 'project',
     env: test_env, protocol: 'tap')
