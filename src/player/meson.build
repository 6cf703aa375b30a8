sdl_dep = dependency('sdl2', include_type: 'system')

# Running with no window, which is all that `sheen` itself links.
run_lib = static_library('run', 'confined.c', 'opened.c', 'options.c', 'run.c',
                         dependencies: [project_dep, sandbox_dep])
run_dep = declare_dependency(link_with: run_lib, dependencies: project_dep)

# What the IDE shares with the player.
devices_lib = static_library('devices', 'pads.c', 'speakers.c', dependencies: [engine_dep, sdl_dep])
devices_dep = declare_dependency(link_with: devices_lib, dependencies: [engine_dep, sdl_dep])


player_events_source = files('events.c')
sheen_player = executable('sheen-player', 'main.c', 'window.c', player_events_source,
  dependencies: [run_dep, devices_dep],
  install: true,
  install_dir: helpers_dir,
)
