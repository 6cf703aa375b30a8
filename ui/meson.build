ui_deps = [
  project_dep,
  devices_dep,
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5', version: '>= 5.6'),
  dependency('epoxy'),
  declare_dependency(compile_args: [
    '-DSHEEN_IN_WINDOW', # engine.h refuses to be included
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ]),
]

ui_sources = files('application.c', 'decoding.c', 'document.c', 'document-file.c',
                   'color-editor.c', 'drop-down.c', 'gtk-faults.c', 'list.c', 'name-dialog.c',
                   'notice.c', 'output.c', 'picture.c', 'popover.c', 'progress-dialog.c',
                   'rewrite.c', 'scan.c', 'widgets.c')
ui_sources += [
  examples_resources,
  gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'sheen_ui'),
]

# A feature's folder adds to ui_sources, and adds its name here to have sheen_NAME_attach() called
# for each window.
ui_features = []
subdir('run')
subdir('session')
subdir('shell')
subdir('panel')
subdir('play')
subdir('preview')
subdir('inspector')
subdir('sidebar')
subdir('assets')
subdir('welcome')
subdir('editor')
subdir('studio')
subdir('pixels')
subdir('maps')
subdir('sound')
subdir('manual')
subdir('graph')
subdir('takes')
subdir('probe')
subdir('effects')
subdir('debugger')
subdir('timeline')
subdir('export')
subdir('phone')

feature_list = ''
foreach feature : ui_features
  feature_list += ' FEATURE(@0@)'.format(feature)
endforeach
configure_file(input: 'feature-list.h.in', output: 'feature-list.h',
               configuration: {'FEATURES': feature_list})

# Linked whole, since nothing refers to the constructors that register its resources.
schemas_from_helpers = '..' / '..' / get_option('datadir') / 'glib-2.0' / 'schemas'
ui_lib = static_library('ui', ui_sources, dependencies: ui_deps, c_pch: 'pch/toolkit.h',
                        c_args: '-DSHEEN_SCHEMAS_FROM_HELPERS="@0@"'.format(schemas_from_helpers))
ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_deps)

sheen_ide = executable('sheen-ide', 'main.c', schemas,
  dependencies: ui_dep,
  install: true,
  install_dir: helpers_dir,
)
