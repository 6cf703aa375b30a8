fuzz_deps = [project_dep, graph_bench_dep, dependency('gtk4')]
fuzz_lib = static_library('fuzz-targets', 'code.c', 'data.c', 'media.c', 'messages.c', 'targets.c',
                          files('../../ui/maps/markup.c', '../../ui/maps/markup-json.c',
                                '../../ui/maps/markup-json-read.c', '../../ui/maps/markup-xml.c',
                                '../../ui/pixels/palettes.c',
                                '../../ui/studio/grid.c', '../../ui/studio/pixel-text.c',
                                '../../ui/studio/png-file.c'),
                          link_with: samples_lib, dependencies: fuzz_deps)

test('fuzz-replay', executable('test-replay', 'replay.c', link_with: fuzz_lib, dependencies: fuzz_deps),
     env: test_env, timeout: 600)

# `run` makes a build of its own for this.
if cc.get_id() == 'clang'
  executable('fuzz', 'libfuzzer.c', link_with: fuzz_lib, dependencies: fuzz_deps,
             link_args: '-fsanitize=fuzzer', build_by_default: false)
endif
