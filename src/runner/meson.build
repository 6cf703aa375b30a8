runner_deps = [host_dep, import_dep, protocol_dep, sandbox_dep]
runner_lib = static_library('runner',
  'confine.c', 'debugger.c', 'decoders.c', 'link.c', 'listening.c', 'listing.c', 'phone.c', 'picture.c', 'remote-files.c',
  'remote-saves.c', 'run.c', 'serve.c', 'settings.c', 'sound.c', 'status.c', 'timeline.c',
  'watches.c',
  dependencies: runner_deps,
)
runner_dep = declare_dependency(link_with: runner_lib, dependencies: runner_deps)

sheen_runner = executable('sheen-runner', 'main.c',
  dependencies: [runner_dep, project_dep],
  install: true,
  install_dir: helpers_dir,
)
