project_sources = files('folder.c', 'folder-monitor.c', 'folder-scan.c', 'identity.c', 'imports.c',
                        'keys.c', 'manifest.c', 'places.c', 'replace.c', 'translations.c', 'trees.c')
project_deps = [host_dep, glib_dep, dependency('gio-unix-2.0')]

subdir('drafts')
subdir('export')
subdir('runner')

project_lib = static_library('project', project_sources, dependencies: project_deps,
  c_args: [
    '-DINSTALLED_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    '-DSHEEN_HELPERS_FROM_BINDIR="@0@"'.format('..' / helpers_dir),
  ],
)
project_dep = declare_dependency(link_with: project_lib, dependencies: project_deps)
