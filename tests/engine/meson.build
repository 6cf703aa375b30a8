engine_rig_lib = static_library('engine-rig', 'rig.c', 'seeks.c', dependencies: [host_dep, support_dep])

foreach name : ['behaviors', 'cameras', 'collisions', 'drawing', 'data', 'frame-loop', 'games', 'glsl-text', 'input', 'live', 'passes', 'pictures', 'recipes', 'remake', 'rewind', 'sprites', 'touch']
  test('engine-' + name,
       executable('test-' + name, name + '.c', link_with: engine_rig_lib,
                  dependencies: [project_dep, support_dep]),
       env: test_env, suite: 'engine', protocol: 'tap', timeout: 300, depends: sheen_runner)
endforeach

test('symbols', find_program('symbols'), suite: 'engine',
     args: [engine_lib, base_lib, lang_lib, render_lib, project_lib])

benchmark('effects',
          executable('benchmark-effects', 'benchmark-effects.c', dependencies: [project_dep, host_dep]),
          args: meson.project_source_root() / 'examples', timeout: 300)

benchmark('library',
  executable('benchmark-library', 'benchmark.c', link_with: engine_rig_lib,
             dependencies: [project_dep, support_dep]),
  env: test_env, timeout: 300)
