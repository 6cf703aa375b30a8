export_deps = [project_dep, support_dep, dependency('gio-unix-2.0'), dependency('json-glib-1.0')]
workshop_lib = static_library('workshop', 'browser.c', 'workshop.c',
  c_args: '-DSHEEN_COMMAND="@0@"'.format(sheen.full_path()),
  dependencies: export_deps,
)

# linux, web and web-input try the real players, and are skipped until build-players has made those.
foreach name : ['animation', 'bundle', 'command', 'contents', 'linux', 'web', 'web-input']
  test(name, executable('test-' + name, name + '.c', link_with: workshop_lib, dependencies: export_deps),
       suite: 'export', depends: sheen, env: test_env, protocol: 'tap', timeout: 300)
endforeach

executable('same-frames', 'same-frames.c', link_with: workshop_lib, dependencies: export_deps)
