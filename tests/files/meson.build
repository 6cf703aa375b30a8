executable('decode', 'decode.c', dependencies: [project_dep, import_dep])

samples_lib = static_library('test-samples', 'samples.c', dependencies: import_dep)

foreach name : ['fonts', 'images', 'maps', 'sounds']
  test('files-' + name,
       executable('test-' + name, name + '.c', link_with: [samples_lib, engine_rig_lib],
                  dependencies: [project_dep, support_dep, stb_dep, dependency('vorbis'),
                                 dependency('vorbisenc'), dependency('libwebp')]),
       env: test_env, suite: 'files', protocol: 'tap', timeout: 120)
endforeach
