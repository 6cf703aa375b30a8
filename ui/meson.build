ui_deps = [
  project_dep,
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5', version: '>= 5.6'),
  dependency('epoxy'),
  declare_dependency(compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ]),
]

ui_sources = files('document.c', 'picture.c', 'run.c', 'sample.c', 'session.c', 'session-program.c', 'session-runs.c', 'widgets.c')

# A feature's folder adds to ui_sources, and adds its name here to have sheen_NAME_attach() called
# for each window.
ui_features = []
subdir('editor')
subdir('manual')
subdir('graph')
subdir('takes')
subdir('probe')
subdir('effects')
subdir('debugger')
subdir('timeline')
subdir('export')

feature_list = ''
foreach feature : ui_features
  feature_list += ' FEATURE(@0@)'.format(feature)
endforeach
configure_file(input: 'feature-list.h.in', output: 'feature-list.h',
               configuration: {'FEATURES': feature_list})

# Linked whole, since nothing refers to the constructors that register its resources.
ui_lib = static_library('ui', ui_sources, dependencies: ui_deps)
ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_deps)
