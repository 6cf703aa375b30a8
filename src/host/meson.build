# What hosts on a desktop share, and the portable core may not touch: the disk and EGL.
if host_machine.system() == 'windows'
  system_sources = files('windows/headless.c', 'windows/memmem.c', 'windows/system.c')
  system_dep = dependency('sdl2', static: true, include_type: 'system')
else
  system_sources = files('headless.c', 'posix.c')
  system_dep = cc.find_library('dl', required: false)
endif
host_lib = static_library('host', 'disk-saves.c', 'outputs.c', system_sources,
                          dependencies: [engine_dep, system_dep])
host_dep = declare_dependency(link_with: host_lib, dependencies: engine_dep)
