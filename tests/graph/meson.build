graph_bench_lib = static_library('graph-bench', 'bench.c', 'random-edit.c', 'random-shader.c',
                                 dependencies: [engine_dep, support_dep])
graph_bench_dep = declare_dependency(link_with: graph_bench_lib, dependencies: [engine_dep, support_dep])

foreach name : ['reading', 'edits', 'structure', 'recipes', 'properties']
  test('graph-' + name, executable(name, name + '.c', dependencies: graph_bench_dep),
       env: test_env, suite: 'graph', timeout: 300)
endforeach
