project('sheen', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2'],
)

app_id = 'org.sheenbasic.Sheen'
cc = meson.get_compiler('c')
standalone = get_option('player') != 'none'

add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion', '-Wno-sign-conversion', '-Wformat=2', '-Wno-format-nonliteral',
    '-Wmissing-prototypes', '-Wpointer-arith', '-Wredundant-decls', '-Wshadow', '-Wstrict-prototypes',
    '-Wundef', '-Wvla', '-Wwrite-strings', '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    # A fused multiply-add rounds differently, and replays must match on every machine.
    '-ffp-contract=off',
  ),
  '-DSHEEN_VERSION="@0@"'.format(meson.project_version()),
  '-DSHEEN_APP_ID="@0@"'.format(app_id),
  '-DSHEEN_STANDALONE=@0@'.format(standalone.to_int()),
  '-DGETTEXT_PACKAGE="sheen"',
  language: 'c',
)

# Headers are included by their path: "lang/program.h", "engine/engine.h".
includes = include_directories('.', 'src')

subdir('src/base')
subdir('lang')
subdir('render')
subdir('src/engine')
if get_option('player') != 'web'
  subdir('src/host')
endif

if standalone
  subdir('src/player/standalone')
  subdir_done()
endif

gnome = import('gnome')
i18n = import('i18n')
glib_dep = declare_dependency(
  dependencies: dependency('gio-2.0', version: '>= 2.74'),
  compile_args: [
    '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
    '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  ],
)

# Programs that Sheen starts for itself.
helpers_dir = get_option('libexecdir') / 'sheen'

subdir('src/import')
subdir('src/protocol')
subdir('src/sandbox')
subdir('src/project')
subdir('src/runner')
subdir('src/player')
subdir('src/cli')
subdir('data')
subdir('docs')
subdir('examples')
subdir('ui')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
