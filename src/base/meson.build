libm_dep = cc.find_library('m', required: false)

base_lib = static_library('base',
  files('arena.c', 'buffer.c', 'elementary.c', 'files.c', 'memory.c', 'number.c', 'polygon.c',
        'problem.c', 'reader.c', 'suggest.c', 'utf8.c'),
  include_directories: includes,
  dependencies: libm_dep,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: includes,
                              dependencies: libm_dep)
