players_dir = get_option('libexecdir') / 'sheen/players'
built_players = meson.project_source_root() / 'players'

configure_file(output: 'places.h', configuration: {
  'SHEEN_BUILD_ROOT': '"@0@"'.format(meson.project_build_root()),
  'SHEEN_BUILT_PLAYERS': '"@0@"'.format(built_players),
  'SHEEN_BUILDS_PLAYERS': get_option('tests') ? 0 : 1,
  'SHEEN_BUILD_PLAYERS_SCRIPT': '"@0@/src/player/standalone/build-players"'.format(meson.project_source_root()),
  'SHEEN_HELPERS_DIR': '"@0@"'.format(get_option('libexecdir') / 'sheen'),
})
project_sources += files('animation.c', 'bundle.c', 'contents.c', 'export.c', 'own-files.c',
                         'palette.c', 'pattern.c')
project_sources += files('archive.c', 'choices.c', 'players.c', 'signature.c', 'windows.c')
project_deps += dependency('libarchive')
gif_dep = cc.find_library('gif', has_headers: 'gif_lib.h')
project_deps += gif_dep

meson.add_install_script('install-players', built_players, players_dir)
