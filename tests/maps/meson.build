foreach name : ['playing', 'solids', 'tiled']
  test('maps-' + name,
       executable('test-' + name, name + '.c', 'folder.c', link_with: engine_rig_lib,
                  dependencies: [project_dep, support_dep]),
       env: test_env, suite: 'maps', protocol: 'tap', timeout: 120)
endforeach
