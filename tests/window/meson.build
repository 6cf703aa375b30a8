# Each of these is NAME.c, which drives the real window on an X screen of its own: see desk.h.
window_tests = [
  'changes',
  'crashes',
  'debugger',
  'dense',
  'desktop',
  'editor',
  'effects',
  'export',
  'finding',
  'german',
  'graph',
  'graph-effects',
  'inspector',
  'lists',
  'maps',
  'no-gl',
  'phone',
  'pixels',
  'playing',
  'preview',
  'probe',
  'projects',
  'recovery',
  'runners',
  'sandbox',
  'saving',
  'shader-files',
  'sounds',
  'takes',
  'timeline',
  'tutorial',
]

desk_deps = [ui_dep, support_dep, dependency('gtk4-x11'), dependency('xtst'), dependency('x11')]
desk_lib = static_library('desk', 'desk.c', 'desk-find.c', 'desk-graph.c', 'desk-input.c', 'desk-runs.c',
                          'desk-studio.c', 'screen.c', dependencies: desk_deps)

foreach name : window_tests
  program = executable('test-' + name, name + '.c', schemas, link_with: desk_lib,
                       dependencies: desk_deps, export_dynamic: true)
  test(name, program, suite: 'window', env: test_env, protocol: 'tap', timeout: 600,
       depends: [sheen, sheen_ide, sheen_runner, catalogues])
endforeach

# These take minutes, or measure, so they are run by hand.
foreach name : ['soak', 'change-speed', 'graph-memory', 'graph-speed', 'stroke-speed']
  executable('run-' + name, name + '.c', schemas, link_with: desk_lib, dependencies: desk_deps)
endforeach
