players_dir = get_option('libexecdir') / 'sheen/players'
built_players = meson.project_source_root() / 'players'

configure_file(output: 'places.h', configuration: {
  'SHEEN_BUILD_ROOT': '"@0@"'.format(meson.project_build_root()),
  'SHEEN_BUILT_PLAYERS': '"@0@"'.format(built_players),
  'SHEEN_HELPERS_DIR': '"@0@"'.format(get_option('libexecdir') / 'sheen'),
})
project_sources += files('animation.c', 'bundle.c', 'contents.c', 'export.c', 'own-files.c',
                         'palette.c', 'pattern.c')
gif_dep = cc.find_library('gif', has_headers: 'gif_lib.h')
project_deps += gif_dep

meson.add_install_script('install-players', built_players, players_dir)
