# Read only with -Dplayer=linux or -Dplayer=web, which build-players sets up.
assemble = find_program('assemble')
bundle_source = files('../../project/export/bundle.c')

notices = custom_target(
  input: [meson.project_source_root() / 'LICENSE', meson.get_external_property('stb_notice'),
          meson.get_external_property('notices')],
  output: 'notices.txt',
  command: [assemble, 'notices', '@INPUT@'],
  capture: true,
)

if get_option('player') == 'linux'
  executable('linux', 'linux.c', bundle_source, notices,
    files('../events.c', '../options.c', '../pads.c', '../run.c', '../speakers.c', '../window.c'),
    c_args: '-DSHEEN_NOTICES="@0@"'.format(notices.full_path()),
    link_args: ['-s', '-static-libgcc'],
    dependencies: [host_dep, dependency('sdl2', static: true, include_type: 'system')],
  )
else
  script = executable('web', 'web.c', bundle_source,
    link_args: [
      '--pre-js', meson.current_source_dir() / 'web.js',
      '-sALLOW_MEMORY_GROWTH=1', '-sENVIRONMENT=web', '-sEXPORTED_FUNCTIONS=_malloc',
      '-sFILESYSTEM=0', '-sMAX_WEBGL_VERSION=2', '-sMIN_WEBGL_VERSION=2', '-sSINGLE_FILE=1',
    ],
    link_depends: 'web.js',
    dependencies: engine_dep,
  )
  custom_target(
    input: ['page.html', script, notices],
    output: 'web.html',
    command: [assemble, 'page', '@INPUT@'],
    capture: true,
    build_by_default: true,
  )
endif
