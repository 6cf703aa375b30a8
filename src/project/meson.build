project_sources = files('folder.c')
project_deps = [engine_dep, glib_dep]

subdir('drafts')
subdir('export')
subdir('tiled')

project_lib = static_library('project', project_sources, dependencies: project_deps)
project_dep = declare_dependency(link_with: project_lib, dependencies: project_deps)
