# "meson compile sheen-update-po" brings the translations up to date with the sources.
catalogues = i18n.gettext('sheen',
  preset: 'glib',
  args: ['--keyword=PLURAL:1,2', '--add-location=file', '--no-wrap', '--sort-by-file'],
)[0]

if get_option('tests')
  test('translation-lists', find_program('update-lists'), args: '--check')
  test('translation-german', find_program('msgfmt'), args: ['-c', '-o', '/dev/null', files('de.po')])
endif
