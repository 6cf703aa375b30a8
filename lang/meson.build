lang_sources = files('asset-statements.c', 'builtin.c', 'diagnostic.c', 'maths.c', 'noise.c',
                     'source.c', 'vector-maths.c')

subdir('syntax')
subdir('check')
subdir('library')
subdir('glsl')
subdir('shader')
subdir('vm')
if not standalone
  subdir('assist')
  subdir('graph')
endif

lang_lib = static_library('lang', lang_sources, dependencies: base_dep)
lang_dep = declare_dependency(link_with: lang_lib, dependencies: base_dep)
