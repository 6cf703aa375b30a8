fs = import('fs')

cli_sources = files('check.c', 'cli.c', 'main.c', 'run.c', 'shading.c')
cli_args = [
  '-DSHEEN_BINDIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
  '-DSHEEN_HELPERS_FROM_BINDIR="@0@"'.format('..' / helpers_dir),
]

foreach command : ['export', 'fmt', 'glsl', 'probe', 'shade']
  if fs.exists(command + '.c')
    cli_sources += files(command + '.c')
    cli_args += '-DHAS_' + command.to_upper()
  endif
endforeach

sheen = executable('sheen', cli_sources, c_args: cli_args, dependencies: run_dep, install: true)
