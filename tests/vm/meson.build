trial_dep = declare_dependency(
  link_with: static_library('trial', 'trial.c', dependencies: [support_dep, lang_dep]),
  dependencies: [support_dep, lang_dep],
)

foreach name : ['debug', 'elementary', 'errors', 'limits', 'programs', 'property', 'swap']
  test('vm-' + name,
    executable('test-vm-' + name, name + '.c', dependencies: trial_dep),
    env: test_env,
    timeout: 240,
  )
endforeach
