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

# Each program has a twin in Lua that prints the same, to compare with.
vm_benchmark = executable('benchmark-vm', 'benchmark.c', dependencies: trial_dep)
benchmark('vm-parts', vm_benchmark, timeout: 300)
benchmark('vm-programs', vm_benchmark,
  args: files(
    'benchmarks/flock.bas',
    'benchmarks/maze.bas',
    'benchmarks/orbits.bas',
    'benchmarks/queens.bas',
    'benchmarks/sorting.bas',
    'benchmarks/words.bas',
  ),
  timeout: 300,
)
