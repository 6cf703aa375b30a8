basic_language = custom_target('sheen-basic.lang',
  input: 'sheen-basic.lang.in',
  output: 'sheen-basic.lang',
  command: [executable('fill-names', 'fill-names.c', dependencies: [engine_dep, glib_dep]), '@INPUT@'],
  capture: true,
)

language_resources = gnome.compile_resources('language-resources', 'language.gresource.xml',
  c_name: 'sheen_language',
  dependencies: basic_language,
)
