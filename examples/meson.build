# The IDE carries the examples inside it, under /org/sheenbasic/Sheen/examples.
examples_resources = custom_target(
  output: 'examples-resources.c',
  depfile: 'examples-resources.d',
  command: [files('bundle'), find_program('glib-compile-resources'), '@OUTPUT@', '@DEPFILE@'],
)

foreach folder : ['effects', 'games', 'templates']
  install_subdir(folder, install_dir: get_option('datadir') / 'sheen' / 'examples')
endforeach
