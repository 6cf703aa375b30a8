cli_sources = files('check.c', 'cli.c', 'export.c', 'fmt.c', 'glsl.c', 'main.c', 'probe.c', 'run.c',
                    'shade.c', 'shading.c')
cli_args = [
  '-DSHEEN_BINDIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
  '-DSHEEN_HELPERS_FROM_BINDIR="@0@"'.format('..' / helpers_dir),
]

sheen = executable('sheen', cli_sources, c_args: cli_args, dependencies: run_dep, install: true)
