# Read only with -Dplayer=linux, windows or web, which build-players sets up.
assemble = find_program('assemble')
bundle_source = files('../../project/export/bundle.c')

notices = custom_target(
  input: [meson.project_source_root() / 'LICENSE', meson.get_external_property('stb_notice'),
          meson.get_external_property('notices')],
  output: 'notices.txt',
  command: [assemble, 'notices', '@INPUT@'],
  capture: true,
)

if get_option('player') == 'web'
  subdir('web')
  subdir_done()
endif

# The stack is as large as on Linux. With no time stamp, one source gives one player.
system_flags = get_option('player') == 'windows' ? ['-Wl,--stack,8388608,--no-insert-timestamp'] : []

executable(get_option('player'), 'exported.c', get_option('player') + '.c', bundle_source, notices,
  files('../events.c', '../options.c', '../pads.c', '../run.c', '../speakers.c', '../window.c'),
  c_args: '-DSHEEN_NOTICES="@0@"'.format(notices.full_path()),
  link_args: ['-s', '-static-libgcc', '-Wl,--gc-sections', system_flags],
  win_subsystem: 'windows',
  dependencies: [host_dep, dependency('sdl2', static: true, include_type: 'system')],
)
