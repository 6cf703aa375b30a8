foreach name : ['confinement', 'talking']
  test('runner-' + name,
       executable('test-' + name, name + '.c',
                  dependencies: [project_dep, runner_dep, support_dep]),
       env: test_env, suite: 'runner', protocol: 'tap', timeout: 120, depends: sheen_runner)
endforeach
